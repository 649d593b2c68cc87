"""What a check depends on, and what it may cost."""

import inspect
import itertools
import sys
import textwrap

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import BoardRulesError, NotationError, Violation
from boardrules.authoring import CheckedState, MoveList
from boardrules.games import conect_go, six, tortuga
from boardrules.house import Match, MoveLimit, PieRule, amend, starting_from
from boardrules.testing import (
    Inconclusive,
    check_game,
    check_moves,
    first_difference,
    playouts,
    shortest_game,
    variants,
)
from boardrules.testing._draw import draw_distinct
from tests.support import run_python
from tests.testing.faults import Race
from tests.testing.test_check import broken, no_other_interpreters, pasted  # noqa: F401
from tests.toys import Auction, Bids


class TestOneSeed:
    def test_it_draws_the_same_whatever_is_imported_and_under_any_profile(self, tmp_path):
        (tmp_path / "constants.py").write_text(f"NUMBERS = {list(range(100, 900))}")
        script = """
            from hypothesis import Phase, settings, strategies as st
            from boardrules.testing._draw import draw_distinct
            numbers = st.tuples(st.integers(0, 999), st.floats(0, 999))
            before = draw_distinct(numbers, 50, 3)
            import constants
            settings.register_profile(
                "odd", max_examples=1, phases=[Phase.explicit], derandomize=True
            )
            settings.load_profile("odd")
            print(len(before), before == draw_distinct(numbers, 50, 3))
        """
        assert run_python("-c", textwrap.dedent(script), cwd=tmp_path) == "50 True\n"

    def test_a_strategy_works_inside_given_as_it_does_outside(self):
        def run():
            passed = check_game(variants(Race), max_states=50, max_variants=5)
            return passed, str(broken(variants(Race, fault="Stuck"), max_states=50, max_variants=5))

        inside = []
        settings(max_examples=1)(given(st.none())(lambda _: inside.append(run())))()
        assert inside == [run()]

    @pytest.mark.parametrize(
        ("strategy", "holds"),
        [
            (st.integers(100, 140), lambda n: 100 <= n <= 140),
            (st.integers(max_value=-5), lambda n: n <= -5),
            (st.floats(0.5, 0.75, exclude_min=True), lambda x: 0.5 < x <= 0.75),
            (st.floats(min_value=1e9), lambda x: x >= 1e9),
            (st.text("ab", min_size=2), lambda text: len(text) >= 2 and set(text) <= {"a", "b"}),
            (st.binary(max_size=2), lambda data: len(data) <= 2),
            (st.lists(st.booleans()).filter(any), any),
        ],
    )
    def test_any_strategy_gives_distinct_values_that_fit_it(self, strategy, holds):
        values = draw_distinct(strategy, 8, 0)
        assert len(set(map(repr, values))) == 8
        assert all(map(holds, values))


def test_numpy_integers_are_taken():
    numbers = {"max_moves": 12, "max_states": 99, "max_variants": 3, "seed": 1, "time_limit": 60}
    theirs = {name: np.int64(number) for name, number in numbers.items()}
    assert check_game(variants(Race, goal=9), **theirs) == check_game(
        variants(Race, goal=9), **numbers
    )
    assert "np." not in broken(Race(), max_moves=np.int8(3), seed=np.int8(1)).code
    with pytest.raises(Inconclusive) as caught:
        shortest_game(Race(goal=999), lambda _: False, max_states=np.int8(9), seed=np.int8(1))
    assert type(caught.value.max_states) is int


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_annotations_may_name_what_is_imported_only_for_type_checkers():
    @attrs.frozen
    class Typed(Race):
        note: Missing = None  # noqa: F821

    def invariant(state: Missing) -> Missing:  # noqa: F821
        return True

    with pytest.raises(NameError):
        inspect.signature(invariant)
    assert draw_distinct(variants(Typed, note=1), 1, 0)[0].note == 1
    assert check_game(Race(), invariants=[invariant]).exhaustive


