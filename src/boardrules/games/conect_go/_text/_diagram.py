"""A position as text."""

from __future__ import annotations

from string import ascii_lowercase
from typing import Final

from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._queries import Queries
from boardrules.topology import Square

_SIGNS: Final = {"empty": ".", "dead": "x", "vacant": "_"}
_LETTERS: Final = 3
_WIDTH: Final = 2 + _LETTERS


def diagram(state: Queries) -> str:
    """Draw each cell as its status, `+` if it forbids diagonals, and the start of its card."""
    size = state._board.rules.size
    span, margin = range(-1, size + 1), len(str(size))

    def line(label: str, cells: list[str]) -> str:
        return " ".join([label.rjust(margin), *(cell.ljust(_WIDTH) for cell in cells)]).rstrip()

    lines = [
        line(str(y + 1) if 0 <= y < size else "", [_cell(state, Square(x, y)) for x in span])
        for y in reversed(span)
    ]
    return "\n".join([*lines, line("", ["", *ascii_lowercase[:size]]), caption(state)])


def _cell(state: Queries, cell: Square) -> str:
    if cell not in state.grid:
        return ""
    owner, card = state.owner(cell), state.card(cell)
    sign = _SIGNS[state.status(cell)] if owner is None else PLAYERS[owner][0]
    if state.conditions(cell).diagonal is False:
        sign += "+"
    return sign if card is None else sign.ljust(2, ":") + card.name.replace(" ", "")[:_LETTERS]


def caption(state: Queries) -> str:
    """Say what the game waits for, and how each player stands."""
    standings = []
    for player, score in enumerate(state.scores()):
        handicap = state.handicaps[player]
        notes = [f"next challenge {handicap:+}"] * bool(handicap)
        notes += ["misses a turn"] * (player in state.missing_turn)
        notes += ["passed"] * (player in state.passed)
        standings.append(f"{PLAYERS[player]} {score}" + f" ({', '.join(notes)})" * bool(notes))
    return f"{state.waiting_for}; {', '.join(standings)}"
