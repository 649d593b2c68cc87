"""Rules and positions are checked when they are made."""

import re
from fractions import Fraction

import attrs
import pytest

from boardrules import BoardRulesError, FieldError, PositionError
from boardrules.games.conect_go import Card, Conditions, Plan, PlanEntry, PlanTable, Rules
from boardrules.topology import Square
from tests.support import random_game


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("players", 1),
        ("players", 5),
        ("size", 2),
        ("size", 27),
        ("base_cards", 0),
        ("base_cards", 11),
        ("deck", "norse.csv"),
        ("plan", None),
        ("plan_table", {}),
        ("resistance_multiplier", 0),
        ("resistance_from", "power"),
        ("quick_encounters", 1),
        ("end_when_surrounded", "both"),
        ("end_when_passed", True),
        ("turn_limit", 0),
        ("bridges", None),
        ("enclosure", "yes"),
        ("open_plan", 1),
        ("surrounded_per", "cell"),
        ("capture_prize", "any"),
        ("dice", "2d6"),
    ],
)
def test_a_bad_option_is_refused_by_name(field, value):
    with pytest.raises(FieldError) as caught:
        Rules(**{field: value})
    assert (caught.value.field, caught.value.value) == (field, value)


def test_the_plan_and_its_table_must_suit_the_deck_and_the_field():
    with pytest.raises(BoardRulesError, match="no cell e5"):
        Rules(size=4, plan=Plan([PlanEntry("e5", shown=True)]))
    with pytest.raises(FieldError, match="7 weights"):
        Rules(plan_table=PlanTable(attribute_weights=[1, 2, 3]))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("diagonal", 1.5),
        ("shown", Fraction(-1, 2)),
        ("combat", float("nan")),
        ("stake", True),
        ("stake", "1/3"),
        ("attribute_weights", ()),
        ("difficulty_weights", (1, 2)),
        ("stake_weights", (0,) * 6),
        ("amount_weights", (1, -1, 1)),
        ("amount_weights", {1, 2, 3}),
        ("amount_weights", None),
    ],
)
def test_a_bad_plan_table_is_refused_by_name(field, value):
    with pytest.raises(FieldError, match=f"^{field} must be"):
        PlanTable(**{field: value})


def test_a_repr_shows_only_what_is_changed():
    assert repr(Rules(players=3, bridges=False)) == "conect_go.Rules(players=3, bridges=False)"


RULES = Rules(size=3, plan=Plan([PlanEntry("c3", card="Odin", shown=False)]))
SOUND = {"owned": ["south2", "west2"], "cards": {"south2": "Thor", "west2": "Loki"}}
KNOWN = Conditions(diagonal=True, shown=True, encounter="combat", stake="none")


