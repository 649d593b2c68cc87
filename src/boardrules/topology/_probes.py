"""Tables for the questions that a game asks at every move. Each is filled when first needed."""

from __future__ import annotations

from typing import Any, TypeAlias

from boardrules.core._checks import check_whole
from boardrules.topology._bitboard import Bitboard
from boardrules.topology._integers import regions, shifted

#: An axis of a run: the cells near the centre along it, and the shifts that find a run in them.
Axis: TypeAlias = tuple[int, tuple[int, ...]]
#: A vector's `(origin, target)` by the origin's index, its step, and the origins that it suits.
Leap: TypeAlias = tuple[list[Any], int, int]

_MOST_KEPT = 64


class Probes:
    """One grid's tables. A *window* is a set's bits round one cell: `bits << reach >> index`."""

    __slots__ = ("_board", "_steps", "arms", "leaps", "reach", "ring", "runs")

    def __init__(self, board: Bitboard[Any], steps: tuple[int, ...]) -> None:
        self._board, self._steps = board, steps
        #: By the length of a run: the reach of its window, and its axes.
        self.runs: dict[int, tuple[int, tuple[Axis, ...]]] = {}
        #: By a vector's key.
        self.leaps: dict[int, Leap] = {}
        #: The reach of the window of a cell's neighbours, and their bits in it.
        self.reach = reach = steps[-1]
        self.ring = sum(1 << reach + step | 1 << reach - step for step in steps)
        #: By such a window: how many groups the neighbours form, as far as they touch each other.
        self.arms: dict[int, int] = {}

    def add_run(self, length: int) -> tuple[int, tuple[Axis, ...]]:
        """Tabulate the runs of a length."""
        length = check_whole("length", length, 1)
        if length > max(self._board._width, self._board._height):
            return 0, ()
        # Folding a set onto itself doubles the run that each bit stands for, so a few folds do.
        spans = [min(1 << n, length - (1 << n)) for n in range((length - 1).bit_length())]
        reach = (length - 1) * self._steps[-1]
        axes = tuple(
            (
                sum(1 << reach + n * step for n in range(1 - length, length)),
                tuple(span * step for span in spans),
            )
            for step in self._steps
        )
        if len(self.runs) >= _MOST_KEPT:
            self.runs.clear()
        return self.runs.setdefault(length, (reach, axes))

    def add_arms(self, window: int) -> int:
        """Tabulate one pattern of neighbours. There are at most 256."""
        return self.arms.setdefault(window, sum(1 for _ in regions(window, self._steps)))

    def add_leap(self, vector: Any) -> Leap:
        """Tabulate the moves along a vector."""
        board = self._board
        ends = board.shift(board._all, vector)
        step = board.step(vector) if ends else 0
        starts = shifted(ends, -step)
        table: list[Any] = [None] * starts.bit_length()
        for origin in board.unpack(starts):
            index = board.index(origin)
            table[index] = origin, board._at[index + step]
        if len(self.leaps) >= _MOST_KEPT:
            self.leaps.clear()
        return self.leaps.setdefault(vector._key, (table, step, starts))
