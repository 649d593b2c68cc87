"""An immutable set of cells that is one integer inside."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, Self, TypeVar, overload

from boardrules.core._chance import check_rng
from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError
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

    __slots__ = ("_bits", "_grid")
    _bits: int
    _grid: Board[PlaceT]

    def __init__(self, grid: Board[PlaceT], cells: Iterable[PlaceT | str] | str = ()) -> None:
        if not isinstance(getattr(grid, "_board", None), Numbering):
            raise FieldError("grid", "a SquareGrid, a HexGrid or a Graph", grid)
        object.__setattr__(self, "_grid", grid)
        object.__setattr__(self, "_bits", grid._bits_of(cells))

    @staticmethod
    def from_bits(grid: Board[PlaceT], bits: int) -> CellSet[PlaceT]:
        """Make a set from [bare bits][boardrules.topology.bits], without any that are not cells."""
        number = bits if type(bits) is int else check_whole("bits", bits)
        return from_bits(grid, number & grid._board._all)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a CellSet is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a CellSet is immutable")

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

    # A game calls these at every move, so each has `from_bits` inline.

    def with_cell(self, cell: PlaceT) -> CellSet[PlaceT]:
        """Return these cells and one more, which may be among them already."""
        cells = _Draft()
        cells._grid = grid = self._grid
        try:
            cells._bits = self._bits | 1 << grid._board._places[cell._key]
        except (AttributeError, KeyError):
            raise grid._not_a_cell(cell) from None
        cells.__class__ = CellSet
        return cells  # type: ignore[no-any-return]

    def without_cell(self, cell: PlaceT) -> CellSet[PlaceT]:
        """Return these cells but one, which need not be among them."""
        grid = self._grid
        try:
            bit = 1 << grid._board._places[cell._key]
        except (AttributeError, KeyError):
            raise grid._not_a_cell(cell) from None
        return from_bits(grid, self._bits ^ bit) if self._bits & bit else self

    def moved(self, origin: PlaceT, target: PlaceT) -> CellSet[PlaceT]:
        """Return these cells without `origin` and with `target`, whether or not they held them."""
        cells = _Draft()
        cells._grid = grid = self._grid
        places = grid._board._places
        try:
            cells._bits = self._bits & ~(1 << places[origin._key]) | 1 << places[target._key]
        except (AttributeError, KeyError):
            raise grid._not_a_cell(origin, target) from None
        cells.__class__ = CellSet
        return cells  # type: ignore[no-any-return]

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
            probes = grid._probes
            reach, axes = probes.runs.get(length) or probes.add_run(length)
            window = self._bits << reach >> grid._board._places[cell._key]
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
        try:
            index = grid._board._places[cell._key]
        except (AttributeError, KeyError):
            raise grid._not_a_cell(cell) from None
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
        return self._with(_integers.sample(self._bits, count, check_rng(rng)))

    def shift(self: CellSet[CellT], vector: CellT) -> CellSet[CellT]:
        """Move every cell by a vector. Those that land off the grid are lost."""
        grid = self._lattice("shift")
        return from_bits(grid, grid._board.shift(self._bits, grid._vector(vector)))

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
        index = grid._board._places.get(cell._key) if type(cell) is grid._kind else None
        return index is not None and self._bits >> index & 1 == 1

    def __eq__(self, other: object) -> bool:
        bits = self._twin_bits(other)
        return super().__eq__(other) if bits is None else self._bits == bits

    def __hash__(self) -> int:
        return hash(frozenset(self._keys()))  # A cell hashes as its key, which needs no call.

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
        if not isinstance(other, Set):
            return NotImplemented
        return self._with(self._bits & self._shared_bits(other))

    def __sub__(self, other: Set[object]) -> CellSet[PlaceT]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits & ~other._bits)
        if not isinstance(other, Set):
            return NotImplemented
        return self._with(self._bits & ~self._shared_bits(other))

    @overload
    def __or__(self, other: CellSet[PlaceT]) -> CellSet[PlaceT]: ...
    @overload
    def __or__(self, other: Set[T]) -> Set[PlaceT | T]: ...
    def __or__(self, other: Set[object]) -> Set[object]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits | other._bits)
        if not isinstance(other, Set):
            return NotImplemented
        bits = self._shared_bits(other)
        if bits.bit_count() < len(other):
            return frozenset(self).union(other)
        return self._with(self._bits | bits)

    @overload
    def __xor__(self, other: CellSet[PlaceT]) -> CellSet[PlaceT]: ...
    @overload
    def __xor__(self, other: Set[T]) -> Set[PlaceT | T]: ...
    def __xor__(self, other: Set[object]) -> Set[object]:
        if type(other) is CellSet and other._grid is self._grid:
            return from_bits(self._grid, self._bits ^ other._bits)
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

    def __ror__(self, other: Set[T]) -> Set[PlaceT | T]:
        return other | frozenset(self) if isinstance(other, Set) else NotImplemented

    def __rxor__(self, other: Iterable[T]) -> Set[PlaceT | T]:
        return other ^ frozenset(self) if isinstance(other, Set) else NotImplemented

    def __repr__(self) -> str:
        return f"CellSet({' '.join(map(self._grid.name, self))!r})"

    def _with(self, bits: int) -> CellSet[PlaceT]:
        return from_bits(self._grid, bits)

    def _lattice(self: CellSet[CellT], method: str) -> Grid[CellT]:
        if self._grid._kind is Point:
            raise BoardRulesError(f"{method} needs a grid, and these cells are on a Graph")
        return self._grid  # type: ignore[return-value]

    def _mapped(self: CellSet[CellT], method: str, image: Callable[[Any], Any]) -> CellSet[CellT]:
        grid = self._lattice(method)
        image(grid._edges[0])  # A bad argument is an error for an empty set too.
        return grid.cell_set([cell for cell in map(image, self) if cell in grid])

    def _keys(self) -> Iterator[int]:
        return self._grid._board._keys(self._bits)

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
            shared: list[Any] = [cell for cell in other if cell in grid]
            bits = grid._board.pack(shared)
        return bits


#: A `CellSet` with no guard against assignment. It takes the real class once it is filled.
_Draft: Any = type(CellSet)(  # type: ignore[misc]
    "DraftCellSet",
    (CellSet,),
    {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    | {"__slots__": ()},
)


def from_bits(grid: Board[PlaceT], bits: int) -> CellSet[PlaceT]:
    """Wrap bits of the grid's bitboard, unchecked."""
    cells = _Draft()
    cells._grid = grid
    cells._bits = bits
    cells.__class__ = CellSet
    return cells  # type: ignore[no-any-return]
