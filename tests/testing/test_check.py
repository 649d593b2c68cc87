import dataclasses
import enum
import itertools
import pickle
import subprocess
import sys
from pathlib import Path

import attrs
import hex_game
import pytest
from hypothesis import strategies as st

from boardrules import CHANCE, BoardRulesError, IllegalMove, Outcome, State, replay
from boardrules.games import conect_go, six
from boardrules.testing import LawBroken, check_game, check_moves, variants
from boardrules.testing._laws import SKIPPABLE
from tests.testing.faults import FAULTS, FLAW, Race, Sound
from tests.testing.tool_faults import TOOL_FAULTS


@pytest.fixture(autouse=True)
def no_other_interpreters(monkeypatch):
    """They take most of a small check's time, and test_tool_laws.py covers them."""
    monkeypatch.setattr("boardrules.testing._hash_seed._SEEDS", ())


def broken(rules, **options):
    with pytest.raises(LawBroken) as caught:
        check_game(rules, **options)
    return caught.value


def pasted(error):
    with pytest.raises(LawBroken) as caught:
        exec(error.code, {})
    return caught.value


def stays_below_twenty(state):
    assert state.total < 20, "too far"


def never_jumps_to_ten(before, move, after):
    return (move, after.total) != (3, 10)


class Restless(Race):
    turns = itertools.cycle((0, 1))

    def start(self):
        return attrs.evolve(super().start(), turn=next(self.turns))


class TestPlantedFaults:
    def test_the_game_without_them_passes_whole(self):
        coverage = check_game(Race())
        assert (coverage.variants, coverage.exhaustive) == (1, True)

    def test_every_law_has_one(self):
        others = {"move_list", "game_over", "players", "hash", "exception"}
        laws = {law for _, law in (*FAULTS.values(), *TOOL_FAULTS.values())}
        assert laws == {*SKIPPABLE, *others} - {"draw_variant"}  # Its fault is in a rules class.

    @pytest.mark.parametrize("fault", FAULTS)
    def test_each_is_named_after_a_few_moves_and_its_code_shows_it_again(self, fault):
        error = broken(Race(fault=fault))
        assert (error.law, error.rules) == (FAULTS[fault][1], Race(fault=fault))
        assert len(error.moves) <= 5
        again = pasted(error)
        assert (again.law, again.moves) == (error.law, error.moves)

    @pytest.mark.parametrize("fault", FAULTS)
    def test_each_shrinks_from_a_strategy_of_rules(self, fault):
        error = broken(variants(Race, most=3, fault=fault), max_states=200, max_variants=6)
        assert error.law == pasted(error).law == FAULTS[fault][1]
        assert error.rules.goal <= FLAW + 3
        assert len(error.moves) <= 5

    @pytest.mark.parametrize("fault", ["PicklesWrongly", "MindsSpaces", "ZeroOdds", "Trapped"])
    def test_a_law_can_be_skipped(self, fault):
        assert check_game(Race(fault=fault), skip=[FAULTS[fault][1]]).exhaustive

    @pytest.mark.parametrize("fault", ["CrashesInAfter", "CrashesInLegalMoves", "CrashesInFormat"])
    def test_an_exception_is_the_cause(self, fault):
        assert isinstance(broken(Race(fault=fault)).__cause__, ZeroDivisionError)

    def test_a_start_that_differs_each_time_is_a_broken_law(self):
        error = broken(Restless())
        assert (error.law, error.moves) == (pasted(error).law, ()) == ("determinism", ())

    def test_an_exception_in_start_is_a_broken_law(self):
        error = broken(Race(fault="no such class"))
        assert (error.law, error.moves, type(error.__cause__)) == ("exception", (), KeyError)
        assert pasted(error).law == "exception"


@attrs.frozen
class Noughts:
    """Tic-tac-toe, in which one position lets one mark be overwritten."""

    players = 2

    def start(self):
        return NoughtsState(self, six.Rules.tic_tac_toe().start())


@attrs.frozen
class NoughtsState(State):
    rules: Noughts
    game: six.State
    to_move = property(lambda self: self.game.to_move)
    outcome = property(lambda self: self.game.outcome)

    def legal_moves(self):
        return tuple(map(self.game.format_move, self.game.legal_moves()))

    def after(self, move):
        return NoughtsState(self.rules, self.game.play(move))

    def why_illegal(self, move):
        return None if move == "b2" and self.game == ODD_ONE else super().why_illegal(move)


ODD_ONE = replay(six.Rules.tic_tac_toe().start(), "b2 a1 c3 c1 b1")


