import pytest
from hypothesis import given

from boardrules.games import tortuga
from boardrules.testing import states, variants

RULES = tortuga.Rules()


def south_share(south, north, **others):
    return RULES.set_up(turtles=[south, north], **others).evaluate()[0]


@given(states(variants(tortuga.Rules)))
def test_every_variant_has_shares_and_orders_each_legal_move_once(state):
    shares, moves = state.evaluate(), state.ordered_moves()
    assert sum(shares) == pytest.approx(1)
    assert all(0 < share < 1 for share in shares) or shares == state.outcome.shares
    assert sorted(map(repr, moves)) == sorted(map(repr, state.legal_moves()))


def test_the_seats_are_judged_alike():
    state = RULES.set_up(turtles=["d1 c3 e2", "d7 b4"], overturned="d4")
    turned = [[-cell for cell in state.turtles(seat)] for seat in (1, 0)]
    mirrored = RULES.set_up(turtles=turned, overturned="d4", to_move=1)
    assert state.evaluate() == pytest.approx(mirrored.evaluate()[::-1])


def test_one_turtle_more_is_better():
    assert south_share("d1 b1 f1", "d7 b5") > south_share("d1 b1", "d7 b5")


def test_a_turtle_does_better_to_stay_at_home():
    assert south_share("d1 b1", "d7 d4") > south_share("c1 b1", "d7 d4")


def test_a_step_from_an_empty_goal_is_as_good_as_won_unless_a_capture_is_due():
    assert south_share("c6 b1", "g4") > 0.99
    assert south_share("c6 b1", "g4 d7") < 0.9
    assert south_share("c6 b1", "g4 b2") < 0.99


def test_a_win_comes_first_and_leaving_home_last():
    state = RULES.set_up(turtles=["d1 f2 c6", "a4"])
    names = [state.format_move(move) for move in state.ordered_moves()]
    assert names[0] == "c6-d7"
    assert {name[:2] for name in names[-3:]} == {"d1"}


def test_an_overturned_turtle_is_sooner_taken_than_given():
    state = RULES.set_up(turtles=["d2", "a4"], overturned="d3")
    names = [state.format_move(move) for move in state.ordered_moves()]
    assert (names[0], names[-1]) == ("d2:d4+", "d2:d4-")
