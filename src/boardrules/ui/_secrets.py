"""What a seat or an onlooker may know, worked out from a game's views alone."""

import random
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

from boardrules.core._errors import Violation, brief
from boardrules.core._games import can_have_secrets
from boardrules.core._protocol import CHANCE, State, not_among

Viewer: TypeAlias = int | None
"""A seat, or `None` for an onlooker."""

_SAMPLES = 8
_MOST_HIDDEN_MOVES = 500
_MOST_ALTERNATIVES = 2000


def view_for(state: State[Any], viewer: Viewer) -> State[Any] | None:
    """Return what a viewer sees, or `None` if the game does not say what an onlooker may."""
    if viewer is not None:
        return state.view(viewer)
    look = getattr(state, "onlooker_view", None)  # A protocol's test would cost more than a move.
    return look() if look else None if can_have_secrets(state) else state


def is_seen(before: State[Any], move: object, after: State[Any], viewer: Viewer) -> bool:
    """Tell whether a viewer knows which move was made.

    Players see their own moves. They see another move if no other would have looked the same.
    """
    if viewer is None and not getattr(before, "onlooker_view", None):
        return all(is_seen(before, move, after, seat) for seat in range(before.rules.players))
    return before.to_move == viewer or _is_evident(before, move, after, viewer)


def reveals(before: State[Any], move: object, after: State[Any], seat: int) -> bool:
    """Tell whether a step shows a seat what it could not foresee: a throw, a draw or a secret."""
    seen, seen_after = before.view(seat), after.view(seat)
    if seen == seen_after:
        return False
    if before.to_move is CHANCE or seen == before:
        return before.to_move is CHANCE
    if seen.to_move != before.to_move or seen.why_illegal(move):
        return True
    return seen.after(move).view(seat) != seen_after


def stand_ins(state: State[Any], seat: int) -> Iterator[State[Any]]:
    """Yield states in which the mover is to move, with invented secrets in place of true ones."""
    view = state.view(seat)
    if view.to_move == seat:
        yield view
    else:
        yield from (each for each in _look_alikes(view, seat) if each.to_move == seat)


def refusal(state: State[Any], seat: int, move: object) -> Violation | None:
    """Say why the mover may not play a move, in words that do not depend on any secret."""
    violation = state.why_illegal(move)
    if violation is None or state.view(seat) is state:
        return violation
    first, *others = [each.why_illegal(move) for each in stand_ins(state, seat)] or [None]
    # A reason that changes with the invented secrets would be untrue.
    if first and all(other == first and other.details == first.details for other in others):
        return first
    legal = sorted(map(state.format_move, islice(state.legal_moves(), _MOST_ALTERNATIVES)))
    return not_among("not_legal", brief(move), legal, len(legal))


def _is_evident(before: State[Any], move: object, after: State[Any], viewer: Viewer) -> bool:
    seen_before, seen_after = view_for(before, viewer), view_for(after, viewer)
    if seen_before == before and seen_after == after:
        return True
    if seen_before == seen_after:
        return False
    # The true state is not enough: a rival's only card has no alternative in it.
    for state in dict.fromkeys(chain([before], _look_alikes(seen_before, viewer))):
        moves = list(islice(state.legal_moves(), _MOST_ALTERNATIVES + 1))
        if len(moves) > _MOST_ALTERNATIVES:
            return False
        if seen_after in (view_for(state.after(other), viewer) for other in moves if other != move):
            return False
    return True


def _look_alikes(seen: Any, viewer: Viewer) -> Iterator[State[Any]]:
    """Make the hidden moves of a view again at random, for as long as that changes nothing seen."""
    for seed in range(_SAMPLES):
        state, rng = seen, random.Random(seed)
        for _ in range(_MOST_HIDDEN_MOVES):
            if state.to_move is None:
                break
            chance = state.to_move is CHANCE
            move = state.sample_chance(rng) if chance else rng.choice(state.legal_moves())
            following = state.after(move)
            if view_for(following, viewer) != seen:
                break
            state = following
        yield state
