"""From what the caller asks for to the whole picture: a caption, the board, areas and a legend.

A picture has no ids, classes or style sheet, so any number can share a page. It brings its own
paper, so it reads the same on a light page and a dark one.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Literal, cast

import attrs

from boardrules import FieldError, NotationError, State
from boardrules.core._checks import check_choice, check_type, check_whole
from boardrules.core._games import describe_status, house_rule_names, is_state
from boardrules.core._outcome import seat_names
from boardrules.protocols import Cell, Label, Line, Picture, Pictured, Piece, TracesMoves
from boardrules.render import _svg
from boardrules.render._areas import in_words, round_the_board
from boardrules.render._board import Canvas, Options
from boardrules.render._paints import FAINT_TEXT, PAPER, PAPER_EDGE, TEXT, ink_of
from boardrules.render._svg import Block, escape, in_a_column, paragraph, span, tag, write
from boardrules.topology import Board, Point

_MARGIN = 14
_NARROWEST = 252  # The least room for words, beside a small board.
_TEXT_COLUMNS = 120
# `block-size` is `height` by another name. CairoSVG takes `height:auto` for no height.
_STYLE = "max-width:100%;block-size:auto;direction:ltr;letter-spacing:0"


def svg(
    subject: State[Any] | Board[Any] | Picture,
    /,
    *,
    last_move: object = None,
    moves: Iterable[object] | str = (),
    cells: Iterable[Cell | str] | str = (),
    path: Iterable[Cell | str] | str = (),
    caption: str | None = None,
    coordinates: Literal["edges", "cells", "none"] = "edges",
    width: int | None = None,
    flipped: bool = False,
    bottom: int | None = None,
) -> str:
    """Draw a state, a bare grid or graph, or a `protocols.Picture`.

    A state that is not `protocols.Pictured` is drawn as its text diagram, with no highlights. A
    move with no place on the board, such as a pass, is not shown. Moves are not checked. For a
    grid or a `Picture`, a move is a cell or a tuple of cells. A state is drawn with all its
    secrets, so draw `state.view(player)` for a player.

    Args:
        subject: What to draw.
        last_move: The move that led here, or its notation.
        moves: Moves to show as possible, such as `state.legal_moves()`, or their notations.
        cells: Cells to pick out, or their names.
        path: Cells to join with an arrow, in order, or their names.
        caption: The heading. By default it says whose turn it is, or how the game ended.
        coordinates: Whether names stand round the `"edges"`, in the `"cells"`, or nowhere.
            Where rows bend, as on a hexagon, `"edges"` names the empty cells too.
        width: The width in pixels. The picture still shrinks to fit a narrower page.
        flipped: Whether to turn the board for the other side. Text stays upright.
        bottom: A seat whose side of the board, and whose areas, are turned to the bottom. Its side
            is where its home tiles are, or else behind its pieces. `flipped` turns it further.

    Returns:
        An SVG document in ASCII, fit for a file or to stand inside an HTML page. Each cell is
            covered by one element whose `data-cell` attribute is its name, to catch clicks.
            So is each named thing in an area. For a page that wants more: a group with `data-at`
            holds what stands on that cell, one with `data-area` an area, and one with
            `data-legend` all that is below that height. The root's `data-colours` lists the
            seats' colours.

    Examples:
        >>> from boardrules.games import tortuga
        >>> from boardrules.render import svg
        >>> state = tortuga.Rules().start().play("d2-d3")
        >>> picture = svg(state, last_move="d2-d3", moves=state.legal_moves())
        >>> "North to move" in picture
        True
    """
    check_choice("coordinates", coordinates, ("edges", "cells", "none"))
    check_choice("flipped", flipped, (True, False))
    width = width if width is None else check_whole("width", width, 1, 100_000)
    bottom = bottom if bottom is None else check_whole("bottom", bottom, 0)
    state, picture = _state_and_picture(subject)
    caption = _caption(state, picture) if caption is None else caption
    check_type("caption", caption, str, "text")
    if picture is None:
        page = _captioned(_diagram(str(state)), caption, 13)
        return _document(page, width, caption or "A text diagram", str(state), None)
    options = Options(
        last_move=() if last_move is None else _trace(last_move, state, picture),
        moves=tuple(_trace(move, state, picture) for move in _each("moves", moves)),
        cells=tuple(_cell(cell, picture) for cell in _each("cells", cells)),
        path=tuple(_cell(cell, picture) for cell in _each("path", path)),
        coordinates=coordinates,
        flipped=flipped,
        bottom=bottom,
    )
    name = "A game" if picture.grid is None else f"A board of {len(picture.grid)} cells"
    inks = (ink_of(seat, picture.players) for seat in range(max(len(picture.players), 6)))
    page, colours = _page(picture, options, caption), " ".join(ink.fill for ink in inks)
    return _document(page, width, caption or name, _in_words(picture), colours)


# What the caller means


def _state_and_picture(subject: Any) -> tuple[State[Any] | None, Picture | None]:
    if isinstance(subject, Board):
        return None, Picture(subject)
    if isinstance(subject, Picture):
        return None, subject
    if not is_state(subject):
        expected = "a state, such as rules.start() or record.final, a grid or a Picture"
        raise FieldError("the subject", expected, subject)
    state: State[Any] = subject
    if isinstance(subject, Pictured):
        return state, check_type("the result of picture()", subject.picture(), Picture, "a Picture")
    return state, None


def _caption(state: State[Any] | None, picture: Picture | None) -> str:
    """Give the picture's own caption, or else say how the game stands."""
    caption, names = (picture.caption, picture.players) if picture else ("", ())
    if caption or state is None:
        return caption
    status, outcome = describe_status(state, names), state.outcome
    if outcome is None or outcome.payoffs == outcome.shares:
        return status
    payoffs = map("{} {}".format, seat_names(names, len(outcome.payoffs)), outcome.payoffs)
    return f"{status}\nPayoffs: {', '.join(payoffs)}"


