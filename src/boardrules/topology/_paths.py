"""Straight lines and shortest paths, on any lattice."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence

from boardrules.topology._cells import CellT
from boardrules.topology._integers import grow


def line(
    start: CellT,
    end: CellT,
    directions: Sequence[CellT],
    length: Callable[[CellT], int],
    preferred: Container[CellT] = (),
) -> tuple[CellT, ...]:
    """Walk to `end`, always by the step closer to it that strays least from the true line.

    Of two that stray alike, a `preferred` one is taken.
    """
    if end < start:  # Ties then fall the same way from either end.
        return line(end, start, directions, length, preferred)[::-1]
    across, up = (end - start)._pair

    def stray(cell: CellT) -> tuple[int, bool]:
        a, b = (cell - start)._pair
        return abs(a * up - b * across), cell not in preferred

    cells = [start]
    for left in reversed(range(length(end - start))):
        onward = (cells[-1] + direction for direction in directions)
        cells.append(min((cell for cell in onward if length(end - cell) == left), key=stray))
    return tuple(cells)


def shortest_path(start: int, goal: int, passable: int, steps: tuple[int, ...]) -> list[int] | None:
    """Return the bit indices of a shortest path, by waves that spread back from the goal."""
    wave = 1 << goal & passable
    unseen = (passable | 1 << start) & ~wave
    # Neighbours differ by one wave at most, so a wave's number modulo 3 tells which way is back.
    # Keeping every wave would take a whole board of memory for each step.
    layers, distance = [0, 0, 0], 0
    while start != goal and not wave >> start & 1:
        layers[distance % 3] |= wave
        wave = grow(wave, steps) & unseen
        if not wave:
            return None
        unseen ^= wave
        distance += 1
    path = [start]
    for left in reversed(range(distance)):
        path.append((grow(1 << path[-1], steps) & layers[left % 3]).bit_length() - 1)
    return path


class Neighbours(dict[int, tuple[tuple[int, CellT], ...]]):
    """By a cell's index, each neighbour with its index. A cell is looked at when first needed."""

    def __init__(self, at: Mapping[int, CellT], steps: tuple[int, ...]) -> None:
        self._at: Mapping[int, CellT] = at
        self._steps = steps

    def __missing__(self, index: int) -> tuple[tuple[int, CellT], ...]:
        at, near = self._at, [index + step for step in self._steps]
        return self.setdefault(index, tuple([(there, at[there]) for there in near if there in at]))
