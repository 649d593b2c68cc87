"""Rule 20: the six prizes and the six penalties."""

from fractions import Fraction

import pytest

from boardrules import CHANCE, replay
from tests.games.conect_go.diagrams import OPEN, moves, names, odds, position, refusal

BUSY = """
      _ _ B
    R r . o _
    _ R . x _
    _ b . B _
      B B _
"""


def fought(stake, result, diagram=BUSY, *, plan=None, amount=None, **options):
    """Let Blue attack b1, which has this stake."""
    plan = {"b1": {"stake": stake, "amount": amount}, **(plan or {})}
    return replay(position(diagram, plan=plan, **options), f"south2-b1 draw:Ant {result}")


def copies(state, name):
    return [card.name for card in state.stock()].count(name)


def test_the_prize_card_is_drawn_and_goes_on_the_home_row():
    state = fought("card", "won")
    assert (state.to_move, state.phase) == (CHANCE, "draw")
    state = state.play("draw:Ogre")
    assert (state.drawn_card.name, copies(state, "Ogre")) == ("Ogre", 7)
    assert moves(state) == {"place:south1", "place:south2", "place:south3"}
    beside, instead = state.play("place:south3"), state.play("place:south2")
    assert (beside.owner("south3"), beside.card("south3").name, beside.to_move) == (0, "Ogre", 1)
    assert (instead.card("south2").name, copies(instead, "Ogre")) == ("Ogre", 7)
    assert copies(instead, "Man") == copies(beside, "Man") + 1


def test_the_prize_card_never_replaces_a_rival_s():
    state = fought(
        "card", "won draw:Man", "_ G _\nR . . . _\n_ . . . _\n_ . . . _\nG B _", players=3
    )
    assert moves(state) == {"place:south2", "place:south3"}
    assert refusal(state, "place:south1") == ("not_offered", 20)


def test_no_prize_card_is_drawn_for_a_home_row_full_of_a_rival_s_cards():
    diagram = "_ _ _\nR . . . _\n_ . B . _\n_ . . . _\nG G G"
    state = position(diagram, players=3, plan={"b1": {"stake": "card"}})
    state = replay(state, "b2-b1 draw:Man won")
    assert (state.phase, state.to_move) == ("turn", 1)


def test_the_card_penalty_discards_a_base_card_far_row_included():
    before = fought("card", "lost")
    assert moves(before) == {"discard:south1", "discard:south2", "discard:north3"}
    state = before.play("discard:north3")
    assert (state.status("north3"), state.card("north3")) == ("vacant", None)
    assert copies(state, "Man") == copies(before, "Man") + 1


def test_the_cell_prize_claims_any_empty_cell_without_its_card():
    before = fought("cell", "won")
    assert moves(before) == {"claim:b2", "claim:b3", "claim:c3"}
    state = before.play("claim:c3")
    assert (state.owner("c3"), state.card("c3"), state.conditions("c3").diagonal) == (0, None, None)
    assert copies(state, "Man") == copies(before, "Man") + 1


def test_a_claimed_cell_s_planned_card_goes_to_the_stock():
    before = fought("cell", "won", plan={"b2": {"card": "Ogre"}})
    kept, freed = (replay(before, f"claim:{cell} a2-b3") for cell in ("c3", "b2"))
    assert odds(kept)["draw:Ogre"] == Fraction(7, len(kept.stock()) - 1)
    assert odds(freed)["draw:Ogre"] == Fraction(8, len(freed.stock()))


def test_the_cell_penalty_kills_an_own_cell_which_keeps_its_card():
    state = fought("cell", "lost")
    assert (state.to_move, moves(state)) == (0, {"abandon:a1", "abandon:c1"})
    state = state.play("abandon:c1")
    assert (state.status("c1"), state.owner("c1"), state.card("c1").name) == ("dead", None, "Man")


def test_the_capture_prize_takes_any_rival_s_field_cell_with_its_card():
    state = fought("capture", "won")
    assert (state.to_move, moves(state)) == (0, {"capture:a2", "capture:a3"})
    state = state.play("capture:a2")
    assert (state.card("a2").name, names(state.owned(1))) == ("Man", "a3 west3")
    assert fought("capture", "won", OPEN).phase == "turn"


