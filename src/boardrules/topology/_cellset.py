"""An immutable set of cells that is one integer inside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import TYPE_CHECKING, Generic, NoReturn, TypeVar, overload

from boardrules.topology import _bitboard
from boardrules.topology._cells import CellT

if TYPE_CHECKING:
    from boardrules.topology._grid import Grid

T = TypeVar("T")


class CellSet(Set[CellT], Generic[CellT]):
    """An immutable set of one grid's cells, made by `Grid.cell_set`.

    It is a `collections.abc.Set`: it equals, and hashes as, a `frozenset` of the same cells. It
    iterates in the grid's order, and `~cells` is the rest of the grid. A union with something
    that is not on the grid is a `frozenset`.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(5, 5)
        >>> diamond = grid.cell_set("c2 b3 d3 c4")
        >>> diamond.enclosed()
        CellSet('c3')
        >>> diamond.shift(grid.direction("N")) & diamond.grow()
        CellSet('c3 b4 d4 c5')
    """

    __slots__ = ("_bits", "_grid")
    _bits: int
    _grid: Grid[CellT]

    def __init__(self, grid: Grid[CellT], cells: Iterable[CellT | str] | str = ()) -> None:
        named = cells.split() if isinstance(cells, str) else cells
        _set_grid(self, grid)
        _set_bits(self, grid._bits_of(named))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a CellSet is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a CellSet is immutable")

    def __reduce__(self) -> tuple[object, ...]:
        return from_bits, (self._grid, self._bits)

    @property
    def grid(self) -> Grid[CellT]:
        """The grid that the cells are on."""
        return self._grid

    def shift(self, vector: CellT) -> CellSet[CellT]:
        """Move every cell by a vector. Those that land off the grid are lost."""
        return self._with(self._grid._board.shift(self._bits, self._grid._vector(vector)))

    def grow(self) -> CellSet[CellT]:
        """Return these cells with all their neighbours."""
        return self._with(_bitboard.grow(self._bits, self._grid._steps) & self._grid._board.all)

    def flood(self, within: Iterable[CellT]) -> CellSet[CellT]:
        """Return the cells of `within` that are joined, through it, to those of ours in it."""
        area = self._grid._bits_of(within)
        return self._with(_bitboard.flood(self._bits, area, self._grid._steps))

    def regions(self) -> tuple[CellSet[CellT], ...]:
        """Split into connected parts, in the order of their first cells."""
        return tuple(map(self._with, _bitboard.regions(self._bits, self._grid._steps)))

    def enclosed(self) -> CellSet[CellT]:
        """Return the other cells that have no way off the grid but through these.

        The grid's edge closes nothing, and a hole is off the grid.
        """
        return self._with(self._grid._board.enclosed(self._bits, self._grid._steps) & ~self._bits)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __iter__(self) -> Iterator[CellT]:
        return self._grid._board.unpack(self._bits)

    def __contains__(self, cell: object) -> bool:
        index = self._grid._index(cell)
        return index is not None and self._bits >> index & 1 == 1

    def __eq__(self, other: object) -> bool:
        bits = self._twin_bits(other)
        return super().__eq__(other) if bits is None else self._bits == bits

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __le__(self, other: Set[object]) -> bool:
        bits = self._twin_bits(other)
        return super().__le__(other) if bits is None else not self._bits & ~bits

    def __invert__(self) -> CellSet[CellT]:
        return self._with(self._grid._board.all ^ self._bits)

    def __and__(self, other: Set[object]) -> CellSet[CellT]:
        if not isinstance(other, Set):
            return NotImplemented
        return self._with(self._bits & self._shared_bits(other))

    def __sub__(self, other: Set[object]) -> CellSet[CellT]:
        if not isinstance(other, Set):
            return NotImplemented
        return self._with(self._bits & ~self._shared_bits(other))

    @overload
    def __or__(self, other: Set[CellT]) -> CellSet[CellT]: ...
    @overload
    def __or__(self, other: Set[T]) -> Set[CellT | T]: ...
    def __or__(self, other: Set[object]) -> Set[object]:
        if not isinstance(other, Set):
            return NotImplemented
        bits = self._shared_bits(other)
        if bits.bit_count() < len(other):
            return frozenset(self).union(other)
        return self._with(self._bits | bits)

    @overload
    def __xor__(self, other: Set[CellT]) -> CellSet[CellT]: ...
    @overload
    def __xor__(self, other: Set[T]) -> Set[CellT | T]: ...
    def __xor__(self, other: Set[object]) -> Set[object]:
        return (self | other) - (self & other)

    def __repr__(self) -> str:
        return f"CellSet({' '.join(map(self._grid.name, self))!r})"

    def _from_iterable(self, cells: Iterable[T]) -> Set[CellT | T]:  # type: ignore[override]
        """Build the results of the reflected operators that `Set` supplies."""
        return self._with(0) | frozenset(cells)

    def _with(self, bits: int) -> CellSet[CellT]:
        return from_bits(self._grid, bits)

    def _twin_bits(self, other: object) -> int | None:
        """Return the bits of a set that numbers its cells as this one does."""
        if type(other) is CellSet and (other._grid is self._grid or other._grid == self._grid):
            return other._bits
        return None

    def _shared_bits(self, other: Set[object]) -> int:
        """Return the bits of those members of any set that are on our grid."""
        bits = self._twin_bits(other)
        if bits is None:
            on_grid = (index for index in map(self._grid._index, other) if index is not None)
            bits = sum(1 << index for index in on_grid)
        return bits


_set_grid = vars(CellSet)["_grid"].__set__
_set_bits = vars(CellSet)["_bits"].__set__


def from_bits(grid: Grid[CellT], bits: int) -> CellSet[CellT]:
    """Wrap bits of the grid's bitboard, unchecked."""
    cells: CellSet[CellT] = object.__new__(CellSet)
    _set_grid(cells, grid)
    _set_bits(cells, bits)
    return cells
