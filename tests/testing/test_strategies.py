import dataclasses

import attrs
import hex_game
import hypothesis
import pytest
from hypothesis import Phase, given, settings

from boardrules import BoardRulesError, replay
from boardrules.games import conect_go, six, tortuga
from boardrules.house import MEMORY
from boardrules.testing import playouts, states, variants
from boardrules.testing._draw import simplest
from tests.testing.faults import Race

# Hypothesis's own limits and health checks, but for the clock, which tests/conftest.py leaves out.
USUAL = settings(max_examples=100, derandomize=True)
TIC_TAC_TOE = six.Rules.tic_tac_toe()
CONECT_GO = conect_go.Rules(size=4, base_cards=1)


def drawn(strategy, count=100, batch=0):
    values = []
    test = settings(USUAL, max_examples=count)(given(strategy)(lambda value: values.append(value)))
    hypothesis.seed(batch)(test)()
    return values


def failures(strategy, condition, seed=0):
    """Return the first value found and the smallest, which do not depend on what is imported."""
    found = []
    simplest(strategy, lambda value: condition(value) and not found.append(value), 100, seed)
    return found[0], found[-1]


def lengths(strategy, condition):
    return tuple(len(game.moves) for game in failures(strategy, condition))


@dataclasses.dataclass(frozen=True)
class Box:
    width: int
    height: int
    name: str = "box"

    def __post_init__(self):
        if self.width < self.height:
            raise ValueError("a box lies flat")

    @classmethod
    def draw_variant(cls, pick):
        return cls(pick("width", range(50, 101)), pick("height", range(1, 51)))


class TestVariants:
    def test_all_options_are_reached(self):
        expected = {Race(goal, most) for goal in range(1, 30) for most in range(1, 5)[:goal]}
        assert set(drawn(variants(Race), 300)) == expected

    def test_the_simplest_comes_first_and_failures_shrink_towards_it(self):
        assert drawn(variants(Race), 5)[0] == Race(1, 1)
        assert failures(variants(Race), lambda rules: rules.most == 3)[1] == Race(3, 3)

    def test_a_fixed_value_need_not_be_an_option(self):
        assert {rules.goal for rules in drawn(variants(Race, goal=99))} == {99}

    def test_a_field_that_is_never_picked_can_be_fixed(self):
        assert {rules.fault for rules in drawn(variants(Race, fault="Stuck"))} == {"Stuck"}
        assert {rules.name for rules in drawn(variants(Box, name="tin"), 10)} == {"tin"}

    def test_draws_that_do_not_go_with_a_fixed_value_cost_nothing(self):
        batches = (drawn(variants(Race, most=27), batch=batch) for batch in range(5))
        assert {rules.goal for batch in batches for rules in batch} == {27, 28, 29}
        assert {rules.width for rules in drawn(variants(Box, height=100))} == {100}

    def test_a_field_that_is_memory_is_not_varied(self):
        @dataclasses.dataclass(frozen=True)
        class Tally:
            limit: int
            used: int = dataclasses.field(default=0, metadata=MEMORY)

            @classmethod
            def draw_variant(cls, pick):
                return cls(pick("limit", (1, 2)), pick("used", range(9)))

        assert set(drawn(variants(Tally))) == {Tally(1), Tally(2)}
        assert set(drawn(variants(Tally, used=3))) == {Tally(1, 3), Tally(2, 3)}

    def test_the_simplest_that_goes_with_a_fixed_value_comes_first(self):
        assert drawn(variants(Race, most=20), 5)[0] == Race(20, 20)

    def test_a_fixed_layout_keeps_to_the_boards_that_have_its_cells(self):
        assert {rules.side for rules in drawn(variants(tortuga.Rules, layout=("i1",)), 30)} == {5}

    @pytest.mark.parametrize(
        ("rules_class", "fixed", "message"),
        [
            (Race, {"gaol": 3}, "Race has no field 'gaol' to fix. Its fields are: goal, most"),
            (six.Rules, {"width": 0}, "width must be a whole number from 1 to 100, got 0"),
            (Race, {"goal": 0}, "found no variant of Race with goal=0"),
            (Race, {"goal": "3"}, "found no variant of Race with goal='3'"),
            (Box, {"height": 101}, "a box lies flat"),
            (int, {}, r"def draw_variant\(cls, pick\)"),
            (Race(), {}, "not one value of it"),
        ],
    )
    def test_a_mistake_is_refused_at_the_call(self, rules_class, fixed, message):
        with pytest.raises(BoardRulesError, match=message):
            variants(rules_class, **fixed)

    def test_a_class_that_draws_invalid_rules_is_not_excused(self):
        class Careless(Box):
            @classmethod
            def draw_variant(cls, pick):
                return cls(pick("width", (2, 1)), 2)

        with pytest.raises(ValueError, match="lies flat"):
            drawn(variants(Careless))


