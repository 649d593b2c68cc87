"""Rules 1 to 3: the board, the homes and where the turtles start."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from boardrules import FieldError
from boardrules.authoring import check_whole
from boardrules.topology import Hex, HexGrid

if TYPE_CHECKING:
    from boardrules.protocols import Pick

NAMES = "South", "North"

#: Rule 4: South's forward-left, straight and forward-right. North's are their opposites.
FORWARD = Hex(-1, 1), Hex(0, 1), Hex(1, 0)


@cache  # There are eight sides.
def hexagon(side: int) -> HexGrid:
    """Rule 1: the board."""
    return HexGrid.hexagon(side)


def home(side: int, player: int) -> Hex:
    """Rule 2: the homes are the ends of the central file."""
    return Hex(0, side - 1 if player else 1 - side)


def south_cells(side: int, layout: tuple[str, ...] | None) -> list[Hex]:
    """Rule 3: South's starting cells. North's are their opposites."""
    if layout is not None:
        return [hexagon(side).cell(name) for name in layout]
    left, _, right = FORWARD
    span = range(side - 1)
    return [home(side, 0) + left * i + right * j for i in span for j in span][:-1]


def tidy(layout: Iterable[str] | None) -> tuple[str, ...] | None:
    """Take names in any iterable, or in one string, in any order and any letter case."""
    if layout is None:
        return None
    given = layout.replace(",", " ").split() if isinstance(layout, str) else layout
    names = list(given) if isinstance(given, Iterable) else []
    if not names or not all(isinstance(name, str) for name in names):
        raise FieldError("layout", "None, or the names of one or more cells", layout)
    return tuple(sorted(name.strip().lower() for name in names))


def check(side: int, layout: tuple[str, ...]) -> None:
    """Refuse a layout that does not fit the board, naming the cell at fault."""
    taken: set[Hex] = set()
    for name in layout:
        cell = hexagon(side).find(name)
        if cell is None:
            raise FieldError("layout", f"cells of a board of side {side}", name)
        if cell in taken:
            raise FieldError("layout", "distinct cells, each given once", name)
        if cell == home(side, 1):
            raise FieldError("layout", "cells other than North's home", name)
        taken.add(cell)
        if -cell in taken:
            raise FieldError("layout", "clear of its half-turn image, where North starts", name)


def draw(side: int, pick: Pick) -> tuple[str, ...] | None:
    """Pick the usual layout, or any cells of the board's southern half."""
    grid = hexagon(check_whole("side", side, 3, 10))
    half = [grid.name(cell) for cell in grid if (2 * cell.r + cell.q, cell.q) < (0, 0)]
    count = pick("layout size", (0, 1, 2, 4, 8, 14))
    return tuple(sorted({pick("layout cell", half) for _ in range(count)})) or None
