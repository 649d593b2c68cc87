"""Grids, graphs and sets of their cells, as values with fields that a record can hold."""

from __future__ import annotations

from typing import Any, Literal

import attrs

from boardrules.authoring import CellList
from boardrules.core._errors import FieldError
from boardrules.topology import CellSet, Graph, Hex, HexGrid, Square, SquareGrid


@attrs.frozen
class Squares:
    """A `SquareGrid`: each cell's name, `x` and `y`."""

    diagonals: bool
    cells: tuple[tuple[str, int, int], ...]

    def build(self) -> SquareGrid:
        """Make the grid."""
        names = {Square(x, y): name for name, x, y in self.cells}
        return SquareGrid.from_cells(names, diagonals=self.diagonals).renamed(names)


@attrs.frozen
class Hexes:
    """A `HexGrid`: each cell's name, `q` and `r`."""

    top: Literal["flat", "pointy"]
    cells: tuple[tuple[str, int, int], ...]

    def build(self) -> HexGrid:
        """Make the grid."""
        names = {Hex(q, r): name for name, q, r in self.cells}
        return HexGrid.from_cells(names, top=self.top).renamed(names)


@attrs.frozen
class Points:
    """A `Graph`: its links, and each point's name, `x` and `y` if it was given places."""

    links: tuple[tuple[str, str], ...]
    places: tuple[tuple[str, float, float], ...] | None = None

    def build(self) -> Graph:
        """Make the graph."""
        if self.places is None:
            return Graph(self.links)
        places = {name: (x, y) for name, x, y in self.places}
        if len(places) < len(self.places):
            raise FieldError("places", "given once for each point", self.places)
        return Graph(self.links, places)


@attrs.frozen
class Subset:
    """A `CellSet`: its board, and the names of its cells."""

    grid: SquareGrid | HexGrid | Graph
    cells: tuple[str, ...]

    def build(self) -> Any:
        """Make the set."""
        return self.grid.cell_set(self.cells)


@attrs.frozen
class ListedSubset(Subset):
    """A `CellList`."""

    def build(self) -> Any:
        """Make the list."""
        return CellList(self.grid.cell_set(self.cells))


STAND_INS: dict[type, type] = {
    SquareGrid: Squares,
    HexGrid: Hexes,
    Graph: Points,
    CellSet: Subset,
    CellList: ListedSubset,
}


def stand_in(value: Any) -> Squares | Hexes | Points | Subset:
    """Describe a value of one of the types in `STAND_INS`."""
    if isinstance(value, SquareGrid):
        return Squares(value.diagonals, tuple((value.name(at), at.x, at.y) for at in value))
    if isinstance(value, HexGrid):
        return Hexes(value.top, tuple((value.name(at), at.q, at.r) for at in value))
    if isinstance(value, Graph):
        places = value.places and tuple((name, *at) for name, at in value.places.items())
        return Points(tuple((a.name, b.name) for a, b in value.links), places or None)
    return Subset(value._grid, tuple(map(value._grid.name, value)))
