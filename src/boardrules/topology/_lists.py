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

    __slots__ = ("_cells", "codes")  # With no `__init__`, which would double the cost of a copy.

    codes: str
    _cells: dict[int, CellT]

    @staticmethod
    def of_all(board: Bitboard[CellT]) -> CellList[CellT]:
        """List every cell of a board."""
        cells: CellList[CellT] = CellList()
        cells.codes, cells._cells = "".join(map(chr, board.at)), board.at
        return cells

    def without(self, index: int) -> CellList[CellT]:
        """Leave out the cell with this bit index."""
        rest: CellList[CellT] = CellList()
        rest.codes, rest._cells = self.codes.replace(chr(index), "", 1), self._cells
        return rest

    def without_all(self, bits: int) -> CellList[CellT]:
        """Leave out the cells of these bits."""
        rest = self
        for index in indices(bits):
            rest = rest.without(index)
        return rest

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[CellT]:
        return map(self._cells.__getitem__, map(ord, self.codes))

    @overload
    def __getitem__(self, at: int) -> CellT: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[CellT]: ...
    def __getitem__(self, at: int | slice) -> CellT | Sequence[CellT]:
        if type(at) is slice:
            return tuple(map(self._cells.__getitem__, map(ord, self.codes[at])))
        return self._cells[ord(self.codes[at])]


class Selection(_TupleLike[T_co]):
    """The entries of some tables, each at the set bits of its own integer, and then some more."""

    __slots__ = ("_length", "_more", "_sets", "_tables")

    def __init__(
        self, tables: Sequence[Sequence[Any]], sets: Sequence[int], more: tuple[T_co, ...] = ()
    ) -> None:
        self._tables, self._sets, self._more = tables, sets, more
        length = len(more)
        for bits in sets:
            length += bits.bit_count()
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T_co]:
        wanted = (bin(bits)[:1:-1].encode().translate(_DIGITS) for bits in self._sets)
        return chain(*map(compress, self._tables, wanted), self._more)

    @overload
    def __getitem__(self, at: int) -> T_co: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T_co]: ...
    def __getitem__(self, at: int | slice) -> T_co | Sequence[T_co]:
        if type(at) is not int or at < 0:
            return tuple(self)[at]
        for number, bits in enumerate(self._sets):
            count = bits.bit_count()
            if at < count:
                selected: T_co = self._tables[number][nth_index(bits, at)]
                return selected
            at -= count
        return self._more[at]
