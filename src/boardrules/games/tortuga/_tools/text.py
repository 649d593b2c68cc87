"""A position as a diagram, and a move in words."""

from __future__ import annotations

from boardrules.games.tortuga._layout import NAMES
from boardrules.games.tortuga._moves import Move, Pass, Step
from boardrules.games.tortuga._position import Position


def diagram(state: Position) -> str:
    """Draw each cell's name, after `^` for South, `v` for North or `*` for overturned."""
    grid, reach = state.grid, state._board.rules.side - 1
    signs = dict.fromkeys(state.overturned(), "*")
    signs |= dict.fromkeys(state.turtles(0), "^") | dict.fromkeys(state.turtles(1), "v")
    width = max(len(grid.name(cell)) for cell in grid) + 2
    rows = [[""] * (2 * reach + 1) for _ in range(4 * reach + 1)]
    for cell in grid:
        row = rows[2 * reach - 2 * cell.r - cell.q]
        row[reach + cell.q] = signs.get(cell, " ") + grid.name(cell)
    lines = ["".join(place.ljust(width) for place in row).rstrip() for row in rows]
    return "\n".join([*lines, f"{caption(state)} (^ South, v North, * overturned)"])


def caption(state: Position) -> str:
    """Say whose turn it is, or how the game ended."""
    outcome = state.outcome
    if outcome is None:
        return f"{NAMES[state.to_move or 0]} to move"
    if outcome.winner is None:
        return "drawn at the move limit" if outcome.truncated else "drawn: both sides are blocked"
    winner, loser = NAMES[outcome.winner], NAMES[1 - outcome.winner]
    if outcome.reason == "home":
        return f"{winner} wins by reaching {loser}'s home"
    return f"{winner} wins: {loser} {'is blocked' if outcome.reason == 'blocked' else 'resigns'}"


def label(before: Position, move: Move, after: Position) -> str:
    """Word a move as an order: `Hop from d1 to d3, overturning d2`."""
    verb, rest = _words(before, move, after)
    return verb.capitalize() + rest


def narrate(before: Position, move: Move, after: Position) -> str:
    """Tell a move: `South hops from d1 to d3, overturning d2`."""
    verb, rest = _words(before, move, after)
    return f"{NAMES[before.to_move or 0]} {'passes' if verb == 'pass' else verb + 's'}{rest}."


def _words(before: Position, move: Move, after: Position) -> tuple[str, str]:
    """Return a move's verb, and the words after it."""
    if isinstance(move, Pass):
        return "pass", ""
    player, name = before.to_move or 0, before.grid.name
    cells = [move.target] if isinstance(move, Step) else [hop.landing for hop in move.hops]
    parts = [f" from {name(move.origin)} to {' to '.join(map(name, cells))}"]
    for wording, changed in (
        ("overturning {}", after.overturned() - before.overturned()),
        ("taking {}", before.overturned() & after.turtles(player)),
        (f"giving {{}} to {NAMES[1 - player]}", before.overturned() & after.turtles(1 - player)),
    ):
        if changed:
            parts.append(wording.format(" and ".join(sorted(map(name, changed)))))
    return "step" if isinstance(move, Step) else "hop", ", ".join(parts)
