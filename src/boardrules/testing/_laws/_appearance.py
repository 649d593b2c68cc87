"""Everything by which a player could tell two states apart."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from boardrules.core._chance import CHANCE
from boardrules.core._games import GameStatus
from boardrules.core._protocol import State, default_notation
from boardrules.testing._laws._probe import Viewer, view_of
from boardrules.testing._walks import listed

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_SHOWN = 100
_ROUNDING = 1e-12


class Appearance:
    """All that a viewer can find out about a state, by trying these moves among other things."""

    def __init__(
        self, state: State[Any], viewer: Viewer, moves: Sequence[Any], encoding: Any
    ) -> None:
        self._asked = viewer, {repr(move): move for move in moves}, encoding
        self._answers = dict(_answers(state, *self._asked))

    def difference(self, other: State[Any]) -> str | None:
        """Say how the viewer can tell this state from another, which has an equal view."""
        for name, theirs in _answers(other, *self._asked):
            ours = self._answers.get(name, theirs)
            if not _alike(ours, theirs):
                return f"{name} tells them apart: {contrast(ours, theirs)}"
        return None


def contrast(ours: object, theirs: object) -> str:
    """Show two values, from a little before the place where they begin to differ."""
    texts = [repr(ours), repr(theirs)]
    differing = (at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
    start = max(0, next(differing, min(map(len, texts))) - _SHOWN // 2)
    return " against ".join(
        ("..." if start else "") + text[start:][:_SHOWN] + ("..." if text[start:][_SHOWN:] else "")
        for text in texts
    )


def _answers(
    state: State[Any], viewer: Viewer, moves: Mapping[str, Any], encoding: Any
) -> Iterator[tuple[str, object]]:
    view: Any = view_of(state, viewer)
    yield "the view's repr", repr(view)
    yield "the view's str", str(view)
    yield "the repr of the view's rules", repr(view.rules)
    yield "the view's to_move", view.to_move
    yield "the view's outcome", view.outcome
    yield "the view's legal_moves()", listed(view.legal_moves())
    asked = {
        "chance_outcomes": view.to_move is CHANCE,
        "evaluate": view.to_move is not None,
        "ordered_moves": view.to_move not in (None, CHANCE),
        "picture": True,
        "game_status": True,
        "format_position": True,
    }
    for name, wanted in asked.items():
        if wanted and hasattr(view, name):
            yield f"the view's {name}()", _or_error(_ask, view, name)
    if encoding is not None and viewer is not None:
        yield "the view's planes", _or_error(encoding.planes, view, viewer, ())
    for shown, move in moves.items():
        yield f"the view's refusal of {shown}", _refusal(view, move)
    if viewer is not None and state.to_move == viewer:  # Then `play` answers from the true state.
        yield "legal_moves()", sorted(map(state.format_move, listed(state.legal_moves())))
        for shown, move in moves.items():
            yield f"the refusal of {shown}", _refusal(state, move)
        legal = listed(state.legal_moves())
        offered = [move for move in moves.values() if move in legal]
        for name in ("move_label", "move_badge"):
            if hasattr(view, name):
                yield f"the view's {name}", [_or_error(getattr(view, name), m) for m in offered]


def _or_error(function: Callable[..., object], *arguments: object) -> object:
    try:
        return function(*arguments)
    except Exception as error:  # Another law reports it.
        return error.__class__


def _ask(view: State[Any], name: str) -> object:
    value = getattr(view, name)()
    if name == "picture":  # Its items are in any order.
        return attrs.evolve(value, items=sorted(value.items, key=repr))
    return value if isinstance(value, str | GameStatus) else tuple(value)


def _refusal(state: State[Any], move: object) -> object:
    violation = state.why_illegal(move)
    return violation and (violation.code, violation.rule, violation.message, violation.details)


def _alike(ours: Any, theirs: Any) -> bool:
    """Compare two answers. Equal sets may differ in order, and so may their sums by rounding."""
    if ours == theirs:
        return True
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=_ROUNDING, abs_tol=_ROUNDING)
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return len(ours) == len(theirs) and all(map(_alike, ours, theirs))
    if isinstance(ours, Mapping) and isinstance(theirs, Mapping):
        return ours.keys() == theirs.keys() and all(_alike(ours[key], theirs[key]) for key in ours)
    return isinstance(ours, str) and _plain(ours) == _plain(theirs)


def _plain(text: object) -> str:
    """Leave out what differs between equal values: addresses, and the order of a set."""
    return default_notation(_ADDRESS.sub("", str(text)))
