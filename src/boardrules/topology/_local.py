"""What one more square can change, told from its eight neighbours before any whole-board work.

A *patch* is the 3×3 block of a set round one square: `bits >> index - reach & mask`, with the
`reach` and `mask` of `patch_window`. There are few patches, so what each implies is remembered.
"""

from __future__ import annotations

from functools import cache

from boardrules.topology._bitboard import Bitboard, flood, grow, regions
from boardrules.topology._cells import Square


def patch_window(board: Bitboard[Square]) -> tuple[int, int]:
    """Return the `reach` and the `mask` that cut a patch out of a set."""
    return board.stride + 1, 0b111 | 0b111 << board.stride | 0b111 << 2 * board.stride


class Runs:
    """Finds straight runs of at least `length` squares, along rows, columns and diagonals."""

    def __init__(self, board: Bitboard[Square], length: int) -> None:
        reach, _ = patch_window(board)
        steps = {1, board.stride - 1, board.stride, board.stride + 1}
        # Folding a set onto itself doubles the run that each bit stands for, so a few folds do.
        spans = [min(1 << n, length - (1 << n)) for n in range((length - 1).bit_length())]
        self.folds = {step: tuple(span * step for span in spans) for step in sorted(steps)}

        @cache
        def through(patch: int) -> tuple[tuple[int, ...], ...]:
            return tuple(
                folds
                for step, folds in self.folds.items()
                if length == 1 or patch & (1 << reach + step | 1 << reach - step)
            )

        self._through = through

    def completed(self, bits: int, patch: int) -> bool:
        """Tell whether a set that had no run has one, now that the patch's centre is in it."""
        for folds in self._through(patch):
            starts = bits
            for fold in folds:
                starts &= starts >> fold
            if starts:
                return True
        return False

    def find(self, bits: int) -> list[int]:
        """Return each run, whole."""
        found = []
        for step, folds in self.folds.items():
            starts = bits
            for fold in folds:
                starts &= starts >> fold
            found += [flood(part, bits, (step,)) for part in regions(starts, (step,))]
        return list(dict.fromkeys(found))


_SCRATCH = 4  # The stride of a 3×3 board of its own, with its spare column.
_SCRATCH_CENTRE = 1 << _SCRATCH + 1
_SCRATCH_ALL = 0b111_0111_0111


def _steps(stride: int, *, diagonal: bool) -> tuple[int, ...]:
    return (1, stride, stride - 1, stride + 1) if diagonal else (1, stride)


class Walls:
    """Finds what a wall of squares encloses, as `Bitboard.enclosed` defines it.

    If its squares link diagonally then a path out steps orthogonally only, and the other way round.
    """

    def __init__(self, board: Bitboard[Square], *, diagonal_links: bool) -> None:
        self._board = board
        self._diagonal_links = diagonal_links
        self._links = _steps(board.stride, diagonal=diagonal_links)
        self._paths = _steps(board.stride, diagonal=not diagonal_links)
        self._reach, _ = patch_window(board)
        self._judged = cache(self._judge)

    def inside(self, wall: int) -> int:
        """Return all the squares that the wall encloses, its own included."""
        return self._board.enclosed(wall, self._paths)

    def may_have_closed(self, wall: int, index: int, patch: int) -> bool:
        """Tell whether the wall's new square, which was outside, may have added to the inside.

        It can do so in two ways only: by joining two arms that were already joined elsewhere, or
        by taking the last way out from a neighbour that is itself in the wall.
        """
        arms, hemmed_in = self._judged(patch)
        corner = index - self._reach
        if hemmed_in:
            return True
        for arm, others in arms:
            if flood(arm << corner, wall ^ 1 << index, self._links) & others << corner:
                return True
        return False

    def _judge(self, patch: int) -> tuple[tuple[tuple[int, int], ...], bool]:
        """Return a patch's arms, each with the later ones, and whether it may bury a neighbour."""
        links = _steps(_SCRATCH, diagonal=self._diagonal_links)
        paths = _steps(_SCRATCH, diagonal=not self._diagonal_links)
        ring = _restride(patch, self._board.stride, _SCRATCH) & ~_SCRATCH_CENTRE
        arms = [
            _restride(arm, _SCRATCH, self._board.stride)
            for arm in regions(ring, links)
            if arm & grow(_SCRATCH_CENTRE, links)
        ]
        outside = flood(_SCRATCH_CENTRE, _SCRATCH_ALL & ~ring, paths) ^ _SCRATCH_CENTRE
        hemmed_in = ring & grow(_SCRATCH_CENTRE, paths) & ~grow(outside, paths)
        return tuple((arm, sum(arms[n:])) for n, arm in enumerate(arms[:-1], 1)), bool(hemmed_in)


def _restride(patch: int, old: int, new: int) -> int:
    return sum((patch >> row * old & 0b111) << row * new for row in range(3))
