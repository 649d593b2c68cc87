"""What a bot is, and the simplest one."""

from __future__ import annotations

import random
from typing import Any, Protocol, TypeVar

import attrs

from boardrules.core._asking import own_view
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")
MoveT_co = TypeVar("MoveT_co", covariant=True)
StateT_contra = TypeVar("StateT_contra", bound=State[Any], contravariant=True)


class Bot(Protocol[StateT_contra, MoveT_co]):
    """A callable that chooses a move, by the types of its states and moves. A function will do.

    To play in other processes it must be picklable, as a module's own functions are.

    Examples:
        >>> import random
        >>> from boardrules.games import tortuga
        >>> def first(state: tortuga.State, rng: random.Random) -> tortuga.Move:
        ...     return state.legal_moves()[0]
        >>> bots: list[Bot[tortuga.State, tortuga.Move]] = [first, Random()]
    """

    def __call__(self, state: StateT_contra, rng: random.Random, /) -> MoveT_co:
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
