"""Straight lines, and the field of view, which is found by casting shadows.

The plane round the viewer is cut into sectors, each between two steps to cells that share an edge
with the viewer's. A cell there is `a` of the one step and `b` of the other, on ring `a + b`, and
the direction to it is `b / (a + b)`. No line from the viewer ever goes back a ring, so a wall's
shadow falls on the later rings alone. Every direction is one division of small whole numbers, so
the floats compare exactly.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeAlias

from boardrules.topology._cells import CellT

Span: TypeAlias = tuple[float, float]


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


def visible(start: int, clear: bytes, edges: Sequence[int], rings: int) -> Iterator[int]:
    """Yield the indices in sight, some twice. Those of walls are among them, on the board or not.

    Args:
        start: The viewer's index.
        clear: By index, whether sight passes through it.
        edges: The steps across a cell's edges, anticlockwise.
        rings: How far to look.
    """
    shadow = _square_shadow if len(edges) == 4 else _hex_shadow
    yield start
    for first, second in zip(edges, (*edges[1:], edges[0]), strict=True):
        lit: list[Span] = [(0.0, 1.0)]
        for ring in range(1, rings + 1):
            still_lit = []
            for low, high in lit:
                rest = low
                for b in range(max(0, int(low * ring) - 1), min(ring, int(high * ring) + 2) + 1):
                    index = start + (ring - b) * first + b * second
                    if low <= b / ring <= high:
                        yield index
                    if not (0 <= index < len(clear) and clear[index]):
                        near, far = shadow(b, ring)
                        still_lit.append((rest, min(near, high)))
                        rest = max(rest, far)
                still_lit.append((rest, high))
            # A gap of no width, between two shadows that touch, lets no sight through.
            lit = [(low, high) for low, high in still_lit if low < high]
            if not lit:
                break


def _square_shadow(b: int, ring: int) -> Span:
    return (2 * b - 1) / (2 * ring), (2 * b + 1) / (2 * ring)


def _hex_shadow(b: int, ring: int) -> Span:
    """Two corners on each side may be the outermost, a third of a ring nearer and farther."""
    b, nearer, farther = 3 * b, 3 * ring - 1, 3 * ring + 1
    return min((b - 2) / nearer, (b - 1) / farther), max((b + 1) / nearer, (b + 2) / farther)
