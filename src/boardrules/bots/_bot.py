"""What a bot is, and the simplest one."""

from __future__ import annotations

import random
from typing import Protocol, TypeVar

import attrs

from boardrules.bots._view import own_view
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")


class Bot(Protocol[MoveT]):
    """A callable that chooses a move. A plain function will do.

    To play in other processes it must be picklable, as a module's own functions are.

    Examples:
        >>> def first(state, rng):
        ...     return state.legal_moves()[0]
        >>> bots: list[Bot[int]] = [first, Random()]
    """

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Return a legal move for the player who is to move, with `rng` as its only randomness."""


@attrs.frozen
class Random:
    """A bot that picks each legal move equally often, even when one of them wins.

    Examples:
        >>> import random
        >>> from boardrules.games import tortuga
        >>> state = tortuga.Rules().start()
        >>> Random()(state, random.Random(1)) in state.legal_moves()
        True
    """

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Choose a move.

        Raises:
            BoardRulesError: If the game is over, or chance is to move.
        """
        view, _ = own_view(state, rng)
        return rng.choice(view.legal_moves())
