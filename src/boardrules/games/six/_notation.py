"""Moves and positions as text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardrules import NotationError
from boardrules.authoring import PositionFields, brief, format_fields
from boardrules.games.six._position import NAMES, Position
from boardrules.games.six._refusals import off_board, violation
from boardrules.topology import Square, SquareGrid, looks_like_name

_SETS = (*NAMES, *(f"{name}-coloured" for name in NAMES))
POSITION_KEYS = (*_SETS, "turn", "left", "resigned", "line")


def parse_move(grid: SquareGrid, text: object) -> Square:
    """Read a cell's name."""
    cell = grid.find(text)
    if cell is not None:
        return cell
    word = text.strip() if isinstance(text, str) else ""
    if looks_like_name(word):
        raise NotationError(off_board(grid, word))
    if word.lower() == "pass":
        raise NotationError(violation("no_pass", 4, "there is no pass: place a mark", move="pass"))
    message = f"{brief(text)} is no move: write one cell, column then row, such as a1"
    raise NotationError(violation("notation", 2, message, move=brief(text)))


def format_position(state: Position) -> str:
    """Write the sets of cells, then the turn or what else it takes to tell the ending."""
    name, resigned = state.grid.name, state._resigned()
    sets = *map(state.marks, (0, 1)), *map(state.coloured, (0, 1))
    fields: dict[str, Iterable[object]]
    fields = {key: map(name, cells) for key, cells in zip(_SETS, sets, strict=True)}
    if state.to_move is not None:
        fields |= {"turn": [NAMES[state.to_move]], "left": [state.marks_left]}
    if resigned is not None:
        fields["resigned"] = [NAMES[resigned]]
    if not state._board.rules.overlines and any(state._coloured):
        fields["line"] = map(name, dict.fromkeys(c for line in state.winning_lines() for c in line))
    return format_fields(fields)


def read_position(text: str) -> dict[str, Any]:
    """Turn a position's text into the keywords of `Rules.set_up`. A missing turn is `None`."""
    fields = PositionFields(text, POSITION_KEYS)
    sets = [fields.names(key) for key in _SETS]
    return {
        "marks": sets[:2],
        "coloured": sets[2:],
        "to_move": fields.choice("turn", NAMES),
        "marks_left": fields.number("left"),
        "resigned": fields.choice("resigned", NAMES),
        "line": fields.names("line"),
    }
