"""Trying a house rule for Tortuga: nobody has to capture. What does that change?"""

import attrs
import pytest

from boardrules import replay
from boardrules.games import tortuga
from boardrules.testing import LawBroken, check_game, first_difference, variants

OFFICIAL = tortuga.Rules()
HOUSE = attrs.evolve(OFFICIAL, capture="optional")


def test_it_is_sound_whatever_the_other_options():
    check_game(variants(tortuga.Rules, capture="optional"), max_states=1000)


def test_it_first_matters_when_two_turtles_meet():
    answer = first_difference(OFFICIAL, HOUSE)
    assert (len(answer), answer.proven) == (2, True)

    official, house = (replay(rules.start(), answer).legal_moves() for rules in (OFFICIAL, HOUSE))
    assert set(official) < set(house)


def whoever_can_capture_does(before, move, after):
    def captures(move):
        return isinstance(move, tortuga.Chain) and any(
            cell in before.turtles(1 - before.to_move)
            for cell in before.grid.line(move.origin, move.hops[0].landing)
        )

    return captures(move) or not any(map(captures, before.legal_moves()))


def test_it_breaks_a_promise_of_the_official_rules():
    check_game(OFFICIAL, step_invariants=[whoever_can_capture_does], max_states=1000)

    with pytest.raises(LawBroken) as broken:
        check_game(HOUSE, step_invariants=[whoever_can_capture_does])
    assert broken.value.law == "whoever_can_capture_does"
    assert len(broken.value.moves) == 3
