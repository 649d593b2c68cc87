"""Odds with more digits than Python will print, as a long combat or a mean of many can have."""

from __future__ import annotations

from fractions import Fraction
from typing import Final

_SURELY_PRINTED: Final = 2000  # In bits. The lowest limit that Python allows is 640 digits.


class LongOdds(Fraction):
    """A fraction that shows itself rounded where a plain one would raise `ValueError`."""

    __slots__ = ()

    def __repr__(self) -> str:
        try:
            return repr(Fraction(self))
        except ValueError:
            return f"<Fraction, {self}>"

    def __str__(self) -> str:
        try:
            return str(Fraction(self))
        except ValueError:
            return f"about {float(self)}"

    def __format__(self, format_spec: str) -> str:
        # From Python 3.13 a fraction formats its own digits, and no longer falls back on `str`.
        return super().__format__(format_spec) if format_spec else str(self)


def printable(odds: Fraction) -> Fraction:
    """Return the same odds, in a form that is safe to print."""
    return odds if odds.denominator.bit_length() <= _SURELY_PRINTED else LongOdds(odds)
