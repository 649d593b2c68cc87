"""Random play to the end of a game, by the game's own shortcut if it has one."""

from __future__ import annotations

import functools
import inspect
import math
import random
from collections.abc import Callable
from typing import Any

from boardrules.bots import _clock
from boardrules.bots._values import Payoffs, Values
from boardrules.core._chance import CHANCE
from boardrules.core._errors import BoardRulesError, brief
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State


def play_out(
    state: State[Any], limit: int, payoffs: Payoffs, rng: random.Random, deadline: float
) -> Values:
    """Play at most `limit` random moves, and return the values of where they lead."""
    kind: type = type(state)
    shortcut = _shortcut_of(kind) if limit else None
    result = None if shortcut is None else shortcut(state, rng, limit)
    if isinstance(result, Outcome):
        return payoffs.final(result)
    if result is None:
        result = _play(state, limit, rng, deadline)
    elif not hasattr(result, "to_move"):
        raise BoardRulesError(
            f"{kind.__name__}.playout() must return an Outcome, a state or None, "
            f"got {brief(result)} at {brief(state)}"
        )
    return payoffs.guess(result)


@functools.lru_cache(maxsize=16)
def _shortcut_of(kind: type) -> Callable[[Any, random.Random, int], Any] | None:
    """Find the method of `PlaysOut`.

    It is looked up on the class, because a wrapper that changes the rules and forwards all else
    to a game must not get that game's shortcut.
    """
    method: Any = getattr(kind, "playout", None)
    try:
        inspect.signature(method).bind("self", "rng", "limit")
    except TypeError:  # There is none, or the name is used for something else.
        return None
    except ValueError:  # A method written in C may have no signature to read.
        pass
    return method if callable(method) else None


def _play(state: State[Any], limit: int, rng: random.Random, deadline: float) -> State[Any]:
    uniform, timed = rng.random, deadline < math.inf
    for _ in range(limit):
        mover = state.to_move
        if mover is CHANCE:
            state = state.after(state.sample_chance(rng))
        elif mover is None:
            break
        else:
            moves = state.legal_moves()
            state = state.after(moves[int(uniform() * len(moves))])
        if timed and _clock.now() > deadline:
            raise _clock.OutOfTime
    return state
