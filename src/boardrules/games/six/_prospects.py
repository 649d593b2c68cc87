"""The lines and the polygons that a player is on the way to, for `_evaluation`.

Sets of cells are bits, and single cells are bit indices.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from boardrules.games.six._board import Board
from boardrules.games.six._colouring import Pair, cells_to_colour
from boardrules.topology._bitboard import flood, grow, indices, regions

#: A direction's step, and the first cells of its stretches with at least 1, 2, 3... marks.
Stretches: TypeAlias = tuple[int, list[int]]

# Pairs of doors are tried one by one, and a pocket with more than this is too open to be shut.
_MOST_DOORS = 14


def stretches(board: Board, marks: int, free: int) -> list[Stretches]:
    """Find the straight stretches of `line_length` cells, all free or own, that hold a mark."""
    found = []
    for step, folds in board.lines.folds.items():
        starts = marks | free
        for fold in folds:
            starts &= starts >> fold
        at_least: list[int] = []
        for shift in range(0, step * board.rules.line_length, step) if starts else ():
            # The stretches with a mark in this place each move up by one count.
            rising = marked = marks >> shift & starts
            if marked:
                for count, had in enumerate(at_least):
                    at_least[count] = had | rising
                    if not (rising := had & marked):
                        break
                else:
                    at_least.append(rising)
        found.append((step, at_least))
    return found


def gaps(board: Board, found: list[Stretches], free: int, marks_to_place: int) -> list[int]:
    """Return the free cells of each stretch that so many marks would make a line."""
    length = board.rules.line_length
    level = max(length - marks_to_place, 1) - 1
    return [
        ((1 << step * length) - 1) // ((1 << step) - 1) << start & free  # Its cells, if free.
        for step, at_least in found
        if level < len(at_least)
        for start in indices(at_least[level])
    ]


def can_block(threats: list[int], marks_to_place: int) -> bool:
    """Tell whether so many marks can take a cell from each of these sets."""
    if len(threats) <= marks_to_place:
        return True
    return marks_to_place > 0 and any(
        can_block([cells for cells in threats if not cells >> cell & 1], marks_to_place - 1)
        for cell in indices(threats[0])
    )


def closings(
    board: Board, player: int, marks: Pair, coloured: Pair, among: int
) -> Iterator[tuple[int, int]]:
    """Yield each of some free cells on which a mark would colour any, with how many."""
    if board.polygons is None:
        return
    mine, (reach, mask) = marks[player], board.window
    once = twice = 0
    for step in board.lines.folds:
        for beside in mine << step, mine >> step:
            once, twice = once | beside, twice | once & beside
    for cell in indices(among & twice):  # A corner of a polygon has two neighbours in it.
        wall = mine | 1 << cell
        if board.polygons.may_have_closed(wall, cell, wall >> cell - reach & mask):
            cells = cells_to_colour(board, player, _with(marks, player, wall), coloured)
            if cells:
                yield cell, cells.bit_count()


def double_closings(
    board: Board, player: int, marks: Pair, coloured: Pair, free: int, needed: int
) -> Iterator[int]:
    """Yield cells that begin a pair of marks that would colour `needed` cells. It may miss some.

    Two marks cannot shut a way that is three cells wide. So it looks only round the pockets that
    a brush of 3×3 cells cannot sweep from the edge, and only round those large enough.
    """
    mine, bits = marks[player], board.grid._board
    if board.polygons is None or mine.bit_count() < 2:
        return
    around, across = tuple(board.lines.folds), (1, bits.stride)
    beside = grow(mine, around)
    edge = bits.all & grow(~bits.all, across)
    swept = grow(flood(edge, bits.all & ~beside, across), around) | edge
    for pocket in regions(bits.all & ~(swept | mine | coloured[0] | coloured[1]), across):
        # The brush reaches into a mouth, so a polygon may hold more than its pocket does.
        if 2 * pocket.bit_count() < needed:
            continue
        mouth = grow(pocket, across) & swept & ~mine
        doors = grow(mouth, around) & beside & free
        for first in indices(doors) if doors.bit_count() <= _MOST_DOORS else ():
            wall, others = mine | 1 << first, doors ^ 1 << first
            pairs = closings(board, player, _with(marks, player, wall), coloured, others)
            if any(count >= needed for _, count in pairs):
                yield first


def _with(marks: Pair, player: int, mine: int) -> Pair:
    return (marks[0], mine) if player else (mine, marks[1])
