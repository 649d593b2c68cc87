"""What a position is worth to each player, and which moves are worth a look."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

from boardrules.core._errors import BoardRulesError, brief
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")

Shares: TypeAlias = Sequence[float]
"""Each player's share of the win, by seat."""

_ROUNDING = 1e-6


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
    return _checked(evaluate(), state)


def _checked(guessed: Any, state: State[MoveT]) -> Shares:
    """Refuse an evaluation on another scale, such as points, which would mislead in silence."""
    players = state.rules.players
    try:
        parts = [float(guessed[seat]) for seat in range(len(guessed))]
    except (TypeError, ValueError, LookupError):
        parts = []
    if len(parts) == players and min(parts) >= -_ROUNDING:
        total = sum(parts)
        if total <= 1 + _ROUNDING and (players == 1 or total >= 1 - _ROUNDING):
            return parts
    wanted = f"{players} shares from 0 to 1 that sum to 1" if players > 1 else "1 share from 0 to 1"
    raise BoardRulesError(
        f"{type(state).__name__}.evaluate() must return a sequence of {wanted}, "
        f"got {brief(guessed)} at {brief(state)}"
    )


def promising_moves(
    state: State[MoveT], player: int, width: int | None, *, check: bool = True
) -> Sequence[MoveT]:
    """Return a player's moves in the game's own order of promise, and at most `width` of them.

    If some must go and the game has no such order, they are ranked by where they lead. To check
    the order is to list the moves twice, so a search does that only where it begins.
    """
    ordered_moves = getattr(state, "ordered_moves", None)
    moves: Sequence[MoveT] = state.legal_moves() if ordered_moves is None else ordered_moves()
    if check and ordered_moves is not None:
        _check_order(moves, state)
    if width is None or len(moves) <= width:
        return moves
    if ordered_moves is None:
        moves = sorted(moves, key=lambda move: -guess(state.after(move))[player])
    return moves[:width]


def _check_order(moves: object, state: State[MoveT]) -> None:
    """Refuse an order that leaves a move out, with which `solve` would call a wrong value exact."""
    count = len(state.legal_moves())
    if not isinstance(moves, Sequence) or len(moves) != count:
        raise BoardRulesError(
            f"{type(state).__name__}.ordered_moves() must return a sequence of all {count} "
            f"legal moves, got {brief(moves)} at {brief(state)}"
        )
