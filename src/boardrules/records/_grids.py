"""Grids and sets of their cells, as values with fields that a record can hold."""

from __future__ import annotations

from typing import Any, Literal

import attrs

from boardrules.topology import CellSet, Hex, HexGrid, Square, SquareGrid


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
class Chosen:
    """A `CellSet`: its grid, and the names of its cells."""

    grid: SquareGrid | HexGrid
    cells: tuple[str, ...]

    def build(self) -> CellSet[Any]:
        """Make the set."""
        return self.grid.cell_set(self.cells)


STAND_INS: dict[type, type] = {SquareGrid: Squares, HexGrid: Hexes, CellSet: Chosen}


def stand_in(value: Any) -> Squares | Hexes | Chosen:
    """Describe a value of one of the types in `STAND_INS`."""
    if isinstance(value, SquareGrid):
        return Squares(value.diagonals, tuple((value.name(at), at.x, at.y) for at in value))
    if isinstance(value, HexGrid):
        return Hexes(value.top, tuple((value.name(at), at.q, at.r) for at in value))
    return Chosen(value.grid, tuple(map(value.grid.name, value)))
