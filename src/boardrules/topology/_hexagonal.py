"""Grids of hexagons."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Literal, Self, TypeAlias

from boardrules.core._checks import check_choice, check_whole
from boardrules.topology._bitboard import MAX_SPAN
from boardrules.topology._cells import Hex, Offset
from boardrules.topology._grid import Grid
from boardrules.topology._names import cell_name

Top: TypeAlias = Literal["flat", "pointy"]

_EDGES = Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1)
_COMPASS = {
    "flat": dict(zip(("NE", "N", "NW", "SW", "S", "SE"), _EDGES, strict=True)),
    "pointy": dict(zip(("E", "NE", "NW", "W", "SW", "SE"), _EDGES, strict=True)),
}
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

    def __init__(self) -> None:
        raise TypeError("use HexGrid.hexagon, .rhombus, .rectangle, .triangle or .from_cells")

    @classmethod
    def from_cells(cls, cells: Iterable[Hex], *, top: Top = "flat") -> Self:
        """Make a grid of any cells. It may have holes, and need not be connected."""
        compass = _COMPASS[check_choice("top", top, tuple(_COMPASS))]
        return object.__new__(cls)._lay_out(cells, compass)

    @classmethod
    def hexagon(cls, side: int, *, top: Top = "flat") -> Self:
        """Make a hexagon round `Hex(0, 0)`, with `side` cells along each edge."""
        span = range(1 - check_whole("side", side, 1, MAX_SPAN // 2), side)
        return cls.from_cells([Hex(q, r) for r in span for q in span if abs(q + r) < side], top=top)

    @classmethod
    def rhombus(cls, width: int, height: int, *, top: Top = "flat") -> Self:
        """Make a parallelogram with `q` below `width` and `r` below `height`, both from 0."""
        return cls.from_cells([Hex(q, r) for q, r in _box(width, height)], top=top)

    @classmethod
    def rectangle(cls, width: int, height: int, *, top: Top = "flat") -> Self:
        """Make a staggered rectangle, in the layout `"odd-q"` (flat) or `"odd-r"` (pointy)."""
        layout: Offset = "odd-q" if top == "flat" else "odd-r"
        return cls.from_cells([Hex.from_offset(*at, layout) for at in _box(width, height)], top=top)

    @classmethod
    def triangle(cls, side: int, *, top: Top = "flat") -> Self:
        """Make a triangle with a corner at `Hex(0, 0)` and `side` cells along each edge."""
        rows = range(check_whole("side", side, 1, MAX_SPAN))
        return cls.from_cells([Hex(q, r) for r in rows for q in range(side - r)], top=top)

    @property
    def top(self) -> Top:
        """Whether a cell has an edge (`"flat"`) or a corner (`"pointy"`) at its top."""
        return "flat" if "N" in self._compass else "pointy"

    def __repr__(self) -> str:
        option = "" if self.top == "flat" else ", top='pointy'"
        side = max(map(self._length, self)) + 1
        if len(self) == 3 * side * (side - 1) + 1 and not self._given_names:
            return f"HexGrid.hexagon({side}{option})"
        return f"<HexGrid of {len(self)} cells{option}>"

    def _length(self, vector: Hex) -> int:
        return max(map(abs, vector.cube))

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

    @property
    def _outline(self) -> tuple[tuple[float, float], ...]:
        first = 0 if self.top == "flat" else 30
        angles = (math.radians(first + 60 * corner) for corner in range(6))
        return tuple((math.cos(a) / (2 * _PITCH), -math.sin(a) / (2 * _PITCH)) for a in angles)


def _box(width: int, height: int) -> list[tuple[int, int]]:
    columns = range(check_whole("width", width, 1, MAX_SPAN))
    return [(a, b) for b in range(check_whole("height", height, 1, MAX_SPAN)) for a in columns]
