"""Moves as text."""

import re

from boardrules import FieldError, NotationError, Violation
from boardrules.authoring import brief
from boardrules.games.tortuga._moves import Chain, Hop, Move, Pass, Sign, Step
from boardrules.topology import Hex, HexGrid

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
    message = f"{brief(text)} is not a move: a step is d2-d3, and a chain d1:d3 or d1:d3+:f3"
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
