"""Telling whether counts fit their odds, with no false alarms."""

from __future__ import annotations

import math
from fractions import Fraction

IMPOSSIBLE = 25
"""By Chernoff's bound, a fair count has a `surprise` above this at most 2 times in e ** 25.

The sum of two counts' surprises passes it fewer than 2 times in a thousand million.
"""


def surprise(count: int, draws: int, odds: Fraction) -> float:
    """Return the log-likelihood ratio between how often something was drawn and its odds."""
    return _term(count, draws, odds) + _term(draws - count, draws, 1 - odds)


def _term(count: int, draws: int, odds: Fraction) -> float:
    if not count or odds <= 0:
        return math.inf if count else 0
    # Whole numbers have a logarithm however long they are, where the odds may be 0 as a float.
    return count * (math.log(count * odds.denominator) - math.log(draws * odds.numerator))
