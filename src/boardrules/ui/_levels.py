"""Bots of three strengths, which suit themselves to the game."""

from __future__ import annotations

import random
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, TypeVar

import attrs

from boardrules.bots import MCTS, Bot, Search
from boardrules.core._protocol import State
from boardrules.protocols import Evaluated, OrdersMoves

MoveT = TypeVar("MoveT")


@attrs.frozen(repr=False)
class _Level:
    """A bot for games with an evaluation, one for those without, and how often they slip."""

    name: str
    guided: MCTS | Search
    unguided: MCTS
    slips: float = 0

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        bot = self.guided if isinstance(state, Evaluated) else self.unguided
        if not isinstance(state, OrdersMoves | Evaluated):
            bot = attrs.evolve(bot, width=None)  # Nothing tells which moves to keep.
        if rng.random() >= self.slips:
            return bot(state, rng)
        # A slip is any of the moves that it weighed, so it looks less silly than a random one.
        weighed = bot.analyse(state, rng)
        return (weighed[0] if weighed[0].exact else rng.choice(weighed)).move

    def __repr__(self) -> str:
        return f"LEVELS[{self.name!r}]"


_LEVELS = (
    _Level(
        "easy",
        MCTS(12, width=8, playout_limit=4, time_limit=0.5),
        MCTS(20, width=8, playout_limit=200, time_limit=0.5),
        slips=0.4,
    ),
    _Level(
        "normal",
        Search(3, width=5, samples=8, time_limit=1),
        MCTS(400, width=12, playout_limit=400, time_limit=1),
    ),
    _Level(
        "hard",
        Search(width=9, samples=8, time_limit=3),
        MCTS(20_000, width=20, playout_limit=1000, time_limit=3),
    ),
)

LEVELS: Final[Mapping[str, Bot[Any, Any]]] = MappingProxyType({bot.name: bot for bot in _LEVELS})
"""The bots `"easy"`, `"normal"` and `"hard"`, for any game. They think for at most 0.5, 1 and 3 s.

They use a game's `evaluate()`, or else play random games. The easy one often picks a lesser move.
"""
