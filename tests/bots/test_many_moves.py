"""A time limit holds however many moves there are. The clock here ticks once for each move made."""

import functools
import random

import attrs
import pytest

from boardrules import Outcome, State
from boardrules.authoring import MoveList
from boardrules.bots import MCTS, Random, Search, _limits
from boardrules.lab import balance


@attrs.define(eq=False)
class Numbers(MoveList):
    """A million million moves, with a count of those that have been made."""

    made: int = 0

    def __len__(self):
        return 10**12

    def __getitem__(self, at):
        self.made += 1
        assert self.made < 200_000
        return range(len(self))[at]

    def __contains__(self, move):
        return True


@attrs.frozen(eq=False)
class Naming:
    """The players name numbers for a while. The opener wins at once with the very last number."""

    kind: type
    moves: Numbers = attrs.Factory(Numbers)
    players = 2

    def start(self):
        return self.kind(self, 0, 0)


@attrs.frozen
class Named(State[int]):
    rules: Naming
    turns: int
    last: int

    @property
    def to_move(self):
        return None if self.outcome else self.turns % 2

    @property
    def outcome(self):
        if (self.turns, self.last) == (1, 10**12 - 1):
            return Outcome(0, (0, 0), "last")
        return Outcome(None, (0, 0), "tired") if self.turns == 4 else None

    def legal_moves(self):
        return self.rules.moves

    def after(self, move):
        return type(self)(self.rules, self.turns + 1, move)

    play = after

    def view(self, player):
        return attrs.evolve(self, last=0)


class Backwards(MoveList):
    def __init__(self, moves):
        self.moves = moves

    def __len__(self):
        raise AssertionError("an order is not counted")

    def __getitem__(self, at):
        return self.moves[-1 - at]


class Ordered(Named):
    def ordered_moves(self):
        return Backwards(self.rules.moves)


@pytest.mark.parametrize("kind", [Named, Ordered])
@pytest.mark.parametrize("width", [None, 3])
@pytest.mark.parametrize("bot", [MCTS, functools.partial(MCTS, learn=True), Search])
def test_a_time_limit_holds(bot, width, kind, monkeypatch):
    bot = bot(time_limit=6000, width=width)
    for ask in bot, bot.analyse:
        rules = Naming(kind)
        monkeypatch.setattr(_limits, "now", lambda rules=rules: rules.moves.made)
        ask(kind(rules, 1, 0), random.Random(0))
        assert rules.moves.made < 8100


@pytest.mark.parametrize("bot", [MCTS(time_limit=1e-9), Search(time_limit=1e-9), MCTS(1)])
def test_a_win_that_the_game_puts_first_is_taken(bot):
    assert bot(Naming(Ordered).start(), random.Random(0)) == 10**12 - 1


def test_the_lab_does_not_list_them():
    def bot(state, rng):
        assert type(state) is Named
        return Random()(state, rng)

    assert balance(Naming(Named), bot, games=1).choices.most == 10**12
