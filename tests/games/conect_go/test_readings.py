"""The other readings, rules 28 to 31."""

from fractions import Fraction

import pytest

from boardrules import replay
from boardrules.games.conect_go import (
    Conditions,
    Dice,
    Fighter,
    Plan,
    PlanEntry,
    PlanTable,
    Rules,
    Throw,
    combat_odds,
)
from tests.games.conect_go.diagrams import moves, names, odds, position, refusal

CLOSED_B2 = {"b2": {"diagonal": False, "card": "Ogre"}}
CORNERED = """
      _ _ _
    _ b R . _
    _ R . . _
    _ . . . _
      _ _ B
"""
SHUT_IN = """
      _ _ _
    _ . . . _
    _ R R . _
    _ b R . _
      _ _ B
"""
SPOILS = """
      _ _ _
    _ R X . _
    R x . o _
    _ b . . _
      _ B _
"""


@pytest.mark.parametrize(("open_plan", "scores"), [(True, (0, 3)), (False, (1, 2))])
def test_an_open_plan_counts_for_enclosure_before_any_attack(open_plan, scores):
    state = position(CORNERED, plan=CLOSED_B2, open_plan=open_plan)
    assert state.agree_to_end().outcome.scores == state.view(0).scores() == scores


def test_an_open_plan_bars_a_diagonal_and_its_exit_from_the_start():
    state = position(plan={"a1": {"diagonal": False}}, open_plan=True)
    assert refusal(state, "south2-a1") == ("no_diagonal", 10)
    assert names(state.exits(0)) == "b1 c1"


def test_an_open_plan_shows_what_the_table_makes_certain_and_rolls_the_rest():
    table = PlanTable(shown=1, stake=0, attribute_weights=[0, 1, 0])
    state = position(plan={"b1": {"encounter": "combat"}}, plan_table=table, open_plan=True)
    assert state.conditions("a1") == Conditions(shown=True, attribute="body", stake="none")
    assert state.conditions("b1") == Conditions(shown=True, encounter="combat", stake="none")
    assert state.conditions("south1") == Conditions()
    assert replay(state, "south2-b1 diagonal:no").phase == "turn_up"


def test_a_view_of_an_open_plan_keeps_the_conditions_and_hides_the_cards():
    view = position(plan=CLOSED_B2, open_plan=True).view(1)
    assert view.rules.plan == Plan([PlanEntry("b2", diagonal=False)])
    assert view == position(plan={"b2": {"diagonal": False, "card": "Ant"}}, open_plan=True).view(0)


def test_planes_tell_an_open_plan_s_conditions_from_unknown_ones():
    def planes(**entry):
        rules = Rules(size=3, plan=Plan([PlanEntry("b2", **entry)]), open_plan=True)
        return rules.encoding().planes(rules.start().view(0), 0, ())

    for entry in {"shown": False}, {"encounter": "challenge"}, {"stake": "none"}:
        assert planes(**entry) != planes()


def test_an_open_plan_s_odds_use_what_is_written():
    state = position(plan={"b1": {"difficulty": 1}}, cards={"b1": "Man"}, open_plan=True)
    assert state.attack_odds("south2-b1") == 1
    assert state.format_move(state.ordered_moves()[0]) == "south2-b1"


def test_one_territory_with_no_exit_ends_the_game_only_by_territory():
    assert position(SHUT_IN).outcome is None
    assert position(SHUT_IN, surrounded_per="territory").outcome.reason == "surrounded"
    assert position(SHUT_IN, surrounded_per="territory", end_when_surrounded="all").outcome is None


def test_a_closed_corner_is_no_exit_of_a_territory():
    assert position(CORNERED, surrounded_per="territory").outcome is None
    closed = position(CORNERED.replace("R . .", "R .+ ."), surrounded_per="territory")
    assert closed.outcome.reason == "surrounded"


def spoils(result):
    plan = {"b1": {"stake": "capture"}, "c3": {"card": "Ogre", "stake": "turn"}}
    state = position(SPOILS, plan=plan, capture_prize="unowned")
    return replay(state, f"south2-b1 draw:Man {result}")


def test_an_unowned_prize_is_any_empty_or_dead_cell():
    state = spoils("won")
    assert moves(state) == {f"capture:{cell}" for cell in ("c1", "a2", "b2", "c2", "b3", "c3")}
    assert state.waiting_for == "Blue to capture an empty or dead cell"
    assert state.why_illegal("capture:a3").message == "a3 is not an empty or dead cell"
    assert moves(spoils("lost")) == {"capture:a1"}


@pytest.mark.parametrize(
    ("line", "cell", "card"),
    [("", "b3", "Man"), ("", "c2", "Man"), ("", "c3", "Ogre"), ("draw:Ant", "a2", "Ant")],
)
def test_an_unowned_prize_comes_with_a_card_and_its_conditions_stay_unrolled(line, cell, card):
    state = replay(spoils("won"), f"capture:{cell} {line}")
    assert (state.owner(cell), state.card(cell).name, state.to_move) == (0, card, 1)
    assert state.conditions(cell) == Conditions()


def test_the_card_of_an_unowned_prize_is_a_draw_and_no_attack():
    state = spoils("won").play("capture:a2")
    assert (state.phase, state.attack, state.grid.name(state.picked_cell)) == (
        "turn_up",
        None,
        "a2",
    )
    assert refusal(state, "pass") == ("wrong_phase", 30)


def test_other_dice_change_challenges_and_combats():
    dice = Dice(1, 20)
    state = position(plan={"a1": {"encounter": "combat"}}, dice=dice)
    assert odds(replay(state, "south2-b1 draw:Man"))["won"] == Fraction(13, 20)
    man = Fighter(5, 5, 5)
    assert odds(replay(state, "south2-a1 draw:Man"))["won"] == combat_odds(man, man, dice=dice)


def test_each_throw_is_of_the_other_dice():
    state = replay(position(dice=Dice(3, 4), quick_encounters=False), "south2-b1 draw:Man")
    throws = tuple(map(Throw, range(3, 13)))
    assert state.legal_moves() == throws == state.rules.encoding().chance_moves[-10:]
    assert state.waiting_for.startswith("chance to throw 3d4 for Man")
