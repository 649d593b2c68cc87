"""Which bit stands for which cell of a grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress
from types import MappingProxyType
from typing import Generic

from boardrules.core._errors import BoardRulesError, brief
from boardrules.topology._cells import CellT
from boardrules.topology._integers import flags, flood, grow, indices, shifted

MAX_SPAN = 1000
_SPARSE = 12  # With fewer than one bit in this many set, finding them beats passing over them all.


class Bitboard(Generic[CellT]):
    """Which bit stands for which cell, and the operations that depend on it: `grid.bitboard`.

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
        placed = {base + b * stride + a: cell for cell, (a, b) in zip(listed, pairs, strict=True)}
        self._at: dict[int, CellT] = dict(sorted(placed.items()))
        #: The index of each cell, by its key.
        self._places: dict[int, int] = {cell._key: index for index, cell in self._at.items()}
        self._cells: tuple[CellT, ...] = tuple(self._at.values())
        self._all: int = self.pack(self._cells)

    @property
    def all(self) -> int:
        """The bits of all the cells."""
        return self._all

    @property
    def stride(self) -> int:
        """The step from one row to the next. The step along a row is 1."""
        return self._stride

    @property
    def at(self) -> Mapping[int, CellT]:
        """The cell at each bit index, in the grid's order."""
        return MappingProxyType(self._at)

    def index(self, cell: CellT) -> int:
        """Return a cell's bit index. Raises `KeyError` for one that is not on the board."""
        return self._places[cell._key]

    def step(self, vector: CellT) -> int:
        """Return how far the bit index moves along a vector."""
        a, b = vector._pair
        return b * self._stride + a

    def steps(self, directions: Iterable[CellT]) -> tuple[int, ...]:
        """Return one step for each axis among the directions."""
        return tuple(sorted({abs(self.step(direction)) for direction in directions}))

    def pack(self, cells: Iterable[CellT]) -> int:
        """Return the bits of some cells. Raises `KeyError` for one that is not on the board."""
        buffer = bytearray((self._height + 2) * self._stride // 8 + 1)
        for cell in cells:
            index = self._places[cell._key]
            buffer[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(buffer, "little")

    def unpack(self, bits: int) -> Iterator[CellT]:
        """Yield the cells of some bits, row by row."""
        if bits.bit_count() * _SPARSE < bits.bit_length():
            return map(self._at.__getitem__, indices(bits))
        return compress(self._table, flags(bits))  # type: ignore[arg-type]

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

    def _keys(self, bits: int) -> Iterator[int]:
        """Yield the keys of the cells of some bits."""
        if bits.bit_count() * _SPARSE < bits.bit_length():
            return map(self._key_at.__getitem__, indices(bits))
        return compress(self._key_table, flags(bits))

    @cached_property
    def _table(self) -> list[CellT | None]:
        return list(map(self._at.get, range(self._all.bit_length())))

    @cached_property
    def _key_at(self) -> dict[int, int]:
        return {index: key for key, index in self._places.items()}

    @cached_property
    def _key_table(self) -> list[int]:
        return [self._key_at.get(index, 0) for index in range(self._all.bit_length())]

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