def test_the_capture_penalty_lets_the_next_player_choose_and_then_have_their_turn():
    diagram = "_ G _\nR . . . _\n_ . . . _\n_ g . . _\n_ B _"
    state = position(diagram, players=3, to_move=2, plan={"b3": {"stake": "capture"}})
    state = replay(state, "north2-b3 draw:Man lost")
    assert (state.to_move, state.whose_turn, moves(state)) == (0, 2, {"capture:a1"})
    state = state.play("capture:a1")
    assert (state.owner("a1"), state.to_move, state.phase) == (0, 0, "turn")


@pytest.mark.parametrize(("result", "chooser"), [("won", 0), ("lost", 1)])
def test_a_swap_takes_two_moves_and_changes_only_the_cards(result, chooser):
    before = fought("swap", result)
    held = ["south1", "south2", "b1", "c1", "a2", "c3", "west3", "north3"]
    assert (before.to_move, moves(before)) == (chooser, {f"swap:{cell}" for cell in held})
    half = before.play("swap:b1")
    assert (half.to_move, half.picked_cell) == (chooser, half.grid.cell("b1"))
    assert refusal(half, "swap:b1") == refusal(half, "swap:a1") == ("not_offered", 20)
    state = half.play("swap:west3")
    assert (state.card("west3").name, state.card("b1").name) == ("Ant", "Man")
    assert (state.owner("west3"), state.status("b1")) == (1, before.status("b1"))
    assert state == replay(before, "swap:west3 swap:b1")


@pytest.mark.parametrize(("result", "difficulty"), [("won", 5), ("lost", 9)])
def test_the_difficulty_stake_changes_the_next_challenge_only(result, difficulty):
    state = fought("difficulty", result, OPEN, amount=2)
    assert state.handicaps == (difficulty - 7, 0)
    state = replay(state, "pass south2-a1 draw:Man")
    assert state.encounter.rules.difficulty == difficulty
    assert replay(state, "won pass south2-c1 draw:Man").encounter.rules.difficulty == 7


@pytest.mark.parametrize(("handicap", "difficulty"), [(-9, 1), (9, 10)])
def test_a_difficulty_is_kept_within_1_to_10(handicap, difficulty):
    state = replay(position(handicaps=[handicap, 0], quick_encounters=False), "south2-b1 draw:Man")
    assert state.encounter.rules.difficulty == difficulty


def test_a_challenge_uses_the_total_up_before_its_own_stake_but_a_combat_adds_to_it():
    assert fought("difficulty", "lost", amount=2, handicaps=[3, 1]).handicaps == (2, 1)
    plan = {"b1": {"encounter": "combat", "stake": "difficulty", "amount": 2}}
    state = replay(position(plan=plan, handicaps=[3, 1]), "south2-b1 draw:Man lost")
    assert state.handicaps == (5, 1)


def test_a_withdrawal_keeps_the_total_but_a_hopeless_challenge_uses_it():
    state = position(plan={"b1": {"shown": True}}, handicaps=[3, 0])
    state = replay(state, "south2-b1 draw:Ogre")
    assert (state.play("withdraw").handicaps, state.play("fight").handicaps) == ((3, 0), (0, 0))


def test_the_turn_prize_is_another_turn_at_once():
    state = fought("turn", "won")
    assert (state.to_move, state.turns_played) == (0, 1)


def test_the_turn_penalty_skips_the_next_turn_only():
    state = fought("turn", "lost")
    assert (state.to_move, state.missing_turn) == (1, (0,))
    state = state.play("pass")
    assert (state.to_move, state.missing_turn, state.turns_played) == (1, (), 2)
    assert state.play("pass").to_move == 0


def test_if_both_players_miss_a_turn_the_order_goes_on():
    state = fought("turn", "lost", missing_turn=[1])
    assert (state.to_move, state.missing_turn) == (1, ())


def test_it_is_red_who_misses_a_turn_when_red_loses():
    state = position(plan={"a3": {"stake": "turn"}}, to_move=1)
    state = replay(state, "west3-a3 draw:Ant lost")
    assert (state.missing_turn, replay(state, "pass").to_move) == ((1,), 0)
