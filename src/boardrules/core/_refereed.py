"""The checked path of our own games, which judge a move without listing the others."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, Self, TypeVar

from boardrules.core._errors import IllegalMove, NotationError, Violation
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")


class Refereed(State[MoveT]):
    """A state whose `play` and `why_illegal` both follow from one `_refusal`."""

    __slots__ = ()

    @abstractmethod
    def _refusal(self, move: object) -> Violation | None:
        """Judge any value at all, other than text. Never raises."""

    def play(self, move: MoveT | str) -> Self:
        """Return the next state after a move or its notation, checked.

        Raises:
            IllegalMove: With the violation that `why_illegal` gives.
        """
        if isinstance(move, str):
            move = self._read(move)
        violation = self._refusal(move)
        if violation is not None:
            raise IllegalMove(violation)
        return self.after(move)

    def why_illegal(self, move: object) -> Violation | None:
        """Say why `play` would refuse a move or its notation, or return `None`. Never raises."""
        if isinstance(move, str):
            try:
                move = self._read(move)
            except IllegalMove as error:
                return error.violation
        return self._refusal(move)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis and IPython to the short `repr`, and out of the private fields."""
        printer.text(repr(self))

    def _read(self, text: str) -> MoveT:
        """Parse a move. Once the game is over, that matters more than any fault in the text."""
        try:
            return self.parse_move(text)
        except NotationError:
            over = self._refusal(None) if self.to_move is None else None
            if over is None:
                raise
        raise NotationError(over)
