"""The key under the board: who is who, and what the marks mean."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from boardrules.protocols._picture import Picture, Piece, Tile
from boardrules.render._svg import _inks, _lettering
from boardrules.render._svg._canvas import Canvas
from boardrules.render._svg._highlights import Highlights, arrow, dot
from boardrules.render._svg._xml import number, placed, tag
from boardrules.topology import Graph, HexGrid, SquareGrid

_SWATCH, _SPACE, _GAP, _LEADING = 1.55, 0.35, 1.1, 1.9  # In units of the font size.


def legend(
    picture: Picture, highlights: Highlights, top: float, width: float, font: float
) -> tuple[list[str], float]:
    """Lay the entries out in centred rows. Return the elements and the height that they take."""
    room = width / font - 2
    entries = [
        (swatch, _lettering.shorten(" ".join(words.split()), room - _SWATCH - _SPACE))
        for swatch, words in _entries(picture, highlights)
    ]
    rows = _rows(entries, room)
    # Rows of about one length look better than a last entry by itself.
    while 1 < len(rows) < len(entries) and len(evener := _rows(entries, room := room - 1)) == len(
        rows
    ):
        rows = evener
    parts = []
    for index, row in enumerate(rows):
        x, y = (width - _span(row) * font) / 2, top + (index + 0.5) * _LEADING * font
        for swatch, words in row:
            parts.append(placed((x + _SWATCH * font / 2, y), _SWATCH * font, swatch))
            at = x + (_SWATCH + _SPACE) * font, y
            parts.append(_lettering.write(words, at, font, _inks.TEXT, text_anchor="start"))
            x += (_span([(swatch, words)]) + _GAP) * font
    return parts, len(rows) * _LEADING * font


def _rows(entries: list[tuple[str, str]], room: float) -> list[list[tuple[str, str]]]:
    rows: list[list[tuple[str, str]]] = []
    for entry in entries:
        if not rows or _span([*rows[-1], entry]) > room:
            rows.append([])
        rows[-1].append(entry)
    return rows


def _span(row: list[tuple[str, str]]) -> float:
    return sum(_SWATCH + _SPACE + _lettering.width(words) + _GAP for _, words in row) - _GAP


def _entries(picture: Picture, highlights: Highlights) -> Iterator[tuple[str, str]]:
    """Yield each swatch, 100 across and round the origin, with its words."""
    grid: Any = SquareGrid(1, 1)
    if isinstance(picture.grid, HexGrid):
        grid = HexGrid.hexagon(1, top=picture.grid.top)
    elif isinstance(picture.grid, Graph):
        grid = Graph([], {"point": (0, 0)})
    [cell] = grid
    board = Canvas(Picture(grid, players=picture.players), 100)
    x, y = board.point(cell)
    blank = tag("path", d=board.outline(cell), fill=_inks.BOARD)

    def centred(*parts: str) -> str:
        return tag("g", *parts, transform=f"translate({number(-x)} {number(-y)})")

    def swatch(item: Tile | Piece) -> str:
        if isinstance(item, Piece):
            return centred(board.piece(attrs.evolve(item, cell=cell)))
        tile = attrs.evolve(item, cell=cell)
        return centred(board.ground(tile), board.sign(tile))

    pieces = {item.player: item for item in picture.items if isinstance(item, Piece)}
    for player, name in enumerate(picture.players):
        piece = pieces.get(player)
        yield swatch(piece if piece and piece.figure != "stone" else Piece(cell, player)), name
    listed = set()
    for item in picture.items:
        if isinstance(item, Tile | Piece) and item.legend and item.legend not in listed:
            listed.add(item.legend)
            yield swatch(item), item.legend
    if highlights.last_move:
        yield centred(blank, board.frame(cell, _inks.LAST_MOVE, 0.12)), "last move"
    if any(len(move) > 1 for move in highlights.moves):
        yield arrow([(-45, 0), (45, 0)], 190, _inks.POSSIBLE), "possible move"
    elif highlights.moves:
        yield centred(blank, dot((x, y), 150)), "possible move"
