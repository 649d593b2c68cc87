import random

import pytest

from boardrules import CHANCE, replay
from boardrules.bots import MCTS, MoveValue, Search, solve
from boardrules.games import six
from tests.bots.games import Maze
from tests.toys import Nim, Shells, graph


def analyse(bot, state):
    return bot.analyse(state, random.Random(0))


@pytest.mark.parametrize("bot", [MCTS(20_000), MCTS(20_000, learn=True), Search(9)], ids=repr)
def test_with_enough_effort_every_move_gets_the_solvers_value(bot):
    state = replay(six.Rules.tic_tac_toe().start(), "a1 b1 c3")
    ratings = analyse(bot, state)
    truth = {move: solve(state.after(move)).values[1] for move in state.legal_moves()}
    assert {rating.move: rating.value for rating in ratings} == truth
    assert [rating.value for rating in ratings] == sorted(truth.values(), reverse=True)
    assert all(rating.exact for rating in ratings)


@pytest.mark.parametrize(
    "bot",
    [
        MCTS(40),
        MCTS(9, learn=True),
        MCTS(40, width=2, learn=True),
        Search(3),
        MCTS(40, width=2),
        Search(4, width=2),
    ],
)
def test_a_value_that_is_called_exact_is_exact(bot):
    kinds = set()
    for seed in range(40):
        state = Maze(seed, 2, layers=2 + seed % 5).start()
        for rating in analyse(bot, state):
            kinds.add(rating.exact)
            if rating.exact:
                truth = solve(state.after(rating.move)).values[state.to_move]
                assert rating.value == pytest.approx(truth)
    assert False in kinds
    assert bot.width or True in kinds


def test_a_loss_that_a_third_player_brings_about_by_a_guess_is_not_exact():
    coin = CHANCE, {"win1": "1/2", "win2": "1/2"}
    game = graph(
        3, start=(0, "draw on"), on=(1, "coin far"), coin=coin, far=(2, "a"), a=(2, "win0")
    )
    best, other = analyse(Search(3), game.start())
    assert (best.exact, other.move, other.value, other.exact) == (True, "on", 0, False)


def test_a_guess_that_is_reached_by_two_moves_makes_neither_exact():
    game = graph(start=(0, "a b draw"), a=(1, "c"), b=(1, "c"), c=(0, "d"), d=(1, "win0"))
    exact = {rating.move: rating.exact for rating in analyse(Search(3), game.start())}
    assert exact == {"a": False, "b": False, "draw": True}


@pytest.mark.parametrize("bot", [MCTS(1), Search(1), Search(time_limit=1e-9)], ids=repr)
def test_a_win_in_this_turn_comes_first(bot):
    game = graph(start=(1, "draw on"), on=(1, "win0 win1"))
    state = Nim(3, most=3).start() if bot.time_limit else game.start()
    best = analyse(bot, state)[0]
    assert (best.move, best.value, best.exact) == (3 if bot.time_limit else "on", 1, True)


@pytest.mark.parametrize("bot", [MCTS(time_limit=1e-9), Search(time_limit=1e-9)], ids=repr)
def test_with_no_time_there_is_still_one_move(bot):
    assert analyse(bot, Nim(30).start()) == (MoveValue(1, 0.5, False, 0),)


@pytest.mark.parametrize("bot", [MCTS(50), MCTS(50, learn=True), Search(3)], ids=repr)
def test_a_secret_makes_no_difference_to_the_values(bot):
    ratings = analyse(bot, Shells().start().play("a"))
    assert ratings == analyse(bot, Shells().start().play("b"))
    assert [(rating.move, rating.value) for rating in ratings] == [("b", 0.8), ("a", 0.2)]
