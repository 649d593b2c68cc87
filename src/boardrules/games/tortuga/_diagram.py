"""A position as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.games.tortuga._layout import NAMES

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State


def diagram(state: State) -> str:
    """Draw each cell's name, after `^` for South, `v` for North or `*` for overturned."""
    grid, reach = state.grid, state.rules.side - 1
    signs = dict.fromkeys(state.overturned(), "*")
    signs |= dict.fromkeys(state.turtles(0), "^") | dict.fromkeys(state.turtles(1), "v")
    width = max(len(grid.name(cell)) for cell in grid) + 2
    rows = [[""] * (2 * reach + 1) for _ in range(4 * reach + 1)]
    for cell in grid:
        rows[2 * reach - 2 * cell.r - cell.q][reach + cell.q] = signs.get(cell, " ") + grid.name(
            cell
        )
    lines = ["".join(place.ljust(width) for place in row).rstrip() for row in rows]
    return "\n".join([*lines, f"{caption(state)} (^ South, v North, * overturned)"])


def caption(state: State) -> str:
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
