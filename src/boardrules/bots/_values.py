"""What a position is worth to each player, and which moves are worth a look."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")

Shares: TypeAlias = Sequence[float]
"""Each player's share of the win, by seat."""


@functools.lru_cache(maxsize=256)
def shares(outcome: Outcome) -> Shares:
    """Return an outcome's shares as floats."""
    return tuple(map(float, outcome.shares))


def par(players: int) -> float:
    """Return the share of someone who is neither ahead nor behind, even if they play alone."""
    return 1 / max(players, 2)


def guess(state: State[MoveT]) -> Shares:
    """Return a finished game's shares, or the game's own guess at them, or par for everyone."""
    outcome = state.outcome
    if outcome is not None:
        return shares(outcome)
    # On Python 3.11, `isinstance` with a protocol takes longer than most evaluations do.
    evaluate = getattr(state, "evaluate", None)
    if evaluate is None:
        return (par(state.rules.players),) * state.rules.players
    guessed: Shares = evaluate()
    return guessed


def promising_moves(state: State[MoveT], player: int, width: int | None) -> Sequence[MoveT]:
    """Return a player's moves in the game's own order of promise, and at most `width` of them.

    If some must go and the game has no such order, they are ranked by where they lead.
    """
    ordered_moves = getattr(state, "ordered_moves", None)
    moves: Sequence[MoveT] = state.legal_moves() if ordered_moves is None else ordered_moves()
    if width is None or len(moves) <= width:
        return moves
    if ordered_moves is None:
        moves = sorted(moves, key=lambda move: -guess(state.after(move))[player])
    return moves[:width]
