"""The exact odds of a draw from a deck, and of a throw of dice."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError, brief

T = TypeVar("T")

_MOST_FACES = 2_000_000


def _in_order(items: Iterable[Any]) -> tuple[Any, ...]:
    if not isinstance(items, Iterable):
        raise FieldError("items", "a collection, such as [1, 1, 2] or {1: 2, 2: 1}", items)
    if isinstance(items, Mapping):
        counts = {key: check_whole(f"the count of {brief(key)}", n, 0) for key, n in items.items()}
        items = Counter(counts).elements()
    listed = list(items)
    try:
        return tuple(sorted(listed))
    except TypeError:
        return tuple(sorted(listed, key=repr))


@attrs.frozen(init=False)
class Bag(Generic[T]):
    """An immutable multiset, such as a face-down deck with copies of its cards.

    It has `len` and `in`, and iterates every copy. Bags with the same items are equal.

    Attributes:
        items: Any hashable values, or a mapping of each to its number of copies. They are kept
            sorted, by their `repr` if they have no order.

    Examples:
        >>> deck = Bag({"ace": 1, "two": 3})
        >>> deck.without("two").odds()
        (('ace', Fraction(1, 3)), ('two', Fraction(2, 3)))
        >>> len(deck), "ace" in deck, deck.distinct
        (4, True, ('ace', 'two'))
    """

    items: tuple[T, ...]

    def __init__(self, items: Iterable[T] = ()) -> None:
        object.__setattr__(self, "items", _in_order(items))

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    @property
    def distinct(self) -> tuple[T, ...]:
        """One of each item, in the order of `odds`: the legal moves of a draw."""
        return tuple(dict.fromkeys(self.items))

    def without(self, *items: T) -> Self:
        """Take out one copy for each item that is given.

        Examples:
            >>> Bag([1, 1, 1, 2]).without(1, 2)
            Bag(items=(1, 1))
        """
        left = list(self.items)
        for item in items:
            if item not in left:
                raise BoardRulesError(f"no copy of {brief(item)} is left in the bag")
            left.remove(item)
        return type(self)(left)

    def odds(self) -> tuple[tuple[T, Fraction], ...]:
        """Return each distinct item with its odds of being drawn, for `chance_outcomes`.

        Examples:
            >>> Bag("aab").odds()
            (('a', Fraction(2, 3)), ('b', Fraction(1, 3)))
        """
        return tuple((item, Fraction(n, len(self))) for item, n in Counter(self.items).items())


def throws(count: int, sides: int) -> tuple[tuple[tuple[int, ...], Fraction], ...]:
    """Return each throw of like dice with its odds, for `chance_outcomes`.

    A throw is its faces, from 1 to `sides`, sorted. So five dice have 252 throws, and not 7,776.

    Raises:
        FieldError: For more than 100 dice or 1,000 sides, or if the throws would have more than
            two million faces in all. Throw such a pool in parts.

    Examples:
        >>> throws(2, 2)
        (((1, 1), Fraction(1, 4)), ((1, 2), Fraction(1, 2)), ((2, 2), Fraction(1, 4)))
    """
    count, sides = check_whole("count", count, 0, 100), check_whole("sides", sides, 1, 1000)
    if count * math.comb(count + sides - 1, count) > _MOST_FACES:
        raise FieldError("count", f"few enough to list the throws of {sides}-sided dice", count)
    return _throws(count, sides)


@lru_cache(maxsize=16)
def _throws(count: int, sides: int) -> tuple[tuple[tuple[int, ...], Fraction], ...]:
    def odds(faces: tuple[int, ...]) -> Fraction:
        orders = math.factorial(count) // math.prod(map(math.factorial, Counter(faces).values()))
        return Fraction(orders, sides**count)

    pools = itertools.combinations_with_replacement(range(1, sides + 1), count)
    return tuple((faces, odds(faces)) for faces in pools)
