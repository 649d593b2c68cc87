"""Text that fits. The viewer chooses the font, so widths are generous guesses."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

from boardrules.render._svg._xml import Point, escape, tag

# Fonts that Linux has are named too: resvg draws no text if it finds none by name.
SANS = (
    "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, "
    "'Liberation Sans', 'Noto Sans', 'DejaVu Sans', sans-serif"
)
MONOSPACE = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


def columns(character: str) -> int:
    """Count the columns that a character takes in a terminal."""
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def width(text: str) -> float:
    """Guess the width of text, in units of its font size."""
    return sum(map(_advance, text))


@lru_cache(maxsize=512)
def _advance(character: str) -> float:
    if character in " iljI.,:;'!|":
        return 0.32
    if character in "ftr()-/":
        return 0.42
    if character in "mwMW@%…":
        return 0.98
    if character.isupper() or not (character.isalnum() or unicodedata.combining(character)):
        return 1.25 if columns(character) == 2 else 0.78
    return (0, 0.63, 1.05)[columns(character)]


def _fitting(text: str, room: float) -> int:
    """Count the leading characters that fit."""
    for count, character in enumerate(text):
        room -= _advance(character)
        if room < -1e-6:
            return count
    return len(text)


def shorten(text: str, room: float) -> str:
    """Cut text to a width, with an ellipsis if any is lost."""
    if _fitting(text, room) == len(text):
        return text
    return text[: max(1, _fitting(text, room - _advance("…")))].rstrip() + "…"


def wrap(text: str, room: float, most: int) -> list[str]:
    """Break text into at most so many lines, between words where it can."""
    text, lines = " ".join(text.split()), list[str]()
    while len(lines) < most - 1 and (fits := _fitting(text, room)) < len(text):
        space = max(text.rfind(" ", 0, fits + 1), text.rfind("-", 1, fits) + 1)
        # Scripts with wide characters break anywhere, and take no hyphen.
        hyphen = "-" if space <= 0 and columns(text[fits]) == 1 else ""
        end = space if space > 0 else max(1, _fitting(text, room - width(hyphen)))
        if hyphen:  # Carry at least three letters over, if that leaves as many behind.
            end = min(end, max(3, len(text.partition(" ")[0]) - 3))
        lines.append(text[:end] + hyphen)
        text = text[end:].lstrip()
    return [*lines, shorten(text, room)] if text else lines


def write(text: str, at: Point, size: float, fill: str, **style: str | float | None) -> str:
    """Write one line, centred in height on a point."""
    x, y = at
    return tag("text", escape(text), x=x, y=y + 0.35 * size, font_size=size, fill=fill, **style)
