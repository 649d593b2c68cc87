"""Checking a move: the game's own reasons come first, and then the house rules'."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from boardrules.authoring import CheckedState
from boardrules.core._chance import CHANCE
from boardrules.core._errors import IllegalMove, NotationError, Violation
from boardrules.core._protocol import _suggesting, listed_move, parsed
from boardrules.house import _moves
from boardrules.house._hooks import name

if TYPE_CHECKING:
    from boardrules.house._state import AmendedState


def legal_move(state: AmendedState[Any], move: object) -> Any:
    """Return the legal move that a move or its notation stands for, or raise `IllegalMove`."""
    check_open(state)
    hooks = state.rules._hooks
    extra = _offered_extra(state, move) if isinstance(move, str) else None
    move = extra or _own_move(state, move)
    if state.to_move is not CHANCE:
        if violation := _moves.violation(state, move, extra=extra is not None):
            raise IllegalMove(violation)
    elif hooks.chance_outcomes and move not in state.legal_moves():
        text = state.format_move(move)
        message = f"under the house rules, {text} cannot happen here"
        raise IllegalMove(Violation("impossible", None, message, details={"move": text}))
    return move


def check_open(state: AmendedState[Any]) -> None:
    """Refuse any move in a game that the house rules have ended, or given another ending."""
    if state.outcome is None or state.outcome == state.base.outcome:
        return
    # The game's own message may name the wrong winner, but its rule's number still holds.
    own = None if state.base.outcome is None else state.base.why_illegal(None)
    reason = state.outcome.reason
    message = f"the game is over ({reason.replace('_', ' ')})"
    details = {"reason": reason, "winner": state.outcome.winner}
    raise IllegalMove(Violation("game_over", own and own.rule, message, details=details))


def parse(state: AmendedState[Any], text: str) -> Any:
    """Read an extra move, or else one of the game's."""
    if isinstance(text, str) and (extra := _offered_extra(state, text)):
        return extra
    try:
        return parsed(state.base, text)
    except NotationError as error:
        if extra := _declared_extra(state, text):
            return extra
        raise _with_our_moves(state, error) from None


def _offered_extra(state: AmendedState[Any], text: str) -> str | None:
    found = _moves.find_notation(text, state._extra_moves())
    # In another letter case, it may be exactly one of the game's own moves.
    return found if found in (None, text.strip()) or state.base.why_illegal(text) else None


def _declared_extra(state: AmendedState[Any], text: object) -> str | None:
    declared = state.rules._hooks.declared()
    return _moves.find_notation(text, declared) if isinstance(text, str) else None


def _own_move(state: AmendedState[Any], move: object) -> Any:
    base = state.base
    if (violation := base.why_illegal(move)) is None:
        if isinstance(base, CheckedState):
            return parsed(base, move) if isinstance(move, str) else move
        return listed_move(base, move)
    try:
        base.play(move)  # Only this tells text that is no move from a move that is illegal.
    except IllegalMove as error:
        extra = _declared_extra(state, move) if isinstance(error, NotationError) else None
        if extra is None or state.outcome is not None:
            raise _with_our_moves(state, error) from None
        rule = name(state.rules._hooks.declared()[extra])
        message = f"the house rule {rule} does not offer {extra} here"
        violation = Violation("not_offered", None, message, details={"move": extra, "by": rule})
    raise IllegalMove(violation)


def _with_our_moves(state: AmendedState[Any], error: IllegalMove) -> IllegalMove:
    """Correct a refusal of the default kind, which lists the legal moves."""
    violation = error.violation
    if violation.rule is not None or violation.details.keys() != {"move", "legal", "more"}:
        return error
    return type(error)(_suggesting(state, violation.code, str(violation.details["move"])))
