"""Setting a position up, and refusing one that breaks a rule."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from boardrules import FieldError, PositionError
from boardrules.authoring import check_whole, part_of_position
from boardrules.games.tortuga._board import Board
from boardrules.games.tortuga._layout import NAMES
from boardrules.games.tortuga._state import Cells, State, new_turn
from boardrules.topology import CellSet, Hex


def set_up(
    board: Board,
    turtles: Sequence[Cells],
    overturned: Cells,
    to_move: int,
    left: int | None,
    resigned: int | None,
) -> State:
    """Check a position once, and make its state."""
    with part_of_position("turtles"):
        if isinstance(turtles, str) or not isinstance(turtles, Sequence) or len(turtles) != 2:
            raise FieldError("this", "two sets of cells, South's and North's", turtles)
        sides = [board.grid.cell_set(cells) for cells in turtles]
    with part_of_position("overturned"):
        neutral = board.grid.cell_set(overturned)
    with part_of_position("the turn"):
        to_move = check_whole("to_move", to_move, 0, 1)
        resigned = None if resigned is None else check_whole("resigned", resigned, 0, 1)
        left = _moves_left(board.rules.move_limit, left)
    _check_turtles(board, sides, neutral)
    mine, theirs = sides[to_move].bits, sides[1 - to_move].bits
    if mine & board.sides[to_move].goal:
        raise PositionError(
            f"{NAMES[to_move]} has a turtle on the rival's home, so the game ended before this "
            "turn (rule tortuga.11)"
        )
    state = new_turn(board, to_move, mine, theirs, neutral.bits, left)
    if resigned is not None and state.outcome is not None:
        raise PositionError("the game is over already, so nobody can resign")
    return state if resigned is None else state.resign(resigned)


def _moves_left(limit: int | None, left: int | None) -> int | None:
    if left is None:
        return limit
    if limit is None:
        raise FieldError("moves_left", "left out when there is no move_limit", left)
    return check_whole("moves_left", left, 0, limit)


def _check_turtles(board: Board, sides: list[CellSet[Hex]], overturned: CellSet[Hex]) -> None:
    grid, sets = board.grid, [*sides, overturned]
    for one, other in combinations(sets, 2):
        for cell in one & other:
            raise PositionError(f"{grid.name(cell)} holds two turtles")
    count, most = sum(map(len, sets)), 2 * board.starting[0].bit_count()
    if count > most:
        raise PositionError(f"there are {count} turtles, and the game has {most} (rule tortuga.1)")
    for cell in overturned:
        if len(grid.neighbours(cell)) == 3:
            raise PositionError(
                f"no hop crosses the corner {grid.name(cell)}, so no turtle is overturned there "
                "(rule tortuga.7)"
            )
