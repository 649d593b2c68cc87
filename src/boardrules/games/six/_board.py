"""The tables that all the states of one variant share."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from boardrules.authoring import CellList
from boardrules.games.six._patterns import Runs, Walls, patch_window
from boardrules.topology import Square, SquareGrid

if TYPE_CHECKING:
    from boardrules.games.six._rules import Rules

MARKS = "xo"


@attrs.frozen
class Board:
    """Tables derived from the rules. It compares, hashes and pickles as the rules alone."""

    rules: Rules
    grid: SquareGrid = attrs.field(eq=False)
    cells: CellList[Square] = attrs.field(eq=False)
    #: The cell `x, y` has the bit index `base + y * stride + x`.
    numbering: tuple[int, int] = attrs.field(eq=False)
    window: tuple[int, int] = attrs.field(eq=False)
    lines: Runs = attrs.field(eq=False)
    polygons: Walls | None = attrs.field(eq=False)

    def __reduce__(self) -> tuple[object, ...]:
        return board_for, (self.rules,)


@lru_cache(maxsize=16)
def _grid(width: int, height: int) -> tuple[SquareGrid, CellList[Square]]:
    grid = SquareGrid(width, height)
    return grid, CellList(~grid.cell_set())


@lru_cache(maxsize=32)
def board_for(rules: Rules) -> Board:
    """Build a variant's tables, once."""
    grid, cells = _grid(rules.width, rules.height)
    bits = grid.bitboard
    lines = Runs(bits, min(rules.line_length, len(grid) + 1))
    polygons = None if rules.fill == "none" else Walls(bits, diagonal_links=rules.diagonal_links)
    numbering = bits.index(Square(0, 0)), bits.stride
    return Board(rules, grid, cells, numbering, patch_window(bits), lines, polygons)
