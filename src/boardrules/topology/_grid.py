"""What square and hex grids share."""

import math
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, Self

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.topology import _integers, _paths, _sight
from boardrules.topology._bitboard import Bitboard, Probes
from boardrules.topology._board import Board
from boardrules.topology._cells import COMPASS, CellT
from boardrules.topology._cellset import CellSet, from_bits
from boardrules.topology._graph import Graph, Position
from boardrules.topology._symmetry import Symmetry, symmetries

_SHARED: dict[Hashable, dict[str, object]] = {}
_MOST_SHARED, _MOST_SHARED_BITS = 32, 11_000  # Up to 100×100, so that little memory is held.


class Grid(Board[CellT]):
    """A finite set of cells with its geometry: the base of `SquareGrid` and `HexGrid`.

    It is a `Board` that also has directions, straight lines and symmetries. It iterates its cells
    by rising `y` and then `x`, or `r` and then `q`. Each coordinate may span 1,000 cells. The cost
    of an operation on a set grows with the grid's bounding box, however few cells the set holds.
    Grids that are made alike share their tables, so making one again is cheap.

    Use this class in annotations: it is not made for subclassing.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(4, 3)
        >>> ~grid.visible(grid.cell("a2"), blocked="b2")
        CellSet('c1 d1 c2 d2 c3 d3')
    """

    _board: Bitboard[CellT]
    _compass: Mapping[str, CellT]
    _edges: tuple[CellT, ...]
    _steps: tuple[int, ...]
    _probes: Probes
    _edge_bits: dict[str, int]
    _given_names: tuple[tuple[CellT, str], ...]

    @abstractmethod
    def _usual_names(self) -> dict[CellT, str]:
        """Name every cell."""

    @abstractmethod
    def _length(self, vector: CellT) -> int:
        """Count the steps in a vector."""

    @abstractmethod
    def _outwards(self, point: str) -> tuple[CellT, int]:
        """Return a vector towards a compass point, and how uneven a side there is, along it."""

    # Cells and their names

    @property
    def bitboard(self) -> Bitboard[CellT]:
        """Which bit stands for which cell, for `boardrules.topology.bits`."""
        return self._board

    def without(self, cells: Iterable[CellT | str] | str) -> Self:
        """Return a grid with holes at these cells. The others keep their names."""
        return self._variant(self._kept(cells), self._names)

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

    # Directions

    @property
    def directions(self) -> tuple[CellT, ...]:
        """The vectors from a cell to its neighbours, anticlockwise."""
        return tuple(self._compass.values())

    @property
    def diagonal_directions(self) -> tuple[CellT, ...]:
        """The vectors to the nearest cells beyond a cell's corners, anticlockwise."""
        return tuple(edge + edge.rotated(1) for edge in self._edges)

    def direction(self, point: str) -> CellT:
        """Return one of `directions` by its compass point, such as `"N"` or `"SW"`."""
        return self._compass[check_choice("point", point, tuple(self._compass))]

    def towards(self, start: CellT, goal: CellT) -> CellT:
        """Return the one of `directions` that points most nearly at `goal`.

        Of two that point equally near, it is the anticlockwise one.
        """
        if self._own(start) == self._own(goal):
            raise FieldError("goal", "another cell than the start", goal)
        count = len(self._compass)
        return self.directions[int(self._turn(goal - start) * count + 0.5 + 1e-9) % count]

    def neighbours(self, cell: CellT) -> tuple[CellT, ...]:
        """Return the cells one step away, in the order of `directions`."""
        index, at = self._place(cell), self._board._at
        return tuple([at[index + step] for step in self._signed_steps if index + step in at])

    def distance(self, a: CellT, b: CellT) -> int:
        """Count the steps between two cells as the crow flies, over any holes."""
        return self._length(self._own(a) - self._own(b))

    # Lines and areas

    def ray(self, start: CellT, direction: CellT) -> tuple[CellT, ...]:
        """Return the cells after `start` along a vector, as far as the edge or a hole."""
        if self._length(self._kind._checked("direction", direction)) == 0:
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
        return _sight.line(self._own(start), self._own(end), self.directions, self._length, self)

    def spiral(self, centre: CellT, radius: int) -> tuple[CellT, ...]:
        """Return the centre, and then each ring anticlockwise from the first of `directions`."""
        cells = self.disc(centre, radius)
        return tuple(
            sorted(cells, key=lambda c: (self._length(c - centre), self._turn(c - centre)))
        )

    def visible(
        self, start: CellT, *, blocked: Iterable[CellT | str] | str = (), radius: int | None = None
    ) -> CellSet[CellT]:
        """Return the cells in sight from the middle of `start`, which is among them.

        A cell is in sight if the straight line to its middle passes through no `blocked` cell and
        no hole on the way. So a wall is seen, and hides what is behind it. A line that runs along
        an edge or through a corner is clear if it would be after a tiny shift to one side. Sight
        is mutual, and the same under every symmetry of the grid.

        Args:
            start: Where the viewer stands. It may be blocked.
            blocked: The walls.
            radius: The greatest `distance` to look. By default there is no limit.
        """
        board: Bitboard[CellT] = self._board
        index = self._place(start)
        rings, within = board._width + board._height, board._all
        if radius is not None:
            radius = check_whole("radius", radius, 0)
            rings, within = min(rings, 2 * radius), self._disc(index, radius)
        clear = _integers.flags(board._all & ~self._bits_of(blocked))
        seen = _sight.visible(index, clear, [*map(board.step, self._edges)], rings)
        return from_bits(self, _integers.from_indices([at for at in seen if at >= 0]) & within)

    def edge(self, point: str) -> CellSet[CellT]:
        """Return the cells that have no neighbour towards a compass point, also at a hole.

        If the point lies between two of `directions`, they have none towards either.
        """
        place = COMPASS.index(check_choice("point", point, COMPASS))
        if point not in self._edge_bits:
            ways = [point] if point in self._compass else [COMPASS[place - 1], COMPASS[place - 7]]
            edge = everything = ~self.cell_set()
            for way in ways:
                edge -= everything.shift(-self._compass[way])
            self._edge_bits[point] = edge.bits
        return from_bits(self, self._edge_bits[point])

    def side(self, point: str) -> CellSet[CellT]:
        """Return the outermost row of cells towards one of the eight compass points.

        That is the side of the shape that faces that way, straight or staggered, with both its
        corners. Where no side does, it is the tip of a corner. Unlike `edge`, it ignores holes.

        | shape | its sides, with flat tops | with pointy tops | of squares |
        |---|---|---|---|
        | rectangle | E, N, W, S | E, N, W, S | E, N, W, S |
        | hexagon | E, NE, NW, W, SW, SE | NE, N, NW, SW, S, SE | |
        | rhombus | E, NW, W, SE | N, NW, S, SE | NE, NW, SW, SE |
        | triangle | NE, W, SE | NE, NW, S | NE, W, S |

        Examples:
            >>> from boardrules.topology import HexGrid
            >>> HexGrid.hexagon(3).side("NE")
            CellSet('e3 d4 c5')
        """
        vector, uneven = self._outwards(check_choice("point", point, COMPASS))
        heights = {cell: vector._dot(cell) for cell in self}
        farthest = max(heights.values())
        tips = [cell for cell in self if heights[cell] == farthest]
        row = [cell for cell in self if heights[cell] >= farthest - uneven]
        # One tip and the cells beside it are a staggered side only if the shape is no wider.
        files = self._board._width if point in "NS" else self._board._height
        return self.cell_set(row if len(tips) > 1 or len(row) == files else tips)

    def symmetries(self) -> tuple[Symmetry[CellT], ...]:
        """Return the turns and reflections that map the grid onto itself, the identity first.

        On a grid that is one straight line, two of them can move every cell alike.
        """
        return self._symmetries

    # Corners, and graphs made from the grid

    def corners(self, cell: CellT, *, size: float = 1.0) -> tuple[tuple[float, float], ...]:
        """Return the positions of the corners of a cell, anticlockwise as they are seen."""
        x, y = self.centre(cell, size=size)
        return tuple((x + dx * size, y + dy * size) for dx, dy in self._outline)

    def corner_names(self, cell: CellT) -> tuple[str, ...]:
        """Return the names in `corner_graph` of a cell's corners, in the order of `corners`."""
        return tuple(self._named_corners(self._own(cell)))

    def corner_graph(self) -> Graph:
        """Return the corners of the cells, linked along their sides.

        A corner is named after the first cell that touches it, such as `"a1.NE"`, and has no
        other name. To find a cell's corners, ask `corner_names`.

        Examples:
            >>> from boardrules.topology import HexGrid
            >>> HexGrid.hexagon(3).corner_graph()
            <Graph of 54 points and 72 links>
        """
        links: list[tuple[str, str]] = []
        places: dict[str, Position] = {}
        for cell in self:
            corners: dict[str, Position] = self._named_corners(cell)
            links += pairwise([*corners, next(iter(corners))])
            places |= corners
        return Graph(links, places)

    def wrapped(self) -> Graph:
        """Return this rectangle or hex rhombus with its opposite edges joined: a torus.

        Its cells are `Point` values with the same names, so this grid's cells and sets do not
        apply to it. For holes, call `without` on the result.

        Raises:
            BoardRulesError: For any other shape, or a staggered rectangle with an odd number of
                straight files.

        Examples:
            >>> from boardrules.topology import SquareGrid
            >>> torus = SquareGrid(5, 5).wrapped()
            >>> torus.distance(torus.cell("a1"), torus.cell("e5"))
            2
        """
        wrap, names = self._wrapper(), self._names
        links = [(names[cell], names[wrap(cell + way)]) for cell in self for way in self.directions]
        places = {names[cell]: (x, -y) for cell in self for x, y in [self._point(cell)]}
        return Graph([(a, b) for a, b in links if a != b], places)

    # For this library

    def _lay_out(
        self,
        compass: Mapping[str, CellT],
        shape: Callable[..., Iterable[CellT]],
        *arguments: Hashable,
        names: tuple[tuple[CellT, str], ...] = (),
    ) -> Self:
        """Become the grid of the cells `shape(*arguments)`.

        Grids that are made alike share one `__dict__`, and with it every table, also those that
        are filled later. So a game may build its grid afresh in every `start()`.
        """
        key = type(self), tuple(compass), shape, arguments, names
        if (tables := _SHARED.get(key)) is not None:
            self._store(__dict__=tables)
            return self
        board = Bitboard(shape(*arguments))
        steps = board.steps(compass.values())
        self._store(_board=board, _compass=compass, _steps=steps, _given_names=names)
        self._store(_places=board._places, _probes=Probes(board, steps), _edge_bits={})
        if board._all.bit_length() <= _MOST_SHARED_BITS:
            if len(_SHARED) >= _MOST_SHARED:
                _SHARED.clear()
            _SHARED[key] = vars(self)
        return self

    def _of_cells(
        self,
        cells: Iterable[CellT],
        compass: Mapping[str, CellT],
        names: Iterable[tuple[CellT, str]] = (),
    ) -> Self:
        listed = tuple(cells) if isinstance(cells, Iterable) else ()
        strangers = [cell for cell in listed if type(cell) is not self._kind]
        if strangers or not listed:
            expected = f"one or more {self._kind.__name__} values"
            raise FieldError("cells", expected, strangers[0] if strangers else cells)
        return self._lay_out(compass, iter, listed, names=tuple(names))

    def _variant(self, cells: Iterable[CellT], names: Mapping[CellT, str]) -> Self:
        plain = object.__new__(type(self))._of_cells(cells, self._compass)
        listed = plain._board._cells
        unusual = [(cell, names[cell]) for cell in listed if names[cell] != plain._names[cell]]
        return object.__new__(type(self))._of_cells(listed, self._compass, unusual)

    def __getstate__(self) -> tuple[object, ...]:
        return self._board._cells, self._compass, self._given_names

    def __setstate__(
        self, state: tuple[Iterable[CellT], Mapping[str, CellT], Iterable[tuple[CellT, str]]]
    ) -> None:
        self._of_cells(*state)

    def _wrapper(self) -> Callable[[CellT], CellT]:
        """Return what brings a cell from beyond an edge back at the opposite one."""
        width, height, (a, b) = self._board._width, self._board._height, self._board._cells[0]._pair
        if len(self) != width * height:
            shapes = "rectangle" if len(self._edges) == 4 else "rectangle or rhombus"
            raise BoardRulesError(f"only a whole {shapes} can be wrapped, and not {self!r}")
        return lambda cell: self._kind(a + (cell._a - a) % width, b + (cell._b - b) % height)

    def _named_corners(self, cell: CellT) -> dict[str, Position]:
        """Return the name and the place of each corner, as the first cell to touch it has them."""
        corners, outline, (x, y) = {}, self._outline, self._point(cell)
        for dx, dy in outline:
            # Each cell takes up at least a quarter of the turn round a corner, so these find all.
            near: Iterable[Any] = (
                self._nearest(x + dx + math.cos(angle) / 4, y + dy + math.sin(angle) / 4)
                for angle in (math.tau * (n + 0.1) / 4 for n in range(4))
            )
            first = min((each for each in near if each in self), key=self._place)
            x0, y0 = self._point(first)
            across, down = min(outline, key=lambda to: math.dist(to, (x + dx - x0, y + dy - y0)))
            point = COMPASS[round(math.atan2(-down, across) / math.tau * 8) % 8]
            corners[f"{self.name(first)}.{point}"] = x0 + across, -y0 - down
        return corners

    def _turn(self, vector: CellT) -> float:
        """Return the part of a full turn from the first of `directions` to a vector."""
        (x, y), (x0, y0) = self._point(vector), self._point(self._edges[0])
        return round((math.atan2(y0, x0) - math.atan2(y, x)) / math.tau, 12) % 1

    def _grow(self, bits: int) -> int:
        return _integers.grow(bits, self._steps) & self._board._all

    def _flood(self, seeds: int, within: int) -> int:
        return _integers.flood(seeds, within, self._steps)

    def _disc(self, index: int, radius: int) -> int:
        # Some shortest walk between two cells always stays in their bounding box.
        board = self._board
        box, bits = board._columns(board._width), 1 << index
        for _ in range(min(radius, board._width + board._height)):
            bits = _integers.grow(bits, self._steps) & box
        return bits & board._all

    def _route(self, start: int, goal: int, blocked: int, cost: Any) -> list[int] | None:
        board = self._board
        stride, origin, end = board._stride, board._at[start], board._at[goal]
        across, up = (end - origin)._pair

        def stray(index: int) -> int:
            rows, columns = index // stride - start // stride, index % stride - start % stride
            return abs(columns * up - rows * across)

        if cost is not None:
            return _paths.cheapest_path(self, start, goal, blocked, cost, stray)
        passable = board._all & ~blocked | 1 << start
        if not passable >> goal & 1:
            return None
        ends = (goal, start) if end < origin else (start, goal)  # So ties fall as in `line`.
        path = _paths.shortest_path(*ends, passable, self._signed_steps, stray)
        return path if path is None or path[0] == start else path[::-1]

    def _may_join(self, bits: int, index: int) -> bool:
        probes, arms = self._probes, self._probes.arms
        return arms(bits << probes.reach >> index & probes.ring) > 1

    @cached_property
    def _identity(self) -> Hashable:
        board = self._board
        return board._cells[0], board._stride, board._all, tuple(self._compass), self._given_names

    @cached_property
    def _names(self) -> dict[CellT, str]:
        return self._usual_names() | dict(self._given_names)

    @cached_property
    def _signed_steps(self) -> tuple[int, ...]:
        return tuple(map(self._board.step, self._compass.values()))

    @cached_property
    def _adjacent(self) -> _paths.Adjacent[CellT]:
        at, steps = self._board._at, self._signed_steps
        return cache(lambda i: tuple([(i + n, at[i + n]) for n in steps if i + n in at]))

    @cached_property
    def _symmetries(self) -> tuple[Symmetry[CellT], ...]:
        return tuple(symmetries(self._board._cells, self._edges))
