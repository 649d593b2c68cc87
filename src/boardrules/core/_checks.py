"""Checks for input at the boundary, as plain functions and as `attrs` validators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from boardrules.core._errors import FieldError

T = TypeVar("T")


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Validator: TypeAlias = Callable[[object, _Named, Any], None]


def check_whole(field: str, value: object, low: int, high: int | None = None) -> int:
    """Return `value` if it is an `int` in the range. A `bool` is not one."""
    if type(value) is int and value >= low and (high is None or value <= high):
        return value
    span = f"of at least {low}" if high is None else f"from {low} to {high}"
    raise FieldError(field, f"a whole number {span}", value)


def check_player(player: object, players: int) -> int:
    """Return `player` if it is a seat in a game of that many."""
    return check_whole("player", player, 0, players - 1)


def check_choice(field: str, value: object, choices: tuple[T, ...]) -> T:
    """Return `value` if it is one of `choices`, in type as well as in value."""
    for choice in choices:
        if type(value) is type(choice) and value == choice:
            return choice
    *others, last = map(repr, choices)
    raise FieldError(field, f"{', '.join(others)} or {last}" if others else last, value)


def check_type(field: str, value: object, kind: type[T], expected: str) -> T:
    """Return `value` if it is a `kind`, which `expected` names in words."""
    if isinstance(value, kind):
        return value
    raise FieldError(field, expected, value)


def whole(low: int, high: int | None = None, *, optional: bool = False) -> Validator:
    """Make a validator for a whole number in a range, or for `None` too if `optional`."""

    def validate(_: object, field: _Named, value: object) -> None:
        if not (optional and value is None):
            check_whole(field.name, value, low, high)

    return validate


def one_of(*choices: object) -> Validator:
    """Make a validator for one of a few values."""

    def validate(_: object, field: _Named, value: object) -> None:
        check_choice(field.name, value, choices)

    return validate


def instance(kind: type, expected: str) -> Validator:
    """Make a validator for an instance of `kind`, which `expected` names in words."""

    def validate(_: object, field: _Named, value: object) -> None:
        check_type(field.name, value, kind, expected)

    return validate


flag = one_of(True, False)
