"""Positions that play did not make: their text, and the check that they break no rule."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from typing import TYPE_CHECKING, Any, TypeAlias

from boardrules import FieldError, Outcome, PositionError
from boardrules.authoring import PositionFields, check_whole, format_fields, part_of_position
from boardrules.games.six import _endings
from boardrules.games.six._board import NAMES, Board
from boardrules.games.six._colouring import Pair
from boardrules.topology import Square
from boardrules.topology.bits import grow, indices

if TYPE_CHECKING:
    from boardrules.games.six._state import State

Cells: TypeAlias = Iterable[Square | str]
#: The marks, the coloured cells, the mover, the marks left, the outcome and the exact lines.
Parts: TypeAlias = tuple[Pair, Pair, int | None, int, Outcome | None, tuple[int, ...]]

_SETS = (*NAMES, *(f"{name}-coloured" for name in NAMES))


def format_position(state: "State") -> str:
    """Write the sets of cells, then the turn or what else it takes to tell the ending."""
    name, resigned = state.grid.name, state._resigned()
    sets = *map(state.marks, (0, 1)), *map(state.coloured, (0, 1))
    fields: dict[str, Iterable[object]]
    fields = {key: map(name, cells) for key, cells in zip(_SETS, sets, strict=True)}
    if state.to_move is not None:
        fields |= {"turn": [NAMES[state.to_move]], "left": [state.marks_left]}
    if resigned is not None:
        fields["resigned"] = [NAMES[resigned]]
    if not state.rules.overlines and any(state._coloured):
        fields["line"] = map(name, dict.fromkeys(c for line in state.winning_lines() for c in line))
    return format_fields(fields)


def read_position(text: str) -> dict[str, Any]:
    """Turn a position's text into the keywords of `Rules.set_up`. A missing turn is `None`."""
    fields = PositionFields(text, (*_SETS, "turn", "left", "resigned", "line"))
    sets = [fields.names(key) for key in _SETS]
    return {
        "marks": sets[:2],
        "coloured": sets[2:],
        "to_move": fields.choice("turn", NAMES),
        "marks_left": fields.number("left"),
        "resigned": fields.choice("resigned", NAMES),
        "line": fields.names("line"),
    }


def check(
    board: Board,
    marks: Sequence[Cells],
    coloured: Sequence[Cells],
    to_move: int,
    left: int | None,
    resigned: int | None,
    line: Cells,
) -> Parts:
    """Check a position once, and return the parts of its state."""
    marked, colours = _pair(board, "marks", marks), _pair(board, "coloured", coloured)
    for one, other in combinations(marked + colours, 2):
        if one & other:
            raise PositionError(f"{_first(board, one & other)} holds more than one mark or colour")
    _check_colours(board, marked, colours)
    with part_of_position("the turn"):
        to_move = check_whole("to_move", to_move, 0, 1)
        left = _marks_left(board, marked, colours, to_move, left)
        resigned = None if resigned is None else check_whole("resigned", resigned, 0, 1)
    with part_of_position("line"):
        named = board.grid.cell_set(line).bits
    outcome, lines = _ending(board, marked, colours, named)
    if resigned is not None:
        if outcome is not None:
            raise PositionError("the game is over already, so nobody can resign")
        outcome = _endings.win(board, 1 - resigned, colours, "resignation")
    if outcome is None:
        return marked, colours, to_move, left, None, ()
    return marked, colours, None, 0, outcome, () if board.rules.overlines else lines


def _pair(board: Board, part: str, sets: Sequence[Cells]) -> Pair:
    with part_of_position(part):
        if isinstance(sets, str) or not isinstance(sets, Sequence) or len(sets) != 2:
            raise FieldError("this", "two sets of cells, one for each player", sets)
        return board.grid.cell_set(sets[0]).bits, board.grid.cell_set(sets[1]).bits


def _first(board: Board, bits: int) -> str:
    return board.grid.name(next(board.grid.bitboard.unpack(bits)))