class TestPlayouts:
    @given(playouts(variants(Race)))
    def test_each_state_follows_from_a_legal_move(self, game):
        assert game.states[0] == game.rules.start()
        assert all(before.play(move) == after for before, move, after in game.steps())
        assert replay(game.rules.start(), game.moves) == game.final

    @pytest.mark.parametrize(
        ("rules", "late"),
        [(six.Rules(), 100), (tortuga.Rules(), 15), (CONECT_GO, 50), (TIC_TAC_TOE, 7)],
        ids=repr,
    )
    def test_early_late_and_finished_games_are_drawn(self, rules, late):
        """One batch in five has no late game, and any edit to the source draws other batches."""
        for batch in range(10):
            games = drawn(playouts(rules), batch=batch)
            unfinished = [len(game.moves) for game in games if not game.final.outcome]
            assert min(unfinished) == 0
            if max(unfinished) >= late:
                break
        assert max(unfinished) >= late
        assert len(games) - len(unfinished) >= 10

    def test_thousands_of_moves_fit_in_one_example(self):
        games = drawn(playouts(Race(goal=3000, most=1)), 40)
        assert any(game.final.outcome for game in games)

    def test_max_moves_stops_a_game(self):
        games = drawn(playouts(Race(goal=500), max_moves=50), 40)
        assert max(len(game.moves) for game in games) == 50

    def test_a_finished_game_shrinks_to_the_shortest(self):
        first, last = lengths(playouts(TIC_TAC_TOE), lambda game: game.final.outcome)
        assert first > last == 5

    def test_a_long_game_shrinks_to_the_very_move(self):
        first, last = lengths(playouts(Race(goal=40, most=1)), lambda game: len(game.moves) >= 19)
        assert first > last == 19

    def test_moves_are_cut_from_the_middle_of_a_game(self):
        rules = six.Rules(width=4, height=4)
        cell = rules.start().parse_move("d4")
        first, last = lengths(playouts(rules, max_moves=8), lambda g: cell in g.final.marks(1))
        assert first > last == 2

    def test_rules_shrink_with_the_game(self):
        strategy = states(variants(hex_game.Rules), max_moves=8)
        found = [failures(strategy, lambda s: len(s.stones[1]) > 1, seed)[1] for seed in (0, 1)]
        assert {sum(map(len, state.stones)) for state in found} == {4}
        assert {state.rules.size for state in found} <= {2, 3}  # Of sizes up to 11.

    def test_a_failure_says_which_moves_led_to_the_state(self):
        @settings(phases=[Phase.generate, Phase.shrink])
        @given(states(six.Rules()))
        def nobody_replies(state):
            assert not state.marks(1)

        with pytest.raises(AssertionError) as caught:
            nobody_replies()
        assert "<Playout of six.Rules(): 'a1 b1'>" in caught.value.__notes__

    def test_a_class_is_no_rules_value(self):
        with pytest.raises(BoardRulesError, match="not a class"):
            states(Race)

    def test_a_playout_is_frozen(self):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            drawn(playouts(Race()), 1)[0].moves = ()
