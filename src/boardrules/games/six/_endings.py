"""Rules 10 to 13: how a game ends and what it scores."""

from __future__ import annotations

from functools import lru_cache

from boardrules import Outcome
from boardrules.games.six._board import Board
from boardrules.games.six._colouring import Pair

_outcome = lru_cache(maxsize=256)(Outcome)


def win(board: Board, winner: int, coloured: Pair, reason: str) -> Outcome:
    """Rule 12: the winner scores `win_points`, and the loser a point for each own coloured cell."""
    points, consolation = board.rules.win_points, coloured[1 - winner].bit_count()
    return _outcome(winner, (consolation, points) if winner else (points, consolation), reason)


def has_enough_cells(board: Board, coloured: int) -> bool:
    """Rule 10: coloured cells add up over the game."""
    return coloured.bit_count() >= board.rules.cells_to_win


def full_board(coloured: Pair) -> Outcome:
    """Rule 13: a draw, in which each scores a point for each own coloured cell."""
    return _outcome(None, (coloured[0].bit_count(), coloured[1].bit_count()), "full_board")
