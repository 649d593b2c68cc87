"""What `MCTS(learn=True)` does beyond what every bot promises."""

import random

import attrs
import pytest

from boardrules import CHANCE, Outcome, State, replay
from boardrules.bots import MCTS, _learning, solve
from boardrules.games import six
from boardrules.house import HouseRule, amend
from tests.bots.games import Maze
from tests.toys import Counting, Heap, Nim, graph, won_by

GOMOKU = attrs.evolve(six.Rules.gomoku(), width=9, height=9)


def choices(bot, state, seeds=5):
    return {state.format_move(bot(state, random.Random(seed))) for seed in range(seeds)}


@pytest.mark.parametrize("players", [1, 2])
def test_enough_simulations_find_a_best_move_of_a_small_game(players):
    for seed in range(10):
        state = Maze(seed, players, layers=4).start()
        move = MCTS(600, learn=True)(state, random.Random(seed))
        share = solve(state.after(move)).values[state.to_move]
        assert share >= solve(state).values[state.to_move] - 0.03


def test_it_finds_the_cells_that_matter_with_too_few_simulations_for_plain_uct():
    state, line = replay(GOMOKU.start(), "d5 a1 e5 a9 f5"), {"b5", "c5", "g5", "h5"}
    assert choices(MCTS(150, learn=True), state, 4) <= line
    assert not choices(MCTS(150), state, 4) <= line


@attrs.frozen
class TwoCells(HouseRule[six.State, six.Move]):
    """Whoever has both a1 and i9 wins."""

    def outcome(self, state, outcome):
        for player in 0, 1:
            if state.grid.cell_set("a1 i9") <= state.marks(player):
                return Outcome(player, (0, 0), "cells")
        return outcome


@pytest.mark.parametrize("simulations", [1, 5])
def test_it_never_leaves_a_win_in_one_that_it_can_stop(simulations):
    state = amend(GOMOKU, TwoCells()).start().play("a1")
    bot = MCTS(simulations, learn=True)
    assert choices(bot, state) == {"i9"}
    assert state.format_move(bot.analyse(state, random.Random(0))[0].move) == "i9"


def test_it_asks_for_no_evaluation_order_or_shortcut():
    class Taught(Heap):
        evaluate = ordered_moves = playout = lambda *arguments: 1 / 0

        def after(self, move):  # Taking one counter earns another move.
            return Taught(self.rules, self.left - move, self.turn if move == 1 else 1 - self.turn)

    assert MCTS(20, learn=True).analyse(Taught(Nim(40), 40, 0), random.Random(0))


def test_it_keeps_nothing_between_moves():
    bot, state = MCTS(30, learn=True), Nim(30).start()
    first = bot.analyse(state, random.Random(0))
    bot(state.play(1), random.Random(1))
    assert bot.analyse(state, random.Random(0)) == first
    assert sum(rating.effort for rating in first) == 30


def test_a_game_with_no_end_is_called_even():
    ratings = MCTS(6, learn=True, playout_limit=50).analyse(Counting().start(), random.Random(0))
    assert {rating.value for rating in ratings} == {0.5}
    game = graph(start=(0, "win1 spin"), spin=(CHANCE, {"spin": 1}))
    assert choices(MCTS(3, learn=True, playout_limit=50), game.start()) == {"spin"}


def test_a_full_table_is_emptied_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr(_learning, "_LARGEST_TABLE", 1)
    assert choices(MCTS(2000, learn=True), Nim(11).start(), 2) == {"2"}


def test_a_repeated_move_is_judged_apart_for_each_use():
    table = _learning._MoveTable(2, 0.5, random.Random(0))
    for _ in range(20):
        for result, uses in ((1, 0), [0, 1]), ((0, 1), [1, 0]):
            for player in uses:  # Whoever plays it first wins.
                table.note(player, table["a"])
            table.learn(result, False)
    assert table["a"].worth > 0.3
    table.note(0, table["a"])
    assert table["a"].worth < -0.3


@attrs.frozen
class Claims(State[int]):
    """The players claim 30 numbers in turn, and whoever has 7 wins at the end."""

    rules: Nim
    free: tuple = tuple(range(30))
    holder: int | None = None

    to_move = property(lambda self: len(self.free) % 2 if self.free else None)
    outcome = property(lambda self: None if self.free else won_by(self.holder))

    def legal_moves(self):
        return self.free

    def after(self, move):
        free = tuple(number for number in self.free if number != move)
        return Claims(self.rules, free, self.to_move if move == 7 else self.holder)


def test_the_table_decides_among_moves_that_were_visited_equally_often():
    bot = MCTS(25, learn=True, exploration=9)  # So that it visits no move twice.
    assert choices(bot, Claims(Nim()), 10) == {"7"}