def _each(field: str, values: Iterable[object] | str) -> Iterable[object]:
    if not isinstance(values, Iterable):
        raise FieldError(field, "an iterable, or one string with spaces between its parts", values)
    return values.split() if isinstance(values, str) else values


def _cell(value: Any, picture: Picture) -> Cell:
    """Read a cell or its name. A thing that has left its area is still a `Point`."""
    found = value if picture.areas and isinstance(value, Point) else picture.find(value)
    if found is not None:
        return found
    if picture.grid is None:
        raise FieldError("a cell", "the name of a thing in an area", value)
    name = value if isinstance(value, str) else picture.grid.name(value)
    return cast(Cell, picture.grid.cell(name))  # The grid says why this is not one of its cells.


def _trace(move: object, state: State[Any] | None, picture: Picture) -> tuple[Cell, ...]:
    """Find the cells that a move touches."""
    if state is None:
        cells = move if isinstance(move, tuple | list) else [move]
        return tuple(_cell(cell, picture) for cell in cells)
    if isinstance(move, str):
        try:
            move = state.parse_move(move)
        except NotationError as error:
            # A game may read only the moves that are legal now, and the last one seldom is.
            words = [move] if picture.find(move) else re.findall(r"\w+", move)
            named = [picture.find(word) for word in words]
            # A house rule's extra move is its own notation, and need name no cell.
            if (named and all(named)) or house_rule_names(state.rules):
                return tuple(filter(None, named))
            advice = f"{error.violation.message}. To draw it, pass the move and not its notation"
            if not _has_text_moves(state):
                raise NotationError(attrs.evolve(error.violation, message=advice)) from None
    if isinstance(state, TracesMoves):
        return tuple(_cell(cell, picture) for cell in state.move_cells(move))
    cell = _cell(move, picture) if isinstance(move, Cell) else picture.find(move)
    return (cell,) if cell else ()


def _has_text_moves(state: State[Any]) -> bool:
    """Tell whether the moves are themselves text. A finished game is judged by its start."""
    return all(isinstance(m, str) for m in state.legal_moves() or state.rules.start().legal_moves())


# The page


def _page(picture: Picture, options: Options, caption: str) -> Block:
    """Lay out the caption, the board with its areas, the legend and the footnote."""
    board, font, entries = Block(), 13.0, []
    if picture.grid is not None:
        canvas = Canvas(picture, picture.grid, options)
        font = max(font, canvas.extent[0] / 42)  # A wide picture is shrunk to fit a phone.
        board, entries = canvas.block(options.coordinates, font), [*canvas.legend()]
    top = _captioned(round_the_board(board, picture, options), caption, font)
    room = max(top.width, _NARROWEST)
    footnote = paragraph(picture.footnote, room, 0.8 * font, FAINT_TEXT)
    foot = in_a_column((_legend(entries, room, font), footnote), 0.6 * font)
    marked = foot.svg and tag("g", foot.svg, data_legend=_MARGIN + top.height + 0.4 * font)
    return in_a_column((top, foot._replace(svg=marked)), 0.6 * font)


def _captioned(block: Block, caption: str, font: float) -> Block:
    heading = paragraph(caption, max(block.width, _NARROWEST), 1.15 * font, TEXT, bold=True)
    # It takes all its room, so that the picture keeps its width from one caption to the next.
    return in_a_column((heading, block), 0.6 * font, _NARROWEST if caption else 0)


def _diagram(text: str) -> Block:
    """Draw a text diagram in letters of one width."""
    lines = [
        line[start : start + _TEXT_COLUMNS]
        for line in text.expandtabs().splitlines()
        for start in range(0, len(line) or 1, _TEXT_COLUMNS)
    ]
    # Each line says for itself that its spaces count, as browsers do not let it inherit that.
    spaces = {"xml:space": "preserve", "style": "white-space:pre"}
    rows = (write(line, (0, 18 * row + 9), 14, TEXT, **spaces) for row, line in enumerate(lines))
    drawn = tag("g", *rows, font_family=_svg.MONOSPACE, text_anchor="start")
    longest = max((sum(map(_svg.columns, line)) for line in lines), default=0)
    return Block(drawn, 0.61 * 14 * longest, 18 * len(lines))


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
        elif isinstance(item, Piece):
            stacked = f", {item.height} high" if item.height > 1 else ""
            groups[f"{whose}, {item.legend or item.text or item.figure}{stacked}"].append(item.cell)
        else:
            groups[f"{whose}, {item.legend or item.kind}"].append(item.cell)
    told = [f"{what}: {' '.join(map(picture.name, cells))}." for what, cells in groups.items()]
    told += [f"{a.title}: {', '.join(map(in_words, a.things)) or 'empty'}." for a in picture.areas]
    return " ".join(told)


def _document(page: Block, width: int | None, title: str, details: str, colours: str | None) -> str:
    """Put a page on paper, with a title and a description for a screen reader."""
    wide, high = math.ceil(page.width + 2 * _MARGIN), math.ceil(page.height + 2 * _MARGIN)
    about = tag("title", escape(title)) + (tag("desc", escape(details)) if details else "")
    paper = _svg.box(0.5, 0.5, wide - 1, high - 1, 10, fill=PAPER, stroke=PAPER_EDGE)
    return tag(
        "svg",
        f"\n{about}\n{paper}\n{page.at((wide - page.width) / 2, _MARGIN)}\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {wide} {high}",
        width=width or wide,
        height=high * (width or wide) / wide,
        role="img",
        data_colours=colours,
        style=_STYLE,
        font_family=_svg.SANS,
        font_weight=400,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
