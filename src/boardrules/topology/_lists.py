"""Lists of moves that are much cheaper to make than tuples, and otherwise behave as tuples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any, Final, TypeVar, overload

from boardrules.topology._bitboard import Bitboard, indices, nth_index
from boardrules.topology._cells import CellT

T_co = TypeVar("T_co", covariant=True)

_DIGITS: Final = bytes.maketrans(b"01", bytes([0, 1]))


class _TupleLike(Sequence[T_co]):
    """An immutable sequence that equals, hashes, prints and pickles as the tuple of its items."""

    __slots__ = ()

    def index(self, value: object, *span: int) -> int:
        """Return the place of a value."""
        return tuple(self).index(value, *span)

    def __eq__(self, other: object) -> bool:
        # Against another of these, the tuple gives way and that one's own method finishes.
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (list(self),)


class CellList(_TupleLike[CellT]):
    """A long list of cells that is cheap to copy with one cell fewer.

    Inside it is a string with one character for each cell's bit index. Copying that is one
    `memcpy`, where a tuple would have to touch every cell.
    """

    __slots__ = ("_cells", "_codes")

    def __init__(self, codes: str, cells: dict[str, CellT]) -> None:
        self._codes = codes
        self._cells: dict[str, CellT] = cells

    @staticmethod
    def of_all(board: Bitboard[CellT]) -> CellList[CellT]:
        """List every cell of a board."""
        cells = {chr(index): cell for index, cell in board.at.items()}
        return CellList("".join(cells), cells)

    def without(self, index: int) -> CellList[CellT]:
        """Leave out the cell with this bit index."""
        return CellList(self._codes.replace(chr(index), "", 1), self._cells)

    def without_all(self, bits: int) -> CellList[CellT]:
        """Leave out the cells of these bits."""
        codes = self._codes
        for index in indices(bits):
            codes = codes.replace(chr(index), "", 1)
        return CellList(codes, self._cells)

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[CellT]:
        return map(self._cells.__getitem__, self._codes)

    @overload
    def __getitem__(self, at: int) -> CellT: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[CellT]: ...
    def __getitem__(self, at: int | slice) -> CellT | Sequence[CellT]:
        if type(at) is slice:
            return tuple(CellList(self._codes[at], self._cells))
        return self._cells[self._codes[at]]


class Selection(_TupleLike[T_co]):
    """The entries of a table at the set bits of an integer, and then some more."""

    __slots__ = ("_bits", "_count", "_more", "_table")

    def __init__(self, table: tuple[Any, ...], bits: int, more: tuple[T_co, ...] = ()) -> None:
        self._table, self._bits, self._count, self._more = table, bits, bits.bit_count(), more

    def __len__(self) -> int:
        return self._count + len(self._more)

    def __iter__(self) -> Iterator[T_co]:
        wanted = bin(self._bits)[:1:-1].encode().translate(_DIGITS)
        return chain(compress(self._table, wanted), self._more)

    @overload
    def __getitem__(self, at: int) -> T_co: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T_co]: ...
    def __getitem__(self, at: int | slice) -> T_co | Sequence[T_co]:
        if type(at) is not int or at < 0:
            return tuple(self)[at]
        if at >= self._count:
            return self._more[at - self._count]
        selected: T_co = self._table[nth_index(self._bits, at)]
        return selected
