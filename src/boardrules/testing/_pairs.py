"""Two variants played side by side, for `first_difference`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import eq
from typing import Any

import attrs

from boardrules.core._chance import CHANCE
from boardrules.core._errors import brief
from boardrules.core._protocol import State
from boardrules.testing._walks import MANY_MOVES

_MOVES_TO_NAME = 8


@attrs.frozen
class Pair:
    """A state of each variant. Its moves are those of the first, matched by notation.

    Attributes:
        by: What to compare, instead of the outcome, the mover and the moves.
        odds: Whether to compare chance's odds too.
    """

    first: State[Any]
    second: State[Any]
    by: Callable[[Any], object] | None = attrs.field(eq=False)
    odds: bool = attrs.field(eq=False)

    @property
    def to_move(self) -> object:
        """Who moves in the first."""
        return self.first.to_move

    def legal_moves(self) -> Sequence[Any]:
        """Return the moves that are legal in both."""
        moves = self.first.legal_moves()
        if self.by is None or self._same_moves():  # Without `by`, a search stops where they differ.
            return moves
        allowed = _notations(self.second)
        return [move for move in moves if self.first.format_move(move) in allowed]

    def after(self, move: object) -> Pair:
        """Play a move in both."""
        twin = self.second.parse_move(self.first.format_move(move))
        return Pair(self.first.after(move), self.second.after(twin), self.by, self.odds)

    def difference(self) -> str:
        """Say what differs, or return an empty string."""
        if self.by is None:
            found = self._member("outcome") or self._member("to_move") or self._moves()
        else:
            ours, theirs = self.by(self.first), self.by(self.second)
            name = getattr(self.by, "__name__", "")
            subject = f"{name if name.isidentifier() else 'by'}(state) is"
            found = "" if ours == theirs else _sentence(subject, _show(ours), _show(theirs))
        return found or (self._odds() if self.odds else "")

    def _member(self, name: str) -> str:
        ours, theirs = getattr(self.first, name), getattr(self.second, name)
        return "" if ours == theirs else _sentence(f"{name} is", ours, theirs)

    def _same_moves(self) -> bool:
        """Writing every move down is slow. Equal moves written alike at both ends will do."""
        moves, twins = self.first.legal_moves(), self.second.legal_moves()
        if len(moves) != len(twins) or not all(map(eq, moves, twins)):
            return False
        ends = (moves[0], moves[len(moves) - 1]) if moves else ()
        return all(self.first.format_move(move) == self.second.format_move(move) for move in ends)

    def _moves(self) -> str:
        if self._same_moves():
            return ""
        ours, theirs = len(self.first.legal_moves()), len(self.second.legal_moves())
        if ours != theirs and max(ours, theirs) > MANY_MOVES:
            return _sentence("the number of legal moves is", f"{ours:,}", f"{theirs:,}")
        first, second = _notations(self.first), _notations(self.second)
        extras = {
            "first": [move for move in first if move not in second],
            "second": [move for move in second if move not in first],
        }
        return "; ".join(
            f"only the {which} allows {_some(names)}" for which, names in extras.items() if names
        )

    def _odds(self) -> str:
        if self.first.to_move is not CHANCE or self.second.to_move is not CHANCE:
            return ""
        first, second = (
            {state.format_move(move): odds for move, odds in state.chance_outcomes()}
            for state in (self.first, self.second)
        )
        for name in first | second:
            if (ours := first.get(name, 0)) != (theirs := second.get(name, 0)):
                return _sentence(f"the odds of {name} are", ours, theirs)
        return ""


def _notations(state: State[Any]) -> dict[str, None]:
    return dict.fromkeys(map(state.format_move, state.legal_moves()))


def _sentence(subject: str, ours: object, theirs: object) -> str:
    return f"{subject} {ours} in the first and {theirs} in the second"


def _show(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 200 else brief(value)


def _some(moves: list[str]) -> str:
    more = len(moves) - _MOVES_TO_NAME
    return ", ".join(moves[:_MOVES_TO_NAME]) + (f" and {more} more" if more > 0 else "")
