"""The whole picture: paper, a caption, the board with its coordinates, and a legend.

A picture has no ids, classes or style sheet, so any number can share a page. It brings its own
paper, so it reads the same on a light page and a dark one.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from boardrules.core._outcome import seat_names
from boardrules.protocols import Label, Line, Picture, Tile
from boardrules.render import _coordinates, _svg
from boardrules.render._board import Canvas, Highlights
from boardrules.render._paints import FAINT_TEXT, PAPER, PAPER_EDGE, TEXT
from boardrules.render._svg import Block, escape, in_a_column, paragraph, span, tag, write

_MARGIN = 14
_NARROWEST = 252  # The least room for words, beside a small board.
_TEXT_COLUMNS = 120


def paint(
    picture: Picture, highlights: Highlights, *, coordinates: str, width: int | None, flipped: bool
) -> str:
    """Draw a picture as an SVG document."""
    grid: Any = picture.grid
    canvas = Canvas(picture, grid, flipped=flipped)
    font = max(13, canvas.extent[0] / 42)  # A wide picture shrinks on a phone, so it starts larger.
    board = _framed(canvas, highlights, coordinates, font)
    wordy = picture.caption or picture.players or picture.footnote
    room = max(board.width, _NARROWEST if wordy else 0)
    blocks = (
        paragraph(picture.caption, room, 1.15 * font, TEXT, bold=True),
        board,
        _legend(canvas.legend(highlights), room, font),
        paragraph(picture.footnote, room, 0.8 * font, FAINT_TEXT),
    )
    title = picture.caption or f"A board of {len(grid)} cells"
    return _document(in_a_column(blocks, 0.6 * font), room, width, title, _in_words(picture))


def paint_text(text: str, *, caption: str, width: int | None) -> str:
    """Draw a text diagram as an SVG document."""
    font, leading = 14, 18
    lines = [
        line[start : start + _TEXT_COLUMNS]
        for line in text.expandtabs().splitlines()
        for start in range(0, len(line) or 1, _TEXT_COLUMNS)
    ]
    # Each line says for itself that its spaces count, as browsers do not let it inherit that.
    spaces = {"xml:space": "preserve", "style": "white-space:pre"}
    rows = (
        write(line, (0, (row + 0.5) * leading), font, TEXT, **spaces)
        for row, line in enumerate(lines)
    )
    drawn = tag("g", *rows, font_family=_svg.MONOSPACE, text_anchor="start")
    across = 0.61 * font * max((sum(map(_svg.columns, line)) for line in lines), default=0)
    room = max(across, _NARROWEST if caption else 0)
    blocks = (
        paragraph(caption, room, 15, TEXT, bold=True),
        Block(drawn, across, len(lines) * leading),
    )
    return _document(in_a_column(blocks, 6), room, width, caption or "A text diagram", text)


def _framed(canvas: Canvas, highlights: Highlights, coordinates: str, font: float) -> Block:
    """Draw the board with its coordinates."""
    grid, size = canvas.grid, canvas.size
    signs, named = _coordinates.signs(grid) if coordinates == "edges" else ((), frozenset())
    if coordinates == "cells":
        named = frozenset(grid)
    elif signs and _coordinates.bends(grid):
        named |= set(grid) - canvas.filled - set(canvas.tiled)
        signs = signs if len(named) < len(grid) else ()
    font = min(font, 0.52 * size)
    drawn, left, top, (right, bottom) = (
        "".join(canvas.layers(highlights, named)),
        0.0,
        0.0,
        canvas.extent,
    )
    for text, (x, y), (dx, dy) in signs:
        reach = 0.54 * size + (0.8 + 0.15 * (len(text) > 1) * abs(dx)) * font
        x, y = canvas.turned(x * size + dx * reach, y * size + dy * reach)
        drawn += write(text, (x, y), font, FAINT_TEXT)
        half = span(text) * font / 2
        left, right = min(left, x - half), max(right, x + half)
        top, bottom = min(top, y - font / 2), max(bottom, y + font / 2)
    return Block(Block(drawn).at(-left, -top), right - left, bottom - top)


def _legend(entries: Iterable[tuple[str, str]], room: float, font: float) -> Block:
    """Lay out swatches, each with its words."""
    blocks, side, indent = [], 1.55 * font, 1.9 * font
    for swatch, meaning in entries:
        words = _svg.shorten(" ".join(meaning.split()), (room - indent) / font)
        drawn = _svg.placed((side / 2, side / 2), side, swatch)
        drawn += write(words, (indent, side / 2), font, TEXT, text_anchor="start")
        blocks.append(Block(drawn, indent + span(words) * font, side))
    return _svg.in_rows(blocks, room, 1.1 * font, 0.35 * font)


def _in_words(picture: Picture) -> str:
    """Describe the position for a screen reader."""
    groups = defaultdict(list)
    for item in picture.items:
        if isinstance(item, Label):
            groups[item.text or item.note].append(item.cell)
            continue
        seat = item.player
        whose = "Neutral" if seat is None else seat_names(picture.players, seat + 1)[seat]
        if isinstance(item, Line):
            groups[f"{whose}, line"] += item.cells
        else:
            kind = item.legend or (item.kind if isinstance(item, Tile) else item.figure)
            groups[f"{whose}, {kind}"].append(item.cell)
    return " ".join(f"{what}: {' '.join(map(picture.name, at))}." for what, at in groups.items())


def _document(content: Block, room: float, width: int | None, title: str, story: str) -> str:
    wide = math.ceil(max(content.width, room) + 2 * _MARGIN)
    high = math.ceil(content.height + 2 * _MARGIN)
    paper = {"fill": PAPER, "stroke": PAPER_EDGE}
    elements = (
        tag("title", escape(title)),
        tag("desc", escape(story)) if story else "",
        tag("rect", x=0.5, y=0.5, width=wide - 1, height=high - 1, rx=10, **paper),
        content.at((wide - content.width) / 2, _MARGIN),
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
        font_family=_svg.SANS,
        font_weight=400,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
