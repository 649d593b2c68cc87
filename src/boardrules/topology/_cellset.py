"""An immutable set of cells that is one integer inside."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from functools import partial
from operator import and_, attrgetter, or_, xor
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._protocol import check_rng
from boardrules.topology import _integers
from boardrules.topology._bitboard import Numbering
from boardrules.topology._cells import CellT, PlaceT, Point

if TYPE_CHECKING:
    from random import Random

    from boardrules.topology._board import Board
    from boardrules.topology._graph import Graph
    from boardrules.topology._grid import Grid

    class _BoardOfSet:
        """The type of `CellSet.grid` depends on the cells, which a property cannot say."""

        @overload
        def __get__(self, cells: CellSet[CellT], owner: object, /) -> Grid[CellT]: ...
        @overload
        def __get__(self, cells: CellSet[Point], owner: object, /) -> Graph: ...
        def __get__(self, cells: CellSet[Any], owner: object, /) -> Board[Any]: ...


T = TypeVar("T")


class CellSet(Set[PlaceT], Generic[PlaceT]):
    """An immutable set of one board's cells, made by its `cell_set`.

    It is a `collections.abc.Set`: it equals, and hashes as, a `frozenset` of the same cells. It
    iterates in the grid's order, and `~cells` is the rest of the grid.

    As with `set` and `frozenset`, the left side of `&`, `|`, `-` or `^` decides the type of the
    result. There is one exception: a result that holds anything off the grid is a `frozenset`.
    So a type checker takes `cells | other` for a `CellSet` only if `other` is one.

    On a `Graph` there are no straight lines and no outside, so `has_run`, `shift`, `rotated`,
    `reflected` and `enclosed` are for grids alone.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(5, 5)
        >>> diamond = grid.cell_set("c2 b3 d3 c4")
        >>> diamond.enclosed()
        CellSet('c3')
        >>> diamond.shift(grid.direction("N")) & diamond.grow()
        CellSet('c3 b4 d4 c5')
    """

    # As in `Fraction`, the slots are private and have no guard, which would slow every operation.
    __slots__ = ("_bits", "_grid")

    def __init__(self, grid: Board[PlaceT], cells: Iterable[PlaceT | str] | str = ()) -> None:
        if not isinstance(getattr(grid, "_board", None), Numbering):
            raise FieldError("grid", "a SquareGrid, a HexGrid or a Graph", grid)
        self._grid: Board[PlaceT] = grid
        self._bits = grid._bits_of(cells)

    @staticmethod
    def from_bits(grid: Board[PlaceT], bits: int) -> CellSet[PlaceT]:
        """Make a set from [bare bits][boardrules.topology.bits], without any that are not cells."""
        number = bits if type(bits) is int else check_whole("bits", bits)
        return from_bits(grid, number & grid._board._all)

    def __reduce__(self) -> tuple[object, ...]:
        return from_bits, (self._grid, self._bits)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    if TYPE_CHECKING:
        grid: ClassVar[_BoardOfSet]
        """The `Grid` or the `Graph` that the cells are on."""
    else:
        grid = property(attrgetter("_grid"))

    @property
    def bits(self) -> int:
        """The cells as [bare bits][boardrules.topology.bits]."""
        return self._bits

    # A game calls these at every move, so they look a cell up without calling `Board._place`.

    def with_cell(self, cell: PlaceT) -> CellSet[PlaceT]:
        """Return these cells and one more, which may be among them already."""
        cells = _blank()
        cells._grid = grid = self._grid
        try:
            cells._bits = self._bits | 1 << grid._places[cell._key]
        except (AttributeError, KeyError):
            raise grid._not_a_cell(cell) from None
        return cells

    def without_cell(self, cell: PlaceT) -> CellSet[PlaceT]:
        """Return these cells but one, which need not be among them."""
        try:
            bit = 1 << self._grid._places[cell._key]
        except (AttributeError, KeyError):
            raise self._grid._not_a_cell(cell) from None
        return from_bits(self._grid, self._bits ^ bit) if self._bits & bit else self

    def moved(self, origin: PlaceT, target: PlaceT) -> CellSet[PlaceT]:
        """Return these cells without `origin` and with `target`, whether or not they held them."""
        grid, places = self._grid, self._grid._places
        try:
            bits = self._bits & ~(1 << places[origin._key]) | 1 << places[target._key]
        except (AttributeError, KeyError):
            raise grid._not_a_cell(target if origin in grid else origin) from None
        return from_bits(grid, bits)

    def has_run(self: CellSet[CellT], cell: CellT, length: int) -> bool:
        """Tell whether `cell` is in a straight, unbroken run of at least `length` of these cells.

        A run goes along one of the grid's directions, so diagonal runs need `diagonals=True`.

        Examples:
            >>> from boardrules.topology import SquareGrid
            >>> grid = SquareGrid(5, 5, diagonals=True)
            >>> grid.cell_set("a1 b2 c3 e5").has_run(grid.cell("b2"), 3)
            True
        """
        grid: Grid[CellT] = self._grid  # type: ignore[assignment]
        try:
            runs = grid._probes.runs
            reach, axes = runs(length)
            window = self._bits << reach >> grid._places[cell._key]
        except (AttributeError, KeyError):
            raise self._lattice("has_run")._not_a_cell(cell) from None
        for near, folds in axes:
            if (starts := window & near).bit_count() >= length:
                for fold in folds:
                    starts &= starts >> fold
                if starts:
                    return True
        return False

    def joins(self, cell: PlaceT, one: CellSet[PlaceT], other: CellSet[PlaceT]) -> bool:
        """Tell whether `cell` is what connects two sets through these cells.

        It is so if a path of these cells leads from `one` to `other`, and none would without
        `cell`. Ask it of a new stone, to learn whether that stone has joined two sides.

        Examples:
            >>> from boardrules.topology import SquareGrid
            >>> grid = SquareGrid(3, 3)
            >>> grid.cell_set("a1 a2 b2 b3").joins(grid.cell("b2"), grid.edge("S"), grid.edge("N"))
            True
        """
        grid, bits = self._grid, self._bits
        index = grid._place(cell)
        if not (type(one) is type(other) is CellSet and one._grid is other._grid is grid):
            one, other = grid.cell_set(one), grid.cell_set(other)
        first, last = bits & one._bits, bits & other._bits
        if not (first and last):
            return False
        bit = 1 << index
        if not (first | last) & bit and not grid._may_join(bits, index):
            return False
        region = grid._flood(bit, bits)
        return bool(region & first and region & last) and not grid._flood(first, bits ^ bit) & last

    def sample(self, count: int, rng: Random) -> CellSet[PlaceT]:
        """Return `count` of these cells, with every such choice equally likely.

        Examples:
            >>> import random
            >>> from boardrules.topology import SquareGrid
            >>> len(SquareGrid(5, 5).edge("N").sample(2, random.Random(0)))
            2
        """
        count = check_whole("count", count, 0, self._bits.bit_count())
        return from_bits(self._grid, _integers.sample(self._bits, count, check_rng(rng)))

    def shift(self: CellSet[CellT], vector: CellT) -> CellSet[CellT]:
        """Move every cell by a vector. Those that land off the grid are lost."""
        grid = self._lattice("shift")
        return from_bits(grid, grid._board.shift(self._bits, grid._kind._checked("vector", vector)))

    def rotated(self: CellSet[CellT], steps: int, *, about: CellT | None = None) -> CellSet[CellT]:
        """Turn every cell as its own `rotated` does. Those that land off the grid are lost."""
        return self._mapped("rotated", lambda cell: cell.rotated(steps, about=about))

    def reflected(
        self: CellSet[CellT], direction: CellT, *, about: CellT | None = None
    ) -> CellSet[CellT]:
        """Mirror every cell as its own `reflected` does. Those that land off the grid are lost."""
        return self._mapped("reflected", lambda cell: cell.reflected(direction, about=about))

    def grow(self) -> CellSet[PlaceT]:
        """Return these cells with all their neighbours."""
        return from_bits(self._grid, self._grid._grow(self._bits))

    def flood(self, within: Iterable[PlaceT | str] | str) -> CellSet[PlaceT]:
        """Fill `within` from these cells: return those of its regions that hold one of them.

        A cell that is not in `within` starts nothing. To spread from beside it, `grow` first.
        """
        grid = self._grid
        return from_bits(grid, grid._flood(self._bits, grid._bits_of(within)))

    def regions(self) -> tuple[CellSet[PlaceT], ...]:
        """Split into connected parts, in the order of their first cells."""
        grid, rest, parts = self._grid, self._bits, []
        while rest:
            part = grid._flood(rest & -rest, rest)
            parts.append(from_bits(grid, part))
            rest ^= part
        return tuple(parts)

    def enclosed(self: CellSet[CellT]) -> CellSet[CellT]:
        """Return the other cells that have no way off the grid but through these.

        The grid's edge closes nothing, and a hole is off the grid. A way out goes from neighbour
        to neighbour, so with eight neighbours it slips between two cells that meet at a corner.
        """
        grid = self._lattice("enclosed")
        return from_bits(grid, grid._board.enclosed(self._bits, grid._steps) & ~self._bits)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __iter__(self) -> Iterator[PlaceT]:
        return self._grid._board.unpack(self._bits)

    def __contains__(self, cell: object) -> bool:
        grid = self._grid
        index = grid._places.get(cell._key) if type(cell) is grid._kind else None
        return index is not None and self._bits >> index & 1 == 1

    def __eq__(self, other: object) -> bool:
        bits = self._twin_bits(other)
        return super().__eq__(other) if bits is None else self._bits == bits

    def __hash__(self) -> int:
        keys = self._grid._board._key_table  # A cell hashes as its key, which needs no call.
        return hash(frozenset(_integers.select(keys, self._bits)))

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

    def __invert__(self) -> CellSet[PlaceT]:
        grid = self._grid
        return from_bits(grid, grid._board._all ^ self._bits)

    def __and__(self, other: Set[object]) -> CellSet[PlaceT]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits & other._bits)
        return self._combined(and_, other)

    def __sub__(self, other: Set[object]) -> CellSet[PlaceT]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits & ~other._bits)
        return self._combined(lambda ours, theirs: ours & ~theirs, other)

    @overload
    def __or__(self, other: CellSet[PlaceT]) -> CellSet[PlaceT]: ...
    @overload
    def __or__(self, other: Set[T]) -> Set[PlaceT | T]: ...
    def __or__(self, other: Set[object]) -> Set[object]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits | other._bits)
        return self._combined(or_, other)

    @overload
    def __xor__(self, other: CellSet[PlaceT]) -> CellSet[PlaceT]: ...
    @overload
    def __xor__(self, other: Set[T]) -> Set[PlaceT | T]: ...
    def __xor__(self, other: Set[object]) -> Set[object]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits ^ other._bits)
        return self._combined(xor, other)

    # The built-in sets give way to these. Were the result a CellSet, `seen |= cells` would turn a
    # caller's `set` into something with no `add`.

    def __rand__(self, other: Set[T]) -> Set[T]:
        return other & frozenset(self) if isinstance(other, Set) else NotImplemented

    def __rsub__(self, other: Set[T]) -> Set[T]:
        return other - frozenset(self) if isinstance(other, Set) else NotImplemented

    def __ror__(self, other: Set[T]) -> Set[PlaceT | T]:
        return other | frozenset(self) if isinstance(other, Set) else NotImplemented

    def __rxor__(self, other: Iterable[T]) -> Set[PlaceT | T]:
        return other ^ frozenset(self) if isinstance(other, Set) else NotImplemented

    def __repr__(self) -> str:
        return f"CellSet({' '.join(map(self._grid.name, self))!r})"

    def _lattice(self: CellSet[CellT], method: str) -> Grid[CellT]:
        if self._grid._kind is Point:
            raise BoardRulesError(f"{method} needs a grid, and these cells are on a Graph")
        return self._grid  # type: ignore[return-value]

    def _mapped(self: CellSet[CellT], method: str, image: Callable[[Any], Any]) -> CellSet[CellT]:
        grid = self._lattice(method)
        image(grid._edges[0])  # A bad argument is an error for an empty set too.
        return grid.cell_set([cell for cell in map(image, self) if cell in grid])

    def _twin_bits(self, other: object) -> int | None:
        """Return the bits of a set that numbers its cells as this one does."""
        if type(other) is CellSet and (other._grid is self._grid or other._grid == self._grid):
            return other._bits
        return None

    def _combined(self, operation: Callable[[Any, Any], Any], other: object) -> CellSet[PlaceT]:
        """Apply an operator with any other set. Only `|` and `^` can give cells off the grid."""
        if not isinstance(other, Set):
            return NotImplemented  # type: ignore[no-any-return]
        grid, bits = self._grid, self._twin_bits(other)
        if bits is None:
            bits = grid._board.pack([cell for cell in other if cell in grid])
        if operation in (or_, xor) and bits.bit_count() < len(other):
            return operation(frozenset(self), frozenset(other))  # type: ignore[no-any-return]
        return from_bits(grid, operation(self._bits, bits))


_blank: Callable[[], CellSet[Any]] = partial(object.__new__, CellSet)


def from_bits(grid: Board[PlaceT], bits: int) -> CellSet[PlaceT]:
    """Wrap bits of the grid's bitboard, unchecked."""
    cells = _blank()
    cells._grid, cells._bits = grid, bits
    return cells
