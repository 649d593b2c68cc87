"""The field and its four base rows (rule 1), as bits.

Inside this package a cell is its index in the grid's bitboard, and a set of cells is an integer.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from itertools import compress
from typing import Final, TypeAlias, cast

from boardrules.games.conect_go._moves import Action, Attack, Choose, Relocate
from boardrules.topology import Square, SquareGrid
from boardrules.topology._bitboard import grow, indices
from boardrules.topology._names import cell_name

LongKind: TypeAlias = type[Attack] | type[Relocate]

PLAYERS: Final = ("Blue", "Red", "Green", "Yellow")
SIDES: Final = ("south", "west", "north", "east")
_DIGITS: Final = bytes.maketrans(b"01", bytes([0, 1]))


class Layout:
    """What depends on the size alone. Tuples of four are by seat."""

    def __init__(self, size: int) -> None:
        span = range(size)
        rows = (
            [Square(x, -1) for x in span],
            [Square(-1, y) for y in span],
            [Square(x, size) for x in span],
            [Square(size, y) for y in span],
        )
        field = {Square(x, y): cell_name(x, y) for y in span for x in span}
        names = field | {
            cell: f"{side}{number}"
            for side, row in zip(SIDES, rows, strict=True)
            for number, cell in enumerate(row, 1)
        }
        self.size = size
        self.grid = SquareGrid.from_cells(names, diagonals=True).renamed(names)
        board = self.grid._board
        self.index, self.at = board.index, board.at
        self.names = {self.index[cell]: name for cell, name in names.items()}
        self.length = board.all.bit_length()

        self.straight = board.steps([Square(1, 0), Square(0, 1)])
        self.slanting = board.steps([Square(1, 1), Square(-1, 1)])
        self.around = self.straight + self.slanting
        self.field = board.pack(field)
        self.home_rows = tuple(map(board.pack, rows))
        self.far_rows = self.home_rows[2:] + self.home_rows[:2]
        self.home_edges = tuple(grow(row, self.straight) & self.field for row in self.home_rows)
        self.far_edges = self.home_edges[2:] + self.home_edges[:2]

        self._lanes = tuple((step, step in self.slanting) for step in self.around)
        # A row for each direction, and in it the attack that goes that way to each cell.
        self._attacks = tuple(
            Attack(self.at[target - step], self.at[target])
            if self.field >> target & 1 and target - step in self.at
            else None
            for lane in self.around
            for step in (lane, -lane)
            for target in reversed(range(self.length))
        )
        self._choices: dict[Action, dict[int, Choose]] = {}

    def attacks(self, sources: int, straight: int, slanting: int) -> Iterator[Attack]:
        """Yield the attacks from some cells on the adjacent ones among two sets of field cells.

        `straight` may be attacked orthogonally, and `slanting` diagonally.
        """
        rows, length = 1, self.length  # The leading 1 keeps the zeros after it.
        for step, diagonal in self._lanes:
            cells = slanting if diagonal else straight
            rows = (rows << length | sources << step & cells) << length | sources >> step & cells
        wanted = bin(rows)[3:].encode().translate(_DIGITS)
        return cast("Iterator[Attack]", compress(self._attacks, wanted))

    def is_diagonal(self, source: int, target: int) -> bool:
        """Tell whether two cells touch at a corner."""
        return abs(source - target) in self.slanting

    def choices(self, action: Action, cells: int) -> tuple[Choose, ...]:
        """Return the moves that choose each of some cells."""
        if action not in self._choices:
            self._choices[action] = {index: Choose(action, cell) for index, cell in self.at.items()}
        return tuple(map(self._choices[action].__getitem__, indices(cells)))


@functools.lru_cache(maxsize=8)
def layout(size: int) -> Layout:
    """Return the layout of a field with this side."""
    return Layout(size)


def long_moves(kind: LongKind, size: int, sources: int, targets: int) -> list[Attack | Relocate]:
    """List the moves from each of some cells to each of others, however far apart they are."""
    ends = list(indices(targets))
    return [_long_move(kind, size, source, end) for source in indices(sources) for end in ends]


@functools.lru_cache(maxsize=8192)  # There are too many pairs of cells for a table.
def _long_move(kind: LongKind, size: int, source: int, target: int) -> Attack | Relocate:
    at = layout(size).at
    return kind(at[source], at[target])
