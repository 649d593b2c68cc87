"""Why a mark may not be placed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules import Violation
from boardrules.authoring import brief
from boardrules.topology import Square, SquareGrid

if TYPE_CHECKING:
    from boardrules.games.six._state import State


def refusal(state: State, move: object) -> Violation | None:
    """Judge any value as a move."""
    if state.outcome is not None:
        if state.outcome.winner is None:
            return Violation("game_over", "six.13", "the game is over: the board is full")
        return Violation("game_over", "six.10", "the game is over: it has been won")
    if type(move) is not Square:
        return Violation(
            "not_a_move", "six.2", f"a move is a Square or its name, not {brief(move)}"
        )
    board = state._board
    if not (0 <= move.x < board.rules.width and 0 <= move.y < board.rules.height):
        return off_board(board.grid, move)
    base, stride = board.numbering
    cell = 1 << base + move.y * stride + move.x
    (x, o), (x_coloured, o_coloured) = state._marks, state._coloured
    if cell & x or cell & o:
        return Violation("occupied", "six.4", f"{board.grid.name(move)} is already marked")
    if cell & x_coloured or cell & o_coloured:
        return Violation("coloured", "six.4", f"{board.grid.name(move)} is coloured, so not free")
    return None


def off_board(grid: SquareGrid, cell: Square | str) -> Violation:
    """Refuse a cell that this board does not have."""
    last = grid.name(Square(grid.width - 1, grid.height - 1))
    return Violation("off_board", "six.1", f"{brief(cell)} is off the board, which ends at {last}")
