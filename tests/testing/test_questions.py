import copy
import pickle
import random
from fractions import Fraction

import attrs
import pytest

from boardrules import BoardRulesError, replay
from boardrules.games import six, tortuga
from boardrules.testing import Inconclusive, first_difference, shortest_game
from boardrules.testing._shrink import Shrinker
from boardrules.testing._walks import Path
from tests.testing.faults import Race, Sound
from tests.testing.test_check import Walk

TIC_TAC_TOE = six.Rules.tic_tac_toe()


def is_over(state):
    return state.outcome is not None


class TestShortestGame:
    @pytest.mark.parametrize(("winner", "length"), [(0, 5), (1, 6), (None, 9)])
    def test_tic_tac_toe_has_its_known_shortest_games(self, winner, length):
        answer = shortest_game(TIC_TAC_TOE, lambda s: s.outcome and s.outcome.winner == winner)
        assert (len(answer), answer.proven) == (length, True)
        assert replay(TIC_TAC_TOE.start(), answer).outcome.winner == winner

    def test_the_empty_answer_is_true(self):
        answer = shortest_game(Race(), lambda state: True)
        assert answer
        assert (answer, str(answer)) == ((), "at the start (proven shortest)")

    def test_none_needs_every_state_to_be_seen(self):
        assert shortest_game(TIC_TAC_TOE, lambda state: False, max_states=5478) is None
        with pytest.raises(Inconclusive, match="there may be one") as caught:
            shortest_game(TIC_TAC_TOE, lambda state: False, max_states=5477)
        assert pickle.loads(pickle.dumps(caught.value)).cleared == 8

    @pytest.mark.parametrize("max_states", range(1, 40))
    def test_no_budget_gives_a_false_proof(self, max_states):
        try:
            answer = shortest_game(Race(goal=18), is_over, max_states=max_states)
        except Inconclusive as spent:
            cleared = spent.cleared
        else:
            cleared = len(answer) - 1 if answer.proven else 0
            assert is_over(replay(Race(goal=18).start(), answer))
        assert cleared < len(shortest_game(Race(goal=18), is_over))

    def test_a_full_board_gets_a_short_answer_that_is_not_called_proven(self):
        answer = shortest_game(six.Rules(), is_over, max_states=10_000)
        assert len(answer) <= 13  # No game is shorter than 11, and a random one has over 100.
        assert "not proven" in str(answer)
        assert is_over(replay(six.Rules().start(), answer))

    def test_loops_are_dropped_from_a_game_at_no_cost_to_the_budget(self):
        path = Path(Walk((0, 1), length=3).start())
        for move in (0, 1, 0, 1, 1, 0, 0, 1, 1, 1):
            path = path.then(move)
        short = Shrinker(path, lambda path: path.state.outcome, 1, random.Random(0)).run()
        assert short.moves() == [1, 1, 1]

    def test_an_answer_is_a_value(self):
        answer = first_difference(Race(), Race(goal=5))
        for twin in (pickle.loads(pickle.dumps(answer)), copy.deepcopy(answer)):
            assert repr(twin) == repr(answer)
        with pytest.raises(AttributeError):
            answer.proven = False

    def test_an_error_in_the_predicate_is_not_hidden(self):
        with pytest.raises(AttributeError):
            shortest_game(Race(), lambda state: state.outcome.winner)

    @pytest.mark.parametrize("arguments", [(Race, is_over), (Race(), "over")])
    def test_bad_arguments_are_refused(self, arguments):
        with pytest.raises(BoardRulesError, match="must be"):
            shortest_game(*arguments)


def winner(state):
    return state.outcome and state.outcome.winner


class Loaded(Sound):
    def chance_outcomes(self):
        return (1, Fraction(2, 3)), (2, Fraction(1, 3))


class LoadedRace(Race):
    def start(self):
        return Loaded(self, 0, 0)


class TestFirstDifference:
    def test_loaded_dice_differ_only_if_odds_are_compared(self):
        assert first_difference(Race(), LoadedRace()) is None
        for by in (None, winner):
            answer = first_difference(Race(), LoadedRace(), by=by, odds=True)
            assert answer == ("3",)
            assert answer.difference == "the odds of 1 are 1/2 in the first and 2/3 in the second"

    def test_by_looks_past_other_differences_along_moves_that_both_allow(self):
        wide = attrs.evolve(TIC_TAC_TOE, width=4, line_length=4)
        for rules in ((wide, TIC_TAC_TOE), (TIC_TAC_TOE, wide)):
            answer = first_difference(*rules, by=winner)
            assert (len(answer), answer.proven) == (5, True)
            assert {winner(replay(one.start(), answer)) for one in rules} == {None, 0}

    def test_by_proves_that_only_something_else_differs(self):
        assert first_difference(Race(most=3), Race(most=2), by=winner) is None

    @pytest.mark.parametrize("option", [{"by": "winner"}, {"odds": "yes"}])
    def test_bad_options_are_refused(self, option):
        with pytest.raises(BoardRulesError, match=f"{next(iter(option))} must be"):
            first_difference(Race(), Race(), **option)

    @pytest.mark.parametrize(
        ("change", "length", "words"),
        [
            ({"width": 4}, 0, "only the second allows d1, d2, d3"),
            ({"height": 2}, 0, "only the first allows a3, b3, c3"),
            ({"opening_marks": 2}, 1, "to_move is 1 in the first and 0 in the second"),
            ({"line_length": 2}, 3, "outcome is None in the first"),
            ({"win_points": 1}, 5, "scores=(1, 0)"),
        ],
    )
    def test_it_says_what_differs(self, change, length, words):
        answer = first_difference(TIC_TAC_TOE, attrs.evolve(TIC_TAC_TOE, **change))
        assert (len(answer), answer.proven) == (length, True)
        assert words in answer.difference

    def test_an_option_with_no_effect_is_proven_to_have_none(self):
        assert first_difference(TIC_TAC_TOE, attrs.evolve(TIC_TAC_TOE, cells_to_win=1)) is None

    def test_equal_rules_need_no_search(self):
        assert first_difference(six.Rules(), six.Rules(), max_states=1) is None

    def test_a_spent_budget_is_not_no_difference(self):
        with pytest.raises(Inconclusive):
            first_difference(tortuga.Rules(), tortuga.Rules(move_limit=9999), max_states=200)

    def test_a_difference_deep_in_a_large_game_is_found(self):
        rules = six.Rules(width=9, height=9), six.Rules(width=9, height=9, fill="none")
        answer = first_difference(*rules, max_states=3000)
        assert (len(answer) <= 12, answer.proven) == (True, False)
        first, second = (set(replay(one.start(), answer).legal_moves()) for one in rules)
        assert first != second
