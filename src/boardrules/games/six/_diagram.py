"""A position as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.games.six._board import MARKS
from boardrules.topology import Square
from boardrules.topology._names import letters

if TYPE_CHECKING:
    from boardrules.games.six._state import State

_WAYS_TO_WIN = {
    "line": "with a line",
    "cells": "by coloured cells",
    "resignation": "by resignation",
}


def diagram(state: State) -> str:
    """Draw marks as `x` and `o`, and coloured cells as `X` and `O`."""
    signs: dict[Square, str] = {}
    for player, mark in enumerate(MARKS):
        signs |= dict.fromkeys(state.marks(player), mark)
        signs |= dict.fromkeys(state.coloured(player), mark.upper())
    columns, rows = range(state.grid.width), range(state.grid.height)
    table = [[str(y + 1), *(signs.get(Square(x, y), ".") for x in columns)] for y in reversed(rows)]
    table.append(["", *map(letters, columns)])
    margin, width = len(table[0][0]), len(table[-1][-1])
    lines = [
        " ".join([number.rjust(margin), *(sign.rjust(width) for sign in row)])
        for number, *row in table
    ]
    footer = caption(state)
    if state.rules.fill != "none":
        footer += f"; coloured: X {len(state.coloured(0))}, O {len(state.coloured(1))}"
    return "\n".join([*lines, footer])


def caption(state: State) -> str:
    """Say whose turn it is, or how the game ended."""
    if state.outcome is None:
        mover, left = MARKS[state.to_move or 0], state.marks_left
        if state.rules.marks_per_turn == left == 1:
            return f"{mover} to move"
        return f"{mover} to move, {left} mark{'s' * (left > 1)} left"
    if state.outcome.winner is None:
        return "drawn: the board is full"
    return f"{MARKS[state.outcome.winner]} wins {_WAYS_TO_WIN[state.outcome.reason]}"
