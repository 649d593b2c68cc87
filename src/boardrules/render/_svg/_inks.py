"""The colours. The players' are close to Okabe and Ito's, which colour-blind eyes tell apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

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


_SHAPES = ("disc", "diamond", "triangle", "square")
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
    if player < len(_SHAPES):
        return ink._replace(shape=_SHAPES[player])
    return ink._replace(shape="disc", number=str(player))
