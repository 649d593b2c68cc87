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
    for hands in DEALT, DEALT.swap(0, 1):
        for twin in (eval(repr(hands)), pickle.loads(pickle.dumps(hands))):
            assert (twin, hash(twin)) == (hands, hash(hands))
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
        (lambda: DEALT.show(0, 7, to=1), "player 0 does not hold 7"),
        (lambda: DEALT.show(0, 4, 4, to=1), "player 0 does not hold 4"),
        (lambda: DEALT.show(0, 4, to=3), "from 0 to 2"),
        (lambda: DEALT.swap(0, -1), "from 0 to 2"),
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


def test_a_shown_value_stays_in_that_players_view_and_only_the_rest_is_dealt_again():
    peeked = DEALT.show(0, 9, to=1)
    seen = peeked.seen_by(1)
    assert seen.known == ((9,), (7,), ())
    assert seen == seen.seen_by(1) == peeked.show(0, 9, to=1).seen_by(1)
    assert seen.add(4).add(1).add(3) == peeked
    assert [peeked.seen_by(*others) for others in ([2], [])] == [DEALT.seen_by(2), DEALT.seen_by()]


def test_a_player_cannot_tell_which_copy_was_played():
    pair = Hidden([2, 0], [[5, 5], []])
    assert pair.show(0, 5, to=1).remove(0, 5).seen_by(1)[0] == ()
    assert pair.show(0, 5, 5, to=1).remove(0, 5).seen_by(1)[0] == (5,)


def test_partners_pool_what_they_have_learnt_without_counting_a_card_twice():
    both = DEALT.show(0, 9, to=1).show(0, 4, 9, to=2)
    assert both.seen_by(1, 2) == both


def test_what_was_learnt_of_a_hand_follows_it_through_a_swap():
    swapped = DEALT.show(0, 9, to=2).show(1, 7, to=0).swap(0, 1)
    assert (swapped.sizes, swapped.known) == ((1, 2, 2), ((7,), (4, 9), (1, 3)))
    assert swapped.seen_by(0).known == swapped.seen_by(1).known == ((7,), (4, 9), ())
    assert swapped.seen_by(2).known == ((), (9,), (1, 3))
    assert DEALT.swap(1, 1) == DEALT


def test_a_view_depends_only_on_what_that_player_saw():
    """Play the same actions from every deal. Those that look alike to seat 0 give one view."""
    for seed in range(30):
        rng, views = random.Random(seed), {}
        script = [(rng.choice("wsp"), *rng.sample(range(3), 2), rng.random()) for _ in range(4)]
        for deal in set(itertools.permutations([1, 1, 2, 2, 3, 4])):
            hands = Hidden([2] * 3, [deal[:2], deal[2:4], deal[4:]])
            saw = [hands[0]]
            for action, seat, other, which in script:
                card = hands[seat][int(which * len(hands[seat]))] if hands[seat] else None
                if action == "w":
                    hands = hands.swap(seat, other)
                elif card:
                    hands = (
                        hands.show(seat, card, to=other)
                        if action == "s"
                        else hands.remove(seat, card)
                    )
                saw += [hands[0], card if action == "p" or (action, other) == ("s", 0) else None]
            assert views.setdefault(tuple(saw), hands.seen_by(0)) == hands.seen_by(0)
