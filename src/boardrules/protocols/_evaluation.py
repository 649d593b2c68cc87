"""What a searching bot asks of a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, Self, TypeVar, runtime_checkable

if TYPE_CHECKING:
    from random import Random

    from boardrules.core._outcome import Outcome

MoveT_co = TypeVar("MoveT_co", covariant=True)


@runtime_checkable
class Evaluated(Protocol):
    """A state that can guess how its game will end."""

    def evaluate(self) -> Sequence[float]:
        """Guess each player's payoff: by default a share of the win, from 0 to 1 and summing to 1.

        If the rules follow `HasPayoffs`, it is on their scale instead. It is asked of unfinished
        states only, those where chance is to move included. The bots refuse any other scale.
        """


@runtime_checkable
class OrdersMoves(Protocol[MoveT_co]):
    """A state that can guess which moves are best."""

    def ordered_moves(self) -> Sequence[MoveT_co]:
        """Return all the legal moves, the most promising first. Asked when a player is to move."""


@runtime_checkable
class PlaysOut(Protocol):
    """A state that can give the result of random play without making the states on the way."""

    def playout(self, rng: Random, limit: int, /) -> Outcome | Self | None:
        """Play on at random, for at most `limit` moves. It is asked of unfinished states only.

        The result must have exactly the odds of real random play, in which a player picks evenly
        among the legal moves and chance keeps to its odds. Chance's moves count towards `limit`.

        Returns:
            The outcome, or the unfinished state after `limit` moves. `None` says that no shortcut
                fits these rules or this limit, and the caller then plays the moves itself.
        """
