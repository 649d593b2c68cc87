"""Straight lines and shortest paths, on any lattice."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from boardrules.topology._bitboard import grow
from boardrules.topology._cells import CellT


def line(
    start: CellT, end: CellT, directions: Sequence[CellT], length: Callable[[CellT], int]
) -> tuple[CellT, ...]:
    """Walk to `end`, always by the step closer to it that strays least from the true line."""
    if end < start:  # Ties then fall the same way from either end.
        return line(end, start, directions, length)[::-1]
    across, up = (end - start)._pair

    def stray(cell: CellT) -> int:
        a, b = (cell - start)._pair
        return abs(a * up - b * across)

    cells = [start]
    for left in reversed(range(length(end - start))):
        onward = (cells[-1] + direction for direction in directions)
        cells.append(min((cell for cell in onward if length(end - cell) == left), key=stray))
    return tuple(cells)


def shortest_path(start: int, goal: int, passable: int, steps: tuple[int, ...]) -> list[int] | None:
    """Return the bit indices of a shortest path, by waves that spread back from the goal."""
    waves = [1 << goal & passable]
    unseen = (passable | 1 << start) & ~waves[0]
    while start != goal and not waves[-1] >> start & 1:
        waves.append(grow(waves[-1], steps) & unseen)
        if not waves[-1]:
            return None
        unseen ^= waves[-1]
    path = [start]
    for wave in reversed(waves[:-1]):
        path.append((grow(1 << path[-1], steps) & wave).bit_length() - 1)
    return path
