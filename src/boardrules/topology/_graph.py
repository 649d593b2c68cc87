"""Boards of named points and links."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Self, TypeAlias, final

from boardrules.core._checks import is_number
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.topology import _paths
from boardrules.topology._bitboard import Numbering
from boardrules.topology._board import Board
from boardrules.topology._cells import Point, name_order
from boardrules.topology._integers import flags, from_indices, indices

Position: TypeAlias = tuple[float, float]

_LONGEST_REPR = 100
_FARTHEST = 1e12
_ROUND = [math.tau * corner / 24 for corner in range(24)]


@final
class Graph(Board[Point]):
    """A board of named points, some of them linked: for a game that is not played on a grid.

    Its cells are `Point` values, which it iterates in the order of their names. Two graphs with
    the same points, links and places are equal, in whatever order those were given.

    Args:
        links: Pairs of names. A link goes both ways. A name is one word, and letter case alone
            does not tell two apart.
        places: Where to draw each point, as `(x, y)` with y rising to the north, on any scale. It
            may add points that have no link. Without it, the points stand in a circle.

    Examples:
        >>> graph = Graph([("home", "inn"), ("inn", "mill"), ("inn", "ford")])
        >>> graph.neighbours(graph.cell("inn"))
        (Point('ford'), Point('home'), Point('mill'))
        >>> graph.cell_set("home mill ford").regions()
        (CellSet('ford'), CellSet('home'), CellSet('mill'))
    """

    _kind = Point
    _outline = tuple((math.cos(a) / 2, -math.sin(a) / 2) for a in _ROUND)
    _pairs: tuple[tuple[int, int], ...]
    _given_places: tuple[Position, ...] | None

    def __init__(
        self, links: Iterable[Sequence[str]], places: Mapping[str, Sequence[float]] | None = None
    ) -> None:
        pairs = _checked_links(links)
        if not isinstance(places, Mapping | None):
            raise FieldError("places", "a mapping from names to (x, y)", places)
        points = {name: Point(name) for name in places or ()}
        for name in (name for pair in pairs for name in pair if name not in points):
            if places is not None:
                raise BoardRulesError(f"places has no place for {brief(name)}, which has a link")
            points[name] = Point(name)
        if not points:
            raise FieldError("links", "one or more pairs of names", links)
        names = sorted(points, key=name_order)
        number = {name: index for index, name in enumerate(names)}
        ends = {tuple(sorted((number[a], number[b]))) for a, b in pairs}
        board = Numbering({index: points[name] for name, index in number.items()})
        self._store(_board=board, _places=board._places, _pairs=tuple(sorted(ends)))
        self._store(_given_places=None if places is None else _checked_places(names, places))
        for point in self:
            if (twin := self.cell(point.name)) != point:
                raise BoardRulesError(f"{point.name!r} and {twin.name!r} differ only in case")

    @property
    def links(self) -> tuple[tuple[Point, Point], ...]:
        """Each link, once."""
        points = self._board._cells
        return tuple((points[a], points[b]) for a, b in self._pairs)

    @property
    def places(self) -> Mapping[str, Position] | None:
        """The places that were given, by name."""
        if self._given_places is None:
            return None
        return MappingProxyType(dict(zip(self._names.values(), self._given_places, strict=True)))

    def without(self, cells: Iterable[Point | str] | str) -> Self:
        """Return a graph without these points and their links. The others stay where they are."""
        kept = self._kept(cells)
        links = [(a.name, b.name) for a, b in self.links if a in kept and b in kept]
        return Graph(links, {point.name: self._positions[self._place(point)] for point in kept})

    def neighbours(self, cell: Point) -> tuple[Point, ...]:
        """Return the points that are linked to one, in the graph's order."""
        return tuple([point for _, point in self._adjacent(self._place(cell))])

    def distance(self, a: Point, b: Point) -> int:
        """Count the links on a shortest path. Raises `BoardRulesError` if there is no path."""
        path = self.path(a, b)
        if path is None:
            raise BoardRulesError(f"no path leads from {self.name(a)} to {self.name(b)}")
        return len(path) - 1

    def __repr__(self) -> str:
        if self._given_places is None and len(self._pairs) < _LONGEST_REPR:
            text = f"Graph({[(a.name, b.name) for a, b in self.links]})"
            if len(text) <= _LONGEST_REPR:
                return text
        return f"<Graph of {len(self)} points and {len(self._pairs)} links>"

    def __reduce__(self) -> tuple[object, ...]:
        places = None if self.places is None else dict(self.places)
        return Graph, ([(a.name, b.name) for a, b in self.links], places)

    @cached_property
    def _identity(self) -> Hashable:
        return tuple(self._places), self._pairs, self._given_places or ()

    @cached_property
    def _names(self) -> dict[Point, str]:
        return {point: point.name for point in self}

    @cached_property
    def _adjacent(self) -> _paths.Adjacent[Point]:
        points = self._board._cells
        linked: list[list[tuple[int, Point]]] = [[] for _ in points]
        for a, b in self._pairs:
            linked[a].append((b, points[b]))
            linked[b].append((a, points[a]))
        return linked.__getitem__

    def _grow(self, bits: int) -> int:
        return bits | from_indices([n for i in indices(bits) for n, _ in self._adjacent(i)])

    def _flood(self, seeds: int, within: int) -> int:
        unseen = bytearray(flags(within & ~seeds).ljust(len(self), b"\0"))
        reached, adjacent = list(indices(seeds & within)), self._adjacent
        for index in reached:
            for there, _ in adjacent(index):
                if unseen[there]:
                    unseen[there] = 0
                    reached.append(there)
        return from_indices(reached)

    def _disc(self, index: int, radius: int) -> int:
        return from_indices(_paths.search(self, index, 0, None, radius)[0])

    # Drawing and clicking

    @cached_property
    def _positions(self) -> tuple[Position, ...]:
        angles = (math.tau * index / len(self) for index in range(len(self)))
        return self._given_places or tuple((math.sin(a), math.cos(a)) for a in angles)

    @cached_property
    def _spacing(self) -> float:
        """The distance between the two nearest points."""
        positions, least = sorted(self._positions), math.inf
        for index, here in enumerate(positions):
            for later in range(index + 1, len(positions)):
                if positions[later][0] - here[0] >= least:
                    break
                least = min(least, math.dist(here, positions[later]))
        return 1.0 if least == math.inf else least

    def _point(self, cell: Point) -> Position:
        x, y = self._positions[self._place(cell)]
        return x / self._spacing, -y / self._spacing

    def _nearest(self, x: float, y: float) -> Point | None:
        return next((cell for cell in self if math.dist(self._point(cell), (x, y)) <= 0.5), None)


def _checked_links(links: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    if isinstance(links, str | Mapping) or not isinstance(links, Iterable):
        raise FieldError("links", "pairs of names", links)
    pairs = []
    for number, link in enumerate(links, 1):
        ends = tuple(link) if isinstance(link, Iterable) and not isinstance(link, str) else ()
        match ends:
            case (str(a), str(b)) if a != b:
                pairs.append((a, b))
            case _:
                raise FieldError(f"link {number}", "a pair of two different names, as text", link)
    return pairs


def _checked_places(
    names: list[str], places: Mapping[str, Sequence[float]]
) -> tuple[Position, ...]:
    taken: dict[Position, str] = {}
    for name in names:
        given = places[name]
        pair = tuple(given) if isinstance(given, Iterable) else ()
        if len(pair) != 2 or not all(is_number(n) and abs(n) <= _FARTHEST for n in pair):
            raise FieldError(f"the place of {name}", "two finite numbers, (x, y)", given)
        position = float(pair[0]), float(pair[1])
        if taken.setdefault(position, name) != name:
            raise BoardRulesError(f"{taken[position]} and {name} are both placed at {given}")
    return tuple(taken)
