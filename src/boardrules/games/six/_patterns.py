"""What one more square can change, told from its eight neighbours before any whole-board work.

A *patch* is the 3×3 block of a set round one square: `bits >> index - reach & mask`, with the
`reach` and `mask` of `patch_window`. There are only 256, so what each implies is remembered, and
most of them rule out any further work.
"""

from __future__ import annotations

from typing import TypeAlias

from boardrules.topology import Square
from boardrules.topology.bits import Bitboard, flood, grow, regions

#: The shifts that find runs along one axis.
Folds: TypeAlias = tuple[int, ...]
#: A patch's separate arms, each with the later ones, and whether it may bury a wall square.
Threat: TypeAlias = tuple[tuple[tuple[int, int], ...], bool]


def patch_window(board: Bitboard[Square]) -> tuple[int, int]:
    """Return the `reach` and the `mask` that cut a patch out of a set."""
    return board.stride + 1, 0b111 | 0b111 << board.stride | 0b111 << 2 * board.stride


class Runs(dict[int, tuple[tuple[Folds, ...], int]]):
    """Finds straight runs of at least `length` squares, along rows, columns and diagonals.

    Indexed by a patch, it gives the axes along which a run may pass through the centre, and a
    mask of squares of which such a run must hold one. The mask fits a set that has been moved
    to `bits << reach >> index - reach`.
    """

    def __init__(self, board: Bitboard[Square], length: int) -> None:
        self._length, (self._reach, _) = length, patch_window(board)
        # Folding a set onto itself doubles the run that each bit stands for, so a few folds do.
        spans = [min(1 << n, length - (1 << n)) for n in range((length - 1).bit_length())]
        steps = _steps(board.stride, diagonal=True)
        self.folds = {step: tuple(span * step for span in spans) for step in steps}

    def __missing__(self, patch: int) -> tuple[tuple[Folds, ...], int]:
        far = min(2, self._length // 2)  # A run goes at least this far on one side of the centre.
        axes, witnesses = {}, 0
        for step, folds in self.folds.items():
            for way in step, -step:
                if not far or patch >> self._reach + way & 1:
                    axes[step] = folds
                    witnesses |= 1 << 2 * self._reach + far * way
        return self.setdefault(patch, (tuple(axes.values()), witnesses))

    def find(self, bits: int) -> list[int]:
        """Return each run, whole."""
        found = (
            flood(starts, bits, (step,))
            for step, folds in self.folds.items()
            for starts in regions(run_starts(bits, (folds,)), (step,))
        )
        return list(dict.fromkeys(found))


def run_starts(bits: int, axes: tuple[Folds, ...]) -> int:
    """Return the squares at which a run starts, on the first of these axes that has any."""
    for folds in axes:
        starts = bits
        for fold in folds:
            starts &= starts >> fold
        if starts:
            return starts
    return 0


class Walls(dict[int, Threat | None]):
    """Finds what a wall of squares encloses, as `Bitboard.enclosed` defines it.

    If its squares link diagonally then a path out steps orthogonally only, and the other way round.

    A new square, laid outside, can add to the inside in two ways only: by joining two arms that
    were already joined elsewhere, or by taking the last way out from a neighbour that is itself
    in the wall. Indexed by a patch, this gives `None` if the patch rules both out.
    """

    def __init__(self, board: Bitboard[Square], *, diagonal_links: bool) -> None:
        self._board = board
        self._diagonal_links = diagonal_links
        self._paths = _steps(board.stride, diagonal=not diagonal_links)
        self._reach, _ = patch_window(board)

    def __missing__(self, patch: int) -> Threat | None:
        links = _steps(_SCRATCH, diagonal=self._diagonal_links)
        paths = _steps(_SCRATCH, diagonal=not self._diagonal_links)
        stride = self._board.stride
        ring = _restride(patch, stride, _SCRATCH) & ~_SCRATCH_CENTRE
        linked = (arm for arm in regions(ring, links) if arm & grow(_SCRATCH_CENTRE, links))
        arms = [_restride(arm, _SCRATCH, stride) for arm in linked]
        pairs = tuple((arm, sum(arms[n:])) for n, arm in enumerate(arms[:-1], 1))
        outside = flood(_SCRATCH_CENTRE, _SCRATCH_ALL & ~ring, paths) ^ _SCRATCH_CENTRE
        hemmed_in = ring & grow(_SCRATCH_CENTRE, paths) & ~grow(outside, paths)
        return self.setdefault(patch, (pairs, hemmed_in != 0) if pairs or hemmed_in else None)

    def inside(self, wall: int) -> int:
        """Return all the squares that the wall encloses, its own included."""
        return self._board.enclosed(wall, self._paths)

    def may_have_closed(self, wall: int, index: int, patch: int) -> bool:
        """Tell whether the wall's new square, the patch's centre, may have added to the inside."""
        arms, hemmed_in = self[patch] or ((), False)
        if hemmed_in:
            return True
        corner, stride, rest = index - self._reach, self._board.stride, wall ^ 1 << index
        for arm, others in arms:
            reached, before = arm << corner, 0
            while reached != before:  # `flood`, with all the steps taken in two strokes.
                before = reached
                row = reached | reached << 1 | reached >> 1
                source = row if self._diagonal_links else reached
                reached = (row | source << stride | source >> stride) & rest
            if reached >> corner & others:
                return True
        return False


_SCRATCH = 4  # The stride of a 3×3 board of its own, with its spare column.
_SCRATCH_CENTRE = 1 << _SCRATCH + 1
_SCRATCH_ALL = 0b111_0111_0111


def _steps(stride: int, *, diagonal: bool) -> tuple[int, ...]:
    return (1, stride, stride - 1, stride + 1) if diagonal else (1, stride)


def _restride(patch: int, old: int, new: int) -> int:
    return sum((patch >> row * old & 0b111) << row * new for row in range(3))
