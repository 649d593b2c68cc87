"""The field and its four base rows (rule 1), as bits.

Inside this package a cell is its index in the grid's bitboard, and a set of cells is an integer.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Final, TypeAlias

from boardrules.authoring import Selection
from boardrules.games.conect_go._moves import Action, Attack, Choose, Move, Relocate
from boardrules.topology import Square, SquareGrid, cell_name
from boardrules.topology.bits import grow, indices

LongKind: TypeAlias = Callable[[Square, Square], Attack | Relocate]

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
        board = self.grid.bitboard
        self.at = dict(board.at)
        self.index = {cell: index for index, cell in self.at.items()}
        self.names = {self.index[cell]: name for cell, name in names.items()}
        self.all, self.length, self.stride = board.all, board.all.bit_length(), board.stride

        self.straight = board.steps([Square(1, 0), Square(0, 1)])
        self.slanting = board.steps([Square(1, 1), Square(-1, 1)])
        self.around = self.straight + self.slanting
        self.field = board.pack(field)
        self.home_rows = tuple(map(board.pack, rows))
        self.far_rows = self.home_rows[2:] + self.home_rows[:2]
        self.home_edges = tuple(grow(row, self.straight) & self.field for row in self.home_rows)
        self.far_edges = self.home_edges[2:] + self.home_edges[:2]

        # A table for each direction, and in it the attack that goes that way to each cell.
        self._attacks = tuple(
            tuple(
                Attack(self.at[target - step], self.at[target])
                if self.field >> target & 1 and target - step in self.at
                else None
                for target in range(self.length)
            )
            for axis in self.around
            for step in (axis, -axis)
        )
        self._choices: dict[Action, tuple[Choose | None, ...]] = {}

    def attacks(
        self, origins: int, straight: int, slanting: int, more: tuple[Move, ...]
    ) -> Selection[Move]:
        """List the attacks from some cells on the field cells next to them, and then `more`.

        Those in `straight` may be attacked orthogonally, and those in `slanting` diagonally.
        """
        a, b, c, d = self.around
        by_direction = (
            origins << a & straight, origins >> a & straight,
            origins << b & straight, origins >> b & straight,
            origins << c & slanting, origins >> c & slanting,
            origins << d & slanting, origins >> d & slanting,
        )  # fmt: skip
        return Selection(self._attacks, by_direction, more)

    def is_diagonal(self, origin: int, target: int) -> bool:
        """Tell whether two cells touch at a corner."""
        return abs(origin - target) in self.slanting

    def choices(self, action: Action, cells: int) -> Selection[Move]:
        """List the moves that choose each of some cells."""
        if action not in self._choices:
            self._choices[action] = tuple(
                Choose(action, self.at[cell]) if cell in self.at else None
                for cell in range(self.length)
            )
        return Selection([self._choices[action]], [cells])


@functools.lru_cache(maxsize=8)
def layout(size: int) -> Layout:
    """Return the layout of a field with this side."""
    return Layout(size)


def long_moves(kind: LongKind, size: int, origins: int, targets: int) -> list[Attack | Relocate]:
    """List the moves from each of some cells to each of others, however far apart they are."""
    ends = list(indices(targets))
    return [_long_move(kind, size, origin, end) for origin in indices(origins) for end in ends]


@functools.lru_cache(maxsize=8192)  # There are too many pairs of cells for a table.
def _long_move(kind: LongKind, size: int, origin: int, target: int) -> Attack | Relocate:
    at = layout(size).at
    return kind(at[origin], at[target])
