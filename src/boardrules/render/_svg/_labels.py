"""Writing inside a cell. Lengths here are parts of a cell, until they are written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from boardrules.protocols._picture import Label
from boardrules.render._svg import _inks
from boardrules.render._svg._lettering import width, wrap, write
from boardrules.render._svg._xml import Point, tag

_TEXT_FONTS = (0.19, 0.175, 0.16)
_NOTE_FONTS = (0.16, 0.14, 0.125)
_MOST_NOTES, _NOTE_LEADING = 3, 0.15
HEADING = -0.125  # Where the text stands, above a note of several lines.
_SQUEEZE = 1.45  # Narrower letters read better than a broken word, up to about this much.


def is_wordy(label: Label) -> bool:
    """Tell whether a label is more than a number or a short name."""
    return len(label.text) > 3 or bool(label.note)


def is_tall(label: Label) -> bool:
    """Tell whether a label's note has several lines."""
    return "\n" in label.note.strip()


def plate(at: Point, size: float, room: float, *, tall: bool = False) -> str:
    """Draw the card on which a label's words stand."""
    across, down = (room + 0.02) * size, (0.25 if tall else 0.44) * size
    x, y = at[0] - across / 2, at[1] - down / 2 + 0.01 * size
    shape = {"x": x, "y": y, "width": across, "height": down, "rx": 0.06 * size}
    return tag("rect", **shape, fill=_inks.WHITE, fill_opacity=0.72)


def large(text: str, at: Point, size: float, room: float, colour: str) -> str:
    """Write a few characters as large as they can be."""
    return write(text, at, size * min(0.36, room / max(width(text), 1)), colour)


def words(text: str, at: Point, size: float, room: float, colour: str) -> Iterator[str]:
    """Write on one line or two."""
    return _fitted(text, at, size, room, colour, _TEXT_FONTS, 2)


def note(text: str, at: Point, size: float, room: float) -> Iterator[str]:
    """Write small print on one line."""
    return _fitted(text, at, size, room, _inks.TEXT, _NOTE_FONTS, 1)


def stacked(label: Label, at: Point, size: float, room: float, colour: str) -> Iterator[str]:
    """Write the text on one line in the upper part of a cell, and the note's lines below it."""
    (x, y), lines = at, label.note.strip().split("\n", _MOST_NOTES - 1)
    yield from _fitted(label.text, (x, y + HEADING * size), size, room, colour, _TEXT_FONTS, 1)
    top = 0.085 if label.text else 0.06 - _NOTE_LEADING * (len(lines) - 1) / 2
    for index, line in enumerate(lines):
        below = x, y + (top + index * _NOTE_LEADING) * size
        yield from _fitted(line, below, size, room, _inks.TEXT, _NOTE_FONTS[1:], 1)


def _fitted(
    text: str, at: Point, size: float, room: float, colour: str, fonts: Sequence[float], most: int
) -> Iterator[str]:
    """Try smaller letters, then narrower ones, before a word is broken or cut."""
    whole = "".join(text.split())
    for font, squeeze in [*((font, 1.0) for font in fonts), (fonts[-1], _SQUEEZE)]:
        lines = wrap(text, room * squeeze / font, most)
        if "".join("".join(lines).split()) == whole:
            break
    for index, line in enumerate(lines):
        y = at[1] + (index - (len(lines) - 1) / 2) * font * size * 1.04
        if width(line) * font > room:
            narrow: dict[str, str | float] = {"lengthAdjust": "spacingAndGlyphs"}
            yield write(line, (at[0], y), font * size, colour, textLength=room * size, **narrow)
        else:
            yield write(line, (at[0], y), font * size, colour)
