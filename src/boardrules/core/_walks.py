"""Walks through any game: along one line of play, or through all of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError, IllegalMove
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")
StateT = TypeVar("StateT", bound=State[Any])


def replay(state: StateT, moves: Iterable[object] | str) -> StateT:
    """Play moves in order, checked, and return the last state.

    Args:
        state: Where to start.
        moves: Moves or notations, or one string of notations with spaces between them.

    Raises:
        IllegalMove: Its `number` and `move` say which move failed.

    Examples:
        >>> from boardrules.games import six
        >>> replay(six.Rules().start(), "j10 k11 j10")
        Traceback (most recent call last):
        boardrules.IllegalMove: move 3, 'j10': j10 is already marked (rule six.4)
    """
    _check_state(state)
    if not isinstance(moves, Iterable):
        raise FieldError("moves", "an iterable of moves or a string of notations", moves)
    for number, move in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
        try:
            state = state.play(move)
        except IllegalMove as error:
            error.number, error.move = number, move
            raise
    return state


def perft(state: State[MoveT], depth: int) -> int:
    """Count the sequences of exactly `depth` moves. A game that ends sooner is not counted.

    Examples:
        >>> from boardrules.games import six
        >>> perft(six.Rules.tic_tac_toe().start(), 3)
        504
    """
    _check_state(state)
    depth = check_whole("depth", depth, 0)
    if depth == 0:
        return 1
    count = 0
    pending = [(state, depth)]
    while pending:
        state, depth = pending.pop()
        moves = state.legal_moves()
        if depth == 1:
            count += len(moves)
        else:
            pending += [(state.after(move), depth - 1) for move in moves]
    return count


def _check_state(state: object) -> None:
    if isinstance(state, type) or not hasattr(state, "legal_moves"):
        raise FieldError("state", "a state, such as rules.start()", state)
