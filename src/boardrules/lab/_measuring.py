"""Checking and calling a user's measures."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, SupportsFloat, TypeAlias

from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.lab._statistics import Moments, exact_number
from boardrules.records import Record

Measure: TypeAlias = Callable[[Record[Any]], SupportsFloat | None]
Measures: TypeAlias = tuple[tuple[str, Measure], ...]


class MeasureError(BoardRulesError):
    """A measure raised an exception, or returned something that is not a number."""


def check_measures(measures: Mapping[str, Measure] | None) -> Measures:
    """Return a caller's measures as pairs of a name and a function."""
    if measures is None:
        return ()
    if not isinstance(measures, Mapping) or not all(isinstance(name, str) for name in measures):
        raise FieldError("measures", "a mapping from names to functions of a record", measures)
    for name, measure in measures.items():
        if not callable(measure):
            raise FieldError(f"measures[{name!r}]", "a function of a record", measure)
    return tuple(measures.items())


def take_measure(name: str, measure: Measure, record: Record[Any], seed: int) -> Moments:
    """Measure one game. The result is empty if the measure leaves this game out."""
    try:
        value = measure(record)
    except Exception as error:
        problem = f"raised {type(error).__name__}" + f": {error}".removesuffix(": ")
        raise MeasureError(f"the game with seed {seed}: the measure {name!r} {problem}") from error
    if value is None:
        return Moments()
    number = exact_number(value)
    if number is None:
        raise MeasureError(
            f"the game with seed {seed}: the measure {name!r} must return a finite number, a bool, "
            f"or None to leave the game out, got {brief(value)}"
        )
    return Moments.of(number)
