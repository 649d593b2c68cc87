"""Moves and positions as text."""

from __future__ import annotations

import re
from typing import Any

from boardrules import FieldError, NotationError, PositionError, Violation
from boardrules.authoring import PositionFields, brief, format_fields
from boardrules.games.tortuga._moves import Chain, Hop, Move, Pass, Sign, Step
from boardrules.games.tortuga._position import Position
from boardrules.topology import Hex, HexGrid

_SIDES = "south", "north"
_SETS = (*_SIDES, "overturned")
_CELL = r"[a-z]+[0-9]+"
_STEP = rf"({_CELL})-({_CELL})"
_CHAIN = rf"{_CELL}(:{_CELL}[+-]?){{0,99}}"
_SIGNS: dict[str, Sign] = {"+": "+", "-": "-"}


def format_move(grid: HexGrid, move: Move) -> str:
    """Write a move, legal or not."""
    match move:
        case Step(origin, target):
            return f"{grid.name(origin)}-{grid.name(target)}"
        case Chain(origin, hops):
            landings = (grid.name(hop.landing) + hop.sign for hop in hops)
            return ":".join([grid.name(origin), *landings])
        case Pass():
            return "pass"
    raise FieldError("move", "a Step, a Chain or a Pass", move)


def parse_move(grid: HexGrid, text: object, *, begun: bool = False) -> Move:
    """Read a move. With `begun`, a lone cell is a chain that has no hop yet."""
    word = text.strip().lower() if isinstance(text, str) else ""
    if word == "pass":
        return Pass()
    if step := re.fullmatch(_STEP, word):
        return Step(_cell(grid, step[1]), _cell(grid, step[2]))
    if re.fullmatch(_CHAIN, word) and (begun or ":" in word):
        origin, *landings = word.split(":")
        hops = (Hop(_cell(grid, at.rstrip("+-")), _SIGNS.get(at[-1], "")) for at in landings)
        return Chain(_cell(grid, origin), hops)
    message = f"{brief(text)} is no move: write a step as d2-d3, and a chain as d1:d3 or d1:d3+:f3"
    raise NotationError(Violation("notation", "tortuga.5", message, details={"move": brief(text)}))


def _cell(grid: HexGrid, name: str) -> Hex:
    cell = grid.find(name)
    if cell is None:
        raise NotationError(off_board(name))
    return cell


def off_board(cell: object) -> Violation:
    """Refuse a cell that this board does not have."""
    message = f"{brief(cell)} is not a cell of this board"
    return Violation("off_board", "tortuga.1", message, details={"cell": brief(cell).strip("'")})


def format_position(state: Position) -> str:
    """Write the sets of cells, then whose turn it is, or would be if the game went on."""
    sets = zip(_SETS, (state.turtles(0), state.turtles(1), state.overturned()), strict=True)
    fields = {key: sorted(map(state.grid.name, cells)) for key, cells in sets}
    fields["turn"] = [_SIDES[state._next_player()]]
    if state.moves_left is not None:
        fields["left"] = [str(state.moves_left)]
    if (resigned := state._resigned()) is not None:
        fields["resigned"] = [_SIDES[resigned]]
    return format_fields(fields)


def read_position(text: str) -> dict[str, Any]:
    """Turn a position's text into the keywords of `Rules.set_up`."""
    fields = PositionFields(text, (*_SETS, "turn", "left", "resigned"))
    to_move, resigned = fields.choice("turn", _SIDES), fields.choice("resigned", _SIDES)
    if to_move is None and resigned is None:
        raise PositionError("the position needs turn=south or turn=north")
    return {
        "turtles": [fields.names(key) for key in _SIDES],
        "overturned": fields.names("overturned"),
        "to_move": resigned if to_move is None else to_move,
        "moves_left": fields.number("left"),
        "resigned": resigned,
    }
