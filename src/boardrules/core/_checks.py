"""Checks for input at the boundary, as plain functions and as `attrs` validators."""

from __future__ import annotations

import math
from collections.abc import Callable
from numbers import Real
from operator import index
from typing import Any, TypeAlias, TypeVar

from attrs import Attribute

from boardrules.core._errors import FieldError

T = TypeVar("T")


Validator: TypeAlias = Callable[[object, "Attribute[Any]", Any], None]


def as_int(value: Any) -> int | None:
    """Return any integer, such as NumPy's, as a plain `int`. A `bool` or a float gives `None`."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else int(index(value))
    except Exception:  # A NumPy array has `__index__`, and raises.
        return None


def check_whole(field: str, value: object, low: int | None = None, high: int | None = None) -> int:
    """Return a whole number in a range as a plain `int`. NumPy's count, and a `bool` does not.

    Raises:
        FieldError: For any other value. `field` is its name in the message.

    Examples:
        >>> check_whole("heap", 0, 1, 9)
        Traceback (most recent call last):
        boardrules.FieldError: heap must be a whole number from 1 to 9, got 0
    """
    number = value if type(value) is int else as_int(value)
    if number is not None and (low is None or number >= low) and (high is None or number <= high):
        return number
    if low is None:
        span = "" if high is None else f" of at most {high}"
    else:
        span = f" of at least {low}" if high is None else f" from {low} to {high}"
    raise FieldError(field, f"a whole number{span}", value)


def is_number(value: object) -> bool:
    """Tell whether a value is a real number. A `bool` is not one."""
    return type(value) in (int, float) or (not isinstance(value, bool) and isinstance(value, Real))


def check_time_limit(time_limit: float | None) -> float:
    """Return a time limit in seconds as it was given, or infinity for `None`."""
    if time_limit is None:
        return math.inf
    if not (is_number(time_limit) and time_limit > 0):
        raise FieldError("time_limit", "a number of seconds above 0, or None", time_limit)
    return time_limit


def check_player(player: object, players: int) -> int:
    """Return `player` if it is a seat in a game of that many, or raise `FieldError`.

    Examples:
        >>> check_player(1, players=2)
        1
    """
    return check_whole("player", player, 0, players - 1)


def check_choice(field: str, value: object, choices: tuple[T, ...]) -> T:
    """Return the one of `choices` that `value` is, or raise `FieldError`. 1 is not `True`.

    Examples:
        >>> check_choice("top", "round", ("flat", "pointy"))
        Traceback (most recent call last):
        boardrules.FieldError: top must be 'flat' or 'pointy', got 'round'
    """
    for choice in choices:
        if type(choice) is int:
            if as_int(value) == choice:
                return choice
        elif isinstance(value, type(choice)) and value == choice:
            return choice
    *others, last = map(repr, choices)
    raise FieldError(field, f"{', '.join(others)} or {last}" if others else last, value)


def check_type(field: str, value: object, kind: type[T], expected: str) -> T:
    """Return `value` if it is a `kind`, which `expected` names in words, or raise `FieldError`.

    Examples:
        >>> check_type("name", 7, str, "text")
        Traceback (most recent call last):
        boardrules.FieldError: name must be text, got 7
    """
    if isinstance(value, kind):
        return value
    raise FieldError(field, expected, value)


# These two are classes so that a tool can read an option's range or choices.


class Whole:
    """The validator that `whole` makes."""

    def __init__(self, low: int | None, high: int | None, optional: bool) -> None:
        self.low, self.high, self.optional = low, high, optional

    def __call__(self, owner: object, field: Attribute[Any], value: object) -> None:
        """Check a field."""
        if not (self.optional and value is None):
            _keep(owner, field, value, check_whole(field.name, value, self.low, self.high))


class OneOf:
    """An `attrs` validator for one of a few values, such as `flag`."""

    def __init__(self, choices: tuple[object, ...]) -> None:
        self.choices = choices

    def __call__(self, owner: object, field: Attribute[Any], value: object) -> None:
        """Check a field."""
        _keep(owner, field, value, check_choice(field.name, value, self.choices))


def _keep(owner: object, field: Attribute[Any], given: object, plain: object) -> None:
    """Store the plain form of a value. A converter would cost every field a second argument."""
    if type(plain) is not type(given):
        object.__setattr__(owner, field.name, plain)


def whole(low: int | None = None, high: int | None = None, *, optional: bool = False) -> Validator:
    """Make an `attrs` validator for a whole number in a range, or for `None` too if `optional`.

    The field keeps a plain `int`, also when it is given one of NumPy's.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Nim:
        ...     heap: int = attrs.field(default=21, validator=whole(1, 99))
        >>> Nim(heap=0)
        Traceback (most recent call last):
        boardrules.FieldError: heap must be a whole number from 1 to 99, got 0
    """
    return Whole(low, high, optional)


def one_of(*choices: object) -> Validator:
    """Make an `attrs` validator for one of a few values.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Nim:
        ...     last: str = attrs.field(default="wins", validator=one_of("wins", "loses"))
        >>> Nim(last="draws")
        Traceback (most recent call last):
        boardrules.FieldError: last must be 'wins' or 'loses', got 'draws'
    """
    return OneOf(choices)


def instance(kind: type, expected: str) -> Validator:
    """Make an `attrs` validator for an instance of `kind`, which `expected` names in words.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Card:
        ...     name: str = attrs.field(validator=instance(str, "text"))
        >>> Card(7)
        Traceback (most recent call last):
        boardrules.FieldError: name must be text, got 7
    """

    def validate(_: object, field: Attribute[Any], value: object) -> None:
        check_type(field.name, value, kind, expected)

    return validate


flag: Validator = one_of(True, False)
"""An `attrs` validator for `True` or `False`."""
