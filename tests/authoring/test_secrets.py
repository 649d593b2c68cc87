import itertools
import pickle
import random

import numpy as np
import pytest

from boardrules import BoardRulesError
from boardrules.authoring import Hidden

DEALT = Hidden([2, 1, 2]).add(9).add(4).add(7).add(1).add(3)


def test_values_go_to_each_seat_in_turn_and_are_sorted():
    assert (DEALT[0], DEALT[1], DEALT[2], DEALT.due) == ((4, 9), (7,), (1, 3), None)
    assert (7 in DEALT, 8 in DEALT) == (True, False)


def test_a_view_forgets_other_hands_but_not_their_sizes_and_can_be_dealt_again():
    seen = DEALT.seen_by(1)
    assert seen == Hidden([2, 1, 2], [[5, 6], [7], [2, 8]]).seen_by(1) == seen.seen_by(1)
    assert (seen.values, seen.sizes, 9 in seen) == ((7,), DEALT.sizes, False)
    assert seen.add(4).add(9).add(3).add(1) == DEALT
    assert DEALT.seen_by() == Hidden([2, 1, 2])


def test_a_card_is_played_and_another_drawn():
    waiting = DEALT.remove(0, 9).draw(0)
    assert (waiting.due, waiting.add(2)[0]) == (0, (2, 4))


def test_it_is_a_value():
    for twin in (eval(repr(DEALT)), pickle.loads(pickle.dumps(DEALT))):
        assert (twin, hash(twin)) == (DEALT, hash(DEALT))
    assert repr(Hidden(np.ones(2, int))) == "Hidden(sizes=(1, 1), known=((), ()))"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Hidden(2), r"such as \[1, 1\]"),
        (lambda: Hidden([-1]), "each of the sizes"),
        (lambda: Hidden([1], [[1, 2]]), "at most"),
        (lambda: Hidden([2]).add(1).add("a"), "can be sorted"),
        (lambda: DEALT.add(5), "no value is missing"),
        (lambda: DEALT.remove(1, 9), "player 1 does not hold 9"),
        (lambda: DEALT.seen_by(3), "from 0 to 2"),
        (lambda: DEALT.draw(0, -1), "count"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(BoardRulesError, match=message):
        mistake()


def test_dealable_cards_are_just_those_that_begin_a_whole_deal():
    rng, cut = random.Random(0), 0
    for _ in range(200):
        hands = Hidden([rng.randint(1, 2), rng.randint(0, 2), 1, rng.randint(0, 1)])
        seats = [seat for seat, size in enumerate(hands.sizes) for _ in range(size)]
        cards = range(min(len(seats) + rng.randint(0, 1), 6))
        allowed = {(seat, card) for seat in range(4) for card in cards if rng.random() < 0.7}
        deals = itertools.permutations(cards, len(seats))
        firsts = {deal[0] for deal in deals if allowed.issuperset(zip(seats, deal, strict=True))}
        if firsts:
            found = hands.dealable(cards, lambda *pair, allowed=allowed: pair in allowed)
            assert found == tuple(sorted(firsts))
            cut += any((0, card) in allowed and card not in found for card in cards)
    assert cut > 10
    assert Hidden([1], [[4]]).dealable([5], lambda seat, card: True) == ()
