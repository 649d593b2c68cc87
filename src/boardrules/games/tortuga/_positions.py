"""Positions that play did not make: their text, and the check that they break no rule."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, TypeAlias

from boardrules import FieldError, PositionError
from boardrules.authoring import PositionFields, check_whole, format_fields, part_of_position
from boardrules.games.tortuga._board import NAMES, Board
from boardrules.games.tortuga._endings import Parts, ending
from boardrules.topology import CellSet, Hex

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State

Cells: TypeAlias = Iterable[Hex | str]

_SIDES = "south", "north"
_SETS = (*_SIDES, "overturned")


def format_position(state: "State") -> str:
    """Write the sets of cells, then whose turn it is, or would be if the game went on."""
    sets = zip(_SETS, (state.turtles(0), state.turtles(1), state.overturned()), strict=True)
    fields = {key: sorted(map(state.grid.name, cells)) for key, cells in sets}
    fields["turn"] = [_SIDES[state._next_player()]]
    if state.moves_left is not None:
        fields["left"] = [str(state.moves_left)]
    if (resigned := state._resigned()) is not None:
        fields["resigned"] = [_SIDES[resigned]]
    return format_fields(fields)


def read_position(text: str) -> dict[str, Any]:
    """Turn a position's text into the keywords of `Rules.set_up`."""
    fields = PositionFields(text, (*_SETS, "turn", "left", "resigned"))
    to_move, resigned = fields.choice("turn", _SIDES), fields.choice("resigned", _SIDES)
    if to_move is None and resigned is None:
        raise PositionError("the position needs turn=south or turn=north")
    return {
        "turtles": [fields.names(key) for key in _SIDES],
        "overturned": fields.names("overturned"),
        "to_move": resigned if to_move is None else to_move,
        "moves_left": fields.number("left"),
        "resigned": resigned,
    }


def check(
    board: Board,
    turtles: Sequence[Cells],
    overturned: Cells,
    to_move: int,
    left: int | None,
    resigned: int | None,
) -> Parts:
    """Check a position once, and return the parts of its state."""
    with part_of_position("turtles"):
        if isinstance(turtles, str) or not isinstance(turtles, Sequence) or len(turtles) != 2:
            raise FieldError("this", "two sets of cells, South's and North's", turtles)
        sides = [board.grid.cell_set(cells) for cells in turtles]
    with part_of_position("overturned"):
        neutral = board.grid.cell_set(overturned)
    with part_of_position("the turn"):
        to_move = check_whole("to_move", to_move, 0, 1)
        if resigned is not None:
            check_whole("resigned", resigned, 0, 1)
        left = _moves_left(board.rules.move_limit, left)
    _check_turtles(board, sides, neutral)
    mine, theirs = sides[to_move].bits, sides[1 - to_move].bits
    if mine & board.sides[to_move].goal:
        raise PositionError(
            f"{NAMES[to_move]} has a turtle on the rival's home, so the game ended before this "
            "turn (rule tortuga.11)"
        )
    parts = to_move, mine, theirs, neutral.bits, left
    if resigned is not None and ending(board, *parts) is not None:
        raise PositionError("the game is over already, so nobody can resign")
    return parts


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
