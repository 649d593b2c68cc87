"""What a learner sees of Six. Its actions are the cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.games.six._position import Position

if TYPE_CHECKING:
    from boardrules.protocols import Plane


def planes(view: Position, player: int) -> dict[str, Plane]:
    """Show the marks, the colours and the rest of the turn."""
    rules = view._board.rules
    return {
        "own marks": view.marks(player),
        "rival marks": view.marks(1 - player),
        "own colour": view.coloured(player),
        "rival colour": view.coloured(1 - player),
        "marks left": view.marks_left / max(rules.opening_marks, rules.marks_per_turn),
    }
