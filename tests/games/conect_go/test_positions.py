"""Positions as text, edited, and compared for repetition."""

import pickle
import random
import re
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boardrules import BoardRulesError, PositionError, replay
from boardrules.games.conect_go import Card, Conditions, Deck, Plan, PlanEntry, PlanTable, Rules
from tests.games.conect_go import samples
from tests.games.conect_go.diagrams import DECK, position

LAST_EXIT = "_ _ _\nR . . . _\n_ . . . _\n_ . x x _\n_ B _"


def test_every_phase_is_written_and_read_back_with_no_secret():
    for state in samples.states():
        view, text = state.view(0), state.format_position()
        assert view.format_position() == text
        assert (state.rules.parse_position(text), view.rules.parse_position(text)) == (state, view)


def test_a_game_ended_by_a_call_in_any_phase_is_read_back():
    for state in samples.states()[::7]:
        for end in (state.resign(1), state.agree_to_end()) if state.outcome is None else ():
            assert state.rules.parse_position(end.format_position()) == end == end.edit()


def test_the_text_of_a_combat_under_way():
    table = PlanTable(diagonal=1, shown=0, combat=1, stake=0)
    state = position(plan_table=table, quick_encounters=False, handicaps=[0, -2], turns_played=4)
    assert replay(state, "south2-b1 draw:Man 12").format_position() == (
        "blue=south2 red=west3 cards=south2:Man,b1:Man,west3:Man diagonal=b1:yes shown=b1:no "
        "encounter=b1:combat stake=b1:none turn=blue played=4 handicaps=0,-2 phase=encounter "
        "attack=south2-b1 resistances=25,18 striker=defender"
    )


def test_a_player_whom_a_refused_diagonal_surrounds_is_still_to_move():
    state = position(LAST_EXIT, plan={"a1": {"diagonal": False}}).play("south2-a1")
    assert (state.to_move, len(state.exits(0))) == (0, 0)
    assert state.rules.parse_position(state.format_position()) == state == state.edit()
    assert state.edit(to_move=1).outcome.reason == "surrounded"


@given(st.lists(st.text("aA _#1,:=%ßẞİıΣς亀", min_size=1) | st.text(min_size=1), max_size=4))
@example(["#2", "#1", "a,b=(1)", "x" * 200, "Bog Troll", "bog_troll", "İ", "ıi", "ii"])
def test_any_names_are_written_and_read_back(names):
    usable = []
    for name in names:
        with suppress(BoardRulesError):
            usable = Deck(DECK.attributes, [*usable, Card(name, [1, 1, 1])]).cards
    deck = Deck(["power", "body", "agility"], usable or DECK.cards)
    with suppress(BoardRulesError):
        deck = Deck([card.name for card in usable[:3]], usable)
    rules, cells = Rules(size=3, deck=deck), ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
    known = {"diagonal": True, "shown": True, "encounter": "challenge", "difficulty": 1}
    state = rules.set_up(
        owned=["a1", ""],
        cards=dict(zip(cells, deck.cards, strict=False)),
        conditions={
            cell: Conditions(**known, attribute=name, stake="none")
            for cell, name in zip(cells, deck.attributes, strict=False)
        },
    )
    assert rules.parse_position(state.format_position()) == state


RULES = Rules(size=3, plan=Plan([PlanEntry("c1", card="Odin", shown=False)]))
SOUND = "blue=south2 red=west2 cards=south2:Thor,west2:Loki"
COMBAT = "diagonal=b1:no shown=b1:no encounter=b1:combat stake=b1:none"


