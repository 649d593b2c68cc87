"""What strikes do (rule 16), and the exact odds of a combat.

A side's *edge* is its power less the other's defence, so its attack has edge + throw above that
defence.

A combat is a race between two counts of hits. How hard a hit is does not depend on when it lands,
nor on what the other side does. So each side needs a number of hits that has a finite distribution
of its own, and what is left is to find who gets there first. Misses, which could go on for ever,
drop out by looking only at rounds with a hit. Exact odds are worked out in whole numbers, and
divided once at the end.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Final, TypeVar

from boardrules.games.conect_go.encounters._dice import MAX_COUNT, MAX_SIDES, Throws


def wound(attack: int, defence: int) -> int:
    """Rule 16: what an attack has above the defence comes off the resistance."""
    return max(0, attack - defence)


@functools.cache  # There are only 28 edges.
def wounds(edge: int) -> tuple[int, ...]:
    """Return the wounds that a side with this edge deals, indexed by the total of its throw."""
    return tuple(wound(total, -edge) for total in range(MAX_COUNT * MAX_SIDES + 1))


Number = TypeVar("Number", int, float)


@functools.lru_cache(maxsize=4096)
def first_striker_wins(
    throws: Throws, edge: int, to_deal: int, other_edge: int, to_take: int
) -> Fraction:
    """Return the odds that the side about to strike deals `to_deal` before it takes `to_take`.

    Both sides must be able to wound, and both amounts must be above 0.
    """
    hits, needs = hits_needed(throws, edge, to_deal)
    other_hits, other_needs = hits_needed(throws, other_edge, to_take)
    ways = _rounds(throws, hits, other_hits)
    return printable(Fraction(*_race(*ways, sum(ways), needs, other_needs)))


@functools.lru_cache(maxsize=16384)
def first_striker_wins_float(
    throws: Throws, edge: int, to_deal: int, other_edge: int, to_take: int
) -> float:
    """Do the sums of `first_striker_wins` in floats, which is quicker, and good to 1e-12."""
    hits, needs = _hits_needed_float(throws, edge, to_deal)
    other_hits, other_needs = _hits_needed_float(throws, other_edge, to_take)
    alone, other_alone, both = ways = _rounds(throws, hits, other_hits)
    rounds = sum(ways)
    wins, total = _race(
        alone / rounds, other_alone / rounds, both / rounds, 1.0, needs, other_needs
    )
    return min(1.0, wins / total)


def _rounds(throws: Throws, hits: int, other_hits: int) -> tuple[int, int, int]:
    """Weigh the rounds in which only the striker hits, only the other does, and both do."""
    alone = hits * (throws.all_ways - other_hits)
    other_alone = (throws.all_ways - hits) * other_hits
    both = hits * other_hits
    common = math.gcd(alone, other_alone, both)
    return alone // common, other_alone // common, both // common


def _race(
    alone: Number,
    other_alone: Number,
    both: Number,
    rounds: Number,
    needs: Sequence[Number],
    other_needs: Sequence[Number],
) -> tuple[Number, Number]:
    """Return the striker's odds as a numerator and a denominator. `rounds` sums the first three."""
    # After i hits of its own, row[j] / rounds**(i + j) weighs the chance that the striker starts
    # a round in which the other still needs len(row) - j hits. Each product in the inner loop has
    # one small factor, which is what keeps long combats quick.
    zero = rounds * 0
    row, left, scale = [], zero, zero + 1
    for ways in reversed(other_needs):
        row.append(left := ways * scale + other_alone * left)
        scale *= rounds
    wins, diagonal_ways = zero, both * rounds
    for ways in needs:
        standing = left = diagonal = zero
        for j, above in enumerate(row):
            standing = standing * rounds + above
            row[j] = left = alone * above + other_alone * left + diagonal_ways * diagonal
            diagonal = above
        wins = wins * rounds + ways * standing
    total: Number = scale * rounds ** (len(needs) - 1) * sum(needs) * sum(other_needs)
    # A round in which both hit counts for the first striker.
    return wins * (alone + both), total


@functools.lru_cache(maxsize=1024)
def _hits_needed_float(throws: Throws, edge: int, resistance: int) -> tuple[int, Sequence[float]]:
    hits, needs = hits_needed(throws, edge, resistance)
    total = sum(needs)
    shares = [ways / total for ways in needs]
    while shares[-1] < 1e-16:  # Too rare to show in a float.
        shares.pop()
    return hits, tuple(shares)


@functools.lru_cache(maxsize=512)
def hits_needed(throws: Throws, edge: int, resistance: int) -> tuple[int, tuple[int, ...]]:
    """Return the number of ways to hit, and weights for needing exactly 1, 2, 3... hits."""
    dealt = wounds(edge)
    by_wound = {dealt[total]: ways for total, ways in throws.ways.items() if dealt[total]}
    hits, least = sum(by_wound.values()), min(by_wound)
    falling = [by_wound[wound] for wound in sorted(by_wound, reverse=True)]
    # After n hits, standing[k] counts the ways to have dealt n * least + k and not yet won.
    standing, falls = [1], list[int]()
    while standing:
        before = [0] * (len(falling) - 1) + standing
        room = min(len(before), resistance - least * (len(falls) + 1))
        standing = [sum(map(mul, falling, before[k : k + len(falling)])) for k in range(room)]
        falls.append(hits * sum(before) - sum(standing))
    return hits, tuple(fallen * hits ** (len(falls) - n) for n, fallen in enumerate(falls, 1))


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
