"""Marks that point something out and are no part of the position."""

from __future__ import annotations

import math
from collections.abc import Sequence

import attrs

from boardrules.protocols._picture import Cell
from boardrules.render._svg._inks import PAPER, POSSIBLE
from boardrules.render._svg._xml import Point, route, tag


@attrs.frozen(kw_only=True)
class Highlights:
    """What to point out. A move is the cells that it touches, from its start to its end."""

    last_move: tuple[Cell, ...] = ()
    moves: tuple[tuple[Cell, ...], ...] = ()
    cells: tuple[Cell, ...] = ()
    path: tuple[Cell, ...] = ()


def dot(at: Point, size: float, colour: str = POSSIBLE) -> str:
    """Mark a cell where a move can be made, or where one began."""
    x, y = at
    return tag("circle", cx=x, cy=y, r=0.1 * size, fill=colour)


def arrow(
    points: Sequence[Point], size: float, colour: str, *, trim: Point = (0, 0), bare: bool = False
) -> str:
    """Draw an arrow through points, stopping short of the first and last by parts of a cell.

    A `bare` arrow is only its head.
    """
    tail = _towards(points[0], points[1], trim[0] * size)
    tip = _towards(points[-1], points[-2], trim[1] * size)
    x, y = neck = _towards(tip, points[-2], 0.19 * size)
    across, down = (tip[1] - y) * 0.6, (x - tip[0]) * 0.6
    shaft = route([neck] if bare else [tail, *points[1:-1], neck])
    head = route([tip, (x + across, y + down), (x - across, y - down)], closed=True)
    # A pale edge keeps the arrow clear where it crosses a piece.
    return "".join(
        tag("path", d=shaft, fill="none", stroke=stroke, stroke_width=(0.06 + edge) * size)
        + tag("path", d=head, fill=stroke, stroke=stroke, stroke_width=(0.01 + edge) * size)
        for stroke, edge in ((PAPER, 0.04), (colour, 0))
    )


def _towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / math.dist(start, goal)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share
