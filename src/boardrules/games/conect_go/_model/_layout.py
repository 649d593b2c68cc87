"""The field and its four base rows (rule 1), as bits."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any, Final

from boardrules.authoring import MoveList, Selection
from boardrules.games.conect_go._moves import PASS, Action, Attack, Choose, Move, Relocate
from boardrules.topology import Square, SquareGrid, cell_name
from boardrules.topology.bits import grow, indices, nth_index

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

        self.orthogonal = board.steps([Square(1, 0), Square(0, 1)])
        self.around = self.orthogonal + board.steps([Square(1, 1), Square(-1, 1)])
        self.field = board.pack(field)
        self.home_rows = tuple(map(board.pack, rows))
        self.far_rows = self.home_rows[2:] + self.home_rows[:2]
        self.home_edges = tuple(grow(row, self.orthogonal) & self.field for row in self.home_rows)
        self.far_edges = self.home_edges[2:] + self.home_edges[:2]

        #: A table for each direction, and in it the attack that goes that way to each cell.
        self.attacks = tuple(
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

    def choices(self, action: Action, cells: int) -> Selection[Move]:
        """List the moves that choose each of some cells."""
        if action not in self._choices:
            self._choices[action] = tuple(
                Choose(action, self.at[cell]) if cell in self.at else None
                for cell in range(self.length)
            )
        return Selection([self._choices[action]], [cells])


layout = functools.lru_cache(maxsize=8)(Layout)


class LongMoves(MoveList[Move]):
    """Moves from each of some cells to each of others, however far apart, and then a pass.

    A large field can have too many for a table, so each is made when it is asked for.
    """

    __slots__ = ("_at", "_kinds")

    def __init__(self, layout: Layout, *kinds: tuple[type[Attack | Relocate], int, int]) -> None:
        self._at, self._kinds = layout.at, kinds

    def __len__(self) -> int:
        return 1 + sum([starts.bit_count() * ends.bit_count() for _, starts, ends in self._kinds])

    def __iter__(self) -> Iterator[Move]:
        for kind, starts, ends in self._kinds:
            targets = [self._at[end] for end in indices(ends)]
            yield from (kind(self._at[start], to) for start in indices(starts) for to in targets)
        yield PASS

    def __getitem__(self, at: Any) -> Any:
        for kind, starts, ends in self._kinds:
            if at < (count := starts.bit_count() * ends.bit_count()):
                start, end = divmod(at, ends.bit_count())
                return kind(self._at[nth_index(starts, start)], self._at[nth_index(ends, end)])
            at -= count
        return (PASS,)[at]
