"""The whole picture: paper, a caption, the board with its coordinates, the areas and a legend.

A picture has no ids, classes or style sheet, so any number can share a page. It brings its own
paper, so it reads the same on a light page and a dark one.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

from boardrules.core._outcome import seat_names
from boardrules.protocols import Label, Line, Picture, Piece, Tile
from boardrules.render import _coordinates, _svg
from boardrules.render._areas import area_block, in_words
from boardrules.render._board import Canvas, Options
from boardrules.render._paints import CHOSEN, FAINT_TEXT, PAPER, PAPER_EDGE, POSSIBLE, TEXT, ink_of
from boardrules.render._svg import Block, escape, in_a_column, paragraph, span, tag, write

_MARGIN, _GAP = 14, 10
_AREAS_ROOM, _SIDE_ROOM = 420, 160  # Wider rows of cards would be too small on a phone.
_NARROWEST = 252  # The least room for words, beside a small board.
_TEXT_COLUMNS = 120


def paint(picture: Picture, options: Options, width: int | None) -> str:
    """Draw a picture as an SVG document."""
    grid, font, board, entries = picture.grid, 13.0, Block(), []
    if grid is not None:
        canvas = Canvas(picture, grid, options)
        font = max(font, canvas.extent[0] / 42)  # A wide picture is shrunk to fit a phone.
        board, entries = _framed(canvas, options.coordinates, font), [*canvas.legend()]
    table = _table(picture, board, options)
    wordy = picture.caption or picture.players or picture.footnote
    room = max(table.width, _NARROWEST if wordy else 0)
    heading = paragraph(picture.caption, room, 1.15 * font, TEXT, bold=True)
    top = in_a_column((heading, table), 0.6 * font)
    footnote = paragraph(picture.footnote, room, 0.8 * font, FAINT_TEXT)
    foot = in_a_column((_legend(entries, room, font), footnote), 0.6 * font)
    if foot.svg:
        foot = foot._replace(svg=tag("g", foot.svg, data_legend=_MARGIN + top.height + 0.4 * font))
    title = picture.caption or (f"A board of {len(grid)} cells" if grid else "A game")
    inks = (ink_of(seat, picture.players) for seat in range(max(len(picture.players), 6)))
    page = in_a_column((top, foot), 0.6 * font)
    return _document(page, room, width, title, _in_words(picture), " ".join(i.fill for i in inks))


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
    heading = paragraph(caption, room, 15, TEXT, bold=True)
    page = in_a_column((heading, Block(drawn, across, len(lines) * leading)), 6)
    return _document(page, room, width, caption or "A text diagram", text)


def _table(picture: Picture, board: Block, options: Options) -> Block:
    """Put the rows of areas round the board."""
    marks = {str(cell): POSSIBLE for move in options.moves for cell in move}
    marks |= {str(cell): CHOSEN for cell in (*options.cells, *options.path)}
    rows = {0: board}
    for row in {area.row for area in picture.areas}:
        beside = row == 0 and bool(board.svg)
        room = _SIDE_ROOM if beside else max(board.width, _AREAS_ROOM)
        areas = [area_block(a, picture.players, marks, room) for a in picture.areas if a.row == row]
        rows[row] = _svg.in_rows(areas, room, _GAP, _GAP)
        if beside:
            rows[row] = _svg.in_a_row([board, rows[row]], _GAP)
    owned = [area for area in picture.areas if area.player is not None]
    highest = min((area.row for area in owned), default=0)
    on_top = {area.player for area in owned if area.row == highest} == {options.bottom}
    order = sorted(rows, reverse=options.flipped != (on_top and len({a.player for a in owned}) > 1))
    return in_a_column((rows[row] for row in order), _GAP)


def _framed(canvas: Canvas, coordinates: str, font: float) -> Block:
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
        "".join(canvas.layers(named)),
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
            kind = item.legend or (
                item.kind if isinstance(item, Tile) else item.text or item.figure
            )
            stacked = f", {item.height} high" if isinstance(item, Piece) and item.height > 1 else ""
            groups[f"{whose}, {kind}{stacked}"].append(item.cell)
    told = [f"{what}: {' '.join(map(picture.name, cells))}." for what, cells in groups.items()]
    told += [f"{a.title}: {', '.join(map(in_words, a.things)) or 'empty'}." for a in picture.areas]
    return " ".join(told)


def _document(
    content: Block, room: float, width: int | None, title: str, story: str, fills: str | None = None
) -> str:
    wide = math.ceil(max(content.width, room) + 2 * _MARGIN)
    high = math.ceil(content.height + 2 * _MARGIN)
    elements = (
        tag("title", escape(title)),
        tag("desc", escape(story)) if story else "",
        _svg.box(0.5, 0.5, wide - 1, high - 1, 10, fill=PAPER, stroke=PAPER_EDGE),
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
        data_colours=fills,
        # `block-size` is `height` by another name. CairoSVG takes `height:auto` for no height.
        style="max-width:100%;block-size:auto;direction:ltr;letter-spacing:0",
        font_family=_svg.SANS,
        font_weight=400,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
