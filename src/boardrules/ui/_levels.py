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
    """A bot for games with an evaluation, and one for those without."""

    name: str
    guided: MCTS | Search
    unguided: MCTS

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        bot = self.guided if isinstance(state, Evaluated) else self.unguided
        if not isinstance(state, OrdersMoves | Evaluated):
            bot = attrs.evolve(bot, width=None)  # Nothing tells which moves to keep.
        return bot(state, rng)

    def __repr__(self) -> str:
        return f"LEVELS[{self.name!r}]"


_LEVELS = (
    _Level(
        "easy",
        MCTS(12, width=8, playout_limit=4, time_limit=0.5),
        MCTS(20, width=8, playout_limit=200, time_limit=0.5),
    ),
    _Level(
        "normal",
        Search(3, width=6, samples=4, time_limit=1),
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

They search a game that has `evaluate()`, and play random games of one that has not.
"""
