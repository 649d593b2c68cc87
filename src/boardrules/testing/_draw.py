"""Drawing rules from any Hypothesis strategy, so that a seed always gives the same ones.

Hypothesis's own backend mixes in constants from whichever modules are imported. So the draws come
from a backend of ours, written to Hypothesis's interface for those. Hypothesis does the shrinking.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, currently_in_test_context, find, settings
from hypothesis.errors import Flaky, NoSuchExample
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")

_DRAWS_PER_VARIANT = 5  # A draw may repeat an earlier one.
_SMALL_RANGE = 256
_RNG: ContextVar[Random] = ContextVar("rng")


class SeededProvider(PrimitiveProvider):
    """Makes Hypothesis's choices with one generator. It prefers small values."""

    def draw_boolean(self, p: float = 0.5) -> bool:
        """Return `True` with odds of `p`."""
        return _RNG.get().random() < p

    def draw_integer(
        self, min_value: int | None = None, max_value: int | None = None, **hints: Any
    ) -> int:
        """Return any number of a small range, or one that is likely to be near `shrink_towards`."""
        rng, centre = _RNG.get(), int(hints.get("shrink_towards", 0))
        centre = centre if min_value is None else max(min_value, centre)
        centre = centre if max_value is None else min(max_value, centre)
        low = centre - 2**16 if min_value is None else min_value
        high = centre + 2**16 if max_value is None else max_value
        if high - low > _SMALL_RANGE or rng.random() < 0.25:
            reach = 1 << rng.randint(0, (high - low).bit_length())
            low, high = max(low, centre - reach), min(high, centre + reach)
        return rng.randint(low, high)

    def draw_float(self, **limits: Any) -> float:
        """Return a number in the range."""
        low, high = float(limits["min_value"]), float(limits["max_value"])
        centre = min(max(low, 0.0), high)
        value = _RNG.get().uniform(max(low, centre - 1000), min(high, centre + 1000))
        fits = abs(value) >= limits["smallest_nonzero_magnitude"] and low <= value <= high
        return value if fits else centre

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 10**10) -> str:
        """Return a short text."""
        size = self._size(min_size, max_size) if len(intervals) else 0
        places = (self.draw_integer(0, len(intervals) - 1) for _ in range(size))
        return "".join(chr(intervals[place]) for place in places)

    def draw_bytes(self, min_size: int = 0, max_size: int = 10**10) -> bytes:
        """Return a few bytes."""
        return _RNG.get().randbytes(self._size(min_size, max_size))

    def _size(self, least: int, most: int) -> int:
        return self.draw_integer(least, min(most, least + 10))


AVAILABLE_PROVIDERS["boardrules"] = f"{__name__}.{SeededProvider.__name__}"


def draw_distinct(strategy: SearchStrategy[T], count: int, seed: int) -> list[T]:
    """Draw up to `count` values that are not equal."""
    drawn: list[T] = []

    def enough(value: T) -> bool:
        if len(drawn) < count and value not in drawn:
            drawn.append(value)
        return len(drawn) == count

    simplest(strategy, enough, count, seed, shrink=False)
    return drawn


def simplest(
    values: SearchStrategy[T], test: Callable[[T], bool], count: int, seed: int, shrink: bool = True
) -> T | None:
    """Draw what `draw_distinct` drew, and return the simplest value that passes, if one does."""

    def run() -> T | None:
        chosen = settings(
            backend="boardrules",
            database=None,
            deadline=None,
            derandomize=False,
            max_examples=_DRAWS_PER_VARIANT * count,
            phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        _RNG.set(Random(seed))
        with suppress(NoSuchExample, Flaky):
            return find(values, test, settings=chosen, random=Random(seed))
        return None

    if not currently_in_test_context():
        return run()
    # Hypothesis refuses to run inside a `@given` test, which it tracks for each thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()
