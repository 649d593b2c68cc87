"""Grids of hexagons."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Never, Self

from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError
from boardrules.topology._bitboard import MAX_SPAN, check_box, check_span
from boardrules.topology._cells import Hex, Offset, Top, cell_name, check_top
from boardrules.topology._grid import Grid

_EDGES = Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1)
_COMPASS = {
    "flat": dict(zip(("NE", "N", "NW", "SW", "S", "SE"), _EDGES, strict=True)),
    "pointy": dict(zip(("E", "NE", "NW", "W", "SW", "SE"), _EDGES, strict=True)),
}
_CORNERS = Hex(1, 1), Hex(-1, 2), Hex(-2, 1), Hex(-1, -1), Hex(1, -2), Hex(2, -1)
_OUTWARDS = {
    "flat": dict(zip(("NE", "NW", "W", "SW", "SE", "E"), _CORNERS, strict=True)),
    "pointy": dict(zip(("NE", "N", "NW", "SW", "S", "SE"), _CORNERS, strict=True)),
}
_LAYOUT: dict[Top, Offset] = {"flat": "odd-q", "pointy": "odd-r"}
_PITCH = math.sqrt(3) / 2  # From one straight row of cells to the next.


class HexGrid(Grid[Hex]):
    """A grid of hexagons. Make one with a class method, such as `hexagon`.

    With flat tops the cells stand in columns: a name is the column's letter, then a count from
    that column's southmost cell. With pointy tops they lie in rows: a name is a letter counted
    from the row's westmost cell, then the row's number.

    Examples:
        >>> board = HexGrid.rhombus(11, 11, top="pointy")
        >>> board.distance(board.cell("a1"), board.cell("k11"))
        20
        >>> len(HexGrid.hexagon(4).symmetries())
        12
    """

    _kind = Hex
    _edges = _EDGES

    def __init__(self, *args: Never, **options: Never) -> None:
        raise TypeError("use HexGrid.hexagon, .rhombus, .rectangle, .triangle or .from_cells")

    @classmethod
    def from_cells(cls, cells: Iterable[Hex], *, top: Top = "flat") -> Self:
        """Make a grid of any cells. It may have holes, and need not be connected."""
        return object.__new__(cls)._of_cells(cells, _COMPASS[check_top(top)])

    @classmethod
    def hexagon(cls, side: int, *, top: Top = "flat") -> Self:
        """Make a hexagon round `Hex(0, 0)`, with `side` cells along each edge."""
        return cls._shaped(top, _hexagon, check_whole("side", side, 1, MAX_SPAN // 2))

    @classmethod
    def rhombus(cls, width: int, height: int, *, top: Top = "flat") -> Self:
        """Make a parallelogram with `q` below `width` and `r` below `height`, both from 0."""
        return cls._shaped(top, _rhombus, *check_box(width, height))

    @classmethod
    def rectangle(cls, width: int, height: int, *, top: Top = "flat") -> Self:
        """Make a staggered rectangle, in the layout `"odd-q"` (flat) or `"odd-r"` (pointy)."""
        width, height = check_box(width, height)
        if check_top(top) == "flat":
            check_span(width, height + (width - 1) // 2)
        else:
            check_span(width + (height - 1) // 2, height)
        return cls._shaped(top, _rectangle, width, height, _LAYOUT[top])

    @classmethod
    def triangle(cls, side: int, *, top: Top = "flat") -> Self:
        """Make a triangle with a corner at `Hex(0, 0)` and `side` cells along each edge."""
        side = check_whole("side", side, 1, MAX_SPAN)
        return cls.from_cells([Hex(q, r) for r in range(side) for q in range(side - r)], top=top)

    @property
    def top(self) -> Top:
        """Whether a cell has an edge (`"flat"`) or a corner (`"pointy"`) at its top."""
        return "flat" if "N" in self._compass else "pointy"

    def __repr__(self) -> str:
        option = "" if self.top == "flat" else ", top='pointy'"
        shape = None if self._given_names else self._shape()
        if shape is None:
            return f"<HexGrid of {len(self)} cells{option}>"
        return f"HexGrid.{shape[0]}({', '.join(map(str, shape[1]))}{option})"

    @classmethod
    def _shaped(cls, top: Top, shape: Callable[..., list[Hex]], *arguments: Hashable) -> Self:
        return object.__new__(cls)._lay_out(_COMPASS[check_top(top)], shape, *arguments)

    def _shape(self) -> tuple[str, tuple[int, ...]] | None:
        """Find the class method, with its sizes, whose cells these are: a full set of them."""
        side = max(map(self._length, self)) + 1
        if len(self) == 3 * side * (side - 1) + 1:
            return "hexagon", (side,)
        axial = [cell._pair for cell in self]
        if min(map(min, axial)) == 0 and 2 * len(self) == side * (side + 1):
            return "triangle", (side,)
        offset = [cell.to_offset(_LAYOUT[self.top]) for cell in self]
        for shape, places in ("rhombus", axial), ("rectangle", offset):
            width, height = (max(axis) + 1 for axis in zip(*places, strict=True))
            if min(map(min, places)) == 0 and len(self) == width * height:
                return shape, (width, height)
        return None

    def _length(self, vector: Hex) -> int:
        return max(map(abs, vector.cube))

    def _outwards(self, point: str) -> tuple[Hex, int]:
        # A straight row faces a corner. A staggered one faces an edge, and is half a cell uneven.
        straight, staggered = _OUTWARDS[self.top], self._compass
        return (straight[point], 0) if point in straight else (staggered[point], 1)

    def _wrapper(self) -> Callable[[Hex], Hex]:
        layout = _LAYOUT[self.top]
        columns, rows = zip(*(cell.to_offset(layout) for cell in self), strict=True)
        west, south = min(columns), min(rows)
        width, height = max(columns) - west + 1, max(rows) - south + 1
        if len(self) != width * height or len(self) == self._board._width * self._board._height:
            return super()._wrapper()  # It is not a staggered rectangle.
        files, count = ("columns", width) if self.top == "flat" else ("rows", height)
        if count % 2:
            raise BoardRulesError(f"{self!r} needs an even number of {files} for its edges to fit")

        def wrap(cell: Hex) -> Hex:
            x, y = cell.to_offset(layout)
            return Hex.from_offset(west + (x - west) % width, south + (y - south) % height, layout)

        return wrap

    def _usual_names(self) -> dict[Hex, str]:
        flat = self.top == "flat"
        places = {cell: (cell.q, cell.r) if flat else (cell.r, cell.q) for cell in self}
        starts = dict(sorted(places.values(), reverse=True))  # The last for each file is its least.
        first = min(starts)
        counts = {cell: (file - first, at - starts[file]) for cell, (file, at) in places.items()}
        return {cell: cell_name(*(pair if flat else pair[::-1])) for cell, pair in counts.items()}

    def _point(self, cell: Hex) -> tuple[float, float]:
        if self.top == "flat":
            return cell.q * _PITCH, -(cell.r + cell.q / 2)
        return cell.q + cell.r / 2, -cell.r * _PITCH

    def _nearest(self, x: float, y: float) -> Hex:
        if self.top == "flat":
            q = x / _PITCH
            r = -y - q / 2
        else:
            r = -y / _PITCH
            q = x - r / 2
        around = (Hex(math.floor(q) + i, math.floor(r) + j) for i in (0, 1) for j in (0, 1))
        return min(around, key=lambda cell: math.dist(self._point(cell), (x, y)))

    @cached_property
    def _outline(self) -> tuple[tuple[float, float], ...]:
        first = 0 if self.top == "flat" else 30
        angles = (math.radians(first + 60 * corner) for corner in range(6))
        return tuple((math.cos(a) / (2 * _PITCH), -math.sin(a) / (2 * _PITCH)) for a in angles)


def _hexagon(side: int) -> list[Hex]:
    span = range(1 - side, side)
    return [Hex(q, r) for r in span for q in span if abs(q + r) < side]


def _rhombus(width: int, height: int) -> list[Hex]:
    return [Hex(q, r) for r in range(height) for q in range(width)]


def _rectangle(width: int, height: int, layout: Offset) -> list[Hex]:
    return [Hex.from_offset(x, y, layout) for y in range(height) for x in range(width)]
