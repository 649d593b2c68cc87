"""Sets of cells as bare integers, for hot loops that `CellSet` is too slow for.

`grid.bitboard` says which bit stands for which cell. `cells.bits` and `CellSet.from_bits` convert.
The cells' bounding box is laid out row by row, with a spare row below it and a spare column beside
it. A step to any neighbour is then one shift, and a step off the board lands on a bit that is not
a cell, which `& bitboard.all` drops. Nothing here checks its arguments. Do not save bits: another
release may number the cells in another way.

Examples:
    >>> from boardrules.topology import CellSet, SquareGrid
    >>> grid = SquareGrid(3, 3)
    >>> board, corner = grid.bitboard, grid.cell_set("c1").bits
    >>> CellSet.from_bits(grid, grow(corner, board.steps(grid.directions)) & board.all)
    CellSet('b1 c1 c2')
"""

from boardrules.topology._bitboard import Bitboard
from boardrules.topology._integers import digest, flood, grow, indices, nth_index, regions, sample

__all__ = ["Bitboard", "digest", "flood", "grow", "indices", "nth_index", "regions", "sample"]
