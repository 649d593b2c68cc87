import random

import pytest
from hypothesis import given

from boardrules.bots import Search
from boardrules.games import six
from boardrules.testing import states, variants

RULES = six.Rules()
RING = "j8 k8 l9 m10 l11 k12 j12 i11 h10 i9"
SCATTERED = "a1 a19 s1 s19"


def first(state, count=1):
    return {state.format_move(move) for move in state.ordered_moves()[:count]}


def wins(state, move):
    outcome = state.after(move).outcome
    return outcome is not None and outcome.winner == state.to_move


@given(states(variants(six.Rules)))
def test_every_variant_has_shares_and_orders_each_legal_move_once(state):
    shares = state.evaluate()
    assert sum(shares) == pytest.approx(1)
    assert all(0 < share < 1 for share in shares) or shares == state.outcome.shares
    assert sorted(map(str, state.ordered_moves())) == sorted(map(str, state.legal_moves()))


@pytest.mark.parametrize(("links", "overlines"), [(True, True), (False, True), (True, False)])
@pytest.mark.parametrize("fill", ["all", "not_own", "empty", "none"])
def test_a_mark_that_wins_is_always_first(fill, links, overlines):
    rules = six.Rules(
        width=7, height=6, line_length=5 if overlines else 4, cells_to_win=2, fill=fill,
        diagonal_links=links, overlines=overlines,
    )  # fmt: skip
    rng, seen = random.Random(0), 0
    for _ in range(12):
        state = rules.start()
        while state.outcome is None:
            if any(wins(state, move) for move in state.legal_moves()):
                seen += 1
                assert wins(state, state.ordered_moves()[0])
            state = state.after(rng.choice(state.legal_moves()))
    assert seen > 10


@pytest.mark.parametrize("length", [1, 100, 10**9])
def test_any_length_of_line_can_be_judged(length):
    state = six.Rules(width=100, height=1, line_length=length).start()
    assert 0 < state.evaluate()[0] < 1
    assert len(state.ordered_moves()) == 100


def test_the_first_mark_goes_to_the_centre():
    assert first(RULES.start()) == {"j10"}


def test_the_seats_are_judged_alike():
    marks = ["j10 k10 l11", "j9 k9"]
    as_x, as_o = RULES.set_up(marks=marks), RULES.set_up(marks=marks[::-1], to_move=1)
    assert as_x.evaluate() == pytest.approx(as_o.evaluate()[::-1])


def test_marks_in_line_and_coloured_cells_are_worth_more_than_scattered_marks():
    def share(marks, coloured=("", "")):
        return RULES.set_up(marks=[marks, "c3 c15 q3"], coloured=coloured).evaluate()[0]

    assert share("j10 k10 l10") > share("j10 l13 g14") > share("a1 s1 a19")
    ring = "p15 o16 q16 p17"
    assert share(ring, ["p16", ""]) > share(ring, ["", "p16"])


def test_threats_count_by_the_marks_that_it_takes_to_block_them():
    def share(rival, left):
        return RULES.set_up(marks=[SCATTERED, rival], marks_left=left).evaluate()[0]

    four = "h10 i10 j10 k10"
    assert share(four, 2) > 0.02 > share(four, 1)
    assert share(f"{four} h5 i5 j5 k5", 2) < 0.02
    assert RULES.set_up(marks=[four, f"h5 i5 j5 k5 {SCATTERED}"]).evaluate()[0] > 0.99


@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize("gaps", ["j8 k8", "h10 i9", "k8 j12", "l9 i11"])
def test_a_polygon_that_lacks_two_marks_is_closed_or_spoilt(gaps, mover):
    wall = [cell for cell in RING.split() if cell not in gaps.split()]
    state, rng = RULES.set_up(marks=[wall, SCATTERED], to_move=mover), random.Random(0)
    for _ in range(4):
        if state.outcome is None:
            state = state.play(Search(4, width=6)(state, rng))
    assert (state.outcome is not None and state.outcome.winner == 0) == (mover == 0)


def test_an_open_four_is_blocked_at_both_ends():
    state, rng = RULES.set_up(marks=[SCATTERED, "h10 i10 j10 k10"]), random.Random(0)
    for _ in range(4):
        state = state.play(Search(2, width=6)(state, rng))
    assert state.outcome is None
