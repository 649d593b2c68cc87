"""Checks on the arguments that the kit's functions share."""

from __future__ import annotations

from typing import TypeVar

from boardrules.core._errors import FieldError

T = TypeVar("T")


def check_rules(field: str, value: T) -> T:
    """Return `value` if it is a rules value, and not a class, a state or anything else."""
    if isinstance(value, type):
        raise FieldError(field, f"a rules value, such as {value.__name__}(), not a class", value)
    if not callable(getattr(value, "start", None)) or not hasattr(value, "players"):
        raise FieldError(field, "a rules value, which has `players` and `start()`", value)
    return value
