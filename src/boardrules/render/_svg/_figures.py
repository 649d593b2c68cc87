"""Pieces, drawn round the origin for a cell 100 across, with their fronts to the top."""

from __future__ import annotations

from boardrules.render._svg._inks import NEUTRAL, TEXT, Ink
from boardrules.render._svg._lettering import write
from boardrules.render._svg._xml import Point, placed, tag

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


def figure(kind: str, ink: Ink, turn: float | None) -> str:
    """Draw a piece that faces `turn` degrees clockwise from the top, or no way at all."""
    if kind == "turtle":
        return _overturned(ink) if ink == NEUTRAL else _turtle(ink, turn or 0)
    stone = tag("path", d=_SHAPES[ink.shape], fill=ink.fill, stroke=ink.edge, stroke_width=3)
    stone += _seat_number(ink, ink.mark)
    if turn is None:
        return stone
    nose = tag("path", d="M0-48L14-31H-14Z", fill=ink.edge)
    return placed((0, 0), 100, nose, turn=turn) + placed((0, 0), 70, stone)


def emblem(ink: Ink, colour: str, at: Point, size: float, *, hollow: bool = False) -> str:
    """Draw a player's shape as a small sign of whose something is."""
    if (hollow and ink.shape not in _STROKES) or ink.number:
        shape = tag("path", d=_SHAPES[ink.shape], fill="none", stroke=colour, stroke_width=11)
    else:
        shape = tag("path", d=_SHAPES[ink.shape], fill=colour)
    return placed(at, size, shape, _seat_number(ink, colour))


def _seat_number(ink: Ink, colour: str) -> str:
    """Tell apart the players who come after the last shape."""
    return write(ink.number, (0, 0), 42, colour, font_weight=700) if ink.number else ""


def _turtle(ink: Ink, turn: float) -> str:
    body = tag(
        "g",
        tag("path", d=_FLIPPERS + _HEAD_AND_TAIL, fill=ink.land),
        tag("ellipse", cy=4, rx=25, ry=29, fill=ink.fill),
        tag("path", d="M-4-37v.1M4-37v.1", stroke=TEXT, stroke_width=3.6),
        stroke=ink.edge,
        stroke_width=2.5,
    )
    # The emblem moves with the shell but stays upright, or a square would pass for a diamond.
    sign = placed((0, 4), 100, emblem(ink, ink.mark, (0, 0), 32), turn=-turn)
    return placed((0, 0), 98, body, sign, turn=turn)


def _overturned(ink: Ink) -> str:
    """Draw a turtle from below, with its head drawn in, so that it faces no way."""
    feet = "M16-18L26-28M-16-18L-26-28M16 18L26 28M-16 18L-26 28"
    return placed(
        (0, 0),
        94,
        tag("path", d=feet, stroke=ink.edge, stroke_width=14),
        tag("path", d=feet, stroke=ink.land, stroke_width=9),
        tag("ellipse", rx=29, ry=33, fill=ink.fill, stroke=ink.edge, stroke_width=2.5),
        tag("ellipse", rx=22.5, ry=27, fill=_BELLY, stroke=ink.edge, stroke_width=2),
        tag("path", d=_BELLY_PLATES, fill="none", stroke=ink.edge, stroke_width=2),
    )
