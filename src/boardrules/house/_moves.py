"""The moves of an amended state: the game's own, less the forbidden, and then the extra ones."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from numbers import Rational
from typing import TYPE_CHECKING, Any

from boardrules.authoring import MoveList
from boardrules.core._errors import BoardRulesError, Violation, brief
from boardrules.house._hooks import checked_notation, checked_state, name, wrong

if TYPE_CHECKING:
    from boardrules.house._state import AmendedState

NO_EXTRAS: Mapping[str, Any] = {}


class Joined(MoveList[Any]):
    """The game's moves, which are not listed until someone asks, and then the extra ones."""

    __slots__ = ("_extra", "_own")

    def __init__(self, own: Sequence[Any], extra: tuple[str, ...]) -> None:
        self._own, self._extra = own, extra

    def __len__(self) -> int:
        return len(self._own) + len(self._extra)

    def __iter__(self) -> Iterator[Any]:
        return chain(self._own, self._extra)

    def __contains__(self, move: object) -> bool:
        return (isinstance(move, str) and move in self._extra) or _is_among(move, self._own)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return tuple(self)[at]
        at = range(len(self))[at] - len(self._own)
        return self._own[at + len(self._own)] if at < 0 else self._extra[at]


def _is_among(move: object, moves: Sequence[Any]) -> bool:
    return move in (tuple(moves) if isinstance(moves, str) else moves)


def as_set(moves: Sequence[Any]) -> Container[Any]:
    """Return moves in a form that is quick to search. Moves need not hash."""
    try:
        return set(moves)
    except TypeError:
        return tuple(moves)


def extra_moves(state: AmendedState[Any]) -> Mapping[str, Any]:
    """Ask the rules for a player's extra moves, and the states that they lead to."""
    base, extras = state.base, NO_EXTRAS
    for at in state.rules._hooks.extra_moves:
        rule = state.house_rules[at]
        offered = rule.extra_moves(base)
        if type(offered) is not dict and not isinstance(offered, Mapping):
            expected = "a mapping from notations to states, or {} if there are none"
            raise wrong(rule, "extra_moves", expected, offered)
        if offered:
            extras = {**extras, **dict(_checked_extras(state, rule, offered, extras))}
    return extras


def _checked_extras(
    state: AmendedState[Any], rule: object, offered: Mapping[str, Any], earlier: Container[str]
) -> Iterator[tuple[str, Any]]:
    base = state.base
    for given, after in offered.items():
        notation = checked_notation(rule, "extra_moves", given)
        if notation in earlier:
            first = state.house_rules[offered_by(state, notation)]
            raise BoardRulesError(
                f"{name(first)} and {name(rule)} both add the move {notation!r}: rename one"
            )
        if base.why_illegal(notation) is None:
            raise BoardRulesError(
                f"{name(rule)} adds the move {notation!r}, but that is the notation of one of the "
                "game's own legal moves: rename it. To change what a move does, write `after`"
            )
        yield notation, checked_state(rule, "extra_moves", after, base)


def offered_by(state: AmendedState[Any], move: str) -> int:
    """Return the place of the first rule that offers an extra move."""
    places = state.rules._hooks.extra_moves
    return next(at for at in places if move in state.house_rules[at].extra_moves(state.base))


def is_extra(state: AmendedState[Any], move: object) -> bool:
    """Say whether a move is a house rule's. It need not be legal now."""
    hooks = state.rules._hooks
    if not isinstance(move, str) or not hooks.extra_moves:
        return False
    if move in state._extra_moves():
        return True
    if type(move) is not str or _is_among(move, state.base.legal_moves()):
        return False
    try:  # The game's moves may be strings too.
        return move in hooks.declared() or state.base.parse_move(move) != move
    except (ValueError, LookupError):
        return True


