"""Reading the parts of a move."""

from __future__ import annotations

from boardrules.core._errors import NotationError, Violation, brief
from boardrules.topology import Board, PlaceT


def parse_cell(board: Board[PlaceT], name: str, *, rule: str | None = None) -> PlaceT:
    """Read a cell's name in `parse_move`, forgiving letter case and outer spaces.

    Raises:
        NotationError: If the board has no such cell. It has the code `"notation"` and cites `rule`.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> parse_cell(SquareGrid(3, 3), "z9", rule="mine.1")
        Traceback (most recent call last):
        boardrules.NotationError: 'z9' is not a cell's name, such as a1 (rule mine.1)
    """
    cell = board.find(name)
    if cell is None:
        shown, example = brief(name), board.name(next(iter(board)))
        message = f"{shown} is not a cell's name, such as {example}"
        details = {"text": shown, "example": example}
        raise NotationError(Violation("notation", rule, message, details=details))
    return cell
