"""What a seat or an onlooker may know, worked out from a game's views alone."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

from boardrules.core._chance import CHANCE
from boardrules.core._errors import Violation, brief
from boardrules.core._games import can_have_secrets
from boardrules.core._protocol import State
from boardrules.protocols import HasOnlookerView

Viewer: TypeAlias = int | None
"""A seat, or `None` for an onlooker."""
View: TypeAlias = Callable[[Any], State[Any]]

_SAMPLES = 8
_MOST_HIDDEN_MOVES = 500
_MOST_ALTERNATIVES = 2000
_MOVES_TO_SUGGEST = 8


def view_for(state: State[Any], viewer: Viewer) -> State[Any] | None:
    """Return what a viewer sees, or `None` if the game does not say what an onlooker may."""
    if viewer is not None:
        return state.view(viewer)
    if isinstance(state, HasOnlookerView):
        return state.onlooker_view()
    return None if can_have_secrets(state) else state


def is_seen(before: State[Any], move: object, after: State[Any], viewer: Viewer) -> bool:
    """Tell whether a viewer knows which move was made.

    Players see their own moves. They see another move if no other would have looked the same.
    """
    if viewer is not None:
        return before.to_move == viewer or _is_evident(before, move, after, _view_of(viewer))
    if isinstance(before, HasOnlookerView):
        return _is_evident(before, move, after, lambda state: state.onlooker_view())
    return all(is_seen(before, move, after, seat) for seat in range(before.rules.players))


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
        yield from (each for each in _look_alikes(view, _view_of(seat)) if each.to_move == seat)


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
    shown, more = legal[:_MOVES_TO_SUGGEST], max(len(legal) - _MOVES_TO_SUGGEST, 0)
    message = f"{brief(move)} is not one of the legal moves: {', '.join(shown)}"
    details = {"move": brief(move), "legal": shown, "more": more}
    return Violation("not_legal", None, message + f" and {more} more" * bool(more), details=details)


def _view_of(seat: int) -> View:
    return lambda state: state.view(seat)


def _is_evident(before: State[Any], move: object, after: State[Any], view: View) -> bool:
    seen_before, seen_after = view(before), view(after)
    if seen_before == before and seen_after == after:
        return True
    if seen_before == seen_after:
        return False
    # The true state is not enough: a rival's only card has no alternative in it.
    for state in dict.fromkeys(chain([before], _look_alikes(seen_before, view))):
        moves = list(islice(state.legal_moves(), _MOST_ALTERNATIVES + 1))
        if len(moves) > _MOST_ALTERNATIVES:
            return False
        if any(other != move and view(state.after(other)) == seen_after for other in moves):
            return False
    return True


def _look_alikes(seen: State[Any], view: View) -> Iterator[State[Any]]:
    """Make the hidden moves of a view again at random, for as long as that changes nothing seen."""
    for seed in range(_SAMPLES):
        state, rng = seen, random.Random(seed)
        for _ in range(_MOST_HIDDEN_MOVES):
            if state.to_move is None:
                break
            chance = state.to_move is CHANCE
            move = state.sample_chance(rng) if chance else rng.choice(state.legal_moves())
            following = state.after(move)
            if view(following) != seen:
                break
            state = following
        yield state
