"""A position as a diagram, and a move in words."""

from __future__ import annotations

from boardrules.games.six._position import NAMES, Position
from boardrules.topology import Square, cell_name

_MOST_NAMED = 6
_WAYS_TO_WIN = {
    "line": "with a line",
    "cells": "by coloured cells",
    "resignation": "by resignation",
}


def diagram(state: Position) -> str:
    """Draw marks as `x` and `o`, and coloured cells as `X` and `O`."""
    signs: dict[Square, str] = {}
    for player, mark in enumerate(NAMES):
        signs |= dict.fromkeys(state.marks(player), mark)
        signs |= dict.fromkeys(state.coloured(player), mark.upper())
    columns, rows = range(state.grid.width), range(state.grid.height)
    table = [[str(y + 1), *(signs.get(Square(x, y), ".") for x in columns)] for y in reversed(rows)]
    table.append(["", *(cell_name(x, 0).removesuffix("1") for x in columns)])
    margin, width = len(table[0][0]), len(table[-1][-1])
    lines = [
        " ".join([number.rjust(margin), *(sign.rjust(width) for sign in row)])
        for number, *row in table
    ]
    footer = caption(state)
    if state._board.rules.fill != "none":
        footer += f"; coloured: X {len(state.coloured(0))}, O {len(state.coloured(1))}"
    return "\n".join([*lines, footer])


def caption(state: Position) -> str:
    """Say whose turn it is, or how the game ended."""
    if state.outcome is None:
        mover, left = NAMES[state.to_move or 0], state.marks_left
        if state._board.rules.marks_per_turn == left == 1:
            return f"{mover} to move"
        return f"{mover} to move, {left} mark{'s' * (left > 1)} left"
    if state.outcome.winner is None:
        return "drawn: the board is full"
    return f"{NAMES[state.outcome.winner]} wins {_WAYS_TO_WIN[state.outcome.reason]}"


def narrate(before: Position, move: Square, after: Position) -> str:
    """Say who marked which cell, and what came of it."""
    player, name = before.to_move or 0, before.grid.name
    sentence = f"{NAMES[player]} marks {name(move)}"
    if after.winning_lines():
        return f"{sentence} and completes a line."
    cells = after.coloured(player) - before.coloured(player)
    if not cells:
        return f"{sentence}."
    which = ", ".join(map(name, cells)) if len(cells) <= _MOST_NAMED else f"{len(cells)} cells"
    tally = f"{len(after.coloured(player))} of the {before._board.rules.cells_to_win} needed"
    return f"{sentence} and colours {which}, which makes {tally}."
