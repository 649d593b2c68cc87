"""Which rules write which hooks, and the errors for a rule that is badly written."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.house._rule import HouseRule

if TYPE_CHECKING:
    from boardrules import Rules, State

Memory: TypeAlias = tuple[HouseRule[Any, Any], ...]
"""The house rules as they are in one state."""

_PLAY_HOOKS = (
    *("forbids", "forbids_result", "extra_moves", "after"),
    *("outcome", "chance_outcomes", "remember"),
)
HOOKS = tuple(name for name, hook in vars(HouseRule).items() if name[0] != "_" and callable(hook))


def writes(rule: object, hook: str) -> bool:
    """Say whether a rule replaces a hook. A field of the same name is no hook."""
    own = getattr(type(rule), hook)
    return callable(own) and own is not getattr(HouseRule, hook)


class Hooks:
    """For each hook, the places in the list of the rules that write it. No other rule is asked."""

    def __init__(self, base: Rules[Any], rules: Memory) -> None:
        used = [_used_hooks(rule, base) for rule in rules]

        def writing(*hooks: str) -> tuple[int, ...]:
            return tuple(at for at, names in enumerate(used) if not names.isdisjoint(hooks))

        self.forbids = writing("forbids")
        self.forbids_result = writing("forbids_result")
        self.extra_moves = writing("extra_moves")
        self.after = writing("after")
        self.outcome = writing("outcome")
        self.chance_outcomes = writing("chance_outcomes")
        self.remember = writing("remember")
        self.seats = writing("seats")
        self.view = writing("view")
        self.evaluate = writing("evaluate")
        self.ordered_moves = writing("ordered_moves")
        self.picture = writing("picture")
        self.move_label = writing("move_label")
        self.planes = writing("planes")
        self.change_play = writing(*_PLAY_HOOKS)
        self.can_forbid = bool(self.forbids or self.forbids_result)
        #: The rules with no decorator, which nothing stops from assigning to themselves.
        self.unfrozen = tuple(at for at, rule in enumerate(rules) if _is_unfrozen(rule))
        #: The last rule that declares a scale of payoffs, which replaces the game's.
        self.payoffs = next((rule for rule in rules[::-1] if _declares_payoffs(rule)), None)
        self._base, self._rules = base, rules
        self._declared: dict[str, HouseRule[Any, Any]] | None = None

    def declared(self) -> dict[str, HouseRule[Any, Any]]:
        """Map each notation that the rules list in `all_extra_moves` to its rule."""
        if self._declared is None:
            declared: dict[str, HouseRule[Any, Any]] = {}
            for rule in self._rules:
                listed = rule.all_extra_moves(self._base) if writes(rule, "all_extra_moves") else ()
                if isinstance(listed, str) or not isinstance(listed, Iterable):
                    raise wrong(rule, "all_extra_moves", "a list of notations", listed)
                for notation in listed:
                    declared.setdefault(checked_notation(rule, "all_extra_moves", notation), rule)
            self._declared = declared
        return self._declared


def _used_hooks(rule: HouseRule[Any, Any], base: Rules[Any]) -> set[str]:
    given = rule.unused_hooks(base) if writes(rule, "unused_hooks") else ()
    unused = tuple(given) if isinstance(given, Iterable) else (None,)
    if any(hook not in HOOKS for hook in unused):
        raise wrong(rule, "unused_hooks", "a list of the names of hooks", given)
    return {hook for hook in HOOKS if writes(rule, hook) and hook not in unused}


def _is_unfrozen(rule: object) -> bool:
    return type(rule).__eq__ is HouseRule.__eq__ and hasattr(rule, "__dict__")


def _declares_payoffs(rule: object) -> bool:
    return hasattr(rule, "payoff_range") or hasattr(rule, "payoff_sum")


def name(rule: object) -> str:
    """Name a rule in a message. Its fields are left out, since they may be secret."""
    return type(rule).__name__


def wrong(rule: object, hook: str, expected: str, value: object) -> FieldError:
    """Make the error for a hook that returned the wrong thing."""
    return FieldError(f"the result of {name(rule)}.{hook}", expected, value)


def checked_notation(rule: object, hook: str, notation: object) -> str:
    """Return the notation of an extra move."""
    if not isinstance(notation, str) or notation.split() != [notation]:
        raise BoardRulesError(
            f"{name(rule)}.{hook} gives the move {brief(notation)}, but a notation must be one "
            "word of text, with no spaces"
        )
    return str.__str__(notation)


def checked_state(rule: object, hook: str, state: Any, before: State[Any]) -> Any:
    """Return what a hook gave as the next state, if it is a state of the same game."""
    if type(state) is type(before):
        return state
    if hasattr(state, "legal_moves") and type(getattr(state, "rules", None)) is type(before.rules):
        return state
    kind = type(before).__name__
    each = "a mapping in which each value is " if hook == "extra_moves" else ""
    raise wrong(rule, hook, f"{each}one of the game's own states (a {kind})", state)


def replaced(memory: Memory, at: int, hook: str, rule: object) -> Memory:
    """Return the memory with one rule's new value."""
    old = memory[at]
    if not isinstance(rule, type(old)):
        raise wrong(old, hook, f"a {name(old)}, such as self or attrs.evolve(self, ...)", rule)
    return (*memory[:at], rule, *memory[at + 1 :])


def seats_of(hooks: Hooks, memory: Memory, players: int) -> tuple[int, ...]:
    """Return the seat that plays each side."""
    seats = everyone = tuple(range(players))
    for at in hooks.seats:
        given = memory[at].seats(seats)
        seats = tuple(given) if isinstance(given, Iterable) else ()
        if len(seats) != players or any(seat not in seats for seat in everyone):
            raise wrong(memory[at], "seats", f"the seats {everyone} in some order", given)
        seats = tuple(map(int, seats))
    return seats
