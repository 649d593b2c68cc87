"""The game's own state and moves, from either adapter."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from boardrules.core._protocol import State

if TYPE_CHECKING:
    from boardrules.adapters._node import Node
    from boardrules.core._games import Starts
    from boardrules.records import Record

StateT = TypeVar("StateT", bound=State[Any])


class Playing(Generic[StateT]):
    """What a PettingZoo environment and an OpenSpiel state have besides their own interfaces."""

    if TYPE_CHECKING:

        @property
        def _node(self) -> Node: ...

    @property
    def position(self) -> StateT:
        """The game's own state, secrets included. A half-entered move is not yet in it."""
        return cast(StateT, self._node.position)

    @property
    def record(self) -> Record[Starts[StateT]]:
        """The finished moves of this game, chance's included."""
        return self._node.record()

    def actions_for(self, move: object) -> tuple[int, ...]:
        """Return the actions that enter a move or its notation, less any that are already taken.

        Raises:
            IllegalMove: If the game refuses the move, or another is half entered.
        """
        return self._node.actions_for(move)
