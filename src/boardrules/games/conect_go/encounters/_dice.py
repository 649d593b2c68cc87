"""The dice of an encounter (rule 31), their throws, and the scale of a card's values."""

import functools
import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Final, Generic, TypeVar

import attrs

from boardrules.authoring import whole

if TYPE_CHECKING:
    from random import Random

    from boardrules.protocols import Pick


MoveT = TypeVar("MoveT")

LOWEST: Final = 1
HIGHEST: Final = 10
"""Attributes (rule 2) and difficulties (rule 18) share one scale."""

SCALE: Final = range(LOWEST, HIGHEST + 1)
on_the_scale = whole(LOWEST, HIGHEST)

MAX_COUNT: Final = 6
MAX_SIDES: Final = 20
_BATCH: Final = 48


@attrs.frozen(repr=False)
class Throw:
    """A throw of the dice: chance's move in a combat or a challenge. It is written `7`.

    Attributes:
        total: Their sum. A state refuses one that its dice cannot show.

    Examples:
        >>> Throw(7).total
        7
    """

    total: int = attrs.field(validator=whole())

    def __repr__(self) -> str:
        return f"Throw({self.total})"


@attrs.frozen(repr=False)
class Dice:
    """The dice that are added up for each throw (rule 31). The original game uses `Dice(2, 6)`.

    Attributes:
        count: How many, 1 to 6.
        sides: The sides of each, 2 to 20. They are numbered from 1.

    Examples:
        >>> dice = Dice(3, 4)
        >>> print(dice)
        3d4
        >>> dice.totals
        range(3, 13)
    """

    count: int = attrs.field(validator=whole(1, MAX_COUNT))
    sides: int = attrs.field(validator=whole(2, MAX_SIDES))

    @property
    def totals(self) -> range:
        """The totals that they can show."""
        return range(self.count, self.count * self.sides + 1)

    @classmethod
    def _draw(cls, pick: "Pick") -> "Dice":
        """Pick the field `dice` of a variant by its parts, unless the caller has fixed it."""
        count = pick("dice.count", (2, 1, *range(3, MAX_COUNT + 1)))
        sides = pick("dice.sides", (6, *range(2, 6), *range(7, MAX_SIDES + 1)))
        return pick("dice", (cls(count, sides),))

    @functools.cached_property
    def _throws(self) -> "Throws":
        return _throws(self)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def __repr__(self) -> str:
        return f"Dice({self.count}, {self.sides})"


TWO_D6: Final = Dice(2, 6)


class Die(Generic[MoveT]):
    """Some moves of chance with their odds, made quick to draw from."""

    __slots__ = ("_bounds", "moves", "outcomes")

    def __init__(self, outcomes: Iterable[tuple[MoveT, Fraction]]) -> None:
        self.outcomes = tuple((move, odds) for move, odds in outcomes if odds)
        self.moves = tuple(move for move, _ in self.outcomes)
        tickets = math.lcm(*(odds.denominator for _, odds in self.outcomes))
        self._bounds = tuple(accumulate(int(odds * tickets) for _, odds in self.outcomes))

    def sample(self, rng: "Random") -> MoveT:
        """Roll it."""
        return self.moves[bisect(self._bounds, rng.randrange(self._bounds[-1]))]


class Throws(Die[Throw]):
    """The throws of some dice: their odds, and drawing them."""

    def __init__(self, dice: Dice) -> None:
        ways = [1]
        for _ in range(dice.count):
            ends = range(1, len(ways) + dice.sides)
            ways = [sum(ways[max(0, end - dice.sides) : end]) for end in ends]
        #: The number of ways to throw each total.
        self.ways = dict(zip(dice.totals, ways, strict=True))
        self.all_ways = sum(ways)
        self.worst, self.best = dice.totals[0], dice.totals[-1]
        super().__init__((Throw(n), Fraction(self.ways[n], self.all_ways)) for n in dice.totals)
        self._above = [
            Fraction(self.all_ways - up_to, self.all_ways) for up_to in (0, *self._bounds)
        ]
        if self.all_ways <= 256:
            # A random byte stands for a throw. The highest bytes would bias it, and are dropped.
            tickets = bytes(total for total, count in self.ways.items() for _ in range(count))
            self._by_byte = (tickets * 128)[:256], bytes(range(256 - 256 % len(tickets), 256))

    def odds_above(self, total: int) -> Fraction:
        """Return the chance that a throw is above `total`."""
        return self._above[max(0, min(total, self.best) + 1 - self.worst)]

    def sample_totals(self, rng: "Random") -> Sequence[int]:
        """Throw the dice several times. For small dice this is far quicker than `sample`."""
        if self.all_ways <= 256:
            return rng.randbytes(_BATCH).translate(*self._by_byte)
        return [self.sample(rng).total for _ in range(_BATCH // 4)]


_throws = functools.cache(Throws)  # There are only 114 kinds of dice.
