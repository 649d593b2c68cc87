"""The lines and the polygons that a player is on the way to, for `evaluation`.

Sets of cells are bits, and single cells are bit indices.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from boardrules.games.six._board import Board
from boardrules.games.six._colouring import Pair
from boardrules.games.six._endings import run_starts
from boardrules.topology.bits import grow, indices, regions

#: A direction's step, and the first cells of its stretches with at least 1, 2, 3... marks.
Stretches: TypeAlias = tuple[int, list[int]]


def stretches(board: Board, marks: int, free: int) -> list[Stretches]:
    """Find the straight stretches of cells that hold a mark and could become a winning line."""
    found, length = [], board.lines.length
    for step, folds in board.lines.folds.items():
        starts = run_starts(marks | free, (folds,))
        if not board.rules.overlines:  # One beside a mark is too long, and a full one is dead.
            starts &= ~(marks << step | marks >> step * length | run_starts(marks, (folds,)))
        at_least: list[int] = []
        for shift in range(0, step * length, step) if starts else ():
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
    length = board.lines.length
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


def fewest_corners(cells: int) -> int:
    """Return the marks that it takes to enclose some cells: n hold at most 1 + n(n - 4) / 8."""
    return 3 + math.isqrt(8 * cells - 5)


def closings(
    board: Board, player: int, marks: Pair, coloured: Pair, among: int
) -> Iterator[tuple[int, int]]:
    """Yield each of some free cells on which a mark would colour any, with how many."""
    if board.polygons is None:
        return
    mine, (_, _, reach, mask) = marks[player], board.layout
    once = twice = 0
    for step in board.lines.folds:
        for beside in mine << step, mine >> step:
            once, twice = once | beside, twice | once & beside
    for cell in indices(among & twice):  # A corner of a polygon has two neighbours in it.
        wall = mine | 1 << cell
        if shape := board.polygons[wall >> cell - reach & mask]:
            after = _with(marks, player, wall)
            cells = board.polygons.closed_by(cell, shape, player, after, coloured)
            if cells:
                yield cell, cells.bit_count()


def double_closings(
    board: Board, player: int, marks: Pair, coloured: Pair, free: int, needed: int
) -> Iterator[int]:
    """Yield pairs of free cells that would close one polygon and colour `needed` cells by it."""
    if board.polygons is None:
        return
    mine, around = marks[player], tuple(board.lines.folds)
    fewest = fewest_corners(needed) - 2
    if mine.bit_count() < fewest:
        return
    walls = [(wall, grow(wall, around), wall.bit_count()) for wall in regions(mine, around)]
    for number, (wall, beside, size) in enumerate(walls):
        pairs = _closers(board, wall, 0) if size >= fewest else ()
        for other, beside_other, other_size in walls[:number]:
            if size + other_size >= fewest and (beside & beside_other & free).bit_count() > 1:
                pairs += _closers(board, wall, other)
        for pair, inside in pairs:
            if inside >= needed and pair & free == pair:
                after = _with(marks, player, mine | pair)
                if board.polygons.to_colour(player, after, coloured).bit_count() >= needed:
                    yield pair


@lru_cache(maxsize=512)  # Most walls stay the same all through a search.
def _closers(board: Board, wall: int, other: int) -> tuple[tuple[int, int], ...]:
    """Return the pairs of cells that close a polygon, each with how many cells are inside.

    They join two walls in two places, or if `other` is empty, lie side by side across one's gap.
    """
    around, polygons, (_, _, reach, mask) = tuple(board.lines.folds), board.polygons, board.layout
    assert polygons is not None
    doors = grow(wall, around) & board.grid.bitboard.all & ~(wall | other)
    if other:
        doors &= grow(other, around)
    found = []
    for first in indices(doors):
        doors ^= 1 << first
        for second in indices(doors if other else doors & grow(1 << first, around)):
            pair = 1 << first | 1 << second
            whole = wall | other | pair
            shape = polygons[whole >> second - reach & mask]
            if shape and (shape[1] or polygons.loops(whole, second, shape)):
                found.append((pair, polygons.inside(whole).bit_count()))
    return tuple(found)


def _with(marks: Pair, player: int, mine: int) -> Pair:
    return (marks[0], mine) if player else (mine, marks[1])
