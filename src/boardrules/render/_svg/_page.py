"""The whole picture: paper, a caption, the board with its coordinates, and a legend."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, TypeAlias

from boardrules.protocols._picture import Label, Line, Picture, Piece, Tile
from boardrules.render._svg import _coordinates, _inks, _lettering
from boardrules.render._svg._canvas import Canvas
from boardrules.render._svg._highlights import Highlights
from boardrules.render._svg._labels import is_tall, is_wordy
from boardrules.render._svg._legend import legend
from boardrules.render._svg._lettering import write
from boardrules.render._svg._xml import escape, number, tag
from boardrules.topology import Graph

Coordinates: TypeAlias = Literal["edges", "cells", "none"]

_NOTHING = Highlights()
_MARGIN = 14
_NARROWEST_WITH_WORDS = 280
_TEXT_COLUMNS = 120


def paint(
    picture: Picture,
    highlights: Highlights = _NOTHING,
    *,
    coordinates: Coordinates = "edges",
    width: int | None = None,
    flipped: bool = False,
) -> str:
    """Draw a picture as an SVG document."""
    grid = picture.grid
    size = _cell_size(picture)
    across, down = grid.extent(size=size)
    # A wide picture is shrunk to fit a phone, so its words start larger.
    font = max(13, across / 42)
    board = Canvas(picture, size, flipped=flipped)
    signs, named = _coordinates.signs(grid) if coordinates == "edges" else ((), frozenset())
    if coordinates == "cells":
        named = frozenset(grid)
    elif signs and _coordinates.bends(grid):
        named |= set(grid) - board.filled - set(board.tiled)
        signs = signs if len(named) < len(grid) else ()
    small = min(font, 0.52 * size)
    lettering, left, top, right, bottom = [], 0.0, 0.0, across, down
    for sign in signs:
        reach = 0.54 + (0.8 + 0.15 * (len(sign.text) > 1) * abs(sign.outwards[0])) * small / size
        x, y = board.turned(*(size * part for part in sign.at(reach)))
        lettering.append(write(sign.text, (x, y), small, _inks.FAINT_TEXT))
        half = _lettering.width(sign.text) * small / 2
        left, right = min(left, x - half), max(right, x + half)
        top, bottom = min(top, y - small / 2), max(bottom, y + small / 2)

    wordy = picture.caption or picture.players or picture.footnote
    page = max(right - left + 2 * _MARGIN, _NARROWEST_WITH_WORDS if wordy else 0)
    parts, y = _paragraph(picture.caption, _MARGIN, page, 1.15 * font, _inks.TEXT, weight=600)
    y += 0.5 * font if parts else 0
    layers = board.layers(highlights, named)
    shift = f"translate({number((page - left - right) / 2)} {number(y - top)})"
    parts.append(tag("g", *layers, *lettering, transform=shift))
    y += bottom - top
    key, height = legend(picture, highlights, y + 0.5 * font, page, font)
    y += height + 0.3 * font if key else 0
    note, y = _paragraph(picture.footnote, y + 0.3 * font, page, 0.8 * font, _inks.FAINT_TEXT)
    title = picture.caption or f"A board of {len(grid)} cells"
    return _document([*parts, *key, *note], page, y + 10, width, title, _in_words(picture))


def paint_text(text: str, *, caption: str = "", width: int | None = None) -> str:
    """Draw a text diagram as an SVG document."""
    font, leading = 14, 18
    lines = [
        line[start : start + _TEXT_COLUMNS]
        for line in text.expandtabs().splitlines()
        for start in range(0, len(line) or 1, _TEXT_COLUMNS)
    ]
    across = 0.61 * font * max((sum(map(_lettering.columns, line)) for line in lines), default=0)
    page = max(across + 2 * _MARGIN, _NARROWEST_WITH_WORDS if caption else 0)
    parts, top = _paragraph(caption, _MARGIN, page, 15, _inks.TEXT, weight=600)
    top += 6 if parts else 0
    # Each line says for itself that its spaces count, as browsers do not let it inherit that.
    spaces = {"xml:space": "preserve", "style": "white-space:pre"}
    rows = (
        write(line, ((page - across) / 2, top + (row + 0.5) * leading), font, _inks.TEXT, **spaces)
        for row, line in enumerate(lines)
    )
    parts.append(tag("g", *rows, font_family=_lettering.MONOSPACE, text_anchor="start"))
    height = top + len(lines) * leading + _MARGIN
    return _document(parts, page, height, width, caption or "A text diagram", text)


def _cell_size(picture: Picture) -> int:
    labels = [item for item in picture.items if isinstance(item, Label)]
    if any(map(is_wordy, labels)):
        return 72 if any(map(is_tall, labels)) else 60
    if isinstance(picture.grid, Graph):  # Its names stand beside its points, and need room.
        return 54
    return max(28, min(54, round(440 / max(picture.grid.extent()))))


def _paragraph(
    text: str, top: float, page: float, font: float, colour: str, weight: int | None = None
) -> tuple[list[str], float]:
    """Centre text on the page. Return the elements, and where they end."""
    room = (page - 2 * _MARGIN) / font / (1.12 if weight else 1)
    lines = [line for part in text.splitlines() for line in _lettering.wrap(part, room, 8)]
    parts = [
        write(line, (page / 2, top + (row + 0.5) * 1.35 * font), font, colour, font_weight=weight)
        for row, line in enumerate(lines)
    ]
    return parts, top + len(lines) * 1.35 * font


def _in_words(picture: Picture) -> str:
    """Describe the position for a screen reader."""
    grid = picture.grid
    groups = defaultdict(list)
    for item in picture.items:
        if isinstance(item, Label):
            groups[item.text or item.note].append(grid.name(item.cell))
            continue
        whose = "Neutral" if item.player is None else f"Player {item.player}"
        if item.player is not None and item.player < len(picture.players):
            whose = picture.players[item.player]
        if isinstance(item, Line):
            groups[f"{whose}, line"] += map(grid.name, item.cells)
        else:
            groups[f"{whose}, {_kind(item)}"].append(grid.name(item.cell))
    return " ".join(f"{what}: {' '.join(cells)}." for what, cells in groups.items())


def _kind(item: Tile | Piece) -> str:
    return item.legend or (item.kind if isinstance(item, Tile) else item.figure)


def _document(
    parts: Iterable[str], across: float, down: float, width: int | None, title: str, story: str
) -> str:
    wide, high = math.ceil(across), math.ceil(down)
    paper = {"fill": _inks.PAPER, "stroke": _inks.PAPER_EDGE}
    elements = (
        tag("title", escape(title)),
        tag("desc", escape(story)) if story else "",
        tag("rect", x=0.5, y=0.5, width=wide - 1, height=high - 1, rx=10, **paper),
        *parts,
    )
    return tag(
        "svg",
        *(f"\n{element}" for element in elements if element),
        "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {wide} {high}",
        width=width or wide,
        height=high * (width or wide) / wide,
        role="img",
        # `block-size` is `height` by another name. CairoSVG takes `height:auto` for no height.
        style="max-width:100%;block-size:auto;direction:ltr;letter-spacing:0",
        font_family=_lettering.SANS,
        font_weight=400,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
