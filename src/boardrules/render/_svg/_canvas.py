"""The grid and all that is on it, in layers from the ground up."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence, Set
from typing import TypeVar

from boardrules.protocols._picture import Cell, Label, Line, Picture, Piece, Tile
from boardrules.render._svg import _inks, _labels, _lettering, _surface
from boardrules.render._svg._figures import emblem, figure
from boardrules.render._svg._highlights import Highlights, arrow, dot
from boardrules.render._svg._inks import Ink, ink_of
from boardrules.render._svg._lettering import write
from boardrules.render._svg._xml import Point, escape, placed, route, tag
from boardrules.topology import Graph, SquareGrid

ItemT = TypeVar("ItemT", Tile, Piece, Label, Line)

_ASIDE = ((0.0, -0.3), (0.0, 0.3), (-0.3, 0.0))  # Where a name can make way, the best first.


class Canvas:
    """Paints a picture's cells at one size, with the grid's top left corner at the origin."""

    def __init__(self, picture: Picture, size: float, *, flipped: bool = False) -> None:
        self.picture, self.grid, self.size, self._flipped = picture, picture.grid, size, flipped
        self._extent, self._shape = self.grid.extent(size=size), self.grid._outline
        self._centres = {
            cell: self.turned(*self.grid.centre(cell, size=size)) for cell in self.grid
        }
        self._on_lines = picture.style == "crossings" or isinstance(self.grid, Graph)
        tiles = sorted(self.items(Tile), key=lambda tile: tile.kind != "home")
        self.tiled = {tile.cell: tile for tile in tiles}
        self.pieces = {piece.cell: piece for piece in self.items(Piece)}
        self.labels = {label.cell: label for label in self.items(Label)}
        self.written = {cell for cell, label in self.labels.items() if label.text or label.note}
        self.filled = self.written | set(self.pieces)
        self.wordy = any(map(_labels.is_wordy, self.labels.values()))
        self._square = isinstance(self.grid, SquareGrid)
        self._room = 0.86 if self._square else 0.82  # The share of a cell's width for writing.

    def items(self, kind: type[ItemT]) -> list[ItemT]:
        """List the items of one kind."""
        return [item for item in self.picture.items if isinstance(item, kind)]

    def layers(self, highlights: Highlights, named: Set[Cell]) -> Iterator[str]:
        """Yield the elements, the lowest first. The `named` cells show their names."""
        outlines = {cell: self.outline(cell) for cell in self.grid}
        yield from _surface.ground(self, outlines)
        yield from map(self.ground, self.tiled.values())
        for cell in highlights.cells:
            opacity = 0.55 if cell in self.tiled else None
            yield tag("path", d=outlines[cell], fill=_inks.CHOSEN, fill_opacity=opacity)
        yield from _surface.links(self) if self._on_lines else _surface.ruling(self, outlines)
        yield from (self.sign(tile, aside=tile.cell in named) for tile in self.tiled.values())
        yield from (self.frame(cell, _inks.RIM, 0.03) for cell in highlights.cells)
        for cell, label in self.labels.items():
            if self.wordy and label.text and cell not in self.pieces:
                tall = _labels.is_tall(label)
                at = self.point(cell, 0, _labels.HEADING * tall)
                yield _labels.plate(at, self.size, self._room, tall=tall)
        yield from map(self._line, self.items(Line))
        yield from (self.frame(cell, _inks.LAST_MOVE, 0.07) for cell in highlights.last_move[-1:])
        yield from self._moves(highlights)
        arrows = [line.cells for line in self.items(Line) if line.arrow]
        dodges = self._dodges([*arrows, highlights.path, highlights.last_move, *highlights.moves])
        yield from (self._name(cell, dodges.get(cell)) for cell in self.grid if cell in named)
        yield from map(self.piece, self.items(Piece))
        # Arrows pass under the pieces, but this head often ends between two of them.
        yield self._trace(highlights.last_move, _inks.LAST_MOVE, bare=True)
        yield from map(self._label, self.labels.values())
        yield tag(
            "g",
            *itertools.starmap(self._target, outlines.items()),
            fill="none",
            pointer_events="all",
        )

    def turned(self, x: float, y: float) -> Point:
        """Turn a position half way round the board's middle, if the picture is flipped."""
        return (self._extent[0] - x, self._extent[1] - y) if self._flipped else (x, y)

    def ink(self, player: int | None) -> Ink:
        """Return a player's colours."""
        return ink_of(player, self.picture.players)

    def point(self, cell: Cell, across: float = 0, down: float = 0) -> Point:
        """Return a cell's centre, or a point that is parts of a cell away from it."""
        x, y = self._centres[cell]
        return x + across * self.size, y + down * self.size

    def outline(self, cell: Cell, scale: float = 1) -> str:
        """Write the path data of a cell's border, shrunk towards its centre."""
        (x, y), size = self._centres[cell], scale * self.size
        return route([(x + a * size, y + b * size) for a, b in self._shape], closed=True)

    def frame(self, cell: Cell, colour: str, weight: float) -> str:
        """Draw a border just inside a cell."""
        border = self.outline(cell, 1 - weight)
        return tag("path", d=border, fill="none", stroke=colour, stroke_width=weight * self.size)

    def ground(self, tile: Tile) -> str:
        """Fill a tile."""
        ink = self.ink(tile.player)
        fill = {"owned": ink.land, "home": ink.home, "dead": _inks.WASTE}[tile.kind]
        return tag("path", d=self.outline(tile.cell), fill=fill)

    def sign(self, tile: Tile, *, aside: bool = False) -> str:
        """Show a tile's kind and owner by shape, for those who cannot go by its colour."""
        cell, ink, size = tile.cell, self.ink(tile.player), self.size
        parts = []
        if tile.kind == "home":
            colour = ink.edge if ink.fill == _inks.WHITE else ink.fill
            border = self.outline(cell, 0.92)
            parts.append(tag("path", d=border, fill="none", stroke=colour, stroke_width=size / 40))
        at, scale = self.point(cell), 0.44
        if cell in self.written:
            corner = (-0.35, -0.33) if self._square else (-0.16, -0.33)
            at, scale = self.point(cell, *corner), 0.22
        elif aside:
            at, scale = self.point(cell, 0, 0.06), 0.36
        if tile.kind == "dead":
            cross = tag("path", d="M-30-30L30 30M30-30L-30 30", stroke=ink.edge, stroke_width=14)
            parts.append(placed(at, scale * size, cross))
        elif tile.player is not None and cell not in self.pieces:
            hollow = cell not in self.written
            parts.append(emblem(ink, ink.edge, at, scale * size, hollow=hollow))
        return "".join(parts)

    def piece(self, piece: Piece) -> str:
        """Draw a piece on its cell."""
        turn = None
        if piece.facing is not None:
            across, down = self.grid._point(piece.facing)
            turn = (round(math.degrees(math.atan2(across, -down)), 2) + 180 * self._flipped) % 360
        ink, seat = self.ink(piece.player), ""
        if ink.number and piece.cell in self.written:  # The label takes the number's place.
            seat = write(ink.number, (-38, -38), 22, _inks.TEXT, font_weight=700)
            ink = ink._replace(number="")
        return placed(self.point(piece.cell), self.size, figure(piece.figure, ink, turn), seat)

    def _target(self, cell: Cell, outline: str) -> str:
        """Cover a cell with an unseen element, which takes its clicks and shows its tooltip."""
        label = self.labels.get(cell)
        story = label and (label.tooltip or (label.text if self.wordy else ""))
        title = [tag("title", escape(story))] if story else []
        return tag("path", *title, data_cell=self.grid.name(cell), d=outline)

    def _dodges(self, moves: list[tuple[Cell, ...]]) -> dict[Cell, Point]:
        """Say which way each name moves to clear the arrows that meet in its cell."""
        free = {cell: list(_ASIDE) for cell in itertools.chain(*moves)}
        for move in moves:
            for one, other in (*itertools.pairwise(move), *itertools.pairwise(move[::-1])):
                (x, y), (x2, y2) = self.point(one), self.point(other)
                near = 0.27 * math.hypot(x2 - x, y2 - y)  # Within about 25 degrees.
                free[one] = [(a, b) for a, b in free[one] if a * (x2 - x) + b * (y2 - y) <= near]
        return {cell: (ways or _ASIDE)[0] for cell, ways in free.items()}

    def _name(self, cell: Cell, dodge: Point | None) -> str:
        name, size = self.grid.name(cell), self.size
        if self._on_lines:  # Beside the crossing, or outside a piece, and clear of most lines.
            gap = 0.42 if cell in self.filled else 0.2
            font = size * min(0.2, 0.9 / max(_lettering.width(name), 1))
            return _haloed(name, self.point(cell, 0.5 * gap + 0.1, -gap), font)
        if cell in self.written and self._square:
            at, text = self.point(cell, 0.42, -0.33), _lettering.shorten(name, 4.3)
            return write(text, at, 0.15 * size, _inks.FAINT_TEXT, text_anchor="end")
        tile = self.tiled.get(cell)
        signed = tile is not None and (tile.kind == "dead" or tile.player is not None)
        away = _ASIDE[0] if signed or cell in self.filled else dodge
        font = size * min(0.2 if away or self.wordy else 0.26, 0.8 / max(_lettering.width(name), 1))
        at = self.point(cell, *away or ())
        return _haloed(name, at, font) if dodge else write(name, at, font, _inks.FAINT_TEXT)

    def _line(self, line: Line) -> str:
        if not line.cells:
            return ""
        if line.arrow:
            return self._trace(line.cells, self.ink(line.player).edge)
        stroke = route(map(self.point, line.cells + line.cells[-1:]))
        # A band round the pieces leaves their shapes in sight, as a stroke across them would not.
        band = (self.ink(line.player).edge, 0.88), (_inks.BAND, 0.81)
        return "".join(
            tag("path", d=stroke, fill="none", stroke=colour, stroke_width=weight * self.size)
            for colour, weight in band
        )

    def _moves(self, highlights: Highlights) -> Iterator[str]:
        for move in highlights.moves:
            yield self._trace(move, _inks.POSSIBLE) or dot(self.point(move[0]), self.size)
        for cells, colour in (
            (highlights.path, _inks.POSSIBLE),
            (highlights.last_move, _inks.LAST_MOVE),
        ):
            yield self._trace(cells, colour)
            if len(cells) > 1 and cells[0] not in self.filled:
                yield dot(self.point(cells[0]), self.size, colour)

    def _trace(self, cells: Sequence[Cell], colour: str, *, bare: bool = False) -> str:
        """Draw the arrow of a move, if it goes anywhere. It keeps clear of what is at its ends."""
        stops = [cell for cell, _ in itertools.groupby(cells)]
        if len(stops) < 2:
            return ""
        trim = self._clearance(stops[0]), self._clearance(stops[-1]) or 0.08
        return arrow([self.point(cell) for cell in stops], self.size, colour, trim=trim, bare=bare)

    def _clearance(self, cell: Cell) -> float:
        """Say how far from a cell's centre its contents reach."""
        if self.wordy and cell in self.written and cell not in self.pieces:
            return 0.41
        return 0.33 * (cell in self.filled)

    def _label(self, label: Label) -> str:
        cell, size = label.cell, self.size
        piece = self.pieces.get(cell)
        colour = self.ink(piece.player).mark if piece else _inks.TEXT
        room = 0.6 if piece else self._room
        if _labels.is_tall(label):
            return "".join(_labels.stacked(label, self.point(cell), size, room, colour))
        if self.wordy:
            parts = [*_labels.words(label.text, self.point(cell), size, room, colour)]
        else:
            parts = [_labels.large(label.text, self.point(cell), size, room, colour)]
        below = self.point(cell, 0, 0.35)
        parts += _labels.note(label.note, below, size, self._room if self._square else 0.56)
        return "".join(parts)


def _haloed(name: str, at: Point, font: float) -> str:
    """Write a name over lines. The halo is a copy, since not every viewer has `paint-order`."""
    halo = write(
        name, at, font, _inks.BOARD, stroke=_inks.BOARD, stroke_width=3, aria_hidden="true"
    )
    return halo + write(name, at, font, _inks.FAINT_TEXT)
