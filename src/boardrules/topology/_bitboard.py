"""Sets of cells as bare integers: what `CellSet` wraps, and what the games' hot loops use.

The cells' bounding box is laid out row by row, with a spare row below it and a spare column
beside it. A step to any neighbour is then one shift, and a step off the board lands on a bit
that is no cell.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic

from boardrules.core._errors import BoardRulesError, brief
from boardrules.topology._cells import CellT

MAX_SPAN = 1000


class Bitboard(Generic[CellT]):
    """Which bit stands for which cell, and the operations that depend on it.

    A *step* is the difference in bit index between two neighbours. A tuple of `steps` has one
    positive step for each pair of opposite directions.
    """

    __slots__ = ("all", "at", "base", "cells", "height", "index", "stride", "width")

    def __init__(self, cells: Iterable[CellT]) -> None:
        pairs = {cell: cell._pair for cell in cells}
        columns, rows = zip(*pairs.values(), strict=True)
        self.width: int = max(columns) - min(columns) + 1
        self.height: int = max(rows) - min(rows) + 1
        check_span(self.width, self.height)
        self.stride: int = self.width + 1
        #: The cell `(a, b)` has the index `base + b * stride + a`.
        self.base: int = (1 - min(rows)) * self.stride + 1 - min(columns)
        self.index: dict[CellT, int] = {
            cell: self.base + b * self.stride + a for cell, (a, b) in pairs.items()
        }
        self.at: dict[int, CellT] = dict(sorted(zip(self.index.values(), pairs, strict=True)))
        self.cells: tuple[CellT, ...] = tuple(self.at.values())
        self.all: int = self.pack(self.cells)

    def step(self, vector: CellT) -> int:
        """Return how far the bit index moves along a vector."""
        a, b = vector._pair
        return b * self.stride + a

    def steps(self, directions: Iterable[CellT]) -> tuple[int, ...]:
        """Return one step for each axis among the directions."""
        return tuple(sorted({abs(self.step(direction)) for direction in directions}))

    def pack(self, cells: Iterable[CellT]) -> int:
        """Return the bits of some cells. Raises `KeyError` for one that is not on the board."""
        buffer = bytearray((self.height + 2) * self.stride // 8 + 1)
        for cell in cells:
            index = self.index[cell]
            buffer[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(buffer, "little")

    def unpack(self, bits: int) -> Iterator[CellT]:
        """Yield the cells of some bits, row by row."""
        return map(self.at.__getitem__, indices(bits))

    def shift(self, bits: int, vector: CellT) -> int:
        """Move cells by a vector of any length. Those that land on no cell are lost."""
        across, up = vector._pair
        if abs(across) >= self.width or abs(up) >= self.height:
            return 0
        if abs(across) > 1:  # Farther than the spare column reaches: drop what would wrap.
            bits &= self._columns(self.width - abs(across)) << max(0, -across)
        return shifted(bits, self.step(vector)) & self.all

    def enclosed(self, wall: int, steps: tuple[int, ...]) -> int:
        """Return the cells from which no path leaves the board without stepping onto `wall`.

        A wall cell is tested like any other: it may start on the wall. A hole is off the board.
        """
        frame = (1 << (self.height + 2) * self.stride + 2) - 1
        outside = flood(frame ^ self.all, frame ^ wall, steps)
        return self.all & ~grow(outside, steps)

    def disc(self, index: int, radius: int, steps: tuple[int, ...]) -> int:
        """Return the cells within `radius` steps of one, over any holes."""
        # Some shortest walk between two cells always stays in their bounding box.
        box, bits = self._columns(self.width), 1 << index
        for _ in range(min(radius, self.width + self.height)):
            bits = grow(bits, steps) & box
        return bits & self.all

    def _columns(self, count: int) -> int:
        """Return the first columns of the bounding box, holes included."""
        one_per_row = ((1 << self.stride * self.height) - 1) // ((1 << self.stride) - 1)
        return ((1 << count) - 1) * one_per_row << self.stride + 1


def check_span(width: int, height: int) -> None:
    """Refuse a bounding box that is too large."""
    if max(width, height) > MAX_SPAN:
        raise BoardRulesError(
            f"a grid may span {MAX_SPAN} cells each way, and this one spans "
            f"{brief(width)} by {brief(height)}"
        )


def indices(bits: int) -> Iterator[int]:
    """Yield the index of each set bit, lowest first, in time linear in the length."""
    digits = bin(bits)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


def nth_index(bits: int, n: int) -> int:
    """Return the index of the set bit that has `n` set bits below it."""
    skipped = 0
    while n > 3:  # Keep the half that holds it. The last few are quicker one by one.
        half = bits.bit_length() >> 1
        low = bits & (1 << half) - 1
        below = low.bit_count()
        if n < below:
            bits = low
        else:
            bits, n, skipped = bits >> half, n - below, skipped + half
    for _ in range(n):
        bits &= bits - 1
    return skipped + (bits & -bits).bit_length() - 1


def digest(*sets: int) -> int:
    """Hash sets. Python's own hash of an integer cannot tell bits that are 61 apart."""
    return hash(tuple([bits % 1_000_000_007 for bits in sets]))


def shifted(bits: int, step: int) -> int:
    """Move bits by a step of either sign. The result may hold bits that are no cells."""
    return bits << step if step >= 0 else bits >> -step


def grow(bits: int, steps: tuple[int, ...]) -> int:
    """Add every neighbour. The result may hold bits that are no cells."""
    grown = bits
    for step in steps:
        grown |= bits << step | bits >> step
    return grown


def squares_beside(orthogonally: int, diagonally: int, stride: int) -> int:
    """Return the squares at the sides of some and at the corners of others. Some are no cells."""
    row = orthogonally | diagonally << 1 | diagonally >> 1
    return row << stride | row >> stride | orthogonally << 1 | orthogonally >> 1


def flood(seeds: int, within: int, steps: tuple[int, ...]) -> int:
    """Return the cells of `within` that are joined, through it, to a seed that is in it."""
    reached, before = seeds & within, 0
    while reached != before:
        before = reached
        for step in steps:
            reached |= (reached << step | reached >> step) & within
    return reached


def regions(bits: int, steps: tuple[int, ...]) -> Iterator[int]:
    """Yield the connected parts, in the order of their lowest bits."""
    while bits:
        region = flood(bits & -bits, bits, steps)
        yield region
        bits ^= region
