import enum
import itertools
import pickle
from collections import Counter
from fractions import Fraction

import pytest

from boardrules import BoardRulesError
from boardrules.authoring import Bag, throws

Suit = enum.Enum("Suit", "SPADES HEARTS")


@pytest.mark.parametrize(
    "items", [[2, 10, 2], [Suit.SPADES, Suit.HEARTS, Suit.SPADES], [2, "joker", 10]]
)
def test_a_bag_is_a_value_whatever_the_order_of_its_items(items):
    bags = [Bag(order) for order in itertools.permutations(items)] + [Bag(Counter(items))]
    assert len({(bag, bag.odds()) for bag in bags}) == 1
    assert bags[0].without(items[1]) == Bag([items[2], items[0]])
    assert dict(bags[0].odds()) == {item: Fraction(items.count(item), 3) for item in items}
    assert bags[0].distinct == tuple(item for item, _ in bags[0].odds())


def test_a_bag_counts_its_copies():
    bag = Bag([3, 1, 3])
    assert (len(bag), list(bag), 3 in bag.without(3), 3 in bag.without(3, 3)) == (
        3,
        [1, 3, 3],
        True,
        False,
    )
    assert eval(repr(bag)) == pickle.loads(pickle.dumps(bag)) == bag
    assert (Bag().odds(), bool(Bag())) == ((), False)


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 1), (3, 6), (5, 3), (2, 20)])
def test_throws_have_the_odds_of_every_order_of_the_dice(count, sides):
    every = Counter(tuple(sorted(t)) for t in itertools.product(range(1, sides + 1), repeat=count))
    assert throws(count, sides) == tuple(
        (t, Fraction(n, sides**count)) for t, n in sorted(every.items())
    )


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Bag(52), "items must be"),
        (lambda: Bag({"ace": -1}), "the count of 'ace'"),
        (lambda: Bag([1]).without(1, 1), "no copy of 1"),
        (lambda: throws(2, 0), "sides must be"),
        (lambda: throws(True, 6), "count must be"),
        (lambda: throws(20, 20), "few enough"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(BoardRulesError, match=message):
        mistake()
