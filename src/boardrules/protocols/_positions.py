"""What a game can say about a position, apart from its moves."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Protocol, runtime_checkable


@runtime_checkable
class HasPositionText(Protocol):
    """A state that can be written as one line. Its rules read it with `parse_position(text)`."""

    def format_position(self) -> str:
        """Write the position, so that `self.rules.parse_position` gives an equal state."""


@runtime_checkable
class HasPositionKey(Protocol):
    """A state that says what counts as the same position, for rules about repetition."""

    def position_key(self) -> Hashable | None:
        """Return a value that is equal for the same position: the state without its counters.

        `None` says that this state is not counted, and so repeats nothing. That suits the middle
        of a turn, and the state after a pass, which must stay legal.
        """
