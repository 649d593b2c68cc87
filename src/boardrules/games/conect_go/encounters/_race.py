"""What strikes do (rule 16), and the exact odds of a combat.

A side's *edge* is its power minus the other's defence, so its attack has edge + throw above that
defence.

A combat is a race between two counts of hits. How hard a hit is does not depend on when it lands,
nor on what the other side does. So each side needs a number of hits that has a finite distribution
of its own, and what is left is to find who gets there first. Misses, which could go on forever,
drop out by looking only at rounds with a hit. Exact odds are worked out in whole numbers, and
divided once at the end.
"""

import functools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import mul
from typing import Final, TypeVar

from boardrules.games.conect_go.encounters._dice import HIGHEST, MAX_COUNT, MAX_SIDES, Throws

Number = TypeVar("Number", int, float)

MAX_MULTIPLIER: Final = 20
"""The work for exact odds, and their digits, grow with the resistances."""

_MOST_RESISTANCE: Final = MAX_MULTIPLIER * HIGHEST
_NEGLIGIBLE: Final = 1e-15
_SURELY_PRINTED: Final = 2000  # In bits. The lowest limit that Python allows is 640 digits.


def wound(attack: int, defence: int) -> int:
    """Rule 16: what an attack has above the defence comes off the resistance."""
    return max(0, attack - defence)


@functools.cache  # There are only 28 edges.
def wounds(edge: int) -> tuple[int, ...]:
    """Return the wounds that a side with this edge deals, indexed by the total of its throw."""
    return tuple(wound(total, -edge) for total in range(MAX_COUNT * MAX_SIDES + 1))


@functools.lru_cache(maxsize=4096)
def first_striker_wins(
    throws: Throws, edge: int, to_deal: int, other_edge: int, to_take: int
) -> Fraction:
    """Return the odds that the side about to strike deals `to_deal` before it takes `to_take`.

    Both sides must be able to wound, and both amounts must be above 0.
    """
    hits, needs = _hits_needed(throws, edge, to_deal)
    other_hits, other_needs = _hits_needed(throws, other_edge, to_take)
    return printable(Fraction(*_race(_rounds(throws, hits, other_hits), needs, other_needs)))


@functools.lru_cache(maxsize=16384)
def first_striker_wins_float(
    throws: Throws, edge: int, to_deal: int, other_edge: int, to_take: int
) -> float:
    """Do the sums of `first_striker_wins` in floats: quickly, to 1e-12, and never as 0 or 1."""
    hits, needs = _hits_needed_float(throws, edge, to_deal)
    other_hits, other_needs = _hits_needed_float(throws, other_edge, to_take)
    rounds = _rounds(throws, hits, other_hits)
    wins, total = _race([ways / rounds[-1] for ways in rounds], needs, other_needs)
    return min(max(wins / total, _NEGLIGIBLE), 1 - _NEGLIGIBLE)


def _rounds(throws: Throws, hits: int, other_hits: int) -> list[int]:
    """Weigh the rounds in which only the striker hits, only the other, both, and either."""
    misses, other_misses = throws.all_ways - hits, throws.all_ways - other_hits
    kinds = hits * other_misses, misses * other_hits, hits * other_hits
    common = math.gcd(*kinds)
    return [ways // common for ways in (*kinds, sum(kinds))]


def _race(
    weights: Sequence[Number], needs: Sequence[Number], other_needs: Sequence[Number]
) -> tuple[Number, Number]:
    """Return the striker's odds as a numerator and a denominator, given `_rounds`' weights."""
    alone, other_alone, both, rounds = weights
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


def _standing(ways: Sequence[Number], least: int, resistance: int) -> Iterator[list[Number]]:
    """For 0, 1, 2... hits, weigh each total of wounds below a resistance, from the lowest possible.

    `ways` weighs the wounds of one hit, from the worst down to the `least`.
    """
    zero, width = ways[0] * 0, len(ways)
    standing = [zero + 1]
    while standing:
        yield standing
        before, resistance = [zero] * (width - 1) + standing, resistance - least
        room = range(min(len(before), resistance))
        standing = [sum(map(mul, ways, before[k : k + width]), zero) for k in room]


def _hits(throws: Throws, edge: int) -> tuple[list[int], int]:
    """Return the ways to deal each wound, from the worst down, and the least wound."""
    dealt = wounds(edge)
    totals = [total for total in throws.ways if dealt[total]]
    return [throws.ways[total] for total in reversed(totals)], dealt[totals[0]]


@functools.lru_cache(maxsize=512)
def _hits_needed(throws: Throws, edge: int, resistance: int) -> tuple[int, Sequence[int]]:
    """Return the number of ways to hit, and weights for needing exactly 1, 2, 3... hits."""
    ways, least = _hits(throws, edge)
    hits, left = sum(ways), [*map(sum, _standing(ways, least, resistance)), 0]
    falls = [hits * before - after for before, after in pairwise(left)]
    return hits, [fallen * hits ** (len(falls) - n) for n, fallen in enumerate(falls, 1)]


@functools.lru_cache(maxsize=64)
def _still_standing(throws: Throws, edge: int, most: int) -> list[list[float]]:
    """For 0, 1, 2... hits, return the chance that each resistance up to `most` outlasts them."""
    ways, least = _hits(throws, edge)
    table, hits = list[list[float]](), sum(ways)
    for standing in _standing([each / hits for each in ways], least, most):
        sums = [*accumulate(standing)]
        table.append(([0.0] * (len(table) * least + 1) + sums + sums[-1:] * most)[: most + 1])
        if sums[-1] < _NEGLIGIBLE:
            break
    return table


@functools.lru_cache(maxsize=1024)
def _hits_needed_float(throws: Throws, edge: int, resistance: int) -> tuple[int, Sequence[float]]:
    """Return `_hits_needed` in floats. Resistances share a table, since making it is slow."""
    table = _still_standing(throws, edge, 50 if resistance <= 50 else _MOST_RESISTANCE)
    left = [*(row[resistance] for row in table if row[resistance] >= _NEGLIGIBLE), 0.0]
    return sum(_hits(throws, edge)[0]), [before - after for before, after in pairwise(left)]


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
