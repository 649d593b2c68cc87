"""Setting a position up, and refusing one that breaks a rule."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, TypeAlias

from boardrules import FieldError, PositionError
from boardrules.authoring import PositionFields, check_whole, part_of_position
from boardrules.games.six import _endings
from boardrules.games.six._board import MARKS, Board, board_for
from boardrules.games.six._colouring import Pair, cells_to_colour
from boardrules.games.six._notation import COLOUR_KEYS, MARK_KEYS
from boardrules.games.six._state import State, assemble
from boardrules.topology import Square
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules import Outcome
    from boardrules.games.six._rules import Rules

Sets: TypeAlias = Sequence[Iterable[Square | str]]


def parse(rules: Rules, text: str) -> State:
    """Read a position's one line."""
    fields = PositionFields(text, (*MARK_KEYS, *COLOUR_KEYS, "turn", "left", "resigned"))
    marks, coloured = ([fields.names(key) for key in keys] for keys in (MARK_KEYS, COLOUR_KEYS))
    to_move = fields.choice("turn", MARK_KEYS)
    resigned = fields.choice("resigned", MARK_KEYS)
    state = set_up(rules, marks, coloured, to_move or 0, fields.number("left"), resigned)
    if to_move is None and state.outcome is None:
        raise PositionError("the game is not over, so the position needs turn=x or turn=o")
    return state


def set_up(
    rules: Rules, marks: Sets, coloured: Sets, to_move: int, left: int | None, resigned: int | None
) -> State:
    """Check a position once, and make its state."""
    board = board_for(rules)
    marked, colours = _bits(board, "marks", marks), _bits(board, "coloured", coloured)
    for one, other in combinations(marked + colours, 2):
        if one & other:
            raise PositionError(f"{_first(board, one & other)} holds more than one mark or colour")
    _check_colours(board, marked, colours)
    with part_of_position("the turn"):
        to_move = check_whole("to_move", to_move, 0, 1)
        left = _marks_left(rules, marked, colours, to_move, left)
        resigned = None if resigned is None else check_whole("resigned", resigned, 0, 1)
    outcome = _outcome(board, marked, colours)
    if resigned is not None:
        if outcome is not None:
            raise PositionError("the game is over without a resignation")
        outcome = _endings.win(rules, 1 - resigned, colours, "resignation")
    if outcome is not None:
        return assemble(board, marked, colours, None, 0, outcome)
    return assemble(board, marked, colours, to_move, left, None)


def _bits(board: Board, part: str, sets: Sets) -> Pair:
    with part_of_position(part):
        if isinstance(sets, str) or not isinstance(sets, Sequence) or len(sets) != 2:
            raise FieldError("this", "two sets of cells, one for each player", sets)
        return board.grid.cell_set(sets[0]).bits, board.grid.cell_set(sets[1]).bits


def _first(board: Board, bits: int) -> str:
    return board.grid.name(next(iter(board.grid._set_of(bits))))


def _check_colours(board: Board, marks: Pair, coloured: Pair) -> None:
    """A coloured cell was inside a polygon, and none of the cells round it is ever freed."""
    if board.polygons is None:
        if any(coloured):
            raise PositionError("no cell is ever coloured when fill is 'none'")
        return
    for wall, cause in (
        (board.grid.bitboard.all, "is on the edge, so no polygon holds it (rule six.6)"),
        (sum(marks + coloured), "has a free way out, so no polygon holds it (rule six.9)"),
    ):
        if outside := sum(coloured) & ~board.polygons.inside(wall):
            raise PositionError(f"{_first(board, outside)} {cause}")


def _marks_left(rules: Rules, marks: Pair, coloured: Pair, to_move: int, left: int | None) -> int:
    """Rule 2. It is the opening turn while only player 0 has marks, and too few to end it."""
    opening = rules.opening_marks - marks[0].bit_count()
    if to_move == 0 and not (marks[1] or coloured[1]) and opening > 0:
        # Colouring may have removed marks, so then this may be a later turn after all.
        most = max(opening, rules.marks_per_turn) if coloured[0] else opening
    else:
        most = rules.marks_per_turn
    return most if left is None else check_whole("marks_left", left, 1, most)


def _outcome(board: Board, marks: Pair, coloured: Pair) -> Outcome | None:
    wins = []
    for player, name in enumerate(MARKS):
        if lines := board.lines.find(marks[player]):
            _check_last_mark(board, player, marks, coloured, lines[0])
            wins.append(_endings.win(board.rules, player, coloured, "line"))
        elif uncoloured := cells_to_colour(board, player, marks, coloured):
            cell = _first(board, uncoloured)
            raise PositionError(f"{name} encloses {cell}, which must be coloured (rule six.5)")
        if _endings.has_enough_cells(board.rules, coloured[player]):
            wins.append(_endings.win(board.rules, player, coloured, "cells"))
    if len(wins) > 1:
        both = " and ".join(f"by {MARKS[win.winner or 0]}'s {win.reason}" for win in wins)
        raise PositionError(f"a game ends at its first win, but this is won {both} (rule six.3)")
    if wins:
        return wins[0]
    return (
        _endings.full_board(coloured) if sum(marks + coloured) == board.grid.bitboard.all else None
    )


def _check_last_mark(board: Board, player: int, marks: Pair, coloured: Pair, line: int) -> None:
    """Look for a mark of the line before which there was no line, and nothing left to colour."""
    for index in indices(line):
        rest = marks[0] & ~(1 << index), marks[1] & ~(1 << index)
        if not board.lines.find(rest[player]) and not cells_to_colour(
            board, player, rest, coloured
        ):
            return
    raise PositionError(
        f"no one mark completes all the lines and uncoloured polygons of {MARKS[player]}, so the "
        "game would have gone otherwise (rule six.3)"
    )
