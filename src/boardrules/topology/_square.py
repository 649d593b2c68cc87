"""Grids of squares."""

import math
from collections.abc import Iterable
from typing import Self

from boardrules.core._checks import check_choice, check_whole
from boardrules.topology._bitboard import MAX_SPAN, check_box
from boardrules.topology._cells import Square, cell_name
from boardrules.topology._grid import Grid

_EIGHT = {
    "E": Square(1, 0),
    "NE": Square(1, 1),
    "N": Square(0, 1),
    "NW": Square(-1, 1),
    "W": Square(-1, 0),
    "SW": Square(-1, -1),
    "S": Square(0, -1),
    "SE": Square(1, -1),
}
_FOUR = {point: _EIGHT[point] for point in "ENWS"}


class SquareGrid(Grid[Square]):
    """A rectangle of squares. The class methods make other shapes.

    `Square(0, 0)` is `a1`, in the south-west. Columns run a to z, then aa, ab and so on, and `i` is
    not skipped. If a shape has negative coordinates, its names start from the lowest ones.

    Args:
        width: The number of columns.
        height: The number of rows.
        diagonals: Whether a cell has eight neighbours, and not four. Distances, lines, rings,
            paths and regions all follow from this.

    Examples:
        >>> chess = SquareGrid(8, 8, diagonals=True)
        >>> chess.distance(chess.cell("a1"), chess.cell("h8"))
        7
        >>> len(chess.without("d4 d5 e4 e5"))
        60
    """

    _kind = Square
    _edges = tuple(_FOUR.values())
    _outline = (0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)

    def __init__(self, width: int, height: int, *, diagonals: bool = False) -> None:
        self._lay_out(_compass(diagonals), _rectangle, *check_box(width, height))

    @classmethod
    def from_cells(cls, cells: Iterable[Square], *, diagonals: bool = False) -> Self:
        """Make a grid of any cells. It may have holes, and need not be connected."""
        return object.__new__(cls)._of_cells(cells, _compass(diagonals))

    @classmethod
    def triangle(cls, side: int, *, diagonals: bool = False) -> Self:
        """Make a staircase with its right angle at `a1`."""
        side = check_whole("side", side, 1, MAX_SPAN)
        cells = [Square(x, y) for y in range(side) for x in range(side - y)]
        return cls.from_cells(cells, diagonals=diagonals)

    @classmethod
    def rhombus(cls, side: int, *, diagonals: bool = False) -> Self:
        """Make a diamond with `side` cells along each slanting edge."""
        side = check_whole("side", side, 1, MAX_SPAN // 2)
        reach = side - 1
        span = range(-reach, reach + 1)
        cells = [Square(x + reach, y + reach) for y in span for x in span if abs(x) + abs(y) < side]
        return cls.from_cells(cells, diagonals=diagonals)

    @property
    def width(self) -> int:
        """The number of columns from the westmost cell to the eastmost."""
        return self._board._width

    @property
    def height(self) -> int:
        """The number of rows from the southmost cell to the northmost."""
        return self._board._height

    @property
    def diagonals(self) -> bool:
        """Whether a cell has eight neighbours, and not four."""
        return len(self._compass) == len(_EIGHT)

    def __repr__(self) -> str:
        option = ", diagonals=True" if self.diagonals else ""
        full = len(self) == self.width * self.height and self._board._cells[0] == Square(0, 0)
        if full and not self._given_names:
            return f"SquareGrid({self.width}, {self.height}{option})"
        return f"<SquareGrid of {len(self)} cells{option}>"

    def _length(self, vector: Square) -> int:
        across, up = abs(vector.x), abs(vector.y)
        return max(across, up) if self.diagonals else across + up

    def _outwards(self, point: str) -> tuple[Square, int]:
        return _EIGHT[point], 0

    def _usual_names(self) -> dict[Square, str]:
        west, south = min(0, *(cell.x for cell in self)), min(0, *(cell.y for cell in self))
        return {cell: cell_name(cell.x - west, cell.y - south) for cell in self}

    def _point(self, cell: Square) -> tuple[float, float]:
        return cell.x, -cell.y

    def _nearest(self, x: float, y: float) -> Square:
        return Square(math.floor(x + 0.5), -math.floor(y + 0.5))


def _rectangle(width: int, height: int) -> list[Square]:
    return [Square(x, y) for y in range(height) for x in range(width)]


def _compass(diagonals: bool) -> dict[str, Square]:
    return _EIGHT if check_choice("diagonals", diagonals, (True, False)) else _FOUR
