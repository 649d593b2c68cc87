"""SVG elements as text, writing that fits, and blocks that lay themselves out.

All text passes through `escape` on its way in. The viewer chooses the font, so the widths of text
are generous guesses.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

Spot: TypeAlias = tuple[float, float]

# XML has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN = re.compile(r"[A-Za-z0-9 #().,-]*")
_SQUEEZE = 1.6  # Narrower letters read better than a broken word, up to about this much.


def escape(text: str) -> str:
    """Make any text safe as content or as an attribute.

    The result is ASCII on one line, so neither a page's encoding nor Markdown can spoil it.
    """
    if _PLAIN.fullmatch(text):
        return text
    safe = html.escape(_FORBIDDEN.sub("\ufffd", text)).replace("\n", "&#10;").replace("\r", "")
    return safe.encode("ascii", "xmlcharrefreplace").decode()


@lru_cache(maxsize=4096)  # A board's few coordinates come up again and again.
def number(value: float) -> str:
    """Write a number briefly, and alike on every platform."""
    # The nudge moves exact halves off the point where the last bit of a sine would tip them.
    return f"{round(value + 1e-7, 2) + 0:.2f}".rstrip("0").rstrip(".")


def tag(name: str, *children: str, **attributes: str | float | None) -> str:
    """Write an element. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def route(points: Iterable[Spot], *, closed: bool = False) -> str:
    """Write the path data of straight strokes through points."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + ("Z" if closed else "")


def stroke(path: str, colour: str, weight: float) -> str:
    """Draw a line along path data, and fill nothing."""
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=weight)


def box(x: float, y: float, width: float, height: float, rx: float, **style: str | float) -> str:
    """Draw a rectangle whose corners have the radius `rx`."""
    return tag("rect", x=x, y=y, width=width, height=height, rx=rx, **style)


def placed(at: Spot, size: float, *children: str, turn: float = 0) -> str:
    """Place a drawing that was made round the origin, for a cell 100 across."""
    transform = f"translate({number(at[0])} {number(at[1])}) scale({size / 100:.3f})"
    return tag("g", *children, transform=transform + (f" rotate({number(turn)})" if turn else ""))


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


def span(text: str) -> float:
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


def _wrap(text: str, room: float, most: int) -> list[str]:
    """Break text into at most so many lines, between words where it can."""
    text, lines = " ".join(text.split()), list[str]()
    while len(lines) < most - 1 and (fits := _fitting(text, room)) < len(text):
        space = max(text.rfind(" ", 0, fits + 1), text.rfind("-", 1, fits) + 1)
        # Scripts with wide characters break anywhere, and take no hyphen.
        hyphen = "-" if space <= 0 and columns(text[fits]) == 1 else ""
        end = space if space > 0 else max(1, _fitting(text, room - span(hyphen)))
        if hyphen:  # Carry at least three letters over, if that leaves as many behind.
            end = min(end, max(3, len(text.partition(" ")[0]) - 3))
        lines.append(text[:end] + hyphen)
        text = text[end:].lstrip()
    return [*lines, shorten(text, room)] if text else lines


def write(text: str, at: Spot, size: float, fill: str, **style: str | float | None) -> str:
    """Write one line, centred in height on a point."""
    x, y = at[0], at[1] + 0.35 * size
    return text and tag("text", escape(text), x=x, y=y, font_size=size, fill=fill, **style)


def fitted(
    text: str, at: Spot, room: float, fill: str, fonts: Sequence[float], most: int = 1
) -> str:
    """Write on at most so many lines round a point, in the first of `fonts` that fits.

    If none does, the letters are narrowed before a word is broken or cut.
    """
    for font, squeeze in [*((font, 1.0) for font in fonts), (fonts[-1], _SQUEEZE)]:
        lines = _wrap(text, room * squeeze / font, most)
        if "".join("".join(lines).split()) == "".join(text.split()):
            break
    written = ""
    for index, line in enumerate(lines):
        y = at[1] + (index - (len(lines) - 1) / 2) * font * 1.04
        factor = room / font / max(span(line), 0.1)
        # Not every viewer obeys `textLength`, so a transform narrows the letters.
        narrow = f"matrix({factor:.3f} 0 0 1 {number(at[0] * (1 - factor))} 0)"
        written += write(line, (at[0], y), font, fill, transform=narrow if factor < 1 else None)
    return written


class Block(NamedTuple):
    """A drawing whose top left corner is the origin, and the room that it takes."""

    svg: str = ""
    width: float = 0
    height: float = 0

    def at(self, x: float, y: float) -> str:
        """Draw it with its corner at a point."""
        return tag("g", self.svg, transform=f"translate({number(x)} {number(y)})")


def paragraph(text: str, room: float, font: float, fill: str, *, bold: bool = False) -> Block:
    """Wrap and centre text. Each of its own lines may take up to eight."""
    em, weight = (1.12 * font, 600) if bold else (font, None)
    lines = [line for part in text.splitlines() for line in _wrap(part, room / em, 8)]
    width = em * max(map(span, lines), default=0)
    written = (
        write(line, (width / 2, (row + 0.5) * 1.35 * font), font, fill, font_weight=weight)
        for row, line in enumerate(lines)
    )
    return Block("".join(written), width, len(lines) * 1.35 * font)


def in_a_row(blocks: Sequence[Block], gap: float) -> Block:
    """Put blocks side by side, with their tops level."""
    drawn, x = "", 0.0
    for block in blocks:
        drawn, x = drawn + block.at(x, 0), x + block.width + gap
    return Block(drawn, x - gap, max(block.height for block in blocks))


def in_a_column(blocks: Iterable[Block], gap: float, least_width: float = 0) -> Block:
    """Centre blocks one under another. An empty one takes no room."""
    shown = [block for block in blocks if block.svg]
    drawn, width, y = "", max([least_width, *(block.width for block in shown)]), 0.0
    for block in shown:
        drawn, y = drawn + block.at((width - block.width) / 2, y), y + block.height + gap
    return Block(drawn, width, max(y - gap, 0))


def in_rows(blocks: Sequence[Block], room: float, gap: float, leading: float) -> Block:
    """Put blocks in as few rows as fit, of about one length: a last one alone looks lost."""

    def broken(room: float) -> list[list[Block]]:
        rows: list[list[Block]] = []
        for block in blocks:
            if not rows or sum(other.width + gap for other in rows[-1]) + block.width > room:
                rows.append([])
            rows[-1].append(block)
        return rows

    rows = broken(room)
    while 1 < len(rows) < len(blocks) and len(evener := broken(room := room - 10)) == len(rows):
        rows = evener
    return in_a_column((in_a_row(row, gap) for row in rows), leading)
