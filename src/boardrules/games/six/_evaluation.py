"""What the searching bots know about Gioco del 6."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardrules.games.six._state import State
    from boardrules.topology import Square


def evaluate(state: State) -> tuple[float, float]:
    """Favour the player with more coloured cells."""
    lead = (len(state.coloured(0)) - len(state.coloured(1))) / state.rules.cells_to_win
    return 0.5 + lead / 2, 0.5 - lead / 2


def ordered_moves(state: State) -> Sequence[Square]:
    """Put the cells beside a mark first."""
    near = (state.marks(0) | state.marks(1)).grow()
    return sorted(state.legal_moves(), key=lambda cell: cell not in near)
