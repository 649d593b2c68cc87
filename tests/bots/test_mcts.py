import math
import random

import pytest

from boardrules import CHANCE, BoardRulesError, replay
from boardrules.bots import MCTS, Random, solve
from boardrules.bots._tree import Choices, Node
from boardrules.games import six, tortuga
from tests.bots.games import Maze, finish
from tests.toys import Heap, Nim, graph, won_by


@pytest.mark.parametrize("players", [1, 2])
def test_enough_simulations_find_a_best_move_of_a_small_game(players):
    for seed in range(30):
        state = Maze(seed, players, layers=4).start()
        share = solve(state.after(MCTS(600)(state, random.Random(seed)))).values[state.to_move]
        assert share >= solve(state).values[state.to_move] - 0.03


def test_it_sees_through_a_move_that_random_play_flatters():
    replies = {f"n{i}": (0, "win0") for i in range(8)}
    game = graph(start=(0, "trap draw"), trap=(1, " ".join([*replies, "win1"])), **replies)
    assert {MCTS(100)(game.start(), random.Random(seed)) for seed in range(20)} == {"draw"}


def test_it_stops_once_the_game_is_solved():
    assert MCTS(time_limit=3600)(Nim(11).start(), random.Random(0)) == 2


def test_it_answers_a_corner_with_the_centre():
    state = replay(six.Rules.tic_tac_toe().start(), "a1")
    assert {state.format_move(MCTS(1000)(state, random.Random(s))) for s in range(5)} == {"b2"}


def test_it_beats_random_play_at_tortuga_from_both_seats():
    for seed in range(2):
        bots = [MCTS(200), Random()] if seed % 2 == 0 else [Random(), MCTS(200)]
        assert finish(tortuga.Rules().start(), bots, seed).outcome.winner == seed % 2


def test_a_playout_that_cannot_end_is_called_even():
    game = graph(start=(0, "win1 spin"), spin=(CHANCE, {"spin": 1}))
    assert MCTS(3)(game.start(), random.Random(0)) == "spin"


def test_a_playout_limit_of_zero_follows_the_evaluation():
    for seed in range(20):
        state = Maze(seed, 3, layers=9).start()
        guesses = [state.after(move) for move in state.legal_moves()]
        if all(guess.to_move not in (None, state.to_move) for guess in guesses):
            move = MCTS(len(guesses), playout_limit=0)(state, random.Random(seed))
            assert guesses[move] == max(guesses, key=lambda s: s.evaluate()[state.to_move])


def test_an_untried_move_is_better_than_a_known_loss():
    game = graph(start=(0, "win1 on"), on=(1, "draw"))
    assert {MCTS(1)(game.start(), random.Random(seed)) for seed in range(20)} == {"on"}


def test_a_width_lets_few_simulations_block_a_line_on_a_large_board():
    state = replay(six.Rules.gomoku().start(), "h8 g8 i8 a1 j8 a3 k8")
    assert state.format_move(MCTS(30, width=3, playout_limit=0)(state, random.Random(0))) == "l8"


def test_the_heaps_choose_the_child_that_a_scan_would():
    rng, choices = random.Random(0), Choices(0, range(40))
    children = [Node(None, order) for order in range(40)]
    choices.children = children
    for visits in range(2000):
        if visits < 40:
            child = children[visits]
        else:
            bonus = 0.7 * math.sqrt(math.log(visits))
            best = max(children, key=lambda c: c.total / c.visits + bonus / math.sqrt(c.visits))
            child = choices.select(visits, 0.7)
            assert child is best
        child.visits += 1
        child.total += rng.random() < child.order / 60
        choices.put(child)


def test_untried_moves_are_drawn_as_from_a_list():
    rng, choices, left = random.Random(0), Choices(0, range(50)), list(range(50))
    while left:
        number = rng.randrange(choices.untried)
        assert choices.take(number) == left.pop(number)


def with_playout(playout):
    """A heap of 30, in which only a shortcut could tell the moves apart in a few simulations."""

    class Quick(Heap):
        def after(self, move):
            return Quick(self.rules, self.left - move, 1 - self.turn)

        def evaluate(self):
            return (1, 0) if self.left == 18 else (0, 1)

    Quick.playout = playout
    return Quick(Nim(30), 30, 0)


def test_a_shortcut_may_give_the_outcome_or_the_state_at_the_limit():
    def outcome(state, rng, limit):
        return won_by(int(state.left != 29))

    def state_at_limit(state, rng, limit):
        return state.after(limit)

    for seed in range(5):
        assert MCTS(2)(with_playout(outcome), random.Random(seed)) == 1
        assert MCTS(2, playout_limit=10)(with_playout(state_at_limit), random.Random(seed)) == 2


@pytest.mark.parametrize("playout", [lambda state, rng, limit: None, lambda state: 1 / 0, "text"])
def test_without_a_shortcut_that_fits_it_plays_the_moves(playout):
    found = MCTS(30).analyse(with_playout(playout), random.Random(0))
    assert found == MCTS(30).analyse(Nim(30).start(), random.Random(0))


def test_a_wrapper_does_not_get_the_shortcut_of_the_game_inside_it():
    inner = with_playout(lambda state, rng, limit: 1 / 0)

    class Wrapper:
        def __init__(self, state):
            self.state = state

        def after(self, move):
            return Wrapper(self.state.after(move))

        def view(self, player):
            return self

        def __getattr__(self, name):
            return getattr(self.state, name)

    assert MCTS(5)(Wrapper(inner), random.Random(0)) in (1, 2)


def test_a_shortcut_that_gives_something_else_is_named():
    with pytest.raises(BoardRulesError, match=r"Quick.playout\(\) must return an Outcome"):
        MCTS(2)(with_playout(lambda state, rng, limit: (1, 0)), random.Random(0))
