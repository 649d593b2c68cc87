"""Moves and positions as text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from boardrules import FieldError, NotationError, Violation
from boardrules.authoring import brief, format_fields
from boardrules.games.tortuga._moves import Chain, Hop, Move, Pass, Sign, Step

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State
    from boardrules.topology import Hex, HexGrid

SIDE_KEYS = "south", "north"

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
    raise NotationError(Violation("notation", "tortuga.5", message))


def _cell(grid: HexGrid, name: str) -> Hex:
    cell = grid.find(name)
    if cell is None:
        raise NotationError(off_board(name))
    return cell


def off_board(cell: object) -> Violation:
    """Refuse a cell that this board does not have."""
    return Violation("off_board", "tortuga.1", f"{brief(cell)} is not a cell of this board")


def format_position(state: State) -> str:
    """Write the sets of cells, then whose turn it is, or would be if the game went on."""
    sets = state.turtles(0), state.turtles(1), state.overturned()
    fields: dict[str, list[str]] = {
        key: sorted(map(state.grid.name, cells))
        for key, cells in zip((*SIDE_KEYS, "overturned"), sets, strict=True)
    }
    fields["turn"] = [SIDE_KEYS[state._turn()]]
    if state.outcome and state.outcome.reason == "resignation":
        fields["resigned"] = [SIDE_KEYS[not state.outcome.winner]]
    if state.moves_left is not None:
        fields["left"] = [str(state.moves_left)]
    return format_fields(fields)