def _check_colours(board: Board, marks: Pair, coloured: Pair) -> None:
    """A coloured cell was inside a polygon, and none of the cells round it is ever freed."""
    if not any(coloured):
        return
    if board.rules.fill == "none":
        raise PositionError("no cell is ever coloured when fill is 'none'")
    for wall, cause in (
        (board.grid.bitboard.all, "is on the edge, so no polygon holds it (rule six.6)"),
        (sum(marks + coloured), "has a free way out, so no polygon holds it (rule six.9)"),
    ):
        inside = 0 if board.polygons is None else board.polygons.inside(wall)
        if outside := sum(coloured) & ~inside:
            raise PositionError(f"{_first(board, outside)} {cause}")


def _marks_left(board: Board, marks: Pair, coloured: Pair, to_move: int, left: int | None) -> int:
    """Rule 2. It is the opening turn while only player 0 has marks, and too few to end it."""
    most, opening = board.rules.marks_per_turn, board.rules.opening_marks - marks[0].bit_count()
    if to_move == 0 and not (marks[1] or coloured[1]) and opening > 0:
        # Colouring may have removed marks, so then this may be a later turn after all.
        most = max(opening, most) if coloured[0] else opening
    return most if left is None else check_whole("marks_left", left, 1, most)


def _ending(
    board: Board, marks: Pair, coloured: Pair, named: int
) -> tuple[Outcome | None, tuple[int, ...]]:
    """Return the outcome and the winning lines."""
    wins: list[tuple[Outcome, tuple[int, ...]]] = []
    for player, name in enumerate(NAMES):
        if lines := _winning_lines(board, player, marks, coloured, named):
            lines = _lines_of_last_mark(board, player, marks, coloured, reduce(or_, lines))
            wins.append((_endings.win(board, player, coloured, "line"), lines))
        elif uncoloured := _to_colour(board, player, marks, coloured):
            cell = _first(board, uncoloured)
            raise PositionError(f"{name} encloses {cell}, which must be coloured (rule six.5)")
        if _endings.has_enough_cells(board, coloured[player]):
            wins.append((_endings.win(board, player, coloured, "cells"), ()))
    if len(wins) > 1:
        both = " and ".join(f"by {NAMES[win.winner or 0]}'s {win.reason}" for win, _ in wins)
        raise PositionError(f"a game ends at its first win, but this is won {both} (rule six.3)")
    full = sum(marks + coloured) == board.grid.bitboard.all
    return wins[0] if wins else (_endings.full_board(coloured) if full else None, ())


def _to_colour(board: Board, player: int, marks: Pair, coloured: Pair) -> int:
    return 0 if board.polygons is None else board.polygons.to_colour(player, marks, coloured)


def _winning_lines(
    board: Board, player: int, marks: Pair, coloured: Pair, named: int
) -> tuple[int, ...]:
    """Leave out each exact line that colouring may have cut from a longer one, unless named."""
    cuts = {"all": sum(coloured), "not_own": coloured[1 - player]}.get(board.rules.fill, 0)
    return tuple(
        line
        for line, step in board.lines.find(marks[player])
        if board.rules.overlines or not grow(line, (step,)) & cuts or line & named == line
    )


def _lines_of_last_mark(
    board: Board, player: int, marks: Pair, coloured: Pair, cells: int
) -> tuple[int, ...]:
    """Find a mark whose lines hold all these cells, with no win and no polygon before it."""
    most = 4 * max(board.rules.width, board.rules.height)  # The cells of one mark's four lines.
    for index in indices(cells if cells.bit_count() <= most else 0):
        lines = board.lines.through(marks[player], index)
        before = marks[0] & ~(1 << index), marks[1] & ~(1 << index)
        if reduce(or_, lines) == cells and not (
            _winning_lines(board, player, before, coloured, 0)
            or _to_colour(board, player, before, coloured)
        ):
            return lines
    raise PositionError(
        f"no one mark completes all the lines and uncoloured polygons of {NAMES[player]}, so play "
        "cannot reach this position (rule six.3)"
    )
