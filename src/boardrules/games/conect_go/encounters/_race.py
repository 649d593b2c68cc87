"""The exact odds of a combat, as a race between two counts of hits.

How hard a hit is does not depend on when it lands, nor on what the other side does. So each side
needs a number of hits that has a finite distribution of its own, and what is left is to find who
gets there first. Misses, which could go on for ever, drop out by looking only at rounds with a
hit. All is done in whole numbers, and divided once at the end.

A side's *edge* is its power less the other's defence: a throw wounds by edge + throw, if above 0.
"""

from __future__ import annotations

import functools
import math
from fractions import Fraction

from boardrules.games.conect_go.encounters._dice import ALL_WAYS, WAYS


@functools.lru_cache(maxsize=4096)
def first_striker_wins(edge: int, to_deal: int, other_edge: int, to_take: int) -> Fraction:
    """Return the odds that the side about to strike deals `to_deal` before it takes `to_take`.

    Both sides must be able to wound, and both amounts must be above 0.
    """
    hits, needs = _hits_needed(edge, to_deal)
    other_hits, other_needs = _hits_needed(other_edge, to_take)

    alone = hits * (ALL_WAYS - other_hits)
    other_alone = (ALL_WAYS - hits) * other_hits
    both = hits * other_hits
    common = math.gcd(alone, other_alone, both)
    alone, other_alone, both = alone // common, other_alone // common, both // common
    rounds = alone + other_alone + both

    # row[j] / rounds**(i + j) is the chance to land i hits before the other lands j. A round in
    # which both hit counts for the first striker, which is why row[0] is 1 for i = 0.
    row = [rounds**j for j in range(len(other_needs) + 1)]
    weights = [ways * power for ways, power in zip(other_needs, row[-2::-1], strict=True)]
    scale = row[-1] * rounds ** len(needs)
    both *= rounds
    wins = 0
    for ways in needs:
        diagonal, left = row[0], 0
        row[0] = 0
        for j in range(1, len(row)):
            above = row[j]
            row[j] = left = alone * above + other_alone * left + both * diagonal
            diagonal = above
        wins *= rounds
        if ways:
            wins += ways * sum(map(int.__mul__, weights, row[1:]))
    return Fraction(wins, scale * sum(needs) * sum(other_needs))


@functools.lru_cache(maxsize=2048)
def _hits_needed(edge: int, resistance: int) -> tuple[int, tuple[int, ...]]:
    """Return the ways in 36 to hit, and weights for needing exactly 1, 2, 3... hits."""
    wounds = [(edge + total, ways) for total, ways in WAYS if edge + total > 0]
    hits = sum(ways for _, ways in wounds)
    standing = {resistance: 1}
    falls: list[int] = []
    while standing:
        before, standing, fallen = standing, {}, 0
        for left, paths in before.items():
            for wound, ways in wounds:
                if wound < left:
                    standing[left - wound] = standing.get(left - wound, 0) + paths * ways
                else:
                    fallen += paths * ways
        falls.append(fallen)
    return hits, tuple(fallen * hits ** (len(falls) - n) for n, fallen in enumerate(falls, 1))
