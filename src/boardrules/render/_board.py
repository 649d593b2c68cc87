"""The board and all that is on it, in layers from the ground up.

What stands on one cell is drawn round the origin for a cell 100 across, and then put in its place.
"""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple, TypeVar

from boardrules.protocols import Cell, Label, Line, Picture, Piece, Tile
from boardrules.render import _coordinates, _svg
from boardrules.render import _paints as paints
from boardrules.render._paints import Ink, arrow, dot, emblem, figure, ink_of
from boardrules.render._svg import Spot, box, fitted, placed, route, span, stroke, tag, write
from boardrules.topology import Board, Graph, Grid, Hex, HexGrid, Square, SquareGrid

ItemT = TypeVar("ItemT", Tile, Piece, Label, Line)

_ASIDE = ((0.0, -0.3), (0.0, 0.3), (-0.3, 0.0))  # Where a name can make way, the best first.
_FONTS, _SMALL_FONTS = (24, 22, 20), (19, 17.5, 16)  # A label with several notes has the small.
_EAST_AND_NORTH = Square(1, 0), Square(0, 1)
_HEADING = -12.5  # Where a label's text stands, above a note of several lines.


class Options(NamedTuple):
    """The options of `svg`, checked. A move is the cells that it touches, from start to end."""

    last_move: tuple[Cell, ...]
    moves: tuple[tuple[Cell, ...], ...]
    cells: tuple[Cell, ...]
    path: tuple[Cell, ...]
    coordinates: str
    flipped: bool
    bottom: int | None


