"""Other people's numbers, very large values, and memory."""

import gc
import random
import weakref

import attrs
import numpy as np
import pytest

from boardrules import FieldError, replay
from boardrules.games.conect_go import (
    Card,
    Challenge,
    Combat,
    CombatState,
    Deck,
    Dice,
    Fighter,
    Plan,
    PlanEntry,
    PlanTable,
    Result,
    Roll,
    Rules,
    fight,
)
from tests.games.conect_go.diagrams import position
from tests.support import random_game


def test_numpy_numbers_are_kept_as_plain_ones():
    whole = {"players": 3, "size": 4, "base_cards": 2, "turn_limit": 9, "resistance_multiplier": 2}
    rules = Rules(**{name: np.int64(value) for name, value in whole.items()})
    table = PlanTable(stake=np.float32(0.1), shown=np.int8(1), amount_weights=np.arange(3))
    state = position().edit(
        to_move=np.int64(1),
        turns_played=np.uint8(255),
        handicaps=np.array([1, -2]),
        passed=np.arange(1),
    )
    numbers = [*(getattr(rules, name) for name in whole), *table.amount_weights, *state.handicaps]
    numbers += [state.to_move, state.turns_played, Roll("amount", np.int64(2)).value]
    assert {type(number) for number in numbers} == {int}
    assert table == PlanTable(stake=0.1, shown=1, amount_weights=(0, 1, 2))
    assert state.resign(np.int64(0)).outcome.winner == 1


@pytest.mark.parametrize("line", ["", "south2-b1", "south2-b1 encounter:challenge draw:Man"])
def test_sample_chance_says_what_it_needs_in_place_of_numpy_s_generator(line):
    table = attrs.evolve(position().rules.plan_table, combat=0.5)
    state = replay(position(plan_table=table), line) if line else Rules().start()
    with pytest.raises(FieldError, match=r"rng must be a random\.Random"):
        state.sample_chance(np.random.default_rng(0))


def test_huge_options_can_be_played_judged_and_encoded():
    huge = 10**400
    table = PlanTable(difficulty_weights=[huge, 1] + [0] * 8, stake_weights=[huge] * 6)
    rules = Rules(size=3, turn_limit=huge, plan_table=table)
    states = [*random_game(rules, 0), position(handicaps=[huge, -huge], turn_limit=huge)]
    for state in states:
        assert sum(state.evaluate()) == pytest.approx(1)
        assert 0 <= state.rules.encoding().planes(state, 0, ())["turns left"] <= 1
        assert all(map(state.move_label, state.legal_moves()))
        assert state.rules.parse_position(state.format_position()) == state


def test_a_deck_is_freed_with_the_last_rules_and_state_that_use_it():
    deck = Deck(["a", "b", "c"], [Card(f"n{i}", [1 + i % 10] * 3) for i in range(30)])
    rules = Rules(size=3, deck=deck, plan=Plan([PlanEntry("a1", card="n1")]))
    state = next(state for state in random_game(rules, 0) if state.phase == "turn").view(0)
    move = state.ordered_moves()[0]
    state.move_label(move), state.attack_odds(move), state.picture(), rules.encoding()
    rules.parse_position(state.format_position()).after(move).sample_chance(random.Random(0))
    watched = weakref.ref(deck), weakref.ref(deck.cards[0]), weakref.ref(state._board.stock)
    del deck, rules, state
    gc.collect()
    assert [each() for each in watched] == [None] * 3


def test_a_value_is_rebuilt_from_its_fields():
    deck, fighter = Deck.norse(), Fighter(7, 2, 2)
    combat, entry = Combat(fighter, fighter), PlanEntry("a1", card="Odin")
    flat = deck.cards[0], entry, fighter, PlanTable(stake=0.5), Challenge(1, 2, 3, dice=Dice(1, 8))
    nested = deck, Plan([entry]), combat, fight(combat, 1), position().rules
    for value in *flat, *nested:
        assert type(value)(**attrs.asdict(value, recurse=False)) == value
    for value in flat:
        assert type(value)(**attrs.asdict(value)) == value


def test_labels_bots_and_the_log_need_no_exact_odds_of_a_combat(monkeypatch):
    """With large dice and resistances, those of one combat can take half a second."""
    monkeypatch.setattr(CombatState, "odds", None)
    table = PlanTable(diagonal=1, shown=0, combat=1, stake=0)
    state = position(plan_table=table, dice=Dice(6, 20), resistance_multiplier=20)
    attack = state.ordered_moves()[0]
    assert state.move_badge(attack) in state.move_label(attack)
    fighting = state.after(attack).play("draw:Man")
    assert sum(fighting.evaluate()) == pytest.approx(1)
    assert "%" in fighting.narrate([(Result(True), fighting.play("won"))], None)[0]
    assert "%" in str(fight(fighting.encounter, 0))
