"""Keeping to a time limit."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

now = time.perf_counter

FEW_MOVES = 1_000
"""A bot may go through this many moves before it looks at the clock."""

_MOVES_BETWEEN_CHECKS = 64


class OutOfTime(Exception):
    """Unwinds a search at its deadline. It never leaves the bot."""


def until(deadline: float, moves: Iterable[T]) -> Iterator[T]:
    """Yield the first `FEW_MOVES` moves, and then more for as long as there is time."""
    rest = iter(moves)
    yield from rest if deadline == math.inf else islice(rest, FEW_MOVES)
    for count, move in enumerate(rest):
        if not count % _MOVES_BETWEEN_CHECKS and now() > deadline:
            return
        yield move
