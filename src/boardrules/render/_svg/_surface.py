"""The empty board: cells with their ruling, or points with their links."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from boardrules.render._svg import _inks
from boardrules.render._svg._xml import Point, number, route, tag
from boardrules.topology import Graph, Grid, Hex

if TYPE_CHECKING:
    from boardrules.render._svg._canvas import Canvas

_CLEARANCE = 0.2  # A link that would pass this near to another point is bent round it.


def ground(canvas: Canvas, outlines: Mapping[Any, str]) -> Iterator[str]:
    """Fill the board."""
    if isinstance(canvas.grid, Graph):
        width, height = canvas.grid.extent(size=canvas.size)
        yield tag("rect", width=width, height=height, rx=0.15 * canvas.size, fill=_inks.BOARD)
        return
    yield tag("path", d="".join(outlines.values()), fill=_inks.BOARD)
    if canvas.picture.style == "chequered":
        for shade, colour in enumerate(_inks.SHADES):
            if cells := "".join(d for cell, d in outlines.items() if _shade(cell) == shade):
                yield tag("path", d=cells, fill=colour)


def _shade(cell: Any) -> int:
    """Number the colours so that neighbours differ: hexes need three. 2 is the board's own."""
    return (cell.q - cell.r) % 3 if isinstance(cell, Hex) else 2 * int((cell.x + cell.y) % 2)


def ruling(canvas: Canvas, outlines: Mapping[Any, str]) -> Iterator[str]:
    """Draw the sides of the cells, and more heavily those that belong to one cell only."""
    sides: Counter[tuple[str, ...]] = Counter()
    for outline in outlines.values():
        corners = outline[1:-1].split("L")
        sides.update(tuple(sorted(pair)) for pair in itertools.pairwise(corners + corners[:1]))
    rim = "".join("M" + "L".join(side) for side, count in sides.items() if count == 1)
    yield tag(
        "path", d="".join(outlines.values()), fill="none", stroke=_inks.RULING, stroke_width=1
    )
    yield tag("path", d=rim, fill="none", stroke=_inks.RIM, stroke_width=1.6)


def links(canvas: Canvas) -> Iterator[str]:
    """Draw the lines whose crossings are the cells."""
    board, size = canvas.grid, canvas.size
    pairs: Any
    if isinstance(board, Grid):  # Across the cells' edges only, as on a Go board.
        onward = board._edges[: len(board._edges) // 2]
        pairs = [(cell, cell + way) for cell in board for way in onward if cell + way in board]
        dotted = set(board).difference(*pairs)
    else:
        assert isinstance(board, Graph)
        pairs, dotted = board.links, set(board)
    centres = [canvas.point(cell) for cell in board]
    lines = "".join(_link(canvas.point(a), canvas.point(b), centres, size) for a, b in pairs)
    if lines:
        yield tag("path", d=lines, fill="none", stroke=_inks.RIM, stroke_width=max(1, size / 32))
    for cell, (x, y) in zip(board, centres, strict=True):
        if cell in dotted:
            yield tag("circle", cx=x, cy=y, r=0.075 * size, fill=_inks.RIM)


def _link(a: Point, b: Point, points: list[Point], size: float) -> str:
    length = math.dist(a, b)
    along = (b[0] - a[0]) / length, (b[1] - a[1]) / length

    def is_in_the_way(point: Point) -> bool:
        x, y = point[0] - a[0], point[1] - a[1]
        beside = abs(x * along[1] - y * along[0]) < _CLEARANCE * size
        return beside and size / 2 < x * along[0] + y * along[1] < length - size / 2

    if length < 1.9 * size or not any(map(is_in_the_way, points)):
        return route([a, b])
    # A flat arch: it leaves each end at a slant, and runs a third of a cell to one side.
    (dx, dy), out, on = along, 0.45 * size, 0.3 * size
    first = a[0] + on * dx - out * dy, a[1] + on * dy + out * dx
    second = b[0] - on * dx - out * dy, b[1] - on * dy + out * dx
    return route([a]) + "C" + " ".join(map(number, (*first, *second, *b)))