class Canvas:
    """Paints a picture's cells, with the board's top left corner at the origin.

    Attributes:
        extent: The board's width and height.
    """

    def __init__(self, picture: Picture, grid: Board[Any], options: Options) -> None:
        self._picture, self._grid = picture, grid
        self._turns = (self._turns_towards(options.bottom) + 2 * options.flipped) % 4
        self._last, chosen, self._path, *moves = (
            tuple(cell for cell in cells if cell in grid)  # The others are things in areas.
            for cells in (options.last_move, options.cells, options.path, *options.moves)
        )
        self._chosen = grid.cell_set(chosen)
        self._possible = [move for move in dict.fromkeys(moves) if move]
        tiles = sorted(self._items(Tile), key=lambda tile: tile.kind != "home")
        self._tiled = {tile.cell: tile for tile in tiles}
        self._pieces = {piece.cell: piece for piece in self._items(Piece)}
        self._labels = {label.cell: label for label in self._items(Label)}
        self._written = {cell for cell, label in self._labels.items() if label.text or label.note}
        self._filled = self._written | set(self._pieces)
        self._wordy = any(len(label.text) > 3 or label.note for label in self._labels.values())
        self._square = isinstance(grid, SquareGrid)
        self._on_lines = picture.style == "crossings" or isinstance(grid, Graph)
        # A graph's names stand beside its points, and need room, as words do.
        least = 54 if isinstance(grid, Graph) else 28
        self._size = max(least, min(54, round(440 / max(grid.extent()))))
        if self._wordy:
            self._size = 72 if any(map(_is_tall, self._labels.values())) else 60
        self._upright, self._shape = grid.extent(size=self._size), _cell_shape(grid)
        self.extent = self._upright[::-1] if self._turns % 2 else self._upright
        self._centres = {cell: self._turned(*grid.centre(cell, size=self._size)) for cell in grid}

    def block(self, coordinates: str, font: float) -> _svg.Block:
        """Draw the board with its coordinates."""
        grid, size, font = self._grid, self._size, min(font, 0.52 * self._size)
        signs, named = _coordinates.signs(grid) if coordinates == "edges" else ((), frozenset())
        if coordinates == "cells":
            named = frozenset(grid)
        elif signs and _coordinates.bends(grid):
            named |= set(grid) - self._filled - set(self._tiled)
            signs = signs if len(named) < len(grid) else ()
        drawn, corners = "".join(self._layers(named)), [(0.0, 0.0), self.extent]
        for text, (x, y), (dx, dy) in signs:
            reach = 0.54 * size + (0.8 + 0.15 * (len(text) > 1) * abs(dx)) * font
            x, y = self._turned(x * size + dx * reach, y * size + dy * reach)
            drawn += write(text, (x, y), font, paints.FAINT_TEXT)
            corners += [(x + way * span(text) * font, y + way * font) for way in (-0.5, 0.5)]
        xs, ys = zip(*corners, strict=True)
        drawn = _svg.Block(drawn).at(-min(xs), -min(ys))
        return _svg.Block(drawn, max(xs) - min(xs), max(ys) - min(ys))

    def _layers(self, named: Set[Cell]) -> Iterator[str]:
        """Yield the elements, the lowest first. The `named` cells show their names."""
        outlines = {cell: self._outline(self._size, at) for cell, at in self._centres.items()}
        yield from self._surface(outlines)
        for cell, tile in self._tiled.items():
            yield tag("path", d=outlines[cell], fill=self._ground(tile))
        for cell in self._chosen:
            opacity = 0.55 if cell in self._tiled else None
            yield tag("path", d=outlines[cell], fill=paints.CHOSEN, fill_opacity=opacity)
        yield from self._links() if self._on_lines else _ruling(outlines.values())
        for cell, tile in self._tiled.items():
            yield self._on(cell, self._sign(tile, cell, aside=cell in named))
        yield from (self._on(cell, self._frame(paints.RIM, 3)) for cell in self._chosen)
        for cell, label in self._labels.items():
            if self._wordy and label.text and cell not in self._pieces:
                yield self._on(cell, self._plate(label))
        yield from map(self._line, self._items(Line))
        for cell in self._last[-1:]:
            yield self._on(cell, self._frame(paints.LAST_MOVE, 7))
        yield from self._moves()
        arrows = [line.cells for line in self._items(Line) if line.arrow]
        dodges = self._dodges([*arrows, self._path, self._last, *self._possible])
        yield from (self._name(cell, dodges.get(cell)) for cell in self._grid if cell in named)
        for piece in self._items(Piece):
            drawn = self._piece(piece, covered=piece.cell in self._written)
            yield tag("g", self._on(piece.cell, drawn), data_at=self._grid.name(piece.cell))
        # Arrows pass under the pieces, but this head often ends between two of them.
        yield self._trace(self._last, paints.LAST_MOVE, bare=True)
        for cell, label in self._labels.items():
            yield tag("g", self._on(cell, *self._label(label)), data_at=self._grid.name(cell))
        targets = itertools.starmap(self._target, outlines.items())
        yield tag("g", *targets, fill="none", pointer_events="all")

    def legend(self) -> Iterator[tuple[str, str]]:
        """Yield a swatch and its words for each player, each item with a legend and each mark."""
        picture, outline = self._picture, self._outline(100)
        figures = {piece.player: piece for piece in self._items(Piece) if piece.figure != "stone"}
        for player, name in enumerate(picture.players):
            piece = figures.get(player)
            yield self._piece(piece) if piece else figure("stone", self._ink(player)), name
        explained = (i for i in picture.items if isinstance(i, Tile | Piece) and i.legend)
        for words, item in {item.legend: item for item in explained}.items():
            if isinstance(item, Piece):
                yield self._piece(item), words
            else:
                yield tag("path", d=outline, fill=self._ground(item)) + self._sign(item), words
        blank = tag("path", d=outline, fill=paints.BOARD)
        if self._last:
            yield blank + self._frame(paints.LAST_MOVE, 12), "last move"
        if any(len(move) > 1 for move in self._possible):
            yield arrow([(-45, 0), (45, 0)], 190, paints.POSSIBLE), "possible move"
        elif self._possible:
            yield blank + dot((0, 0), 150), "possible move"

    # Places

    def _turned(self, x: float, y: float) -> Spot:
        """Turn a position on the upright board with the board."""
        width, height = self._upright
        return ((x, y), (height - y, x), (width - x, height - y), (y, width - x))[self._turns]

    def _turns_towards(self, seat: int | None) -> int:
        """Count the quarter turns clockwise that bring a seat's side to the bottom."""
        grid, (width, height) = self._grid, self._grid.extent()
        tiles = [tile for tile in self._items(Tile) if tile.player == seat and tile.kind == "home"]
        homes = (grid.centre(tile.cell) for tile in tiles)
        facings = (piece.facing for piece in self._items(Piece) if piece.player == seat)
        ways = [(x - width / 2, y - height / 2) for x, y in homes]
        ways = ways or [_on_the_page(grid, -facing) for facing in facings if facing]
        if seat is None or not ways:
            return 0
        right, down = (round(sum(parts), 6) for parts in zip(*ways, strict=True))
        if isinstance(grid, SquareGrid) and abs(right) > abs(down):
            return 1 if right > 0 else 3
        return 2 if down < 0 else 0

    def _on(self, cell: Cell, *drawings: str) -> str:
        return placed(self._centres[cell], self._size, *drawings) if any(drawings) else ""

    def _outline(self, size: float, at: Spot = (0, 0)) -> str:
        return route([(at[0] + x * size, at[1] + y * size) for x, y in self._shape], closed=True)

    def _items(self, kind: type[ItemT]) -> list[ItemT]:
        return [item for item in self._picture.items if isinstance(item, kind)]

    def _ink(self, player: int | None) -> Ink:
        return ink_of(player, self._picture.players)

    # The empty board

    def _surface(self, outlines: Mapping[Any, str]) -> Iterator[str]:
        """Fill the board."""
        if isinstance(self._grid, Graph):
            yield box(0, 0, *self.extent, 0.15 * self._size, fill=paints.BOARD)
            return
        yield tag("path", d="".join(outlines.values()), fill=paints.BOARD)
        for shade, colour in enumerate(paints.SHADES if self._picture.style == "chequered" else ()):
            if cells := "".join(d for cell, d in outlines.items() if _shade(cell) == shade):
                yield tag("path", d=cells, fill=colour)

    def _links(self) -> Iterator[str]:
        """Draw the lines whose crossings are the cells."""
        board, size, centres = self._grid, self._size, self._centres
        pairs: Any
        if isinstance(board, Graph):
            pairs, dotted = board.links, set(board)
        else:  # Across the cells' edges only, as on a Go board.
            onward = board.directions[:3] if isinstance(board, HexGrid) else _EAST_AND_NORTH
            pairs = [(cell, cell + way) for cell in board for way in onward if cell + way in board]
            dotted = set(board).difference(*pairs)
        lines = "".join(_link(centres[a], centres[b], centres.values(), size) for a, b in pairs)
        yield lines and stroke(lines, paints.RIM, max(1, size / 32))
        yield from (dot(centres[cell], 0.75 * size, paints.RIM) for cell in board if cell in dotted)

    def _target(self, cell: Cell, outline: str) -> str:
        """Cover a cell with an unseen element, which takes its clicks and shows its tooltip."""
        label = self._labels.get(cell)
        tooltip = label and (label.tooltip or (label.text if self._wordy else ""))
        title = [tag("title", _svg.escape(tooltip))] if tooltip else []
        return tag("path", *title, data_cell=self._grid.name(cell), d=outline)

    # What is on one cell

    def _frame(self, colour: str, weight: float) -> str:
        return stroke(self._outline(100 - weight), colour, weight)

    def _ground(self, tile: Tile) -> str:
        ink = self._ink(tile.player)
        return {"owned": ink.land, "home": ink.home, "dead": paints.WASTE}[tile.kind]

    def _sign(self, tile: Tile, cell: Cell | None = None, *, aside: bool = False) -> str:
        """Show a tile's kind and owner by shape, clear of what else is on `cell`."""
        ink, drawn = self._ink(tile.player), ""
        if tile.kind == "home":
            colour = ink.edge if ink.fill == paints.WHITE else ink.fill
            drawn = stroke(self._outline(92), colour, 2.5)
        at, size = ((0, 6), 36) if aside else ((0, 0), 44)
        if cell in self._written:
            at, size = (-35 if self._square else -16, -35), 22
        if tile.kind == "dead":
            drawn += placed(at, size, stroke("M-30-30L30 30M30-30L-30 30", ink.edge, 14))
        elif tile.player is not None and cell not in self._pieces:
            drawn += emblem(ink, ink.edge, at, size, hollow=cell not in self._written)
        return drawn

    def _piece(self, piece: Piece, *, covered: bool = False) -> str:
        turn = None
        if piece.facing is not None:
            across, down = _on_the_page(self._grid, piece.facing)
            turn = (round(math.degrees(math.atan2(across, -down)), 2) + 90 * self._turns) % 360
        ink, seat = self._ink(piece.player), ""
        if ink.number and (covered or piece.text):  # Writing takes the number's place.
            seat = write(ink.number, (-38, -38), 22, paints.TEXT, font_weight=700)
            ink = ink._replace(number="")
        return figure(piece.figure, ink, turn, text=piece.text, height=piece.height) + seat

    def _plate(self, label: Label) -> str:
        """Draw the white ground on which a label's words stand."""
        width = 88 if self._square else 84
        height, top = (25, _HEADING - 11.5) if _is_tall(label) else (50, -23)
        return box(-width / 2, top, width, height, 6, fill=paints.WHITE, fill_opacity=0.72)

    def _label(self, label: Label) -> Iterator[str]:
        piece = self._pieces.get(label.cell)
        colour = self._ink(piece.player).mark if piece else paints.TEXT
        room = 60 if piece else 86 if self._square else 82
        if not self._wordy:
            yield write(label.text, (0, 0), min(36, room / max(span(label.text), 1)), colour)
        elif _is_tall(label):
            yield fitted(label.text, (0, _HEADING), room, colour, _SMALL_FONTS)
            lines = label.note.strip().split("\n", 2)
            top = 8.5 if label.text else 6 - 7.5 * (len(lines) - 1)
            for index, line in enumerate(lines):
                yield fitted(line, (0, top + 15 * index), room, paints.TEXT, (14, 12.5))
        else:
            yield fitted(label.text, (0, 0), room, colour, _FONTS, 2)
            yield fitted(label.note, (0, 35), 86 if self._square else 56, paints.TEXT, _SMALL_FONTS)

    def _name(self, cell: Cell, dodge: Spot | None) -> str:
        """Write a cell's name, clear of what is on it and of the arrows that it must `dodge`."""
        name, (x, y), size = self._grid.name(cell), self._centres[cell], self._size
        if cell in self._written and self._square and not self._on_lines:
            at = x + 0.42 * size, y - 0.345 * size
            font = size * min(0.18, 0.62 / max(span(name), 1))
            return write(name, at, font, paints.FAINT_TEXT, text_anchor="end")
        tile = self._tiled.get(cell)
        signed = tile is not None and (tile.kind == "dead" or tile.player is not None)
        away = _ASIDE[0] if signed or cell in self._filled else dodge
        if self._on_lines:  # Beside the crossing, or outside a piece, and clear of most lines.
            away = (0.31, -0.42) if cell in self._filled else (0.2, -0.2)
        room = 0.9 if self._on_lines else 0.8
        font = size * min(0.2 if away or self._wordy else 0.26, room / max(span(name), 1))
        at = (x + away[0] * size, y + away[1] * size) if away else (x, y)
        # Over lines it has a halo. That is a copy, since not every viewer has `paint-order`.
        pale = paints.BOARD
        halo = write(name, at, font, pale, stroke=pale, stroke_width=3, aria_hidden="true")
        return halo * bool(dodge or self._on_lines) + write(name, at, font, paints.FAINT_TEXT)

    # What runs from cell to cell

    def _dodges(self, moves: list[tuple[Cell, ...]]) -> dict[Cell, Spot]:
        """Say which way each name moves to clear the arrows that meet in its cell."""
        free = {cell: list(_ASIDE) for cell in itertools.chain(*moves)}
        for move in moves:
            for one, other in (*itertools.pairwise(move), *itertools.pairwise(move[::-1])):
                (x, y), (x2, y2) = self._centres[one], self._centres[other]
                near = 0.27 * math.hypot(x2 - x, y2 - y)  # Within about 25 degrees.
                free[one] = [(a, b) for a, b in free[one] if a * (x2 - x) + b * (y2 - y) <= near]
        return {cell: (ways or _ASIDE)[0] for cell, ways in free.items()}

    def _line(self, line: Line) -> str:
        if line.arrow or not line.cells:
            return self._trace(line.cells, self._ink(line.player).edge)
        path = route(self._centres[cell] for cell in line.cells + line.cells[-1:])
        # A band round the pieces leaves their shapes in sight, as a stroke across them would not.
        band = (self._ink(line.player).edge, 0.88), (paints.BAND, 0.81)
        return "".join(stroke(path, colour, weight * self._size) for colour, weight in band)

    def _moves(self) -> Iterator[str]:
        for move in self._possible:
            yield self._trace(move, paints.POSSIBLE) or dot(self._centres[move[0]], self._size)
        for cells, colour in (self._path, paints.POSSIBLE), (self._last, paints.LAST_MOVE):
            yield self._trace(cells, colour)
            if len(cells) > 1 and cells[0] not in self._filled:
                yield dot(self._centres[cells[0]], self._size, colour)

    def _trace(self, cells: Sequence[Cell], colour: str, *, bare: bool = False) -> str:
        """Draw the arrow of a move, if it goes anywhere. It keeps clear of what is at its ends."""
        stops = [self._centres[cell] for cell, _ in itertools.groupby(cells)]
        if len(stops) < 2:
            return ""
        trim = self._clearance(cells[0]), self._clearance(cells[-1]) or 0.08
        return arrow(stops, self._size, colour, trim=trim, bare=bare)

    def _clearance(self, cell: Cell) -> float:
        """Say how far from a cell's centre its contents reach."""
        if self._wordy and cell in self._written and cell not in self._pieces:
            return 0.41
        return 0.33 * (cell in self._filled)


