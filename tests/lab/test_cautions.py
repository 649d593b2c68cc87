import attrs
import pytest

from boardrules import Violation
from boardrules.bots import MCTS, Random, Search
from boardrules.games import six, tortuga
from boardrules.house import HouseRule, Match, Misere, MoveLimit, PieRule, amend
from boardrules.lab import assess, balance, compare, duel, fairest, play_game, sweep, vary
from boardrules.lab._experiment import SAMPLE
from boardrules.lab.measures import comeback
from tests.lab.toys import COIN, TIC_TAC_TOE, Coin, Lock, Lottery, ending, first
from tests.toys import Nim, Shells


def codes(report):
    assert all(caution.message in str(report) for caution in report.cautions)
    return [caution.code for caution in report.cautions]


class CentreWins(HouseRule):
    def outcome(self, state, outcome):
        for side in 0, 1:
            if all(state.grid.find(name) in state.marks(side) for name in ("b2", "c3")):
                return ending(side, "centre")
        return outcome


@pytest.mark.parametrize(
    ("rules", "bot", "games"),
    [
        (TIC_TAC_TOE, Random(), 500),
        (TIC_TAC_TOE, MCTS(10), 40),
        (Nim(5), Search(5), 40),  # It sees every ending.
        (amend(TIC_TAC_TOE, PieRule(), Misere()), [Search(1), Random()], 40),
        # These have few games to play, and play them all.
        (Coin(), Random(), 200),
        (Nim(6), Random(), 200),
        (Shells(), first, 200),
    ],
)
def test_a_sound_run_has_no_caution(rules, bot, games):
    report = balance(rules, bot, games=games)
    assert (report.cautions, "Caution" in str(report)) == ((), False)


def test_a_search_that_repeats_a_few_games_is_cured_by_opening_moves():
    arguments, options = (tortuga.Rules(side=3), Search(2)), {"games": 30}
    repeating = balance(*arguments, **options)
    assert "repeated_games" in codes(repeating)
    assert repeating.different_games == len({repeating.replay(n) for n in range(30)})
    assert "repeated_games" not in codes(balance(*arguments, **options, opening_moves=4))


def test_different_games_are_counted_among_the_first():
    assert balance(Lock(99, 9, 0), Random(), games=SAMPLE + 5).different_games == SAMPLE


def test_opening_moves_are_the_players_first_moves_and_are_the_same_for_any_bots():
    def last(state, rng):
        return state.legal_moves()[-1]

    report = balance(Lock(50, 4, 0), first, games=9, opening_moves=3)
    moves = report.replay(8).moves
    assert (any(moves[:3]), moves[3], report.length.mean) == (True, 0, 4)
    other = play_game(report.rules, last, report.game_seed(8), opening_moves=3)
    assert other.moves[:4] == (*moves[:3], 49)
    assert "opened with 3 random moves" in str(report)


@pytest.mark.parametrize(
    "run",
    [
        lambda rules: balance(rules, Random(), games=20),
        lambda rules: duel(rules, Random(), Random(), games=20),
        lambda rules: compare({"it": rules, "plain": TIC_TAC_TOE}, Random(), games=20),
        lambda rules: sweep(rules, "width", [3, 4], Random(), games=20),
        lambda rules: fairest({"it": rules}, Random(), games=20),
        lambda rules: assess(rules, bots=[Random(), MCTS(2)], games=60, proof_budget=0),
        lambda rules: balance(Match(rules, games=2), Random(), games=10),
    ],
    ids=["balance", "duel", "compare", "sweep", "fairest", "assess", "match"],
)
def test_every_report_names_a_rule_that_never_acts(run):
    report = run(amend(TIC_TAC_TOE, Misere(), MoveLimit(50)))
    assert codes(report) == ["idle_rule"]
    assert "MoveLimit changed nothing" in report.cautions[0].message


def test_a_report_gives_the_share_of_games_that_each_rule_changed():
    @attrs.frozen
    class NoCentreReply(HouseRule):
        def forbids(self, state, move):
            if state.grid.find("a1") in state.marks(0) and not state.marks(1):
                return Violation("no", None, "no") if state.format_move(move) == "b2" else None
            return None

    report = balance(amend(TIC_TAC_TOE, NoCentreReply(), PieRule()), Random(), games=50)
    share = sum(report.replay(n).notations[0] == "a1" for n in range(50)) / 50
    assert 0 < share == report.rows()[0]["changed_by_NoCentreReply"]
    assert f"NoCentreReply {share:.1%}, PieRule 100.0%" in str(report)


def test_a_bot_or_a_measure_that_trusts_an_outdated_evaluation_is_named():
    rules = amend(six.Rules(width=6, height=6, marks_per_turn=1, line_length=4), CentreWins())
    report = duel(rules, lambda state, rng: Search(1)(state, rng), Random(), games=2)
    assert codes(report) == ["blind_evaluation"]
    assert "under CentreWins, and it misleads <lambda>." in report.cautions[0].message
    report = balance(rules, Random(), games=30, measures={"back": comeback})
    assert (codes(report), "measure 'back'" in str(report)) == (["blind_evaluation"], True)
    assert "ordered_moves()" in str(balance(rules, MCTS(2, width=2), games=1))
    assert "blind_evaluation" not in codes(balance(rules, MCTS(2, learn=True), games=2))


def test_a_search_with_no_evaluation_is_named():
    assert codes(balance(Nim(40), Search(2), games=4)) == ["no_evaluation"]


@pytest.mark.parametrize(("finished", "expected"), [(30, []), (3, ["cut_off"])])
def test_many_cut_off_games_get_a_caution(finished, expected):
    rules = Lottery((ending(0),) * finished + (ending(0, truncated=True),))
    report = balance(rules, Random(), games=100)
    assert (report.cut_off > 0, codes(report)) == (True, expected)


def test_what_holds_for_many_variants_is_said_once():
    result = compare(vary(COIN, {"name": range(9)}), first, games=10)
    (caution,) = result.cautions
    assert caution.message.startswith("For name=0: ")
    assert caution.message.endswith("name=1, name=2, name=3, name=4 and 4 more.")
    assert {row["cautions"] for row in result.rows()} == {"repeated_games"}
