"""Rules 10 to 13: lines of marks, how a game ends, and what it scores.

Sets of cells are bits, and single cells are bit indices.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeAlias

from boardrules import Outcome
from boardrules.games.six._colouring import Pair
from boardrules.topology.bits import flood, regions

if TYPE_CHECKING:
    from boardrules.games.six._board import Board

#: The shifts that find runs along one axis. Each doubles the run that a bit stands for.
Folds: TypeAlias = tuple[int, ...]

_outcome = lru_cache(maxsize=256)(Outcome)


def win(board: "Board", winner: int, coloured: Pair, reason: str) -> Outcome:
    """Rule 12: the winner scores `win_points`, and the loser a point for each own coloured cell."""
    points, consolation = board.rules.win_points, coloured[1 - winner].bit_count()
    return _outcome(winner, (consolation, points) if winner else (points, consolation), reason)


def has_enough_cells(board: "Board", coloured: int) -> bool:
    """Rule 10: coloured cells add up over the game."""
    return coloured.bit_count() >= board.rules.cells_to_win


def full_board(coloured: Pair) -> Outcome:
    """Rule 13: a draw, in which each scores a point for each own coloured cell."""
    return _outcome(None, (coloured[0].bit_count(), coloured[1].bit_count()), "full_board")


class Lines(dict[int, int]):
    """Finds the lines that win, along rows, columns and diagonals.

    Indexing it by a patch (see `Board`) rules most marks out. That gives the *witnesses*: cells of
    which a line through the centre must hold one, in a set moved to `marks << reach >> corner`.
    """

    def __init__(self, stride: int, length: int, *, overlines: bool) -> None:
        self.length, self._overlines, self._reach = length, overlines, stride + 1
        spans = [min(1 << n, length - (1 << n)) for n in range((length - 1).bit_length())]
        steps = 1, stride, stride - 1, stride + 1
        self.folds = {step: tuple(span * step for span in spans) for step in steps}
        far = min(2, length // 2)  # A line goes at least this far on one side of the centre.
        self._ways = [
            (1 << self._reach + min(far, 1) * way, 1 << 2 * self._reach + far * way, folds)
            for step, folds in self.folds.items()
            for way in (step, -step)
        ]
        #: Gives the axes on which some witnesses lie.
        self.axes = cache(self._axes)

    def __missing__(self, patch: int) -> int:
        return self.setdefault(patch, sum({far for near, far, _ in self._ways if patch & near}))

    def _axes(self, witnesses: int) -> tuple[Folds, ...]:
        return tuple({folds for _, far, folds in self._ways if witnesses & far})

    def through(self, marks: int, index: int) -> tuple[int, ...]:
        """Return the winning lines that hold one mark, each whole."""
        return tuple(dict.fromkeys(line for line, _ in self.find(marks) if line >> index & 1))

    def find(self, marks: int) -> list[tuple[int, int]]:
        """Return every line of a winning length, whole, with the step along it."""
        return [
            (line, step)
            for step, folds in self.folds.items()
            for starts in regions(run_starts(marks, (folds,)), (step,))
            if (line := flood(starts, marks, (step,))).bit_count() == self.length or self._overlines
        ]


def run_starts(marks: int, axes: Iterable[Folds]) -> int:
    """Return the cells at which a long enough run starts, on the first axis that has any."""
    for folds in axes:
        starts = marks
        for fold in folds:
            starts &= starts >> fold
        if starts:
            return starts
    return 0
