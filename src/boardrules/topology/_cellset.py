"""An immutable set of cells that is one integer inside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import TYPE_CHECKING, Generic, NoReturn, Self, TypeVar, overload

from boardrules.core._errors import FieldError
from boardrules.topology import _bitboard
from boardrules.topology._cells import CellT
from boardrules.topology._storage import Stored

if TYPE_CHECKING:
    from boardrules.topology._grid import Grid

T = TypeVar("T")


class CellSet(Set[CellT], Generic[CellT]):
    """An immutable set of one grid's cells, made by `Grid.cell_set`.

    It is a `collections.abc.Set`: it equals, and hashes as, a `frozenset` of the same cells. It
    iterates in the grid's order, and `~cells` is the rest of the grid.

    As with `set` and `frozenset`, the left side of `&`, `|`, `-` or `^` decides the type of the
    result. There is one exception: a result that holds anything off the grid is a `frozenset`.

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
        if not isinstance(grid, Stored):
            raise FieldError("grid", "a SquareGrid or a HexGrid", grid)
        _set_grid(self, grid)
        _set_bits(self, grid._bits_of(cells))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a CellSet is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a CellSet is immutable")

    def __reduce__(self) -> tuple[object, ...]:
        return from_bits, (self._grid, self._bits)

    def __deepcopy__(self, memo: object) -> Self:
        return self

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

    def flood(self, within: Iterable[CellT | str] | str) -> CellSet[CellT]:
        """Fill `within` from these cells: return those of its regions that hold one of them.

        A cell that is not in `within` starts nothing. To spread from beside it, `grow` first.
        """
        area = self._grid._bits_of(within)
        return self._with(_bitboard.flood(self._bits, area, self._grid._steps))

    def regions(self) -> tuple[CellSet[CellT], ...]:
        """Split into connected parts, in the order of their first cells."""
        return tuple(map(self._with, _bitboard.regions(self._bits, self._grid._steps)))

    def enclosed(self) -> CellSet[CellT]:
        """Return the other cells that have no way off the grid but through these.

        The grid's edge closes nothing, and a hole is off the grid. A way out goes from neighbour
        to neighbour, so with eight neighbours it slips between two cells that meet at a corner.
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

    def __ge__(self, other: Set[object]) -> bool:
        bits = self._twin_bits(other)
        return super().__ge__(other) if bits is None else not bits & ~self._bits

    def isdisjoint(self, other: Iterable[object]) -> bool:
        """Tell whether no cell is in both."""
        bits = self._twin_bits(other)
        return super().isdisjoint(other) if bits is None else not self._bits & bits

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
        if not isinstance(other, Set):
            return NotImplemented
        bits = self._shared_bits(other)
        if bits.bit_count() < len(other):
            return frozenset(self).symmetric_difference(other)
        return self._with(self._bits ^ bits)

    # The built-in sets give way to these. Were the result a CellSet, `seen |= cells` would turn a
    # caller's `set` into something with no `add`.

    def __rand__(self, other: Set[T]) -> Set[T]:
        return other & frozenset(self) if isinstance(other, Set) else NotImplemented

    def __rsub__(self, other: Set[T]) -> Set[T]:
        return other - frozenset(self) if isinstance(other, Set) else NotImplemented

    def __ror__(self, other: Set[T]) -> Set[CellT | T]:
        return other | frozenset(self) if isinstance(other, Set) else NotImplemented

    def __rxor__(self, other: Iterable[T]) -> Set[CellT | T]:
        return other ^ frozenset(self) if isinstance(other, Set) else NotImplemented

    def __repr__(self) -> str:
        return f"CellSet({' '.join(map(self._grid.name, self))!r})"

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
            grid = self._grid
            bits = grid._board.pack(cell for cell in other if grid._holds(cell))
        return bits


_set_grid = vars(CellSet)["_grid"].__set__
_set_bits = vars(CellSet)["_bits"].__set__


def from_bits(grid: Grid[CellT], bits: int) -> CellSet[CellT]:
    """Wrap bits of the grid's bitboard, unchecked."""
    cells: CellSet[CellT] = object.__new__(CellSet)
    _set_grid(cells, grid)
    _set_bits(cells, bits)
    return cells
