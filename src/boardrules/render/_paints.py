"""The colours, and the figures that are drawn in them: pieces, emblems, dots and arrows.

The players' colours are close to Okabe and Ito's, which colour-blind eyes tell apart. A piece is
drawn round the origin for a cell 100 across, with its front to the top.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from boardrules.render._svg import Spot, fitted, placed, route, stroke, tag, write

PAPER = "#fbf8f1"
PAPER_EDGE = "#d9d2c2"
BOARD = "#f1e7d0"
SHADES = ("#dcc79c", "#e7d7b6")  # The dark squares, or a hex board's dark and middle cells.
RULING = "#c9bb9c"
RIM = "#8a7c5e"
TEXT = "#26231e"
FAINT_TEXT = "#675e4b"
WASTE = "#b9b5ac"
WHITE = "#ffffff"
CHOSEN = "#ffd95e"
BAND = "#fff0b3"
LAST_MOVE = "#8a2b9e"
POSSIBLE = "#3d4a45"
CARD_BACK = "#56657a"
RED_SUIT = "#c0222c"


class Ink(NamedTuple):
    """One player's look: a shape, and the colours of a piece, its edge, land, home and emblem."""

    fill: str
    edge: str
    land: str
    home: str
    mark: str
    shape: str = "octagon"
    number: str = ""


NEUTRAL = Ink("#a8a294", "#575245", "#d8d0bd", "#e4dcc8", TEXT)
_INKS = {
    "blue": Ink("#0f6fb5", "#08426d", "#a5cdec", "#d3e4ef", WHITE),
    "red": Ink("#d9531e", "#822c0a", "#f6b99c", "#f7dac6", WHITE),
    "green": Ink("#0a9a72", "#055640", "#9fd9bf", "#d2e9d6", WHITE),
    "yellow": Ink("#f2c81d", "#7a6200", "#f7e27e", "#f8eeb9", TEXT),
    "black": Ink("#2b2b2e", "#000000", "#a9a9ad", "#d4d1ca", WHITE),
    "white": Ink(WHITE, "#3a3a3d", WHITE, "#faf7ee", TEXT),
}


_SEAT_SHAPES = ("disc", "diamond", "triangle", "square")
_NAMED_SHAPES = {"x": "cross", "o": "nought"}


def ink_of(player: int | None, names: Sequence[str]) -> Ink:
    """Give a player the colour or shape that they are named for, or else the next that is free."""
    if player is None:
        return NEUTRAL
    words = [name.strip().lower() for name in names]
    named = {words.index(word): ink for word, ink in _INKS.items() if word in words}
    free = [ink for ink in _INKS.values() if ink not in named.values()] or [NEUTRAL]
    ink = named.get(player) or free[(player - sum(seat < player for seat in named)) % len(free)]
    for word, shape in _NAMED_SHAPES.items():
        if word in words and words.index(word) == player:
            return ink._replace(shape=shape, mark=TEXT)
    if words in (["black", "white"], ["white", "black"]) and player < 2:
        return ink._replace(shape="disc")  # Stones, which need no shapes to be told apart.
    if player < len(_SEAT_SHAPES):
        return ink._replace(shape=_SEAT_SHAPES[player])
    return ink._replace(shape="disc", number=str(player))


_SHAPES = {
    "disc": "M-36 0A36 36 0 1 0 36 0A36 36 0 1 0-36 0Z",
    "diamond": "M-5-40Q0-45 5-40L40-5Q45 0 40 5L5 40Q0 45-5 40L-40 5Q-45 0-40-5Z",
    "triangle": "M-4-36Q0-43 4-36L37 22Q41 29 33 29H-33Q-41 29-37 22Z",
    "square": "M-25-31H25Q31-31 31-25V25Q31 31 25 31H-25Q-31 31-31 25V-25Q-31-31-25-31Z",
    "octagon": "M-14-34H14L34-14V14L14 34H-14L-34 14V-14Z",
    "cross": "M0-11L21-32L32-21L11 0L32 21L21 32L0 11L-21 32L-32 21L-11 0L-32-21L-21-32Z",
    "nought": "M-33 0A33 33 0 1 0 33 0A33 33 0 1 0-33 0ZM-18 0A18 18 0 1 1 18 0A18 18 0 1 1-18 0Z",
}
_STROKES = ("cross", "nought")  # These have no inside to leave hollow.

_FLIPPERS = (
    "M14-19Q34-33 44-9Q33-15 21-6ZM-14-19Q-34-33-44-9Q-33-15-21-6Z"
    "M19 18Q33 25 28 39Q17 37 11 27ZM-19 18Q-33 25-28 39Q-17 37-11 27Z"
)
_HEAD_AND_TAIL = "M-7-20Q-14-38 0-48Q14-38 7-20ZM-4 31L0 42L4 31Z"
_BELLY_PLATES = "M0-27V27M-21-10L0-6L21-10M-22 8L0 11L22 8"
_BELLY = "#f6eecb"


