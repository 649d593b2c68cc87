"""How a game stands, and what a move did, in words."""

from typing import TYPE_CHECKING

from boardrules.authoring import describe_status
from boardrules.games.six._board import NAMES
from boardrules.topology import Square

if TYPE_CHECKING:
    from boardrules.games.six._state import State
    from boardrules.protocols import GameStatus

_MOST_NAMED = 6


def status(state: "State") -> "GameStatus":
    """Give the task, the coloured cells as the score (rules 12 and 13), and the ending."""
    from boardrules.protocols import GameStatus

    outcome, left = state.outcome, min(state.marks_left, state._free_count)
    scores = outcome.scores if outcome else (len(state.coloured(0)), len(state.coloured(1)))
    kept = None if state.rules.fill == "none" else scores
    if outcome is None:
        return GameStatus(prompt=f"Mark {_count(left, 'free cell')}", scores=kept)
    if outcome.winner is None:
        ending = "the board is full"
    elif outcome.reason == "line":
        ending = f"{NAMES[outcome.winner]} has {max(map(len, state.winning_lines()))} in a line"
    elif outcome.reason == "cells":
        cells = _count(len(state.coloured(outcome.winner)), "cell")
        ending = f"{NAMES[outcome.winner]} has coloured {cells}"
    else:
        ending = f"{NAMES[1 - outcome.winner]} resigns"
    return GameStatus(scores=kept, ending=ending)


def caption(state: "State") -> str:
    """Say whose turn it is and how much of it is left, or how the game ended."""
    said, left = describe_status(state, NAMES), min(state.marks_left, state._free_count)
    if state.outcome is not None or state.rules.marks_per_turn == left == 1:
        return said
    return f"{said}, {_count(left, 'mark')} left"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def narrate(before: "State", move: Square, after: "State") -> str:
    """Say who marked which cell, and what came of it."""
    player, name = before.to_move or 0, before.grid.name
    sentence = f"{NAMES[player]} marks {name(move)}"
    if after.winning_lines():
        return f"{sentence} and completes a line."
    cells = after.coloured(player) - before.coloured(player)
    if not cells:
        return f"{sentence}."
    which = ", ".join(map(name, cells)) if len(cells) <= _MOST_NAMED else f"{len(cells)} cells"
    have, needed = len(after.coloured(player)), before.rules.cells_to_win
    tally = f"{have} of the {needed} needed" if have <= needed else f"{have} in all"
    return f"{sentence} and colours {which}, which makes {tally}."
