from fractions import Fraction

import skirmish
from skirmish import FIELD

from boardrules.testing import check_game


def position(blue, red):
    return skirmish.Rules().start().evolve(archers=(FIELD.cell_set(blue), FIELD.cell_set(red)))


def test_the_skirmish_keeps_the_laws():
    check_game(skirmish.Rules(turn_limit=8), max_states=60, strict=True)


def test_a_wood_slows_a_march_and_a_rock_stops_it():
    state = position("c1", "d7")
    assert state.why_illegal("c1-c3") is None  # 1, and 2 for the wood.
    assert state.why_illegal("c1-c4") is not None  # 4 either way.
    assert state.why_illegal("c1-f1") is None
    assert position("d3", "d7").why_illegal("d3-d4") is not None


def test_a_rock_or_a_wood_hides_an_archer_behind_it():
    assert position("d1", "d3").why_illegal("d1-d3") is None
    assert position("d3", "d5").why_illegal("d3-d5") is not None
    assert position("c2", "c4").why_illegal("c2-c4") is not None


def test_a_wood_gives_cover_and_the_last_hit_wins():
    shot = position("c1", "c3").play("c1-c3")
    assert dict(shot.chance_outcomes())["hit"] == Fraction(1, 3)
    assert dict(position("d1", "d3").play("d1-d3").chance_outcomes())["hit"] == Fraction(2, 3)
    assert (shot.play("hit").outcome.winner, shot.play("miss").to_move) == (0, 1)