@lru_cache(maxsize=256)  # A board has many pieces of few kinds.
def figure(kind: str, ink: Ink, turn: float | None = None, text: str = "", height: int = 1) -> str:
    """Draw a piece that faces `turn` degrees clockwise from the top, or no way at all."""
    writing = _inscription(text, ink) if text else ""
    if kind == "turtle":
        top = _overturned(ink) + writing if ink == NEUTRAL else _turtle(ink, turn or 0, writing)
    else:
        top = _stone(ink) + (writing or _seat_number(ink, ink.mark))
        if turn is not None:
            nose = tag("path", d="M0-48L14-31H-14Z", fill=ink.edge)
            top = placed((0, 0), 100, nose, turn=turn) + placed((0, 0), 70, top)
    return top if height == 1 else _stack(top, ink, height)


def _stone(ink: Ink) -> str:
    return tag("path", d=_SHAPES[ink.shape], fill=ink.fill, stroke=ink.edge, stroke_width=3)


def _inscription(text: str, ink: Ink) -> str:
    """Write a piece's kind. A lone symbol, such as a chess piece, is smaller than its font."""
    fonts = (58,) if len(text) == 1 and not text.isalnum() else (44, 36, 30, 24)
    writing = tag("g", fitted(text, (0, 0), 52, ink.mark, fonts), font_weight=600)
    return placed((0, 6), 78, writing) if ink.shape == "triangle" else writing


def _stack(top: str, ink: Ink, height: int) -> str:
    """Show the edges of up to four pieces, and count all of them in a corner."""
    layers = [_stone(ink._replace(fill=ink.land))] * (min(height, 4) - 1) + [top]
    rise = 4 * (len(layers) - 1)
    drawn = "".join(placed((0, rise - 8 * n), 86, layer) for n, layer in enumerate(layers))
    drawn += tag("circle", cx=29, cy=29, r=16, fill=PAPER, stroke=ink.edge, stroke_width=2.5)
    return drawn + tag("g", fitted(str(height), (29, 29), 26, TEXT, (24, 20)), font_weight=700)


def emblem(ink: Ink, colour: str, at: Spot, size: float, *, hollow: bool = False) -> str:
    """Draw a player's shape as a small sign of whose something is."""
    if (hollow and ink.shape not in _STROKES) or ink.number:
        shape = stroke(_SHAPES[ink.shape], colour, 11)
    else:
        shape = tag("path", d=_SHAPES[ink.shape], fill=colour)
    return placed(at, size, shape, _seat_number(ink, colour))


def _seat_number(ink: Ink, colour: str) -> str:
    """Tell apart the players who come after the last shape."""
    return write(ink.number, (0, 0), 42, colour, font_weight=700) if ink.number else ""


def _turtle(ink: Ink, turn: float, writing: str) -> str:
    limbs = tag("path", d=_FLIPPERS + _HEAD_AND_TAIL, fill=ink.land)
    shell = tag("ellipse", cy=4, rx=25, ry=29, fill=ink.fill)
    eyes = tag("path", d="M-4-37v.1M4-37v.1", stroke=TEXT, stroke_width=3.6)
    body = tag("g", limbs, shell, eyes, stroke=ink.edge, stroke_width=2.5)
    # The emblem moves with the shell but stays upright, or a square would pass for a diamond.
    sign = placed((0, 0), 75, writing) if writing else emblem(ink, ink.mark, (0, 0), 32)
    return placed((0, 0), 98, body, placed((0, 4), 100, sign, turn=-turn), turn=turn)


def _overturned(ink: Ink) -> str:
    """Draw a turtle from below, with its head drawn in, so that it faces no way."""
    feet = "M16-18L26-28M-16-18L-26-28M16 18L26 28M-16 18L-26 28"
    limbs = stroke(feet, ink.edge, 14) + stroke(feet, ink.land, 9)
    shell = tag("ellipse", rx=29, ry=33, fill=ink.fill, stroke=ink.edge, stroke_width=2.5)
    belly = tag("ellipse", rx=22.5, ry=27, fill=_BELLY, stroke=ink.edge, stroke_width=2)
    return placed((0, 0), 94, limbs, shell, belly, stroke(_BELLY_PLATES, ink.edge, 2))


def dot(at: Spot, size: float, colour: str = POSSIBLE) -> str:
    """Mark a cell where a move can be made, or where one began."""
    return tag("circle", cx=at[0], cy=at[1], r=0.1 * size, fill=colour)


def arrow(
    points: Sequence[Spot], size: float, colour: str, *, trim: Spot = (0, 0), bare: bool = False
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
        stroke(shaft, paint, (0.06 + edge) * size)
        + tag("path", d=head, fill=paint, stroke=paint, stroke_width=(0.01 + edge) * size)
        for paint, edge in ((PAPER, 0.04), (colour, 0))
    )


def _towards(start: Spot, goal: Spot, distance: float) -> Spot:
    share = distance / math.dist(start, goal)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share
