"""Rules 10 to 13: how a game ends and what it scores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules import Outcome

if TYPE_CHECKING:
    from boardrules.games.six._colouring import Pair
    from boardrules.games.six._rules import Rules


def win(rules: Rules, winner: int, coloured: Pair, reason: str) -> Outcome:
    """Rule 12: the winner scores `win_points`, and the loser a point for each own coloured cell."""
    scores = [cells.bit_count() for cells in coloured]
    scores[winner] = rules.win_points
    return Outcome(winner, scores, reason)


def has_enough_cells(rules: Rules, coloured: int) -> bool:
    """Rule 10: coloured cells add up over the game."""
    return coloured.bit_count() >= rules.cells_to_win


def full_board(coloured: Pair) -> Outcome:
    """Rule 13: a draw, in which each scores a point for each own coloured cell."""
    return Outcome(None, [cells.bit_count() for cells in coloured], "full_board")
