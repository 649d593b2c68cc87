"""Strict readers for plain values: `"6"` and `true` are not numbers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar

from boardrules.records._json import RecordError, show
from boardrules.records._limits import MAX_DIGITS

T = TypeVar("T")

_DIGITS = f"[0-9]{{1,{MAX_DIGITS}}}"
_FRACTION = re.compile(f"-?{_DIGITS}(/(?=0*[1-9]){_DIGITS})?")
_SURROGATE = re.compile("[\ud800-\udfff]")


def wrong_value(expected: str, value: object) -> RecordError:
    """Make the error for a value of the wrong kind."""
    return RecordError(f"expected {expected}, got {show(value)}")


def exactly(kind: type[T], expected: str) -> Callable[[object], T]:
    """Make a reader for one kind of JSON value."""

    def read(value: object) -> T:
        if type(value) is not kind:
            raise wrong_value(expected, value)
        return value

    return read


read_int = exactly(int, "a whole number")
read_bool = exactly(bool, "true or false")
read_none = exactly(type(None), "null")
read_list = exactly(list, "a list")
read_object = exactly(dict, "an object")


def read_text(value: object) -> str:
    """Read a string that can be printed and saved again."""
    if type(value) is not str:
        raise wrong_value("text", value)
    if _SURROGATE.search(value):
        raise RecordError(f"{show(value)} holds half of a surrogate pair, which is no character")
    return value


def read_float(value: object) -> float:
    """Read a number. Many JSON tools write 6.0 as 6."""
    if type(value) is int or type(value) is float:
        return float(value)
    raise wrong_value("a number", value)


def read_fraction(value: object) -> Fraction:
    """Read a fraction from text, which keeps it exact, or from a whole number."""
    if type(value) is int or (type(value) is str and _FRACTION.fullmatch(value)):
        return Fraction(value)
    raise wrong_value('a fraction such as "1/3"', value)


def read_unannotated(value: object) -> object:
    """Read a field whose type is not known: plain values, and lists as tuples."""
    if isinstance(value, list):
        return tuple(map(read_unannotated, value))
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return read_text(value)
    raise wrong_value("a plain value, as the field has no annotation that says more", value)


def read_choice(value: object, choices: Iterable[tuple[object, T]]) -> T:
    """Read one of a few values, each given with the way that it is written."""
    spellings = []
    for written, choice in choices:
        if type(value) is type(written) and value == written:
            return choice
        spellings.append(show(written))
    raise wrong_value(" or ".join(spellings), value)
