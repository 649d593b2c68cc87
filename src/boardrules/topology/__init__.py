"""Square grids, hex grids and graphs with one interface, and no game in them.

Examples:
    >>> grid = HexGrid.hexagon(4)
    >>> middle = grid.cell("d4")
    >>> len(grid), middle
    (37, Hex(q=0, r=0))
    >>> [grid.name(cell) for cell in grid.neighbours(middle)]
    ['e4', 'd5', 'c4', 'c3', 'd3', 'e3']
"""

from boardrules.topology._board import Board
from boardrules.topology._cells import CellT, Hex, PlaceT, Point, Square, cell_name, looks_like_name
from boardrules.topology._cellset import CellSet
from boardrules.topology._graph import Graph
from boardrules.topology._grid import Grid
from boardrules.topology._hexagonal import HexGrid
from boardrules.topology._square import SquareGrid
from boardrules.topology._symmetry import Symmetry

__all__ = [
    "Board",
    "CellSet",
    "CellT",
    "Graph",
    "Grid",
    "Hex",
    "HexGrid",
    "PlaceT",
    "Point",
    "Square",
    "SquareGrid",
    "Symmetry",
    "cell_name",
    "looks_like_name",
]
