"""The field and its four base rows (rule 1), as bits.

Inside this package a cell is its index in the grid's bitboard, and a set of cells is an integer.
"""

from __future__ import annotations

import functools
from typing import Final

from boardrules.games.conect_go._moves import Action, Attack, Choose, Relocate
from boardrules.topology import Square, SquareGrid
from boardrules.topology._bitboard import grow, indices
from boardrules.topology._names import cell_name

PLAYERS: Final = ("Blue", "Red", "Green", "Yellow")
SIDES: Final = ("south", "west", "north", "east")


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

        #: For each cell, its attacks on adjacent cells: (the target's bit, is it diagonal, move).
        self.attacks = {source: self._attacks_from(source) for source in self.at}
        self._choices: dict[Action, dict[int, Choose]] = {}

    def _attacks_from(self, source: int) -> tuple[tuple[int, bool, Attack], ...]:
        return tuple(
            (1 << target, self.is_diagonal(source, target), self._attack(source, target))
            for target in indices(grow(1 << source, self.around) & self.field & ~(1 << source))
        )

    def _attack(self, source: int, target: int) -> Attack:
        return Attack(self.at[source], self.at[target])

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


@functools.lru_cache(maxsize=8192)
def long_move(
    kind: type[Attack | Relocate], size: int, source: int, target: int
) -> Attack | Relocate:
    """Return a move between any two cells. There are too many such pairs for a table."""
    at = layout(size).at
    return kind(at[source], at[target])
