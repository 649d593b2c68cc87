"""Bots of three strengths, which suit themselves to the game."""

import random
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

import attrs

from boardrules.bots import MCTS, Bot, Search
from boardrules.core._games import outdated_by
from boardrules.core._protocol import MoveT, State, offers

_FEW_MOVES = 24
_TO_THE_END = 10_000  # At its limit, a random game is judged by the evaluation.


@attrs.frozen(repr=False)
class _Level:
    """A bot for games whose evaluation holds, one that learns any game, and how often they slip."""

    name: str
    guided: MCTS | Search
    learning: MCTS
    slips: float = 0

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        bot = self.suited_to(state)
        if rng.random() >= self.slips:
            return bot(state, rng)
        # A slip is any of the moves that it weighed, so it looks less silly than a random one.
        weighed = bot.analyse(state, rng)
        return (weighed[0] if weighed[0].exact else rng.choice(weighed)).move

    def suited_to(self, state: State[Any]) -> MCTS | Search:
        """Choose the bot that relies only on what the game has, and no house rule has outdated."""
        if not offers(state, "evaluate"):  # A bot's view may only forward it.
            return self.learning
        if outdated_by(state.rules, "evaluate"):
            return attrs.evolve(self.learning, playout_limit=_TO_THE_END)
        start = state.rules.start()  # Learning wins in games that open with few moves to choose.
        if not self.slips and start.to_move == 0 and len(start.legal_moves()) <= _FEW_MOVES:
            return self.learning
        blind = outdated_by(state.rules, "ordered_moves")
        return attrs.evolve(self.guided, width=None) if blind else self.guided

    def __repr__(self) -> str:
        return f"LEVELS[{self.name!r}]"


_LEVELS = (
    _Level(
        "easy",
        MCTS(12, width=8, playout_limit=4, time_limit=0.5),
        MCTS(20, learn=True, playout_limit=200, time_limit=0.5),
        slips=0.4,
    ),
    _Level(
        "normal",
        Search(3, width=5, samples=8, time_limit=1),
        MCTS(400, learn=True, playout_limit=400, time_limit=1),
    ),
    _Level(
        "hard",
        Search(width=9, samples=8, time_limit=3),
        MCTS(20_000, learn=True, playout_limit=1000, time_limit=3),
    ),
)

LEVELS: Final[Mapping[str, Bot[Any, Any]]] = MappingProxyType({bot.name: bot for bot in _LEVELS})
"""The bots `"easy"`, `"normal"` and `"hard"`, for any game. They think for at most 0.5, 1 and 3 s.

They search by a game's `evaluate()`. If it has none, or a house rule has outdated it, they use
`MCTS(learn=True)`. So do the normal and the hard one in a game of few choices, such as Tortuga,
where that is the stronger. The easy one often picks a lesser move.
"""
