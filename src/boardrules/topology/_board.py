"""What grids and graphs share: named cells, their neighbours, paths and places on a page."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar, overload

from boardrules.core._checks import check_whole, is_number
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.topology import _paths
from boardrules.topology._bitboard import Numbering
from boardrules.topology._cells import PlaceT, name_order
from boardrules.topology._cellset import CellSet, from_bits

if TYPE_CHECKING:
    from fractions import Fraction

CostT = TypeVar("CostT", bound="float | Fraction")

_FEW = 8  # Each cell that is added to an integer copies it, so more go through a buffer.


class Board(ABC, Generic[PlaceT]):
    """A finite set of named cells that have neighbours: the base of `Grid` and `Graph`.

    A board is an immutable collection of its cells. A method given a cell that is not on it raises
    `BoardRulesError`. Use this class in annotations: it is not made for subclassing.

    Positions for drawing and clicking are as on a screen: x runs right and y down from the top left
    corner of the bounding box. `size` is the distance between the centres of the nearest cells.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(3, 3)
        >>> path = grid.path(grid.cell("a1"), grid.cell("c1"), blocked="b1 b2")
        >>> [grid.name(cell) for cell in path]
        ['a1', 'a2', 'a3', 'b3', 'c3', 'c2', 'c1']
        >>> grid.name(grid.cell_at(100, 10, size=40))
        'c3'
    """

    _kind: type[PlaceT]
    _board: Numbering[PlaceT]
    _places: dict[int, int]  # That of `_board`, one look-up nearer.

    @property
    @abstractmethod
    def _identity(self) -> Hashable:
        """All that tells this board from another."""

    @property
    @abstractmethod
    def _names(self) -> dict[PlaceT, str]:
        """The name of every cell."""

    @property
    @abstractmethod
    def _adjacent(self) -> _paths.Adjacent[PlaceT]:
        """Every cell's neighbours."""

    @property
    @abstractmethod
    def _outline(self) -> tuple[tuple[float, float], ...]:
        """The corners of a cell round its centre, at size 1."""

    @abstractmethod
    def _point(self, cell: PlaceT) -> tuple[float, float]:
        """Place a cell's centre at size 1, with y down."""

    @abstractmethod
    def _nearest(self, x: float, y: float) -> PlaceT | None:
        """Invert `_point`. The cell need not be on the board."""

    @abstractmethod
    def _grow(self, bits: int) -> int:
        """Add every neighbour."""

    @abstractmethod
    def _flood(self, seeds: int, within: int) -> int:
        """Return the cells of `within` that are joined, through it, to a seed that is in it."""

    @abstractmethod
    def _disc(self, index: int, radius: int) -> int:
        """Return the cells at this distance or less."""

    # Cells and their names

    def __len__(self) -> int:
        return len(self._board._cells)

    def __iter__(self) -> Iterator[PlaceT]:
        return iter(self._board._cells)

    def __contains__(self, cell: object) -> bool:
        return type(cell) is self._kind and cell._key in self._places

    def name(self, cell: PlaceT) -> str:
        """Return a cell's name, such as `"a1"`."""
        return self._names[self._own(cell)]

    def cell(self, name: str) -> PlaceT:
        """Return the cell with this name, forgiving letter case and outer spaces."""
        cell = self.find(name)
        if cell is None:
            first, last = (end(self._names.values(), key=name_order) for end in (min, max))
            raise BoardRulesError(
                f"no cell is named {brief(name)}: the first name is {first} and the last {last}"
            )
        return cell

    def find(self, name: object) -> PlaceT | None:
        """Return the cell with this name as `cell` does, or `None` if there is none."""
        return self._cells_by_name.get(name.strip().casefold()) if isinstance(name, str) else None

    def cell_set(self, cells: Iterable[PlaceT | str] | str = ()) -> CellSet[PlaceT]:
        """Make a set from cells or names, or from one string of names with spaces between."""
        return from_bits(self, self._bits_of(cells))

    @abstractmethod
    def without(self, cells: Iterable[PlaceT | str] | str) -> Self:
        """Return a board with holes at these cells. The others keep their names."""

    # Neighbours and paths

    @abstractmethod
    def neighbours(self, cell: PlaceT) -> tuple[PlaceT, ...]:
        """Return the cells one step away."""

    @abstractmethod
    def distance(self, a: PlaceT, b: PlaceT) -> int:
        """Count the steps between two cells."""

    def ring(self, centre: PlaceT, radius: int) -> CellSet[PlaceT]:
        """Return the cells at exactly this distance."""
        radius = check_whole("radius", radius, 0)
        disc = self.disc(centre, radius)
        return disc - self.disc(centre, radius - 1) if radius else disc

    def disc(self, centre: PlaceT, radius: int) -> CellSet[PlaceT]:
        """Return the cells at this distance or less."""
        return from_bits(self, self._disc(self._place(centre), check_whole("radius", radius, 0)))

    def path(
        self,
        start: PlaceT,
        goal: PlaceT,
        *,
        blocked: Iterable[PlaceT | str] | str = (),
        cost: "Callable[[PlaceT, PlaceT], float | Fraction | None] | None" = None,
    ) -> tuple[PlaceT, ...] | None:
        """Return a cheapest path, ends included, or `None` if there is none.

        Of equally cheap paths on a grid, it takes one that keeps near the straight `Grid.line`.

        Args:
            start: The first cell.
            goal: The last cell.
            blocked: Cells that the path never steps onto, though it may start on one.
            cost: `cost(a, b)` is the price of a step from `a` to `b`: at least 0, or `None` if
                that step cannot be taken. By default every step costs 1.

        Raises:
            FieldError: If the search meets a price that is negative, NaN, `False` or not a number.
        """
        ends = self._place(start), self._place(goal)
        path = self._route(*ends, self._bits_of(blocked), cost)
        return None if path is None else tuple(map(self._board._at.__getitem__, path))

    @overload
    def reach(
        self,
        start: PlaceT,
        budget: "float | Fraction",
        *,
        blocked: Iterable[PlaceT | str] | str = (),
        cost: None = None,
    ) -> dict[PlaceT, int]: ...
    @overload
    def reach(
        self,
        start: PlaceT,
        budget: "float | Fraction",
        *,
        blocked: Iterable[PlaceT | str] | str = (),
        cost: Callable[[PlaceT, PlaceT], CostT | None],
    ) -> dict[PlaceT, CostT]: ...
    def reach(
        self,
        start: PlaceT,
        budget: "float | Fraction",
        *,
        blocked: Iterable[PlaceT | str] | str = (),
        cost: Callable[[PlaceT, PlaceT], Any] | None = None,
    ) -> dict[PlaceT, Any]:
        """Map each cell that a budget reaches to its least cost, the cheapest first.

        `start` is among them, at 0. `blocked` and `cost` are as in `path`. Prices are added as
        they are given, so whole numbers and fractions stay exact.

        Examples:
            >>> from boardrules.topology import SquareGrid
            >>> grid = SquareGrid(4, 1)
            >>> uphill = grid.reach(grid.cell("b1"), 2, cost=lambda a, b: 2 if b.x > a.x else 1)
            >>> {grid.name(cell): price for cell, price in uphill.items()}
            {'b1': 0, 'a1': 1, 'c1': 2}
        """
        if not is_number(budget) or not budget >= 0:
            raise FieldError("budget", "a number of at least 0", budget)
        least, _ = _paths.search(self, self._place(start), self._bits_of(blocked), cost, budget)
        return {self._board._at[index]: price for index, price in least.items()}

    # Drawing and clicking

    def extent(self, *, size: float = 1.0) -> tuple[float, float]:
        """Return the width and height of the board's bounding box."""
        left, top, right, bottom = self._box
        return (right - left) * _scale(size), (bottom - top) * size

    def centre(self, cell: PlaceT, *, size: float = 1.0) -> tuple[float, float]:
        """Return the position of the middle of a cell."""
        x, y = self._point(self._own(cell))
        return (x - self._box[0]) * _scale(size), (y - self._box[1]) * size

    def cell_at(self, x: float, y: float, *, size: float = 1.0) -> PlaceT | None:
        """Return the cell at a position, or `None` if there is none."""
        for field, value in ("x", x), ("y", y):
            if not is_number(value):
                raise FieldError(field, "a number", value)
        width, height = self.extent(size=size)
        if not (0 <= x <= width and 0 <= y <= height):
            return None
        cell = self._nearest(x / size + self._box[0], y / size + self._box[1])
        return cell if cell in self else None

    # As a value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a board is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a board is immutable")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    # For this library

    def _store(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _index(self, cell: object) -> int | None:
        return self._places.get(cell._key) if type(cell) is self._kind else None

    def _own(self, cell: PlaceT) -> PlaceT:
        if type(cell) is not self._kind or cell._key not in self._places:
            raise self._not_a_cell(cell)
        return cell

    def _place(self, cell: PlaceT) -> int:
        try:
            return self._places[cell._key]
        except (AttributeError, KeyError):
            raise self._not_a_cell(cell) from None

    def _not_a_cell(self, value: object) -> BoardRulesError:
        hint = "; grid.cell(name) gives the cell for a name" if isinstance(value, str) else ""
        return BoardRulesError(f"{brief(value)} is not a cell of {self!r}{hint}")

    def _bits_of(self, cells: Any) -> int:
        if type(cells) is CellSet and (cells._grid is self or cells._grid == self):
            return cells._bits
        if type(cells) in (list, tuple, set) and len(cells) < _FEW:
            bits, places = 0, self._places
            try:
                for cell in cells:
                    bits |= 1 << places[cell._key]
                return bits
            except (AttributeError, KeyError):
                pass  # There is a name among them, or a mistake.
        if isinstance(cells, str):
            cells = cells.split()
        if not isinstance(cells, Iterable):
            raise FieldError("cells", "an iterable of cells or names", cells)
        return self._board.pack(
            self.cell(cell) if isinstance(cell, str) else self._own(cell) for cell in cells
        )

    def _kept(self, holes: Iterable[PlaceT | str] | str) -> CellSet[PlaceT]:
        kept = ~self.cell_set(holes)
        if not kept:
            raise BoardRulesError("a board needs at least one cell, and this would leave none")
        return kept

    def _route(self, start: int, goal: int, blocked: int, cost: Any) -> list[int] | None:
        return _paths.cheapest_path(self, start, goal, blocked, cost)

    def _may_join(self, bits: int, index: int) -> bool:
        """Tell whether a cell's neighbours in a set might be apart without it."""
        return True

    @cached_property
    def _cells_by_name(self) -> dict[str, PlaceT]:
        return {name.casefold(): cell for cell, name in self._names.items()}

    @cached_property
    def _box(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*map(self._point, self), strict=True)
        across, down = map(max, zip(*self._outline, strict=True))
        return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def _scale(size: float) -> float:
    if not is_number(size) or not 0 < size <= sys.float_info.max:
        raise FieldError("size", "a number above 0", size)
    return size