def _is_tall(label: Label) -> bool:
    return "\n" in label.note.strip()


def _cell_shape(board: Board[Any]) -> list[Spot]:
    """Return the corners of a cell round its centre, at size 1. A graph's cells are round."""
    if not isinstance(board, Grid):
        angles = (math.tau * corner / 24 for corner in range(24))
        return [(math.cos(angle) / 2, -math.sin(angle) / 2) for angle in angles]
    x, y = board.centre(cell := next(iter(board)))
    return [(a - x, b - y) for a, b in board.corners(cell)]


def _on_the_page(board: Board[Any], vector: Square | Hex) -> Spot:
    """Say how far right and down a vector goes, at size 1."""
    if isinstance(vector, Square):
        return vector.x, -vector.y
    q, r, pitch = vector.q, vector.r, math.sqrt(3) / 2
    is_flat = isinstance(board, HexGrid) and board.top == "flat"
    return (q * pitch, -r - q / 2) if is_flat else (q + r / 2, -r * pitch)


def _shade(cell: Any) -> int:
    """Number the colours so that neighbours differ: hexes need three. 2 is the board's own."""
    return (cell.q - cell.r) % 3 if isinstance(cell, Hex) else 2 * int((cell.x + cell.y) % 2)


def _ruling(outlines: Collection[str]) -> Iterator[str]:
    """Draw the sides of the cells, and more heavily those that belong to one cell only."""
    sides: Counter[tuple[str, ...]] = Counter()
    for outline in outlines:
        corners = outline[1:-1].split("L")
        sides.update(tuple(sorted(pair)) for pair in itertools.pairwise(corners + corners[:1]))
    rim = "".join("M" + "L".join(side) for side, count in sides.items() if count == 1)
    yield stroke("".join(outlines), paints.RULING, 1)
    yield stroke(rim, paints.RIM, 1.6)


def _link(a: Spot, b: Spot, points: Collection[Spot], size: float) -> str:
    """Write the path data of a link, bent round any point that is in its way."""
    # As complex numbers, `step` is one cell along the link, and dividing by it lays the link flat.
    start, end, length = complex(*a), complex(*b), math.dist(a, b) / size
    step = (end - start) / length
    flat = ((complex(*point) - start) / step for point in points)
    if length < 1.9 or not any(abs(p.imag) < 0.2 and 0.5 < p.real < length - 0.5 for p in flat):
        return route([a, b])
    # A flat arch: it leaves each end at a slant, and runs a third of a cell to one side.
    curve = start + step * (0.3 + 0.45j), end + step * (-0.3 + 0.45j), end
    return route([a]) + "C" + " ".join(_svg.number(n) for p in curve for n in (p.real, p.imag))
