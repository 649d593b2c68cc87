import random

import pytest

from boardrules import CHANCE, replay
from boardrules.bots import MCTS, Random, solve
from boardrules.games import six, tortuga
from tests.bots.games import Maze, Nim, finish, graph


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
