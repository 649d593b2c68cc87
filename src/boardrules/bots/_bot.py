"""What a bot is, and the simplest one."""

from __future__ import annotations

import random
from typing import Protocol, TypeVar

import attrs

from boardrules.core._chance import CHANCE
from boardrules.core._errors import BoardRulesError
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")


class Bot(Protocol[MoveT]):
    """A picklable callable that chooses a move. A plain function will do."""

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Return a legal move for the player who is to move, with `rng` as its only randomness."""


def own_view(state: State[MoveT]) -> tuple[State[MoveT], int]:
    """Return what the player to move may know, and who that is."""
    player = state.to_move
    if player is None:
        raise BoardRulesError("a bot has no move here: the game is over")
    if player is CHANCE:
        raise BoardRulesError("a bot has no move here: chance is to move")
    return state.view(player), player


@attrs.frozen
class Random:
    """A bot that picks each legal move equally often."""

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Choose a move."""
        return rng.choice(own_view(state)[0].legal_moves())
