"""Small forms of the positions in which two searching bots used to wait for the turn limit."""

import random

import pytest

from boardrules import CHANCE
from boardrules.bots import Search
from tests.games.conect_go.diagrams import position

BOT = Search(2, width=4, samples=8)


def played_on(state, seed=0, turns=30):
    rng, last = random.Random(seed), state.turns_played + turns
    while state.to_move is not None and state.turns_played < last:
        chance = state.to_move is CHANCE
        state = state.after(state.sample_chance(rng) if chance else BOT(state, rng))
    return state


def order(state):
    return [*map(state.format_move, state.ordered_moves())]


def ogres(cells):
    return dict.fromkeys(cells.split(), "Ogre")


# Blue leads, but only the empty c4 saves the cells at the top from enclosure.
HANGING = """
      _ _ _ _ _
    _ b b b b b _
    _ r R o B b _
    _ r r r r r _
    R . . . . X _
    _ . . . . b _
      _ _ _ _ _
"""


def test_a_lead_that_hangs_on_an_empty_cell_is_no_lead():
    state = position(HANGING, cards=ogres("c4 e2"), bridges=False)
    assert state.scores() == (8, 7)
    assert state.evaluate()[0] < 0.5


def test_a_trailer_takes_a_winning_last_exit_though_other_fights_look_better():
    state = position(HANGING, cards=ogres("c4 e2 west2"), bridges=False, to_move=1)
    assert order(state)[0] == "b4-c4"
    outcome = played_on(state, turns=1).outcome
    assert (outcome.winner, outcome.reason) == (1, "surrounded")


def test_a_leader_does_not_fill_the_cell_that_saves_the_lead():
    state = position(HANGING, cards=ogres("c4 e2"), bridges=False)
    assert order(state) == ["pass", "d4-c4"]


def test_a_leader_takes_a_rival_s_last_exit_first():
    diagram = """
          _ _ _ _
        R o B b b _
        _ b b b b _
        _ b b b b _
        _ . . . . _
          B B B B
    """
    state = position(diagram, cards=ogres("a4 south1 south2 south3 south4"))
    assert order(state)[0] == "b4-a4"
    assert played_on(state, turns=1).outcome.winner == 0


@pytest.mark.parametrize("turns", [0, 500])
def test_a_trailer_gains_by_a_cell_that_the_leader_cannot_reach(turns):
    diagram = "_ _ _ _\nR . r b b _\nR . r b b _\n_ r r b B _\n_ b b b . _\n_ _ _ _"
    before = position(diagram, bridges=False, turns_played=turns)
    taken = position(diagram.replace("R . r", "R r r", 1), bridges=False, turns_played=turns)
    assert taken.evaluate()[1] > before.evaluate()[1]


def test_a_trailer_in_a_stand_off_stops_repeating_a_hopeless_attack():
    # Whoever fills their own last exit loses, and so does Red by passing.
    diagram = """
          _ _ _ _ _
        _ b b b B o _
        _ b b b b b _
        _ r r r r r _
        R o R r x x _
        _ R X r x b _
          _ _ _ _ _
    """
    cards = ogres("e5 a2 b1")
    state = position(diagram, cards=cards, bridges=False, to_move=1, turns_played=100)
    assert state.scores() == (10, 9)
    assert played_on(state).outcome.winner == 0