class TestAmendedRules:
    def test_their_variants_keep_the_house_rules(self):
        drawn = draw_distinct(variants(amend(six.Rules(), PieRule()), height=4), 5, 0)
        assert {(rules.house_rules, rules.base.height) for rules in drawn} == {((PieRule(),), 4)}
        assert len(drawn) == 5

    def test_a_match_keeps_its_length_and_its_house_rules_inside_and_out(self):
        def build(game):
            return amend(Match(amend(game, PieRule()), games=2), MoveLimit(9))

        drawn = draw_distinct(variants(build(six.Rules()), height=4), 5, 0)
        games = [rules.base.game.base for rules in drawn]
        assert drawn == list(map(build, games))
        assert (len(games), {game.height for game in games}) == (5, {4})

    def test_a_class_with_variants_of_its_own_is_asked_for_them(self):
        drawn = draw_distinct(variants(amend(six.Match(), MoveLimit(9))), 8, 0)
        assert len({rules.base.games for rules in drawn}) > 1

    def test_a_game_that_does_not_go_with_the_house_rules_is_not_drawn(self):
        drawn = draw_distinct(variants(amend(conect_go.Rules(), PieRule())), 6, 0)
        assert {rules.players for rules in drawn} == {2}

    def test_rules_that_start_from_a_position_have_none(self):
        with pytest.raises(BoardRulesError, match="start from a position"):
            variants(Match(starting_from(six.Rules().start().play("a1"))))

    @pytest.mark.parametrize(
        "rules",
        [
            amend(Match(amend(tortuga.Rules(), PieRule()), games=2), MoveLimit(9)),
            amend(tortuga.Rules(), PieRule(), MoveLimit(9)),
            amend(starting_from(tortuga.Rules().start().play("d2-d3")), MoveLimit(9)),
        ],
    )
    def test_the_code_of_a_report_rebuilds_them(self, rules):
        assert pasted(broken(rules, max_moves=1, max_states=20)).rules == rules


class TestTimeLimit:
    @pytest.fixture(autouse=True)
    def each_look_at_the_clock_takes_a_second(self, monkeypatch):
        clock = itertools.count().__next__
        monkeypatch.setattr("boardrules.testing._laws._probe.monotonic", clock)

    def test_it_is_shared_by_every_stage(self):
        coverage = check_game(Race(goal=40), max_states=10**9, time_limit=200)
        assert (coverage.timed_out, coverage.exhaustive) == (True, False)
        assert 100 < coverage.states < 200
        assert coverage.games >= 2
        assert repr(coverage).endswith("timed_out=True)")

    def test_it_is_shared_by_the_variants(self):
        coverage = check_game(variants(Race, goal=99), time_limit=200)
        assert (coverage.variants, coverage.timed_out, coverage.states < 200) == (4, True, True)

    def test_a_check_that_ends_in_time_is_unchanged(self):
        assert check_game(Race(), time_limit=10**6) == check_game(Race())

    def test_a_fault_is_still_reported(self):
        assert broken(Race(goal=999, fault="Stuck"), time_limit=200).law == "game_over"


def test_a_long_run_shows_progress_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr("boardrules.core._extras.QUIET_SECONDS", 0)
    monkeypatch.setattr("boardrules.core._extras._watched", lambda: True)
    check_game(Race(), progress=False)
    assert not capsys.readouterr().err
    check_game(Race())
    assert "state/s" in capsys.readouterr().err


class Offers(MoveList):
    def __init__(self, numbers):
        self.numbers = numbers

    def __len__(self):
        return len(self.numbers)

    def __getitem__(self, at):
        return self.numbers[at]

    def __contains__(self, move):
        return type(move) is int and move in self.numbers

    def __iter__(self):
        yield from self.numbers[:50_000]
        raise AssertionError("too many moves were listed")


class Vast(Auction):
    encoding = None

    def start(self):
        return Bidding(self, frozenset(), ())


def vast(bids=10**12):
    """Each of three turns has a million million bids."""
    return Vast(1, bids=range(bids), rounds=3)


class Bidding(CheckedState, Bids):
    def legal_moves(self):
        return () if self.outcome else Offers(self.rules.bids)

    def ordered_moves(self):
        return self.legal_moves()

    def refusal(self, move):
        return None if move in self.legal_moves() else Violation("no_bid", None, "no bid")

    def parse_move(self, text):
        if not text.strip().isdigit():
            raise NotationError(Violation("notation", None, "no number"))
        return int(text)


class TestMillionsOfMoves:
    def test_a_check_lists_few_of_them(self):
        coverage = check_game(vast(), max_states=100, strict=True)
        assert (coverage.exhaustive, coverage.games > 10) == (False, True)
        check_moves(vast(), f"5 {10**11} 0", strict=True)

    def test_a_fault_is_found_and_shrunk(self):
        error = broken(vast(), invariants=[lambda s: sum(s.bids) < 10**11], max_states=100)
        assert len(error.moves) == len(pasted(error).moves) == 1

    def test_games_are_drawn(self):
        assert any(game.final.outcome for game in draw_distinct(playouts(vast()), 10, 0))

    def test_a_difference_is_counted(self):
        answer = first_difference(vast(), vast(7))
        assert answer.difference.startswith("the number of legal moves is 1,000,000,000,000 in")
