"""Which bit stands for which cell of a grid."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardrules.core._errors import BoardRulesError, brief
from boardrules.topology._cells import CellT
from boardrules.topology._integers import flood, grow, shifted
from boardrules.topology._numbering import Numbering

MAX_SPAN = 1000


class Bitboard(Numbering[CellT]):
    """Which bit stands for which cell, and what depends on that. Get one from `grid.bitboard`.

    A *step* is the difference in bit index between two neighbours. A tuple of `steps` has one
    positive step for each pair of opposite directions.
    """

    def __init__(self, cells: Iterable[CellT]) -> None:
        listed = list(cells)
        pairs = [cell._pair for cell in listed]
        columns, rows = zip(*pairs, strict=True)
        self._width: int = max(columns) - min(columns) + 1
        self._height: int = max(rows) - min(rows) + 1
        check_span(self._width, self._height)
        self._stride: int = self._width + 1
        stride = self._stride
        base = (1 - min(rows)) * stride + 1 - min(columns)
        places = (base + b * stride + a for a, b in pairs)
        at: dict[int, Any] = dict(zip(places, listed, strict=True))
        super().__init__(at)

    @property
    def stride(self) -> int:
        """The step from one row to the next. The step along a row is 1."""
        return self._stride

    def step(self, vector: CellT) -> int:
        """Return how far the bit index moves along a vector."""
        a, b = vector._pair
        return b * self._stride + a

    def steps(self, directions: Iterable[CellT]) -> tuple[int, ...]:
        """Return one step for each axis among the directions."""
        return tuple(sorted({abs(self.step(direction)) for direction in directions}))

    def shift(self, bits: int, vector: CellT) -> int:
        """Move cells by a vector of any length. Those that land on no cell are lost."""
        across, up = vector._pair
        if abs(across) >= self._width or abs(up) >= self._height:
            return 0
        if abs(across) > 1:  # Farther than the spare column reaches: drop what would wrap.
            bits &= self._columns(self._width - abs(across)) << max(0, -across)
        return shifted(bits, self.step(vector)) & self._all

    def enclosed(self, wall: int, steps: tuple[int, ...]) -> int:
        """Return the cells from which no path leaves the board without stepping onto `wall`.

        A wall cell is tested like any other: it may start on the wall. A hole is off the board.
        """
        frame = (1 << (self._height + 2) * self._stride + 2) - 1
        outside = flood(frame ^ self._all, frame ^ wall, steps)
        return self._all & ~grow(outside, steps)

    def _disc(self, index: int, radius: int, steps: tuple[int, ...]) -> int:
        """Return the cells within `radius` steps of one, over any holes."""
        # Some shortest walk between two cells always stays in their bounding box.
        box, bits = self._columns(self._width), 1 << index
        for _ in range(min(radius, self._width + self._height)):
            bits = grow(bits, steps) & box
        return bits & self._all

    def _columns(self, count: int) -> int:
        """Return the first columns of the bounding box, holes included."""
        one_per_row = ((1 << self._stride * self._height) - 1) // ((1 << self._stride) - 1)
        return ((1 << count) - 1) * one_per_row << self._stride + 1


def check_span(width: int, height: int) -> None:
    """Refuse a bounding box that is too large."""
    if max(width, height) > MAX_SPAN:
        raise BoardRulesError(
            f"a grid may span {MAX_SPAN} cells each way, and this one spans "
            f"{brief(width)} by {brief(height)}"
        )
