"""The scale of a game's payoffs, for the tools: what its rules declare, or else the default."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from boardrules.core._checks import as_int
from boardrules.core._errors import FieldError


class Scale(NamedTuple):
    """The least and the most payoff of one player, and the sum of all if that is fixed."""

    least: int | Fraction
    most: int | Fraction
    total: int | Fraction | None
    declared: bool


def payoff_scale(rules: Any) -> Scale:
    """Read and check what `protocols.HasPayoffs` describes."""
    name = type(rules).__qualname__
    given = [hasattr(rules, member) for member in ("payoff_range", "payoff_sum")]
    if not any(given):
        return Scale(0, 1, 1 if rules.players > 1 else None, declared=False)
    if not all(given):
        raise FieldError(name, "given both payoff_range and payoff_sum, or neither", rules)
    span, total = rules.payoff_range, rules.payoff_sum
    ends = [_exact(end) for end in span] if isinstance(span, tuple | list) else []
    match ends:
        case [int() | Fraction() as least, int() | Fraction() as most] if least <= most:
            if total is not None and _exact(total) is None:
                raise FieldError(f"{name}.payoff_sum", "a whole number, a Fraction or None", total)
            return Scale(least, most, _exact(total), declared=True)
    raise FieldError(f"{name}.payoff_range", "(least, most), in whole numbers or Fractions", span)


def _exact(value: object) -> int | Fraction | None:
    return value if isinstance(value, Fraction) else as_int(value)
