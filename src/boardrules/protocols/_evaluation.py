"""What a searching bot asks of a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeVar, runtime_checkable

MoveT_co = TypeVar("MoveT_co", covariant=True)


@runtime_checkable
class Evaluated(Protocol):
    """A state that can guess how its game will end."""

    def evaluate(self) -> Sequence[float]:
        """Guess each player's share of the win: numbers from 0 to 1 that sum to 1.

        It is asked of unfinished states only, those where chance is to move included. The bots
        refuse any other scale, such as points.
        """


@runtime_checkable
class OrdersMoves(Protocol[MoveT_co]):
    """A state that can guess which moves are best."""

    def ordered_moves(self) -> Sequence[MoveT_co]:
        """Return all the legal moves, the most promising first. Asked when a player is to move."""
