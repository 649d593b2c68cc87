"""What both searching bots do around their search: mind the clock, and take a win at hand."""

from __future__ import annotations

import math
import random
import time
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar

from boardrules.bots._values import promising_moves, shares
from boardrules.bots._view import own_view
from boardrules.core._errors import FieldError
from boardrules.core._protocol import State
from boardrules.core._reprs import repr_of_changes

if TYPE_CHECKING:
    import attrs

MoveT = TypeVar("MoveT")

clock = time.perf_counter

# The look for a win within the turn may take this much of a time limit, and this many moves.
_SHARE_OF_TIME = 0.25
_MOST_MOVES = 25_000
_LONGEST_TURN = 12


class OutOfTime(Exception):
    """Unwinds a search at its deadline. It never leaves the bot."""


def seconds(_: object, field: attrs.Attribute[Any], value: object) -> None:
    """Check a time limit."""
    if value is not None and not (is_number(value) and 0 < value < math.inf):
        raise FieldError(field.name, "a number of seconds above 0, or None", value)


def is_number(value: object) -> TypeGuard[float]:
    """Say whether a value is an `int` or a `float`. A `bool` is neither."""
    return isinstance(value, int | float) and not isinstance(value, bool)


class Thinker(ABC):
    """A bot that searches, unless its move is forced or it can win in this turn."""

    __slots__ = ()
    time_limit: float | None
    width: int | None

    @abstractmethod
    def _think(self, root: State[MoveT], player: int, rng: random.Random, deadline: float) -> MoveT:
        """Choose among two or more moves, and stop when `clock()` passes the deadline."""

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Choose a move.

        Raises:
            BoardRulesError: If the game is over, or chance is to move.
        """
        start, allowed = clock(), self.time_limit or math.inf
        root, player = own_view(state, rng)
        moves = root.legal_moves()
        if len(moves) > 1:
            soon = start + allowed * _SHARE_OF_TIME
            moves = _win_in_this_turn(root, player, self.width, soon) or moves
        return moves[0] if len(moves) == 1 else self._think(root, player, rng, start + allowed)

    def __repr__(self) -> str:
        return repr_of_changes(self, type(self).__name__)  # type: ignore[arg-type]


def _win_in_this_turn(
    root: State[MoveT], player: int, width: int | None, deadline: float
) -> tuple[MoveT, ...]:
    """Return the first move of a win that needs no luck and allows no reply, or nothing.

    A win in one is found whatever the time and the width. Longer ones are looked for shortest
    first. In a game that orders its moves, only its first choice is followed after the first move.
    """
    moves_again = False
    for move in root.legal_moves():
        state = root.after(move)
        if _has_won(state, player):
            return (move,)
        moves_again |= state.to_move == player
    if not moves_again:
        return ()
    later_width = 1 if hasattr(root, "ordered_moves") else None
    lines = [(move, root.after(move)) for move in promising_moves(root, player, width)]
    tried = 0
    for _ in range(_LONGEST_TURN - 1):
        going_on, lines = [line for line in lines if line[1].to_move == player], []
        for first, state in going_on:
            for move in promising_moves(state, player, later_width, check=False):
                tried += 1
                if tried > _MOST_MOVES or clock() > deadline:
                    return ()
                later = state.after(move)
                if _has_won(later, player):
                    return (first,)
                if later.to_move == player:
                    lines.append((first, later))
    return ()


def _has_won(state: State[MoveT], player: int) -> bool:
    outcome = state.outcome
    return outcome is not None and shares(outcome)[player] == 1