def test_text_may_be_in_any_order_and_letter_case_and_leave_out_the_turn():
    state = RULES.set_up(owned=["south2", "west2"], cards={"south2": "Thor", "west2": "Loki"})
    assert RULES.parse_position(" ".join(SOUND.upper().split()[::-1])) == state


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (" green=a1", "'green=a1' is not a field"),
        (",a1:Thorr", "cards=: the deck has no card 'thorr'; did you mean 'Thor'?"),
        (",a1:#145", "the deck has no card '#145'"),
        (",a1:Thor", "the stock has no more of 'Thor'"),
        (",a1", "'a1' must be a cell, a colon and a value"),
        (",d1:Sif", "no cell is named 'd1'"),
        (",west2:Sif", "west2 is given twice"),
        (" dead=south1", "never dead"),
        (" diagonal=a1:yes", "the conditions of a1: shown is missing"),
        (" diagonal=a1:maybe", "takes yes or no"),
        (" diagonal=south1:no", "a base cell has no conditions"),
        (" shown=c1:yes", "shown is False under these rules, not True"),
        (" stake=a1:all", "stake must be"),
        (" attribute=a1:wit", "the deck has no attribute 'wit'"),
        (f" {COMBAT} difficulty=b1:3", "difficulty is None under these rules"),
        (" turn=green", "turn= must be blue or red"),
        (" passed=3", "passed= must be blue or red"),
        (" played=-1", "turns_played must be"),
        (" handicaps=1,x", "handicaps= must be whole numbers"),
        (" handicaps=1", "2 whole numbers"),
        (" phase=lunch", "phase= must be"),
        (" attack=south2-b1", "attack= does not belong"),
        (" phase=turn picked=a1", "picked= does not belong in phase=turn"),
        (" phase=turn passed=blue,red", "the game has ended, by passes"),
        (" phase=deal", "the first cards of the deal"),
        (" phase=roll", "attack=: it must be two cells"),
        (" phase=roll attack=south2-b3", "b3 is not next to south2"),
        (" phase=turn_up attack=south2-b1", "b1 has no diagonal yet"),
        (f" {COMBAT} phase=roll attack=south2-b1", "nothing left to roll"),
        (f" {COMBAT} phase=encounter attack=south2-b1", "b1 holds no card to fight"),
        (f",b1:Tyr {COMBAT} phase=turn_up attack=south2-b1", "no card is drawn for b1"),
        (f",b1:Tyr {COMBAT} phase=decide attack=south2-b1", "b1 is not shown"),
        (f",b1:Tyr {COMBAT} phase=encounter attack=south2-b1 striker=defender", "has no throws"),
        (f",b1:Merchant {COMBAT} phase=encounter attack=south2-b1", "without a chance move"),
        (" phase=abandon", "there is no choice"),
        (" phase=claim chooser=red", "Red is not the one who chooses"),
        (" phase=place", "it needs drawn="),
        (" phase=place drawn=Thor", "drawn= is not in the stock"),
        (" phase=swap picked=a1", "picked= must hold a card"),
        (" phase=over", "it needs ended="),
        (" phase=over ended=surrounded", "the game does not end here"),
        (" phase=over ended=resignation", "it needs resigned="),
    ],
)
def test_bad_text_is_refused_with_the_cause(more, cause):
    with pytest.raises(PositionError, match=re.escape(cause)):
        RULES.parse_position(SOUND + more)


def test_damaged_text_is_refused_or_gives_a_position_that_can_be_played():
    rng, read = random.Random(0), 0
    for state in samples.states()[::2]:
        parts = re.split("([ =,:])", state.format_position())
        others = re.split("[ =,:]", rng.choice(samples.states()).format_position())
        place = max(rng.choices(range(0, len(parts), 2), k=3))  # The phase comes last.
        parts[place] = rng.choice([*others[-8:], "", "²", "0", "9" * 5000])
        with suppress(PositionError):
            found = state.rules.parse_position("".join(parts))
            read += 1
            for _ in range(6):
                assert state.rules.parse_position(found.format_position()) == found
                found = (
                    found.play(rng.choice(found.legal_moves())) if found.legal_moves() else found
                )
    assert read > 5


def test_an_edit_of_nothing_keeps_any_position_between_turns_and_any_view():
    for state in samples.states():
        if state.phase in ("turn", "over"):
            assert (state.edit(), state.view(0).edit()) == (state, state.view(0))


def test_an_edit_replaces_what_it_is_given_and_keeps_the_rest():
    state = replay(position(handicaps=[0, 2]), "south2-b1 draw:Ant won")
    edited = state.edit(dead="c3", missing_turn=[0])
    assert (edited.status("c3"), edited.missing_turn) == ("dead", (0,))
    assert edited.edit(dead=(), missing_turn=()) == state
    assert state.edit(conditions={}).conditions("b1") == Conditions()


def test_an_edit_is_checked_as_a_set_up_is():
    with pytest.raises(PositionError, match="south2 holds a base card, so it needs an owner"):
        position().edit(owned=["", "west3"])
    with pytest.raises(PositionError, match="diagonal is True under these rules"):
        position().edit(conditions={"a1": Conditions(diagonal=False)})
    with pytest.raises(PositionError, match="only between turns"):
        position().play("south2-b1").edit()


def test_an_edit_can_end_a_game_and_undo_an_ending():
    assert position().edit(dead="a1 b1 c1").outcome.reason == "surrounded"
    over = replay(position(to_move=1), "pass pass")
    assert over.edit(passed=()) == position(to_move=1, turns_played=2)


def test_a_repeated_position_has_the_same_key_and_a_pass_or_half_a_turn_has_none():
    state = position(cards={"b1": "Ogre"}, plan={"c3": {"card": "Ant"}})
    once, twice = (replay(state, "south2-b1 " + "pass south2-b1 " * n) for n in (0, 1))
    key = once.position_key()
    assert once != twice
    assert {key} == {
        twice.position_key(),
        once.view(0).position_key(),
        pickle.loads(pickle.dumps(key)),
    }
    assert key not in (state.position_key(), once.edit(to_move=0).position_key())
    assert state.play("pass").position_key() is state.play("south2-a1").position_key() is None


def test_edit_takes_a_cell_back_to_what_an_open_plan_says_of_it_as_set_up_does():
    rules = Rules(size=3, open_plan=True, plan=Plan([PlanEntry("b2", diagonal=False)]))
    text = "blue=a1 red=c3 cards=a1:Thor,c3:Loki"
    fresh = rules.parse_position(text)
    rolled = rules.parse_position(f"{text} shown=b2:no encounter=b2:combat stake=b2:none")
    assert rolled != fresh == rolled.edit(conditions={"b2": fresh.conditions("b2")})
