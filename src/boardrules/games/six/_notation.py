"""Moves and positions as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules import NotationError, Violation
from boardrules.authoring import brief, format_fields
from boardrules.games.six._board import MARKS
from boardrules.games.six._refusals import off_board
from boardrules.topology import looks_like_name

if TYPE_CHECKING:
    from boardrules.games.six._state import State
    from boardrules.topology import Square, SquareGrid

MARK_KEYS = tuple(MARKS)
COLOUR_KEYS = tuple(f"{mark}-coloured" for mark in MARKS)


def parse_move(grid: SquareGrid, text: object) -> Square:
    """Read a cell's name."""
    cell = grid.find(text)
    if cell is not None:
        return cell
    word = text.strip() if isinstance(text, str) else ""
    if looks_like_name(word):
        raise NotationError(off_board(grid, word))
    if word.lower() == "pass":
        raise NotationError(Violation("no_pass", "six.4", "there is no pass: place a mark"))
    message = f"{brief(text)} is no move: write one cell, column then row, such as a1"
    raise NotationError(Violation("notation", "six.2", message))


def format_position(state: State) -> str:
    """Write the sets of cells, then the turn unless the game is over."""
    sets = [*map(state.marks, (0, 1)), *map(state.coloured, (0, 1))]
    fields: dict[str, list[object]] = {
        key: [state.grid.name(cell) for cell in cells]
        for key, cells in zip(MARK_KEYS + COLOUR_KEYS, sets, strict=True)
    }
    if state.to_move is not None:
        fields |= {"turn": [MARKS[state.to_move]], "left": [state.marks_left]}
    elif state.outcome and state.outcome.reason == "resignation":
        fields["resigned"] = [MARKS[not state.outcome.winner]]
    return format_fields(fields)
