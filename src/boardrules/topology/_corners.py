"""The corners of a grid's cells, as points with names."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from boardrules.topology._graph import Graph
from boardrules.topology._names import COMPASS

if TYPE_CHECKING:
    from boardrules.topology._grid import Grid


def names(grid: Grid[Any], cell: Any) -> tuple[str, ...]:
    """Name a cell's corners, in the order of its outline."""
    return tuple(name for name, _ in _corners(grid, cell))


def graph(grid: Grid[Any]) -> Graph:
    """Link the corners along the sides of the cells."""
    links: list[tuple[str, str]] = []
    places: dict[str, tuple[float, float]] = {}
    for cell in grid:
        corners = dict(_corners(grid, cell))
        around = list(corners)
        links += zip(around, around[1:] + around[:1], strict=True)
        places |= corners
    return Graph(links, places)


def _corners(grid: Grid[Any], cell: Any) -> Iterator[tuple[str, tuple[float, float]]]:
    """Yield the name and the place of each corner, as the first cell that touches it has them."""
    x, y = grid._point(cell)
    for dx, dy in grid._outline:
        # Each cell takes up at least a quarter of the turn round a corner, so these find all.
        near = (
            grid._nearest(x + dx + math.cos(angle) / 4, y + dy + math.sin(angle) / 4)
            for angle in (math.tau * (n + 0.1) / 4 for n in range(4))
        )
        first = min((each for each in near if each in grid), key=grid._place)
        x0, y0 = grid._point(first)
        across, down = min(grid._outline, key=lambda to: math.dist(to, (x + dx - x0, y + dy - y0)))
        point = COMPASS[round(math.atan2(-down, across) / math.tau * 8) % 8]
        yield f"{grid.name(first)}.{point}", (x0 + across, -y0 - down)
