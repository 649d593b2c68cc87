"""What the searching bots know about Tortuga."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardrules.games.tortuga._moves import Move
    from boardrules.games.tortuga._state import State


def evaluate(state: State) -> tuple[float, float]:
    """Favour the player with more turtles."""
    south, north = len(state.turtles(0)) + 1, len(state.turtles(1)) + 1
    return south / (south + north), north / (south + north)


def ordered_moves(state: State) -> Sequence[Move]:
    """Put the longest chains first."""
    return sorted(state.legal_moves(), key=lambda move: -len(state.move_cells(move)))
