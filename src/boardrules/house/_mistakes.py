"""The usual mistakes in writing a house rule, each with a message that says what to do."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from types import CodeType, FunctionType
from typing import Any, get_args, get_origin

from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.house._hooks import HOOKS, name, writes
from boardrules.house._rule import HouseRule

_FREEZE = "Decorate it with @attrs.frozen, and keep tuples and frozensets in its fields"


def checked_rule(rule: object) -> HouseRule[Any, Any]:
    """Return a house rule that can be part of a state, or say what it lacks."""
    if isinstance(rule, type) and issubclass(rule, HouseRule):
        raise FieldError("a house rule", f"a value, such as {rule.__name__}(), not a class", rule)
    if not isinstance(rule, HouseRule):
        raise FieldError("a house rule", "an instance of a subclass of HouseRule", rule)
    if type(rule).__eq__ is HouseRule.__eq__ and rule.__getstate__():
        raise BoardRulesError(f"{name(rule)} has fields but does not compare them. {_FREEZE}")
    if fault := hash_fault(rule):
        raise BoardRulesError(fault)
    kind: type = type(rule)
    _check_arguments(kind)
    for member, hook in _misspellings(kind):
        question = f"Should {member} be {hook}?"
        if not any(writes(rule, hook) for hook in HOOKS):
            message = f"{name(rule)} writes no hook, so it would change nothing. {question}"
            raise BoardRulesError(message)
        if _takes(getattr(rule, member), _arguments(hook)):
            message = f"{name(rule)}.{member} is no hook, and the rule never uses it. {question}"
            warnings.warn(message, stacklevel=1)
    return rule


def hash_fault(rule: object) -> str | None:
    """Say why a rule does not hash, or return `None`."""
    try:
        hash(rule)
    except TypeError as error:
        return f"{name(rule)} does not hash ({error}). {_FREEZE}"
    return None


def check_unchanged(rule: object) -> None:
    """Refuse a rule that has assigned to itself: every state and every game shares that value."""
    for field in vars(rule):
        if not isinstance(getattr(type(rule), field, None), cached_property):
            raise BoardRulesError(
                f"{name(rule)} has assigned to self.{field}, which all its states would share. "
                f"Decorate it with @attrs.frozen, and return attrs.evolve(self, {field}=...) from "
                "its `remember` hook"
            )


def check_game(rules: Any) -> None:
    """Refuse a rule that is declared for another game's states, if it fails on the first move."""
    state = rules._start
    for rule in rules.house_rules:
        declared = _state_class(type(rule))
        if declared is None or declared in type(state).__mro__:
            continue
        try:
            start = rules.start()
            for move in islice(start.legal_moves(), 1):
                start.after(move).legal_moves()
        except (AttributeError, TypeError, BoardRulesError) as error:
            raise BoardRulesError(
                f"{name(rule)} is written for {_public_name(declared)}, but the states of this "
                f"game are {_public_name(type(state))}: {error}"
            ) from error


def _state_class(kind: type) -> type | None:
    """Return the class in `HouseRule[State, ...]`, unless that suits any game."""
    for base in getattr(kind, "__orig_bases__", ()):
        if get_origin(base) is HouseRule:
            state = get_args(base)[0]
            is_class = isinstance(state, type) and state is not Any
            return state if is_class and not getattr(state, "_is_protocol", False) else None
    return None


def _public_name(kind: type) -> str:
    modules = [part for part in kind.__module__.split(".") if not part.startswith("_")]
    return ".".join([*modules[-1:], kind.__name__])


def _arguments(hook: str) -> list[str]:
    return list(inspect.signature(getattr(HouseRule, hook)).parameters)[1:]


def _takes(function: Any, arguments: list[str]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    return True


@lru_cache(maxsize=64)
def _check_arguments(kind: type) -> None:
    for hook in HOOKS:
        own, arguments = inspect.getattr_static(kind, hook), ["self", *_arguments(hook)]
        if isinstance(own, FunctionType) and not _takes(own, arguments):
            raise BoardRulesError(
                f"{kind.__name__}.{hook} has the name of a hook, so it must take "
                f"({', '.join(arguments)})"
            )


@lru_cache(maxsize=64)
def _misspellings(kind: type) -> tuple[tuple[str, str], ...]:
    """Pair each public method that the class never uses with a missing hook of a like name."""
    from difflib import get_close_matches

    members = {
        member: getattr(value, "__func__", value)
        for parent in kind.__mro__[::-1]
        if parent not in HouseRule.__mro__
        for member, value in vars(parent).items()
    }
    methods = {member: f for member, f in members.items() if isinstance(f, FunctionType)}
    used = {word for method in methods.values() for word in _names(method.__code__)}
    missing = [hook for hook in HOOKS if hook not in members]
    return tuple(
        (member, close)
        for member in methods
        if member[0] != "_" and member not in HOOKS and member not in used
        for close in get_close_matches(member, missing, n=1, cutoff=0.75)
    )


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
