"""The odds that the state reports, and those that it samples by."""

import math
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

from boardrules import CHANCE, BoardRulesError, FieldError, IllegalMove, replay
from boardrules.games.conect_go import PlanTable, Rules
from tests.games.conect_go.diagrams import position


def played_out(state, target):
    """Follow an attack through every chance move, and add up the lines that win its cell."""
    if state.attack is None:
        return int(state.owner(target) == 0)
    if state.to_move is not CHANCE:
        return played_out(state.play("fight"), target)
    return sum(
        odds * played_out(state.after(move), target) for move, odds in state.chance_outcomes()
    )


@pytest.mark.parametrize("target", ["a1", "b1"])
def test_attack_odds_are_those_of_playing_the_view_out(target):
    plan = {target: {"card": "Ogre", "diagonal": False}}
    state = position(plan=plan, plan_table=PlanTable(stake=0), handicaps=[-2, 1])
    attack = f"south2-{target}"
    assert 0 < state.attack_odds(attack) == played_out(state.view(0).play(attack), target)


def test_attack_odds_follow_what_comes_to_light():
    state = position(plan_table=PlanTable(stake=0), handicaps=[1, 0]).play("south2-a1")
    for move in ["diagonal:yes", "shown:yes", "encounter:challenge", "attribute:body"]:
        state = state.play(move)
        assert state.attack_odds() == played_out(state, "a1")
    state = replay(state, "difficulty:6 draw:Man")
    assert state.attack_odds() == state.play("fight").attack_odds("south2-a1") == Fraction(5, 12)


def test_attack_odds_follow_each_throw():
    state = position(plan={"b1": {"encounter": "combat"}}, quick_encounters=False)
    state = replay(state, "south2-b1 draw:Man")
    outcomes = state.chance_outcomes()
    assert state.attack_odds() == sum(p * state.after(move).attack_odds() for move, p in outcomes)
    assert state.play("12").attack_odds() > state.attack_odds()


def test_attack_odds_may_be_asked_for_a_rival_with_their_own_handicap():
    state = position(cards={"a3": "Man"}, handicaps=[3, -1])
    assert state.attack_odds("west3-a3") == Fraction(7, 12)


def test_attack_odds_refuse_what_is_no_attack():
    with pytest.raises(IllegalMove, match="not next to"):
        position().attack_odds("south2-c3")
    with pytest.raises(FieldError, match="an Attack"):
        position().attack_odds("pass")
    with pytest.raises(BoardRulesError, match="no attack is under way"):
        position().attack_odds()


def assert_as_often(hits, trials, odds):
    assert abs(hits - trials * odds) <= 4 * math.sqrt(trials * odds * (1 - odds))


@pytest.mark.parametrize(
    "line",
    [
        "",
        "encounter:challenge attribute:body",
        "encounter:combat",
        "encounter:combat stake:none",
        "encounter:combat stake:none draw:Man",
        "encounter:challenge attribute:body difficulty:7 stake:none draw:Man",
    ],
)
def test_sample_chance_draws_by_the_listed_odds(line):
    table, rng = PlanTable(diagonal=1, shown=0, combat=0.3), random.Random(0)
    state = position(plan_table=table, plan={f"{x}3": {"card": "Ant"} for x in "abc"})
    state = replay(state, f"south2-b1 {line}")
    counts = Counter(state.sample_chance(rng) for _ in range(6000))
    assert set(counts) == set(state.legal_moves())
    for move, odds in state.chance_outcomes():
        assert_as_often(counts[move], 6000, odds)


def test_chance_is_not_asked_on_a_player_s_move():
    for ask in position().chance_outcomes, lambda: position().sample_chance(random.Random(0)):
        with pytest.raises(BoardRulesError, match="player 0 is to move"):
            ask()


def test_odds_with_more_digits_than_python_prints_are_shown_rounded():
    state = Rules().set_up(owned=["south1", "west3"], cards={"south1": "Hrist", "west3": "Loki"})
    odds = state.attack_odds("south1-a1")
    assert odds.denominator > 10**4300
    assert str(odds) == f"{odds}" == f"about {float(odds)}"
    assert repr(odds) == f"<Fraction, about {float(odds)}>"
    assert pickle.loads(pickle.dumps(odds)) == odds == 1 - (1 - odds)


def test_a_prize_card_in_hand_cannot_be_the_next_occupant():
    won = replay(position(plan={"b1": {"stake": "card"}}), "south2-b1 draw:Man won")
    easy, hard = (won.play(f"draw:{card}").attack_odds("b1-b2") for card in ("Ogre", "Ant"))
    assert easy > hard


def test_the_odds_of_the_attack_under_way_follow_each_roll():
    table = PlanTable(shown=0, combat=0, attribute_weights=[1, 0, 0], stake=0)
    state = position(plan_table=table).play("south2-a1")
    assert state.play("diagonal:no").attack_odds() == 0
    assert state.play("diagonal:yes").attack_odds() == 2 * state.attack_odds() > 0
