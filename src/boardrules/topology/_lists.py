"""Lists of moves that are much cheaper to make than tuples, and otherwise behave as tuples.

They are public in `boardrules.authoring`, and live here because they work on a board's bits.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, compress
from operator import indexOf
from typing import Any, Generic, TypeVar, overload

from boardrules.core._checks import check_type
from boardrules.core._errors import FieldError
from boardrules.topology._board import Board
from boardrules.topology._cells import CellT, PlaceT
from boardrules.topology._cellset import CellSet
from boardrules.topology._grid import Grid
from boardrules.topology._integers import flags, indices, nth_index

T_co = TypeVar("T_co", covariant=True)

_FEW = 32


class MoveList(Sequence[T_co], Generic[T_co]):
    """The base of a lazy list of moves. It equals, hashes, prints and pickles as its tuple.

    A subclass writes `__len__` and `__getitem__`. For speed it may add `__iter__` and
    `__contains__`.

    Examples:
        >>> class Takes(MoveList):
        ...     def __len__(self):
        ...         return 3
        ...
        ...     def __getitem__(self, at):
        ...         return range(1, 4)[at]
        >>> Takes() == (1, 2, 3)
        True
    """

    __slots__ = ()

    def index(self, value: object, *span: int) -> int:
        """Return the place of a value. It passes over the moves before it, but keeps none."""
        return tuple(self).index(value, *span) if span else indexOf(iter(self), value)

    def __eq__(self, other: object) -> bool:
        # Against another of these, the tuple gives way and that one's own method finishes.
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (list(self),)


class CellList(MoveList[PlaceT]):
    """Cells in the grid's order, cheap to index and to copy with one fewer: a game's free cells.

    Keep it in the state, and return it from `legal_moves`. Unlike other lists of moves, it is
    still a `CellList` after a pickle.

    Args:
        cells: The cells, such as `~grid.cell_set()` for all of them.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(3, 1)
        >>> CellList(grid.cell_set("a1 b1 c1")).without(grid.cell("b1"))
        (Square(x=0, y=0), Square(x=2, y=0))
    """

    # A string has one character for each cell's bit index. Copying it is one `memcpy`, where a
    # tuple would have to touch every cell.
    __slots__ = ("_codes", "_grid")
    _codes: str
    _grid: Board[PlaceT]

    def __init__(self, cells: CellSet[PlaceT]) -> None:
        self._grid = check_type("cells", cells, CellSet, "a CellSet")._grid
        self._codes = "".join(map(chr, indices(cells._bits)))

    @property
    def grid(self) -> Board[PlaceT]:
        """The board that the cells are on."""
        return self._grid

    def without(self, cell: PlaceT) -> "CellList[PlaceT]":
        """Return the list without a cell, which need not be in it."""
        rest: CellList[PlaceT] = _blank()
        rest._grid = grid = self._grid
        try:
            rest._codes = self._codes.replace(grid._board._code_of[cell._key], "", 1)
        except (AttributeError, KeyError):
            raise grid._not_a_cell(cell) from None
        return rest

    def without_all(self, cells: CellSet[PlaceT]) -> "CellList[PlaceT]":
        """Return the list without some cells."""
        rest: CellList[PlaceT] = _blank()
        codes, gone = self._codes, self._grid._bits_of(cells)
        if gone.bit_count() > _FEW:  # `translate` looks up every cell.
            codes = codes.translate(dict.fromkeys(indices(gone)))
        else:
            while gone:
                index = gone.bit_length() - 1
                codes, gone = codes.replace(chr(index), "", 1), gone ^ 1 << index
        rest._grid, rest._codes = self._grid, codes
        return rest

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[PlaceT]:
        return map(self._grid._board._at.__getitem__, map(ord, self._codes))

    def __contains__(self, cell: object) -> bool:
        index = self._grid._index(cell)
        return index is not None and chr(index) in self._codes

    @overload
    def __getitem__(self, at: int) -> PlaceT: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[PlaceT]: ...
    def __getitem__(self, at: int | slice) -> PlaceT | Sequence[PlaceT]:
        if type(at) is slice:
            return tuple(map(self._grid._board._at.__getitem__, map(ord, self._codes[at])))
        return self._grid._board._at[ord(self._codes[at])]

    def __eq__(self, other: object) -> bool:
        if type(other) is CellList and other._grid == self._grid:
            return self._codes == other._codes
        return super().__eq__(other)

    def __hash__(self) -> int:
        # A cell hashes as its key, which needs no call.
        return hash(tuple(map(self._grid._board._key_table.__getitem__, map(ord, self._codes))))

    def __reduce__(self) -> tuple[object, ...]:
        return CellList, (self._grid.cell_set(self),)


_blank: Callable[[], CellList[Any]] = partial(object.__new__, CellList)


class Selection(MoveList[T_co]):
    """Moves picked out of tables by [bare bits][boardrules.topology.bits], and then some more.

    Args:
        tables: Lists of moves, by bit index. They are built once, and not copied.
        sets: An integer for each table. Its set bits select that table's entries.
        more: Moves that follow them.

    Examples:
        >>> Selection(["abcd", "wxyz"], [0b0101, 0b1000], ("pass",))
        ('a', 'c', 'z', 'pass')
    """

    __slots__ = ("_length", "_more", "_sets", "_tables")

    def __init__(
        self,
        tables: Sequence[Sequence[T_co | None]],
        sets: Sequence[int],
        more: Sequence[T_co] = (),
    ) -> None:
        self._tables: Sequence[Sequence[Any]] = tables
        self._sets, self._more = sets, more
        length = len(more)
        for bits in sets:
            length += bits.bit_count()
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T_co]:
        return chain(*map(compress, self._tables, map(flags, self._sets)), self._more)

    @overload
    def __getitem__(self, at: int) -> T_co: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T_co]: ...
    def __getitem__(self, at: int | slice) -> T_co | Sequence[T_co]:
        if type(at) is not int or at < 0:
            return tuple(self)[at]
        number = 0
        for bits in self._sets:
            count = bits.bit_count()
            if at < count:
                selected: T_co = self._tables[number][nth_index(bits, at)]
                return selected
            at -= count
            number += 1  # noqa: SIM113 - Quicker than `enumerate`.
        return self._more[at]


class Steps(Selection[tuple[CellT, CellT]]):
    """Every `(origin, target)` by which some pieces can move, found for all the pieces at once.

    They are listed way by way, and then in the grid's order.

    Args:
        pieces: The origins.
        *ways: Pairs of a vector and the cells on which a move along it may end. A vector may have
            any length, as a knight's has, and passes over whatever lies between.

    Examples:
        >>> from boardrules.topology import Square, SquareGrid
        >>> grid = SquareGrid(3, 3)
        >>> pawns, rivals = grid.cell_set("a1 b1"), grid.cell_set("b2")
        >>> steps = Steps(pawns, (Square(0, 1), ~rivals), (Square(1, 1), rivals))
        >>> [grid.name(origin) + grid.name(target) for origin, target in steps]
        ['a1a2', 'a1b2']
    """

    __slots__ = ("_grid",)

    def __init__(self, pieces: CellSet[CellT], *ways: tuple[CellT, CellSet[CellT]]) -> None:
        tables, sets, length = [], [], 0
        try:
            grid: Grid[CellT] = pieces._grid  # type: ignore[assignment]
            origins, probes = pieces._bits, grid._probes
            for vector, ends in ways:
                table, step, starts = probes.leaps.get(vector._key) or probes.add_leap(vector)
                bits = ends._bits if ends._grid is grid else grid._bits_of(ends)
                bits = (bits >> step if step > 0 else bits << -step) & origins & starts
                tables.append(table)
                sets.append(bits)
                length += bits.bit_count()
        except (AttributeError, TypeError):
            check_type("pieces", pieces, CellSet, "a CellSet")._lattice("Steps")
            raise FieldError("ways", "pairs of a vector and a CellSet", ways) from None
        self._grid: Grid[CellT] = grid
        self._tables, self._sets, self._more, self._length = tables, sets, (), length

    def __contains__(self, move: object) -> bool:
        if type(move) is not tuple or len(move) != 2 or self._grid._index(move[1]) is None:
            return False
        index = self._grid._index(move[0])
        return index is not None and any(
            bits >> index & 1 and table[index] == move
            for table, bits in zip(self._tables, self._sets, strict=True)
        )
