import math
import pickle
import statistics
from collections import Counter

import pytest

from boardrules import FieldError
from boardrules.bots import Random
from boardrules.games import conect_go, tortuga
from boardrules.lab import balance, play_game
from tests.lab.toys import COIN, TIC_TAC_TOE, Endless, Lottery, ending, first

CAPPED = Lottery(
    (
        ending(0),
        ending(None),
        ending(1, "limit", truncated=True),
        ending(None, "cap", truncated=True),
    )
)


def test_the_report_is_the_sum_of_its_replayed_games():
    report = balance(tortuga.Rules(), Random(), games=40, seed=3)
    records = [report.replay(number) for number in range(40)]
    outcomes = [record.final.outcome for record in records]
    choices = [len(s.legal_moves()) for r in records for s in r.states() if s.outcome is None]
    assert report.wins == tuple(sum(o.winner == seat for o in outcomes) for seat in (0, 1))
    assert report.endings == Counter(outcome.reason for outcome in outcomes)
    assert report.length.mean == statistics.mean(len(record.moves) for record in records)
    assert (report.choices.mean, report.choices.most) == (statistics.mean(choices), max(choices))
    assert records[17] == play_game(report.rules, report.bots, report.game_seed(17))


def test_a_game_with_chance_secrets_and_three_players_is_measured():
    report = balance(conect_go.Rules(players=3, size=5), Random(), games=4)
    outcomes = [report.replay(number).final.outcome for number in range(4)]
    for seat in range(3):
        exact = sum(outcome.shares[seat] for outcome in outcomes) / 4
        assert report.share(seat, include_cut_off=True).value == float(exact)


def test_runs_with_neighbouring_seeds_share_no_game():
    runs = [balance(COIN, first, games=30, seed=seed) for seed in range(4)]
    assert len({run.game_seed(number) for run in runs for number in range(30)}) == 120


def test_chances_moves_count_neither_as_length_nor_as_choices():
    report = balance(COIN, Random(), games=9)
    assert (report.length.mean, report.choices.mean) == (2, 26)


def test_a_draw_is_split_among_those_who_share_it():
    report = balance(Lottery((ending(None, players=3, tied=(0, 2)),)), first, games=8)
    assert (report.wins, report.draws) == ((0, 0, 0), 8)
    assert [report.share(seat).value for seat in range(3)] == [0.5, 0, 0.5]


def test_cut_off_games_are_neither_wins_nor_draws():
    report = balance(CAPPED, Random(), games=200)
    (won, lost), ends = report.wins, report.endings
    assert (lost, won + report.draws, report.cut_off) == (0, ends["luck"], 200 - ends["luck"])
    assert report.share(0).value == (won + report.draws / 2) / ends["luck"]
    as_scored = (ends["limit"] + (ends["cap"] + report.draws) / 2) / 200
    assert report.share(1, include_cut_off=True).value == as_scored
    assert "the shares leave them out" in str(report)


def test_tortugas_move_limit_is_no_draw():
    report = balance(tortuga.Rules(move_limit=4), Random(), games=10)
    assert (report.wins, report.draws, report.cut_off) == ((0, 0), 0, 10)


def test_with_no_finished_game_the_share_is_unknown():
    report = balance(Endless(), first, games=3, max_moves=5)
    share = report.share(0)
    assert math.isnan(share.value)
    assert (share.low, share.high, str(share), report.rows()[0]["share"]) == (0, 1, "unknown", None)


def test_an_example_is_the_first_game_with_that_ending():
    report = balance(CAPPED, Random(), games=60)
    records = [report.replay(number) for number in range(60)]
    for reason in ("luck", "limit", "cap"):
        assert report.example(reason) == next(
            r for r in records if r.final.outcome.reason == reason
        )


def test_a_report_is_a_value():
    report = balance(TIC_TAC_TOE, Random(), games=20)
    report.endings.clear()
    copy = pickle.loads(pickle.dumps(report))
    assert (copy, hash(copy), sum(copy.endings.values())) == (report, hash(report), 20)
    assert report != balance(TIC_TAC_TOE, Random(), games=20, seed=1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("games", 0),
        ("games", 1e3),
        ("max_moves", None),
        ("opening_moves", -1),
        ("executor", 4),
        ("progress", "no"),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(FieldError, match=f"^{name} must be"):
        balance(COIN, first, **{name: value})


@pytest.mark.parametrize(
    ("method", "value"), [("share", 2), ("share", -1), ("replay", 5), ("example", "line")]
)
def test_a_question_about_what_the_run_has_not_is_refused(method, value):
    with pytest.raises(FieldError):
        getattr(balance(COIN, first, games=5), method)(value)
