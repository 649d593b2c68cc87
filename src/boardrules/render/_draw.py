"""From a state and the caller's highlights to what the painter needs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal, cast

import attrs

from boardrules.core._checks import check_choice, check_type, check_whole
from boardrules.core._errors import FieldError, NotationError
from boardrules.core._games import describe_status, is_state
from boardrules.core._outcome import seat_names
from boardrules.core._protocol import State
from boardrules.protocols import Cell, Picture, Pictured, TracesMoves
from boardrules.render._board import Options
from boardrules.render._page import paint, paint_text
from boardrules.topology import Board, Point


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
    if width is not None:
        width = check_whole("width", width, 1, 100_000)
    check_choice("flipped", flipped, (True, False))
    if caption is not None:
        check_type("caption", caption, str, "text")
    state, picture = _state_and_picture(subject)
    if caption is None:
        caption = picture.caption if picture else ""
        if not caption and state is not None:
            caption = _status(state, picture.players if picture else ())
    if picture is None:
        return paint_text(str(state), caption=caption, width=width)
    options = Options(
        last_move=() if last_move is None else _trace(last_move, state, picture),
        moves=tuple(_trace(move, state, picture) for move in _each("moves", moves)),
        cells=tuple(_cell(cell, picture) for cell in _each("cells", cells)),
        path=tuple(_cell(cell, picture) for cell in _each("path", path)),
        coordinates=coordinates,
        flipped=flipped,
        bottom=bottom if bottom is None else check_whole("bottom", bottom, 0),
    )
    return paint(attrs.evolve(picture, caption=caption), options, width)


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


def _status(state: State[Any], names: tuple[str, ...]) -> str:
    """Caption a state whose game gives no caption."""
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
    grid = picture.grid  # It says why this is not one of its cells.
    return cast(Cell, grid.cell(value if isinstance(value, str) else grid.name(value)))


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
            if (named and all(named)) or hasattr(state, "house_rules"):
                return tuple(filter(None, named))
            advice = f"{error.violation.message}. To draw it, pass the move and not its notation"
            raise NotationError(attrs.evolve(error.violation, message=advice)) from None
    if isinstance(state, TracesMoves):
        return tuple(_cell(cell, picture) for cell in state.move_cells(move))
    cell = _cell(move, picture) if isinstance(move, Cell) else picture.find(move)
    return (cell,) if cell else ()