def cards(**more):
    return {"cards": SOUND["cards"] | more}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"owned": "south2 west2"}, "owned: this must be 2 sets of cells"),
        ({"owned": ["south2 d1", "west2"]}, "owned: no cell is named 'd1'"),
        ({"owned": ["south2 a1", "west2 a1"]}, "a1 is given two owners"),
        ({"owned": ["south2 a1", "west2"], "dead": "a1"}, "both owned and dead"),
        ({"owned": ["south2 west2", ""]}, "west2 is on a base row that no card of Blue's"),
        ({"owned": ["south2 south1", "west2"]}, "south1 holds no card"),
        ({"dead": "north1"}, "north1 is a base cell, which is never dead"),
        ({"dead": 3}, "dead: cells must be"),
        ({"cards": ["Thor"]}, "cards: this must be a mapping"),
        (cards(east1="Sif"), "east1 holds a base card, so it needs an owner"),
        (cards(a1="Thorr"), "the card on a1: the deck has no card 'Thorr'"),
        (cards(a1=7), "the card on a1: name must be"),
        (cards(a1=Card("Sif", [1] * 7)), "the deck's 'Sif' is Card("),
        (cards(a1="Thor"), "the stock has no more of 'Thor' (rule conect_go.3)"),
        (cards(a1="Odin"), "the stock has no more of 'Odin'"),
        (cards(SOUTH2="Sif"), "south2 is given twice"),
        ({"conditions": {"south1": KNOWN}}, "a base cell has no conditions"),
        ({"conditions": {"a1": {}}}, "must be a Conditions"),
        ({"conditions": {"a1": Conditions(diagonal=False)}}, "of a1: shown is missing"),
        ({"conditions": {"c3": KNOWN}}, "shown is False under these rules, not True"),
        ({"conditions": {"a1": attrs.evolve(KNOWN, amount=2)}}, "amount is None"),
        ({"conditions": {"a1": attrs.evolve(KNOWN, remote=True)}}, "remote is False"),
        ({"conditions": {"a1": attrs.evolve(KNOWN, attribute="wit")}}, "no attribute 'wit'"),
        ({"to_move": 2}, "to_move must be a whole number from 0 to 1"),
        ({"turns_played": 1001}, "turns_played must be"),
        ({"passed": [2]}, "player must be"),
        ({"passed": 1}, "passed must be"),
        ({"missing_turn": [0]}, "Blue cannot both move and miss"),
        ({"handicaps": [1]}, "handicaps must be 2 whole numbers"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(changes, cause):
    with pytest.raises(PositionError, match=re.escape(cause)):
        RULES.set_up(**SOUND | changes)


def test_a_planned_card_may_stand_on_its_own_cell():
    assert RULES.set_up(**SOUND | cards(c3="Odin")).card(Square(2, 2)).name == "Odin"


@pytest.mark.parametrize("seed", range(3))
def test_the_queries_of_a_position_set_it_up_again(seed):
    plan = Plan([PlanEntry("b2", card="Odin", remote=True), PlanEntry("c1", card="Sif", amount=3)])
    rules = Rules(size=4, players=2 + seed, plan=plan, plan_table=PlanTable(stake=0.8))
    turns = [state for state in random_game(rules, seed) if state.phase == "turn"]
    for state in turns:
        if not all(map(state.exits, range(rules.players))):
            continue  # After a refused diagonal, which is not between two turns.
        known = {cell: state.conditions(cell) for cell in state.field}
        assert state == rules.set_up(
            owned=[state.owned(player) for player in range(rules.players)],
            cards={cell: state.card(cell) for cell in state.grid if state.card(cell)},
            dead=state.dead(),
            conditions={cell: known[cell] for cell in known if known[cell].stake},
            to_move=state.to_move,
            turns_played=state.turns_played,
            passed=state.passed,
            missing_turn=state.missing_turn,
            handicaps=state.handicaps,
        )
    assert len(turns) > 5


def test_a_game_starts_with_nothing_carried_over_and_its_two_flags_in_sight():
    plan = Plan([PlanEntry("a1", remote=True), PlanEntry("b1", contestable=True, shown=True)])
    start = Rules(plan=plan).start()
    assert (start.turns_played, start.passed, start.handicaps) == (0, (), (0, 0))
    assert start.conditions("a1") == Conditions(remote=True)
    assert start.conditions("b1") == Conditions(contestable=True)


def test_a_position_is_refused_for_what_this_variant_cannot_reach():
    cards = {"north1": "Thor", "west1": "Loki"}
    assert Rules().set_up(owned=["north1", "west1"], cards=cards).owner("north1") == 0
    with pytest.raises(PositionError, match="no card of Blue's can reach"):
        Rules(bridges=False).set_up(owned=["north1", "west1"], cards=cards)
    with pytest.raises(PositionError, match="2 sets of cells"):
        Rules().set_up(owned=["north1", "west1", ""], cards=cards)
    with pytest.raises(PositionError, match="Red cannot both move and miss"):
        Rules().set_up(owned=["north1", "west1"], cards=cards, to_move=1, missing_turn=[1])


def test_the_plan_table_refuses_odds_above_one():
    with pytest.raises(FieldError, match="shown must be a number from 0 to 1"):
        PlanTable(shown=Fraction(3, 2))


def test_states_spread_over_hashes_and_equal_nothing_else():
    states = set(random_game(Rules(size=3), 0))
    assert len(set(map(hash, states))) == len(states) > 20
    assert Rules().start() != "start"
