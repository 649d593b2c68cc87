"""The tables that all the states of one variant share."""

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from boardrules.authoring import CellList
from boardrules.games.six._colouring import Polygons
from boardrules.games.six._endings import Lines
from boardrules.topology import Square, SquareGrid

if TYPE_CHECKING:
    from boardrules.games.six._rules import Rules

NAMES = "x", "o"


@attrs.frozen(repr=False)
class Board:
    """Tables derived from the rules. It compares, hashes and pickles as the rules alone.

    A *patch* is the 3×3 block of a player's marks round one cell: `marks >> corner & mask`.
    There are only 256, so `lines` and `polygons` remember what each implies.
    """

    rules: "Rules"
    grid: SquareGrid = attrs.field(eq=False)
    cells: CellList[Square] = attrs.field(eq=False)
    #: `base, stride, reach, mask`. The cell `x, y` has the corner `base + y * stride + x`, and the
    #: bit index `corner + reach`.
    layout: tuple[int, int, int, int] = attrs.field(eq=False)
    lines: Lines = attrs.field(eq=False)
    #: `None` if no cell can ever be coloured.
    polygons: Polygons | None = attrs.field(eq=False)

    def __reduce__(self) -> tuple[object, ...]:
        return board_for, (self.rules,)


@lru_cache(maxsize=32)
def board_for(rules: "Rules") -> Board:
    """Build a variant's tables, once."""
    grid = SquareGrid(rules.width, rules.height)
    bits, polygons = grid.bitboard, None
    stride, longest = bits.stride, max(rules.width, rules.height)
    lines = Lines(stride, min(rules.line_length, longest + 1), overlines=rules.overlines)
    if rules.fill != "none" and min(rules.width, rules.height) > 2:
        polygons = Polygons(bits, rules.fill, diagonal_links=rules.diagonal_links)
    mask = 0b111 | 0b111 << stride | 0b111 << 2 * stride
    layout = bits.index(Square(0, 0)) - stride - 1, stride, stride + 1, mask
    return Board(rules, grid, CellList(~grid.cell_set()), layout, lines, polygons)
