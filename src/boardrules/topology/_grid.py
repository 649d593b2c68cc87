"""What square and hex grids share."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from numbers import Real
from typing import Self

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.topology import _paths
from boardrules.topology._bitboard import Bitboard
from boardrules.topology._cells import CellT
from boardrules.topology._cellset import CellSet, from_bits
from boardrules.topology._names import name_order
from boardrules.topology._storage import Stored
from boardrules.topology._symmetry import Symmetry, symmetries

_FEW = 8  # Each cell that is added to an integer copies it, so more go through a buffer.


class Grid(Stored[CellT]):
    """A finite set of cells with its geometry: the base of `SquareGrid` and `HexGrid`.

    A grid is an immutable collection of its cells, which it iterates by rising `y` and then `x`,
    or `r` and then `q`. Each coordinate may span 1,000 cells. A method given a cell that is not on
    it raises `BoardRulesError`. Use this class in annotations: it is not made for subclassing.

    Points, for drawing and clicking, are as on a screen: x runs right and y down from the top left
    corner of the grid's bounding box. `size` is the distance between the centres of two cells
    that share an edge.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(3, 3)
        >>> path = grid.path(grid.cell("a1"), grid.cell("c1"), blocked=grid.cell_set("b1 b2"))
        >>> [grid.name(cell) for cell in path]
        ['a1', 'a2', 'a3', 'b3', 'c3', 'c2', 'c1']
        >>> grid.name(grid.cell_at(100, 10, size=40))
        'c3'
    """

    _edges: tuple[CellT, ...]

    @abstractmethod
    def _length(self, vector: CellT) -> int:
        """Count the steps in a vector."""

    @abstractmethod
    def _point(self, cell: CellT) -> tuple[float, float]:
        """Place a cell's centre at size 1, with y down and the cell 0,0 at the origin."""

    @abstractmethod
    def _nearest(self, x: float, y: float) -> CellT:
        """Invert `_point`."""

    @property
    @abstractmethod
    def _outline(self) -> tuple[tuple[float, float], ...]:
        """The corners of the cell 0,0 at size 1."""

    # Cells and their names

    def __len__(self) -> int:
        return len(self._board._cells)

    def __iter__(self) -> Iterator[CellT]:
        return iter(self._board._cells)

    def __contains__(self, cell: object) -> bool:
        return type(cell) is self._kind and cell._key in self._board._places

    def name(self, cell: CellT) -> str:
        """Return a cell's name, such as `"a1"`."""
        return self._names[self._own(cell)]

    def cell(self, name: str) -> CellT:
        """Return the cell with this name, forgiving letter case and outer spaces."""
        cell = self.find(name)
        if cell is None:
            first, last = (end(self._names.values(), key=name_order) for end in (min, max))
            raise BoardRulesError(
                f"no cell is named {brief(name)}: the first name is {first} and the last {last}"
            )
        return cell

    def find(self, name: object) -> CellT | None:
        """Return the cell with this name as `cell` does, or `None` if there is none."""
        return self._cells_by_name.get(name.strip().casefold()) if isinstance(name, str) else None

    def cell_set(self, cells: Iterable[CellT | str] | str = ()) -> CellSet[CellT]:
        """Make a set from cells or names, or from one string of names with spaces between."""
        return from_bits(self, self._bits_of(cells))

    @property
    def bitboard(self) -> Bitboard[CellT]:
        """Which bit stands for which cell, for `boardrules.topology.bits`."""
        return self._board

    def without(self, cells: Iterable[CellT | str] | str) -> Self:
        """Return a grid with holes at these cells. The others keep their names."""
        kept = ~self.cell_set(cells)
        if not kept:
            raise BoardRulesError("a grid needs at least one cell, and this would leave none")
        return self._variant(kept, self._names)

    def renamed(self, names: Mapping[CellT, str]) -> Self:
        """Return a grid in which some cells have other names: distinct, and without spaces."""
        if not isinstance(names, Mapping):
            raise FieldError("names", "a mapping from cells to names", names)
        for cell, name in names.items():
            if not isinstance(name, str) or name.split() != [name]:
                raise FieldError(f"the new name of {self.name(cell)}", "one word", name)
            self._own(cell)
        grid = self._variant(self, self._names | dict(names))
        for cell in grid:
            if grid.cell(grid.name(cell)) != cell:
                raise BoardRulesError(f"two cells would be named {grid.name(cell)!r}")
        return grid

    # Geometry

    @property
    def directions(self) -> tuple[CellT, ...]:
        """The vectors from a cell to its neighbours, anticlockwise."""
        return tuple(self._compass.values())

    def direction(self, point: str) -> CellT:
        """Return one of `directions` by its compass point, such as `"N"` or `"SW"`."""
        return self._compass[check_choice("point", point, tuple(self._compass))]

    def neighbours(self, cell: CellT) -> tuple[CellT, ...]:
        """Return the cells one step away, in the order of `directions`."""
        index, at = self._board._places[self._own(cell)._key], self._board._at
        return tuple([at[index + step] for step in self._signed_steps if index + step in at])

    def distance(self, a: CellT, b: CellT) -> int:
        """Count the steps between two cells as the crow flies, over any holes."""
        return self._length(self._own(a) - self._own(b))

    def ray(self, start: CellT, direction: CellT) -> tuple[CellT, ...]:
        """Return the cells after `start` along a vector, as far as the edge or a hole."""
        if self._length(self._vector(direction, "direction")) == 0:
            raise FieldError("direction", "a vector that goes somewhere", direction)
        cells, cell = [], self._own(start)
        while (cell := cell + direction) in self:
            cells.append(cell)
        return tuple(cells)

    def line(self, start: CellT, end: CellT) -> tuple[CellT, ...]:
        """Return the straightest run of `distance + 1` neighbours between two cells, ends included.

        It is the same from either end. Between two cells that are equally near the true line, it
        takes one that is on the grid. It goes no farther round a hole or a bay, so there some of
        its cells are off the grid.
        """
        return _paths.line(self._own(start), self._own(end), self.directions, self._length, self)

    def ring(self, centre: CellT, radius: int) -> CellSet[CellT]:
        """Return the cells at exactly this distance."""
        radius = check_whole("radius", radius, 0)
        disc = self.disc(centre, radius)
        return disc - self.disc(centre, radius - 1) if radius else disc

    def disc(self, centre: CellT, radius: int) -> CellSet[CellT]:
        """Return the cells at this distance or less."""
        index = self._board._places[self._own(centre)._key]
        return self._set_of(self._board._disc(index, check_whole("radius", radius, 0), self._steps))

    def edge(self, point: str) -> CellSet[CellT]:
        """Return the cells that have no neighbour towards a compass point, also at a hole."""
        return ~(~self.cell_set()).shift(-self.direction(point))

    def path(
        self, start: CellT, goal: CellT, *, blocked: Iterable[CellT | str] | str = ()
    ) -> tuple[CellT, ...] | None:
        """Return a shortest path, ends included, or `None` if there is none.

        It goes round holes, and never steps onto a `blocked` cell, though it may start on one.
        """
        board = self._board
        ends = board._places[self._own(start)._key], board._places[self._own(goal)._key]
        path = _paths.shortest_path(*ends, board._all & ~self._bits_of(blocked), self._steps)
        return None if path is None else tuple(board._at[index] for index in path)

    def symmetries(self) -> tuple[Symmetry[CellT], ...]:
        """Return the turns and reflections that map the grid onto itself, the identity first.

        On a grid that is one straight line, two of them can move every cell alike.
        """
        return self._symmetries

    # Drawing and clicking

    def extent(self, *, size: float = 1.0) -> tuple[float, float]:
        """Return the width and height of the grid's bounding box."""
        left, top, right, bottom = self._box
        return (right - left) * _scale(size), (bottom - top) * size

    def centre(self, cell: CellT, *, size: float = 1.0) -> tuple[float, float]:
        """Return the point in the middle of a cell."""
        x, y = self._point(self._own(cell))
        return (x - self._box[0]) * _scale(size), (y - self._box[1]) * size

    def corners(self, cell: CellT, *, size: float = 1.0) -> tuple[tuple[float, float], ...]:
        """Return the corners of a cell, anticlockwise as they are seen."""
        x, y = self.centre(cell, size=size)
        return tuple((x + dx * size, y + dy * size) for dx, dy in self._outline)

    def cell_at(self, x: float, y: float, *, size: float = 1.0) -> CellT | None:
        """Return the cell under a point, or `None` if the point is off the grid."""
        for field, value in ("x", x), ("y", y):
            if not _is_number(value):
                raise FieldError(field, "a number", value)
        width, height = self.extent(size=size)
        if not (0 <= x <= width and 0 <= y <= height):
            return None
        cell = self._nearest(x / size + self._box[0], y / size + self._box[1])
        return cell if cell in self else None

    # For this library

    def _bits_of(self, cells: Iterable[CellT | str] | str) -> int:
        if type(cells) is CellSet and (cells._grid is self or cells._grid == self):
            return cells._bits
        if type(cells) in (list, tuple, set) and len(cells) < _FEW:  # type: ignore[arg-type]
            bits, places = 0, self._board._places
            try:
                for cell in cells:
                    bits |= 1 << places[cell._key]  # type: ignore[union-attr]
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

    def _set_of(self, bits: int) -> CellSet[CellT]:
        return from_bits(self, bits)

    @cached_property
    def _signed_steps(self) -> tuple[int, ...]:
        return tuple(map(self._board.step, self._compass.values()))

    @cached_property
    def _symmetries(self) -> tuple[Symmetry[CellT], ...]:
        return tuple(symmetries(self._board._cells, self._edges))

    @cached_property
    def _box(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*map(self._point, self), strict=True)
        across, down = map(max, zip(*self._outline, strict=True))
        return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _scale(size: float) -> float:
    if not _is_number(size) or not 0 < size <= sys.float_info.max:
        raise FieldError("size", "a number above 0", size)
    return size
