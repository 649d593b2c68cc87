from collections import Counter

import pytest

from boardrules import FieldError
from boardrules.bots import Random, Search
from boardrules.lab import duel
from tests.lab.toys import COIN, TIC_TAC_TOE, Lottery, ending, estimate, first


@pytest.mark.parametrize(("players", "games"), [(2, 26), (3, 30), (4, 32)])
def test_no_bot_gains_from_a_seat_that_always_wins(players, games):
    report = duel(Lottery((ending(1, players=players),)), first, Random(), games=25)
    assert (report.games, report.wins) == (games, (games // 2, games // 2))
    assert report.share(0).value == report.share(1).value == 0.5
    for seat in range(players):
        sat = Counter(seating.bots[seat] for seating in report.seatings)
        assert sat[first] == sat[Random()]


def test_the_games_of_a_round_meet_the_same_luck():
    share = duel(COIN, first, Random(), games=400).share(0)
    assert share.value == 0.5
    assert share.high < 0.52  # Independent games would give about 0.55.


def test_the_interval_is_over_rounds():
    report = duel(TIC_TAC_TOE, Search(2), Random(), games=40)
    shares = [report.replay(number).final.outcome.shares[number % 2] for number in range(40)]
    rounds = Counter((shares[at] + shares[at + 1]) / 2 for at in range(0, 40, 2))
    assert report.share(0) == estimate(rounds.items())
    assert report.share(0).low == pytest.approx(1 - report.share(1).high)
    assert report.share(0).low > 0.5
    assert report.wins == (shares.count(1), shares.count(0))


def test_a_round_with_a_cut_off_game_is_left_out_whole():
    report = duel(TIC_TAC_TOE, Search(2), Random(), games=60, max_moves=6)
    ends = [report.replay(number).final.outcome for number in range(60)]
    whole = [(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True) if a and b]
    assert 0 < len(whole) < 30
    assert report.cut_off == ends.count(None)
    assert report.share(0) == estimate(((a.shares[0] + b.shares[1]) / 2, 1) for a, b in whole)
    assert f"leave out {30 - len(whole)} rounds" in str(report)
    scored = (report.wins[0] + report.cut_off / 2) / 60
    assert report.share(0, include_cut_off=True).value == scored


def test_a_game_for_one_has_no_duel():
    with pytest.raises(FieldError, match="at least two players"):
        duel(Lottery((ending(0, players=1),)), first, Random())
