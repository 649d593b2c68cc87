"""Means, intervals and spreads, from exact counts."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate

import attrs

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


@attrs.frozen
class Estimate:
    """A mean share of the win, from 0 to 1, with its 95% interval.

    The interval is Agresti and Coull's, with a continuity correction. It uses the variance of the
    shares seen, so draws narrow it, but never to nothing, even if every game went the same way.

    Attributes:
        value: The mean. With no game to count it is NaN, and the interval is 0 to 1.
        low: The lower end of the interval.
        high: The upper end.

    Examples:
        >>> even = Estimate(0.52, 0.489, 0.551)
        >>> print(even)
        52.0% (48.9% to 55.1%)
        >>> 0.5 in even
        True
    """

    value: float
    low: float
    high: float

    def __contains__(self, share: float | Fraction) -> bool:
        return self.low <= share <= self.high

    def __str__(self) -> str:
        if math.isnan(self.value):
            return "unknown"
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


@attrs.frozen
class Spread:
    """How a count varied, such as the length of a game. With nothing counted, all four are 0.

    Attributes:
        mean: The mean.
        median: The middle value, or the mean of the middle two.
        least: The lowest seen.
        most: The highest seen.
    """

    mean: float
    median: float
    least: int
    most: int

    def __str__(self) -> str:
        return f"mean {self.mean:.1f}, median {self.median:g}, from {self.least} to {self.most}"


def estimate(shares: Iterable[tuple[Fraction, int]]) -> Estimate:
    """Estimate the mean of independent shares, given with how often each was seen."""
    count, total, squares = 0, Fraction(), Fraction()
    for share, times in shares:
        count += times
        total += share * times
        squares += share * share * times
    if not count:
        return Estimate(math.nan, 0.0, 1.0)
    # About two made-up wins and two made-up losses keep the interval honest at the edges.
    extra = _Z * _Z / 2
    size = count + 2 * extra
    centre = (total + extra) / size
    margin = _Z * math.sqrt(((squares + extra) / size - centre * centre) / size)
    margin += 0.5 / size  # Without this, ten games' interval can miss one time in ten.
    return Estimate(float(total / count), max(0.0, centre - margin), min(1.0, centre + margin))


def spread(counts: Mapping[int, int]) -> Spread:
    """Summarise whole numbers, given with how often each was seen."""
    if not counts:
        return Spread(0.0, 0.0, 0, 0)
    values = sorted(counts)
    running = list(accumulate(counts[value] for value in values))
    count = running[-1]
    lower, upper = (values[bisect_right(running, at)] for at in ((count - 1) // 2, count // 2))
    mean = sum(value * times for value, times in counts.items()) / count
    return Spread(mean, (lower + upper) / 2, values[0], values[-1])
