"""Means, intervals and spreads, from exact sums."""

import functools
import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import attrs

Number: TypeAlias = int | Fraction

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.
_STUDENT = (math.inf, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706)  # By degrees of freedom.
_LARGEST_DENOMINATOR = 1_000
_BOOLS, _ZERO_OR_ONE, _NUMBERS = range(3)


@attrs.frozen
class Estimate:
    """A mean with its 95% interval: a share of the win, a payoff, a score or a measure.

    For shares, and for values that were all 0 or 1, the interval is Agresti and Coull's with a
    continuity correction. It uses the variance of the values seen, so draws narrow it, but never
    to nothing, even if every game went the same way. For other numbers it is Student's. Shares
    and bools print as percentages.

    A share's interval is wider than it need be with few games, or when nearly all end alike.
    Student's is too narrow if a rare game has a very large value and the run saw few of them, and
    it has no width if the value never varied.

    Attributes:
        value: The mean. With no game to count it is NaN, and the interval includes any value.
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
        return "unknown" if math.isnan(self.value) else "{} ({} to {})".format(*self._texts())

    def _texts(self) -> tuple[str, ...]:
        """Write the value and the ends of the interval."""
        return tuple(f"{number:.1%}" for number in (self.value, self.low, self.high))


class Mean(Estimate):
    """An estimate that prints as plain numbers. In all else it is an `Estimate`."""

    __slots__ = ()
    __hash__ = Estimate.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Estimate) and attrs.astuple(self) == attrs.astuple(other)

    def __repr__(self) -> str:
        return repr(Estimate(self.value, self.low, self.high))

    def _texts(self) -> tuple[str, ...]:
        if math.isnan(self.value):
            return "unknown", "-inf", "inf"
        # Two digits of the interval's width are all that mean anything.
        width = self.high - self.low
        style = f",.{max(0, 1 - math.floor(math.log10(width)))}f" if 0 < width < math.inf else "g"
        return tuple(format(number, f"z{style}") for number in (self.value, self.low, self.high))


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


class Moments(NamedTuple):
    """All that an estimate needs to know of some values, in exact numbers of bounded size.

    Attributes:
        kind: The widest kind among the values: bools, numbers that are 0 or 1, or any numbers.
    """

    size: int = 0
    total: Number = 0
    squares: Number = 0
    kind: int = _BOOLS

    @classmethod
    def of(cls, value: Number, times: int = 1) -> "Moments":
        """Count a value some number of times."""
        kind = _BOOLS if type(value) is bool else _ZERO_OR_ONE if value in (0, 1) else _NUMBERS
        return cls(times, value * times, value * value * times, kind)

    @classmethod
    def of_mean(cls, values: Iterable[Number | None], times: int = 1) -> "Moments":
        """Count only the mean of those values that are not `None`, if there are any."""
        size, total, _, kind = cls.sum(cls.of(value) for value in values if value is not None)
        if not size:
            return cls()
        mean = total if size == 1 else Fraction(total, size)
        return cls(times, mean * times, mean * mean * times, kind)

    @classmethod
    def sum(cls, parts: "Iterable[Moments]") -> "Moments":
        """Count the values of all the parts."""
        return functools.reduce(cls.plus, parts, cls())

    def plus(self, other: "Moments") -> "Moments":
        """Count these values and those."""
        if not self.size:
            return other
        size, total, squares, kind = other
        return Moments(
            self.size + size, self.total + total, self.squares + squares, max(self.kind, kind)
        )

    def share(self) -> Estimate:
        """Estimate the mean of independent values from 0 to 1."""
        if not self.size:
            return Estimate(math.nan, 0.0, 1.0)
        low, high = self.interval(0, 1, _Z)
        return Estimate(float(self.total / self.size), max(0.0, low), min(1.0, high))

    def interval(self, least: float, most: float, z: float) -> tuple[float, float]:
        """Bound the mean of values from `least` to `most`, at `z` standard errors each way."""
        # A few made-up values at each end keep the interval wide enough where few were seen there.
        extra = z * z / 2
        size = self.size + 2 * extra
        centre = (self.total + extra * (least + most)) / size
        squares = self.squares + extra * (least * least + most * most)
        margin = z * math.sqrt((squares / size - centre * centre) / size)
        margin += 0.5 * (most - least) / size  # Or ten games' interval can miss one time in ten.
        return centre - margin, centre + margin

    def mean(self) -> Estimate:
        """Estimate the mean of any independent values."""
        count, total, squares, kind = self
        if count and kind != _NUMBERS:
            return self.share() if kind == _BOOLS else Mean(*attrs.astuple(self.share()))
        if count < 2:
            return Mean(float(total) if count else math.nan, -math.inf, math.inf)
        mean = Fraction(total, count)
        variance = (squares - total * mean) / (count - 1) / count
        error = math.sqrt(variance) if variance < 1e300 else math.isqrt(int(variance))
        margin = _student(count - 1) * error
        return Mean(float(mean), mean - margin, mean + margin)


def paired_difference(
    wholes: Sequence[Moments],
    pairs: Sequence[tuple[Number | None, Number | None]],
    games: int,
    *,
    shares: bool,
) -> Estimate:
    """Estimate one mean less another, from games that were played in pairs.

    Args:
        wholes: The values of each, over all the games.
        pairs: Their values in the first games, which tell how the two go together. `None` leaves
            a game out of one mean.
        games: How many pairs were played in all.
        shares: Whether the values are shares.
    """
    widest = max(whole.kind for whole in wholes)
    kind = Estimate if shares or widest == _BOOLS else Mean
    reach = 1.0 if shares or widest != _NUMBERS else math.inf
    if not (wholes[0].size and wholes[1].size):
        return kind(math.nan, -reach, reach)
    first, second = (Fraction(whole.total, whole.size) for whole in wholes)

    def pull(value: Number | None, mean: Fraction, whole: Moments) -> float:
        """Return how far one game moves a mean, which is more where others were left out."""
        return 0.0 if value is None else float(value - mean) * games / whole.size

    pulls = [pull(a, first, wholes[0]) - pull(b, second, wholes[1]) for a, b in pairs]
    # A made-up pair each way keeps the interval open where few pairs differed.
    made_up = [1.0, -1.0] if reach == 1 else []
    error = math.hypot(*pulls, *made_up) / math.sqrt(max(1, len(pairs) - 1) * games)
    margin = _student(len(pairs) - 1) * error if len(pairs) > 1 else math.inf
    value = float(first - second)
    return kind(value, max(-reach, value - margin), min(reach, value + margin))


def _student(freedom: int) -> float:
    """Return the 97.5% point of Student's t: from a table, or by Cornish and Fisher's series."""
    if freedom < len(_STUDENT):
        return _STUDENT[freedom]
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _Z + first / freedom + second / freedom**2 + third / freedom**3


def unwrapped(value: Any) -> Any:
    """Return one of NumPy's scalars as the plain value that it holds, and any other as it is."""
    is_scalar = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_scalar and hasattr(value, "item") else value


def exact_number(value: Any) -> Number | None:
    """Return a bool or a finite number in a form that adds up exactly, or else `None`."""
    value = unwrapped(value)
    try:
        if isinstance(value, str | bytes) or not math.isfinite(value):
            return None
    except (TypeError, ValueError, OverflowError):
        return None
    if isinstance(value, int):
        return value
    # Sums of fractions with any denominators would grow without end. Those of floats do not.
    small = isinstance(value, Fraction) and value.denominator <= _LARGEST_DENOMINATOR
    return Fraction(value if small else float(value))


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