class TestReach:
    def test_a_fault_in_one_of_5478_positions_is_found(self):
        others = [law for law in SKIPPABLE if law != "legality"]
        error = broken(Noughts(), skip=others)
        assert error.law == "legality"
        assert replay(Noughts().start(), error.moves).game == ODD_ONE

    def test_an_early_fault_in_one_position_of_a_large_game_is_found(self):
        error = broken(Race(goal=500, fault="MindsSpaces"), max_states=50)
        assert (error.law, error.moves) == ("lenient_parsing", ("1", "3", "3"))

    def test_a_fault_beyond_the_breadth_first_walk_is_found_and_shrunk(self):
        error = broken(six.Rules(), invariants=[lambda state: not state.outcome], max_states=1000)
        assert len(error.moves) <= 16
        assert replay(six.Rules().start(), error.moves).outcome

    def test_a_step_beyond_the_breadth_first_walk_is_shrunk(self):
        error = broken(Race(goal=500), step_invariants=[never_jumps_to_ten], max_states=500)
        assert (len(error.moves), error.moves[-1]) == (4, "3")

    def test_a_large_game_is_not_called_exhaustive(self):
        coverage = check_game(hex_game.Rules(5), max_states=200)
        assert not coverage.exhaustive
        assert coverage.games > 5

    def test_a_seed_gives_one_run(self):
        runs = [check_game(variants(Race), max_states=20, seed=seed) for seed in (1, 1, 2)]
        assert runs[0] == runs[1] != runs[2]

    def test_it_works_outside_pytest_and_under_any_hash_seed(self, tmp_path):
        script = (
            "from boardrules.games import six; from boardrules.testing import *\n"
            "check_game(variants(six.Rules, width=7, height=7, line_length=5), max_states=100,"
            " invariants=[lambda state: not state.outcome])"
        )
        first, second = (
            subprocess.run(
                [sys.executable, "-c", script],
                env={"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(six.__file__).parents[3])},
                cwd=tmp_path,
                capture_output=True,
            ).stderr
            for seed in "12"
        )
        assert b"boardrules.testing.LawBroken: invariants[0]: it returned False" in first
        assert first == second


class TestInvariants:
    def test_one_that_asserts_gives_its_name_and_its_cause(self):
        error = broken(variants(Race, most=4), invariants=[stays_below_twenty], max_states=200)
        assert (error.law, error.rules) == ("stays_below_twenty", Race(20, 4))
        assert error.moves == ("4",) * 5
        assert "too far" in error.detail
        assert isinstance(error.__cause__, AssertionError)
        assert pasted(error).moves == error.moves

    def test_a_mapping_names_them(self):
        error = broken(Race(), step_invariants={"no leap": never_jumps_to_ten})
        assert error.law == pasted(error).law == "no leap"

    def test_a_lambda_is_written_out_in_the_code(self):
        error = broken(Race(), invariants=[lambda state: True, lambda s: s.total != FLAW])
        assert error.law == "invariants[1]"
        assert error.code.endswith("invariants=[lambda s: s.total != FLAW])")
        assert pasted(error).moves == error.moves == ("1", "3", "3")

    def test_a_lambda_inside_or_around_another_is_told_from_it(self):
        inner = (lambda: lambda state: state.total != 4)()
        outer = {"small": lambda state: all(map(lambda n: n != 5, [state.total]))}  # noqa: C417
        assert "[lambda state: state.total != 4]" in broken(Race(), invariants=[inner]).code
        assert pasted(broken(Race(), invariants=outer)).law == "small"

    def test_a_closure_gets_code_that_reaches_the_position(self):
        total = 5
        error = broken(Race(), invariants=[lambda state: state.total != total])
        exec(error.code, names := {})
        assert names["state"].total == 5

    def test_one_may_fail_by_pytests_own_means(self):
        def three_is_refused(state):
            if state.total == 4:
                with pytest.raises(IllegalMove):
                    state.play(3)

        error = broken(Race(), invariants=[three_is_refused])
        assert (error.law, len(error.moves)) == ("three_is_refused", 2)
        assert "DID NOT RAISE" in error.detail

    def test_one_that_forgets_all_does_not_pass(self):
        error = broken(Race(), invariants=[lambda state: (m < 0 for m in state.legal_moves())])
        assert error.detail == "it returned a generator, which is true whatever it holds"

    def test_a_generator_of_them_is_not_used_up_by_one_variant(self):
        invariants = (one for one in [stays_below_twenty])
        error = broken(variants(Race), invariants=invariants, max_states=200)
        assert error.rules.goal == 20


class TestReport:
    def test_it_has_the_law_the_rules_the_moves_the_position_and_the_code(self):
        assert str(broken(Race(fault="ListsTwice"))) == (
            "distinct_moves: 1 is listed twice\n\n"
            "Rules: Race(goal=12, most=3, fault='ListsTwice')\n"
            "Moves: 1 3 3\n\n"
            "#######.....\n\n"
            "To see it again:\n\n"
            "    from boardrules.testing import check_moves\n"
            "    from tests.testing.faults import Race\n\n"
            "    rules = Race(goal=12, most=3, fault='ListsTwice')\n"
            '    check_moves(rules, "1 3 3")'
        )

    def test_an_exception_names_the_move_as_the_list_of_moves_would(self):
        class Lettered(Sound):
            def format_move(self, move):
                return "abc"[move - 1]

            def after(self, move):
                return super().after(move) if move < 3 else 1 // 0

        rules = type("Rules", (Race,), {"start": lambda self: Lettered(self, 0, 0)})()
        assert "3 (written 'c')" in broken(rules).detail

    def test_it_survives_a_pickle(self):
        error = broken(Race(fault="Stuck"))
        assert str(pickle.loads(pickle.dumps(error))) == str(error)

    def test_rules_that_name_their_package_are_imported_from_it(self):
        error = broken(six.Match(six.Rules.tic_tac_toe()), max_moves=2, max_states=50)
        assert "from boardrules.games import six\n" in error.code
        assert pasted(error).rules == error.rules

    def test_rules_with_a_deck_of_their_own_are_written_out(self):
        error = broken(variants(conect_go.Rules), max_moves=3, max_states=50)
        assert "<Deck" in repr(error.rules)
        assert pasted(error).rules == error.rules

    def test_rules_whose_repr_is_not_python_are_written_by_their_fields(self):
        error = broken(Walk((Way.LEFT, Way.RIGHT)), max_moves=3)
        assert pasted(error).rules == error.rules


class Way(enum.Enum):
    LEFT = "l"
    RIGHT = "r"


@dataclasses.dataclass(frozen=True)
class Walk:
    """A walk that can loop: the first move goes back, and the others go on."""

    moves: tuple
    players: int = 1
    length: int | None = 4
    chance_first: bool = False

    def start(self):
        return WalkState(self, 0)


@dataclasses.dataclass(frozen=True)
class WalkState(State):
    rules: Walk
    at: int

    @property
    def to_move(self):
        if self.outcome:
            return None
        return CHANCE if self.rules.chance_first and not self.at else self.at % self.rules.players

    @property
    def outcome(self):
        return Outcome(0, (0,) * self.rules.players, "x") if self.at == self.rules.length else None

    def legal_moves(self):
        return [] if self.outcome else list(self.rules.moves)

    def after(self, move):
        return WalkState(self.rules, max(0, self.at + (-1 if move == self.rules.moves[0] else 1)))


class TestSoundGames:
    @pytest.mark.parametrize("players", [1, 3])
    @pytest.mark.parametrize("chance_first", [False, True])
    @pytest.mark.parametrize(
        "moves",
        [
            (0, -1, 10),
            ("back", "go on"),
            ("a", "A", "ß"),
            ((0, 1), (1, 0)),
            (Way.LEFT, Way.RIGHT),
            (None, 1, "x", (1, 2)),
            (False, True),
        ],
        ids=repr,
    )
    def test_no_alarm_is_raised(self, moves, players, chance_first):
        assert check_game(Walk(moves, players, chance_first=chance_first)).exhaustive

    def test_a_game_may_be_over_at_the_start(self):
        assert check_game(Walk((0, 1), length=0)).states == 1

    def test_a_looping_game_may_be_too_large_to_check_whole(self):
        assert not check_game(Walk((0, 1), length=30), max_states=20).exhaustive

    def test_local_classes_pass_with_a_warning_that_says_what_to_do(self):
        class Inner(WalkState):
            pass

        class InnerWalk(Walk):
            def start(self):
                return Inner(self, 0)

        with pytest.warns(UserWarning, match="InnerWalk.*top level of a module"):
            assert check_game(InnerWalk((0, 1))).exhaustive


class TestEndings:
    def test_the_bound_is_exact(self):
        check_game(Race(), max_moves=12)
        assert broken(Race(), max_moves=11).moves == ("1",) * 11

    def test_a_loop_breaks_any_bound(self):
        error = broken(Walk((0, 1)), max_moves=50)
        assert (error.law, len(error.moves)) == ("ends", 50)

    def test_the_bound_holds_beyond_the_breadth_first_walk(self):
        error = broken(six.Rules(), max_moves=30, max_states=100)
        assert (error.law, len(error.moves)) == ("ends", 30)

    def test_a_distant_trap_is_reported_where_it_begins(self, monkeypatch):
        monkeypatch.setattr("boardrules.testing._run.ENDLESS", 500)
        games = set()
        for seed in range(10):  # The die leads into the trap in one game of two.
            try:
                check_game(Race(goal=40, most=1, fault="Trapped"), max_states=5, seed=seed)
            except LawBroken as error:
                games.add((error.detail, error.moves))
        assert games == {("from here no moves lead to an end", ("1",) * 4)}

    def test_a_trap_near_the_start_of_a_large_game_is_always_found(self):
        error = broken(Race(goal=5000, fault="Trapped"), max_states=40)
        assert (error.law, len(error.moves)) == ("ends", 3)

    def test_a_game_that_random_play_cannot_finish_gets_only_a_warning(self, monkeypatch):
        monkeypatch.setattr("boardrules.testing._run.ENDLESS", 500)
        with pytest.warns(UserWarning, match="went round in loops"):
            check_game(Walk((0, 1), length=400), max_states=50)

    def test_an_endless_game_is_reported_briefly(self, monkeypatch):
        monkeypatch.setattr("boardrules.testing._run.ENDLESS", 6000)
        error = broken(Race(goal=20_000), max_states=50)
        assert error.law == pasted(error).law == "ends"
        assert " and 5,960 more\n" in str(error)
        assert len(error.code) < 300


class TestCheckMoves:
    def test_it_examines_only_the_game_given(self):
        check_moves(Race(fault="Stuck"), [2, "2", 2, 2, 2, 2])
        with pytest.raises(LawBroken, match="game_over"):
            check_moves(Race(fault="Stuck"), "1 3 3")

    def test_an_illegal_move_is_the_callers_mistake(self):
        with pytest.raises(IllegalMove, match="move 2, 'a1': a1 is already marked"):
            check_moves(six.Rules(), "A1 a1")


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (Race, {}, r"such as Race\(\), not a class"),
        (Race().start(), {}, "rules must be a rules value"),
        (st.integers(), {}, "rules must be a rules value"),
        (Race(), {"max_states": 0}, "max_states"),
        (Race(), {"max_moves": 0}, "max_moves"),
        (Race(), {"strict": "yes"}, "strict"),
        (Race(), {"time_limit": 0}, "time_limit must be a number of seconds"),
        (Race(), {"time_limit": float("nan")}, "time_limit"),
        (Race(), {"time_limit": "3"}, "time_limit"),
        (Race(), {"skip": "pickle"}, "a list of names"),
        (Race(), {"skip": ["pickles"]}, "'pickle'"),
        (Race(), {"invariants": stays_below_twenty}, "a list of functions"),
        (Race(), {"step_invariants": [3]}, "step_invariants"),
        (Race(), {"invariants": [never_jumps_to_ten]}, r"of \(state\), but never_jumps_to_ten"),
        (Race(), {"step_invariants": [stays_below_twenty]}, r"of \(before, move, after\), but"),
    ],
)
def test_bad_arguments_are_refused_by_name(rules, options, message):
    with pytest.raises(BoardRulesError, match=message):
        check_game(rules, **options)


@attrs.frozen
class Coins:
    """Two tosses, drawn as truth values, which equal the listed 0 and 1."""

    second: float
    players = 1

    def start(self):
        return Tossed(self, ())


@attrs.frozen
class Tossed(State):
    rules: Coins
    faces: tuple
    to_move = property(lambda self: CHANCE if self.legal_moves() else None)
    outcome = property(lambda self: None if self.legal_moves() else Outcome(0, [0], "tossed"))

    def legal_moves(self):
        return (0, 1) if len(self.faces) < 2 else ()

    def after(self, move):
        return Tossed(self.rules, (*self.faces, move))

    def sample_chance(self, rng):
        return rng.random() < (self.rules.second if self.faces else 0.5)


def test_a_loaded_coin_is_found_after_a_fair_one_with_the_same_odds():
    assert check_game(Coins(0.5)).exhaustive
    error = broken(Coins(1))
    assert (error.law, len(error.moves), pasted(error).law) == ("fair_draws", 1, "fair_draws")