def find_notation(text: str, notations: Iterable[str]) -> str | None:
    """Find the notation that some text means, forgiving outer spaces and letter case."""
    word = text.strip()
    alike = [notation for notation in notations if notation.casefold() == word.casefold()]
    return word if word in alike else alike[0] if len(alike) == 1 else None


def violation(state: AmendedState[Any], move: Any, *, extra: bool = False) -> Violation | None:
    """Return what the house rules have against a player's move that is otherwise legal."""
    hooks, memory, base = state.rules._hooks, state.house_rules, state.base
    if not extra:
        for at in hooks.forbids:
            if (found := memory[at].forbids(base, move)) is not None:
                return _checked_violation(memory[at], "forbids", found)
    if hooks.forbids_result and state._resumes is None:
        after = changed(state, move, state._extra_moves()[move] if extra else base.after(move))
        for at in hooks.forbids_result:
            if (found := memory[at].forbids_result(base, move, after)) is not None:
                return _checked_violation(memory[at], "forbids_result", found)
    return None


def _checked_violation(rule: object, hook: str, found: object) -> Violation:
    if not isinstance(found, Violation):
        raise wrong(rule, hook, "a Violation, or None for a move that is allowed", found)
    return found


def changed(state: AmendedState[Any], move: Any, after: Any) -> Any:
    """Pass the game's next state through the `after` hooks."""
    for at in state.rules._hooks.after:
        rule = state.house_rules[at]
        after = checked_state(rule, "after", rule.after(state.base, move, after), state.base)
    return after


def allowed(state: AmendedState[Any]) -> Iterator[Any]:
    """Yield a player's legal moves, judging each only when it is wanted."""
    hooks, base = state.rules._hooks, state.base
    if len(hooks.forbids) == 1 and not hooks.forbids_result:  # The usual case, with fewer calls.
        forbids = (rule := state.house_rules[hooks.forbids[0]]).forbids
        for move in base.legal_moves():
            if (found := forbids(base, move)) is None:
                yield move
            else:
                _checked_violation(rule, "forbids", found)
    else:
        yield from (move for move in base.legal_moves() if violation(state, move) is None)
    yield from allowed_extras(state)


def allowed_extras(state: AmendedState[Any]) -> list[str]:
    """List a player's legal extra moves."""
    return [move for move in state._extra_moves() if violation(state, move, extra=True) is None]


def odds(state: AmendedState[Any]) -> Sequence[tuple[Any, Fraction]]:
    """Return chance's moves with the odds that the house rules give them."""
    pairs: Sequence[tuple[Any, Fraction]] = state.base.chance_outcomes()
    for at in state.rules._hooks.chance_outcomes:
        rule = state.house_rules[at]
        if (given := rule.chance_outcomes(state.base, pairs)) is not pairs:
            pairs = _checked_odds(rule, given, [move for move, _ in pairs])
    return pairs


def _checked_odds(rule: object, given: Any, offered: list[Any]) -> tuple[tuple[Any, Fraction], ...]:
    def fault(what: str) -> BoardRulesError:
        return BoardRulesError(f"{name(rule)}.chance_outcomes {what}")

    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise wrong(rule, "chance_outcomes", "(move, Fraction) pairs", given)
    pairs, unused = [], list(offered)
    for pair in given:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise wrong(rule, "chance_outcomes", "(move, Fraction) pairs", pair)
        move, chance = pair
        if not isinstance(chance, Rational) or chance < 0:
            raise fault(f"gives {brief(move)} the odds {brief(chance)}: use a Fraction from 0 to 1")
        try:
            listed = unused.pop(unused.index(move))
        except ValueError:
            why = "twice" if move in offered else f"but it was given only {brief(offered)}"
            raise fault(f"lists {brief(move)} {why}") from None
        if chance:
            pairs.append((listed, Fraction(int(chance.numerator), int(chance.denominator))))
    if (total := sum(chance for _, chance in pairs)) != 1:
        raise fault(f"gives odds that sum to {total}, not to 1")
    return tuple(pairs)
