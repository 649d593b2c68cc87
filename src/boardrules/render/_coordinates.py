"""Where the letters and numbers go round a grid, worked out from the names of its cells."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from boardrules.render._svg import Spot
from boardrules.topology import Board, Grid, Hex, HexGrid, Square

_NAME = re.compile(r"([^\W\d_]{1,3})([0-9]{1,4})")
_LETTERS, _NUMBERS = 0, 1  # Also the axis, x or y, along which each of them changes.
# A letter or a number, the cell centre that it stands beyond, and the way out from there.
Sign: TypeAlias = tuple[str, Spot, Spot]


@lru_cache(maxsize=4)  # A game draws one board again and again.
def signs(grid: Board[Any]) -> tuple[tuple[Sign, ...], frozenset[Any]]:
    """Return the signs at cell size 1, and the cells whose names cannot be read off them."""
    if not isinstance(grid, Grid):
        return (), frozenset(grid)
    parts = _regular_names(grid)
    sides = [_side(grid, parts, part, far) for far in (False, True) for part in (0, 1)]
    placed = sides[0] + sides[1]
    if isinstance(grid, HexGrid) and _crowded(grid, sides[0], sides[1]):
        return (), frozenset(grid)
    for side in sides[2:]:
        if not (isinstance(grid, HexGrid) and _crowded(grid, side, placed)):
            placed += side
    return tuple(placed), frozenset(grid).difference(parts)


def bends(grid: Board[Any]) -> bool:
    """Tell whether a letter or a number runs round a corner, as on a hexagon of hexagons."""
    if not isinstance(grid, HexGrid):
        return False
    part = _NUMBERS if grid.top == "flat" else _LETTERS
    places = {(name[part], _axes(cell)[part]) for cell, name in _regular_names(grid).items()}
    return len(places) > len(dict(places))


def _axes(cell: Square | Hex) -> tuple[int, int]:
    return (cell.q, cell.r) if isinstance(cell, Hex) else (cell.x, cell.y)


def _regular_names(grid: Grid[Any]) -> dict[Any, tuple[str, str]]:
    """Split the names that agree with most others in their straight column and row."""
    matches = {cell: _NAME.fullmatch(grid.name(cell)) for cell in grid}
    parts = {cell: (match[1], match[2]) for cell, match in matches.items() if match}
    straight = [_LETTERS, _NUMBERS]
    if isinstance(grid, HexGrid):
        straight = [_LETTERS if grid.top == "flat" else _NUMBERS]
    odd = set()
    for part in straight:
        lines = defaultdict(list)
        for cell in parts:
            lines[_axes(cell)[part]].append(cell)
        for cells in lines.values():
            [(usual, count)] = Counter(parts[cell][part] for cell in cells).most_common(1)
            odd |= {cell for cell in cells if parts[cell][part] != usual or 2 * count <= len(cells)}
    return {cell: name for cell, name in parts.items() if cell not in odd}


def _side(grid: Grid[Any], parts: dict[Any, tuple[str, str]], part: int, far: bool) -> list[Sign]:
    """Put the letters below the grid or the numbers to its left, or else on the far side."""
    forwards = -1 if far else 1
    straight_out = (0, forwards) if part == _LETTERS else (-forwards, 0)
    lines = defaultdict(list)
    for cell, name in parts.items():
        # Two straight lines of a renamed square grid may share a letter or a number.
        key = name[part], None if isinstance(grid, HexGrid) else _axes(cell)[part]
        lines[key].append(grid.centre(cell))
    found = []
    outwards: Spot = straight_out
    width, height = grid.extent()
    for (text, _), points in sorted(lines.items(), key=lambda line: -len(line[1])):
        points.sort(key=lambda point: -point[0] * straight_out[0] - point[1] * straight_out[1])
        x, y = points[0]
        if isinstance(grid, HexGrid):
            outwards = _carried_on(points, straight_out) or outwards
        elif part == _LETTERS:
            y = 0.5 if far else height - 0.5
        else:
            x = width - 0.5 if far else 0.5
        found.append((text, (x, y), outwards))
    return found


def _carried_on(points: list[Spot], straight_out: Spot) -> Spot | None:
    """Find the way in which a line of hexagons leaves the grid."""
    if len(points) < 2 or math.dist(*points[:2]) > 1.01:
        return None
    zigzag = len(points) > 3 and all(math.dist(points[i], points[i + 2]) < 1.9 for i in (0, 1))
    return straight_out if zigzag else (points[0][0] - points[1][0], points[0][1] - points[1][1])


def _crowded(grid: Grid[Any], side: list[Sign], others: Iterable[Sign]) -> bool:
    """Tell whether any sign would stand on a cell, or too near to another sign."""
    spots, taken = (
        [(x + 0.8 * dx, y + 0.8 * dy) for _, (x, y), (dx, dy) in each] for each in (side, others)
    )
    on_a_cell = any(grid.cell_at(*spot) is not None for spot in spots + taken)
    return on_a_cell or any(math.dist(a, b) < 0.5 for a in spots for b in taken)
