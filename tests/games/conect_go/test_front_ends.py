"""What a front end asks: labels, an account of the game, clicks, and the details of a refusal."""

import json
import re
from itertools import product

import pytest

from boardrules import CHANCE, replay
from boardrules.games.conect_go import (
    Attack,
    Card,
    Deck,
    Fight,
    Plan,
    PlanEntry,
    PlanTable,
    Rules,
    Throw,
)
from tests.games.conect_go import samples
from tests.games.conect_go.diagrams import position
from tests.support import ROOT

BRIDGED = "_ _ B\nR B r . _\n_ b .+ R _\n_ B . B _\n_ B _"
AGAINST_MAN = (
    "Blue's Man attacks b1, and turns up Man. Against that card, the challenge on power "
    "(5 + 2d6 against 5 + difficulty 7) has odds of 42%."
)


def told(state, line):
    steps, later = [], state
    for move in map(state.parse_move, line.split()):
        steps.append((move, later := later.play(move)))
    return state.narrate(steps, None)


def test_an_attack_is_told_with_its_odds_its_result_and_its_stake():
    state = replay(Rules(size=4, base_cards=1).start(), "draw:Thor draw:Loki")
    rolls = "diagonal:no shown:no encounter:combat stake:cell"
    assert told(state, f"south2-b1 {rolls} draw:Tyr won claim:c2") == (
        "Blue's Thor attacks b1, and turns up Tyr. Against that card, the combat has odds of 58%. "
        "Blue takes b1. Prize: an empty cell.",
        "Blue claims c2.",
    )


@pytest.mark.parametrize(
    ("entry", "line", "sentences"),
    [
        ({}, "draw:Ant", []),
        ({"stake": "turn"}, "draw:Man lost pass",
         [f"{AGAINST_MAN} The attack fails. Penalty: miss a turn.", "Red passes.",
          "Blue misses a turn."]),
        ({"stake": "cell"}, "draw:Man lost",
         [f"{AGAINST_MAN} The attack fails. Penalty: abandon a cell, "
          "but there is nothing to choose."]),
        ({"encounter": "combat"}, "draw:Ogre",
         ["Blue's Man attacks b1, and turns up Ogre. Against that card, the combat has odds of 0%. "
          "The attack fails."]),
        ({"shown": True}, "draw:Man withdraw",
         ["Blue's Man attacks b1, and is shown Man.", "Blue withdraws from Man at b1."]),
        ({"stake": "card"}, "draw:Man won draw:Ant place:south2",
         [f"{AGAINST_MAN} Blue takes b1. Prize: a new base card.", "Blue draws Ant.",
          "Blue places Ant on south2, in place of Man."]),
        ({"stake": "swap"}, "draw:Man lost swap:b1 swap:west3",
         [f"{AGAINST_MAN} The attack fails. Penalty: the opponent swaps two cards.",
          "Red swaps Man at b1 with Man at west3."]),
        ({"stake": "card"}, "draw:Man lost discard:south2",
         [f"{AGAINST_MAN} The attack fails. Penalty: discard a base card.",
          "Blue discards Man at south2."]),
    ],
)  # fmt: skip
def test_each_way_that_an_attack_can_go_is_told(entry, line, sentences):
    assert list(told(position(plan={"b1": entry}), f"south2-b1 {line}")) == sentences


def test_the_deal_a_refused_diagonal_a_relocation_and_throws_are_told():
    start = Rules(size=3, base_cards=2).start()
    assert told(start, "draw:Thor draw:Sif draw:Loki draw:Hel pass") == (
        "Blue is dealt Thor and Sif.",
        "Red is dealt Loki and Hel.",
        "Blue passes.",
    )
    assert told(position(plan={"a1": {"diagonal": False}}), "south2-a1") == (
        "Blue's Man attacks a1, but it forbids diagonal attacks. Blue chooses again.",
    )
    assert (
        told(position(BRIDGED), "a1>north1")[0] == "Blue moves Man at a1 over the bridge to north1."
    )
    assert told(position(quick_encounters=False), "south2-b1 draw:Man 8") == (
        f"{AGAINST_MAN} Blue takes b1 with a throw of 8.",
    )


def test_a_turn_that_is_missed_at_once_is_told():
    state = position(plan={"b1": {"stake": "turn"}}, missing_turn=[1])
    assert set(told(state, "south2-b1 draw:Man lost")[1:]) == {
        "Red misses a turn.",
        "Blue misses a turn.",
    }
    assert len(told(state, "south2-b1 draw:Man won")) == 1  # Blue moves again, before Red misses.


@pytest.mark.parametrize("line", ["south2-b1 won", "south2-b1"])
def test_a_challenge_is_told_with_its_handicap_even_if_it_takes_no_chance_move(line):
    occupant, value = ("Man", 5) if "won" in line else ("Ant", 1)
    (sentence,) = told(position(cards={"b1": occupant}, handicaps=[-2, 0]), line)
    assert f"5 + 2d6 against {value} + difficulty 5" in sentence
    assert "turns up" not in sentence


def test_the_first_pick_of_a_swap_is_marked_is_not_news_and_changes_no_card():
    state = replay(position(plan={"b1": {"stake": "swap"}}), "south2-b1 draw:Ant won")
    picked = state.play("swap:b1")
    assert (told(state, "swap:b1"), picked.to_move) == ((), state.to_move)
    assert [*map(picked.card, state.grid)] == [*map(state.card, state.grid)]
    marked = [item.cell for item in picked.picture().items if getattr(item, "note", "") == "picked"]
    assert marked == [picked.picked_cell]


def test_a_captured_card_is_told_alike_whether_it_was_planned_or_drawn():
    line = "south2-b1 draw:Man won capture:c1"
    planned, drawn = (
        position(plan={"b1": {"stake": "capture"}, "c1": entry}, capture_prize="unowned")
        for entry in ({"card": "Ogre"}, {})
    )
    assert told(planned, line) == told(drawn, f"{line} draw:Ogre")
    assert told(planned, line)[1:] == ("Blue captures Ogre at c1.",)


def test_every_fight_is_told_once_and_a_view_is_told_the_same():
    for steps in samples.games()[:30]:
        start, states = steps[0][1], [state for _, state in steps]
        sentences = start.narrate(steps[1:], 0)
        assert sentences == start.view(0).narrate([(m, s.view(0)) for m, s in steps[1:]], 1)
        fights = sum(
            (isinstance(move, Attack) or before.attack is not None)
            and after.attack is None
            and (after.phase != "turn" or after.turns_played > before.turns_played)
            and after.format_move(move) != "withdraw"
            for before, (move, after) in zip(states, steps[1:], strict=False)
        )
        assert sum("has odds of" in sentence for sentence in sentences) == fights


def test_a_label_gives_an_attack_s_odds():
    state = position(cards={"a1": "Man"}, plan_table=PlanTable(combat=0, stake=0))
    assert state.move_label(state.parse_move("south2-a1")) == (
        "Attack Man at a1 with Man at south2: 33% to win, or 65% if it allows diagonal attacks"
    )


def test_a_badge_gives_the_odds_whatever_the_cards_are_called():
    deck = Deck(["p", "b", "a"], [Card("50% Cotton", [5, 5, 5])])
    rules = Rules(size=3, deck=deck, plan_table=PlanTable(combat=0, stake=0))
    state = replay(rules.start(), ["draw:50%_Cotton"] * 6)
    badges = [state.move_badge(state.parse_move(m)) for m in ("south2-b1", "south2-a1", "pass")]
    assert badges == ["65%", "33%", None]
    shown = replay(position(plan={"b1": {"shown": True}}), "south2-b1 draw:Man")
    assert [*map(shown.move_badge, shown.legal_moves())] == ["42%", None]


def test_a_label_says_100_percent_only_of_what_is_certain():
    def label(rules, cards, more=""):
        state = rules.parse_position(f"blue=a1 red=c3 cards={cards} {more}")
        return state.move_label(state.parse_move("a1-a2")).partition(": ")[2]

    # As floats, these odds are 1 and a sum just short of 1.
    combat = "diagonal=a2:yes shown=a2:no encounter=a2:combat stake=a2:none"
    assert label(Rules(size=3), "a1:Hati,a2:Skuld,c3:Loki", combat) == "over 99% to win"
    deck = Deck(["p", "b", "a"], [Card("Big", [10, 10, 10]), Card("Small", [1, 1, 1])])
    rules = Rules(size=3, deck=deck)
    assert label(rules, "a1:Big,a2:Small,c3:Small") == "100% to win"
    assert label(rules, "a1:Small,a2:Big,c3:Small", combat) == "0% to win"


def test_labels_tell_the_moves_apart_and_agree_with_the_exact_odds():
    for state in samples.states()[::3]:
        if state.to_move is CHANCE:
            continue
        labels = {state.move_label(move): move for move in state.legal_moves()[:12]}
        assert len(labels) == len(state.legal_moves()[:12])
        for label, move in list(labels.items())[:1]:
            if isinstance(move, Attack | Fight) and len(state.rules.deck.cards) < 9:
                exact = state.attack_odds(move if isinstance(move, Attack) else None)
                assert abs(int(re.search(r"(\d+)%", label)[1]) - 100 * exact) <= 1


def test_going_cell_by_cell_finds_exactly_the_legal_moves():
    def found(state, begun):
        moves, cells = state.continue_move(begun)
        assert all(state.move_cells(move) == begun for move in moves)
        assert moves or cells or state.outcome
        return [*moves, *(move for cell in cells for move in found(state, (*begun, cell)))]

    for state in position(BRIDGED), *samples.states()[::4]:
        assert sorted(found(state, ()), key=repr) == sorted(state.legal_moves(), key=repr)
    assert position().continue_move([*position().field][:1]) == ((), ())


def test_a_field_of_remote_cells_has_its_moves_counted_and_picked_without_making_them_all():
    cells = [f"{x}{y}" for x in "abcdefghijklmnopqrstuvwxyz" for y in range(1, 27)]
    rules = Rules(size=26, plan=Plan([PlanEntry(cell, remote=True) for cell in cells]))
    cards = dict(zip(cells[:300], rules.deck.cards * 3, strict=False))
    state = rules.set_up(owned=[cells[:299], cells[299:300]], cards=cards)
    moves = state.legal_moves()
    assert len(moves) == 299 * (376 + 26) + 1
    assert [state.format_move(moves[i]) for i in (0, len(moves) - 2)] == ["a1-m1", "k26>north26"]
    assert len(state.continue_move([moves[0].origin])[1]) == 376 + 26


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ("c2", "not_your_card"),
        ("a2", "no_card"),
        ("a1 c3", "not_adjacent"),
        ("c1 north1", "off_bridge"),
    ],
)
def test_a_refused_click_has_its_reason(cells, code):
    state = position(BRIDGED)
    assert (
        state.why_illegal(state.clicked_move([*map(state.grid.cell, cells.split())])).code == code
    )


def test_every_refusal_has_the_details_that_the_manual_lists():
    page = (ROOT / "docs" / "games" / "conect-go.md").read_text(encoding="utf-8")
    rows = [line.split("|")[1:-1] for line in page.partition("## Refusals")[2].splitlines()]
    listed = {
        code: set(re.findall(r"`(\w+)`", row[-1]))
        for row in filter(None, rows)
        for code in re.findall(r"`(\w+)`", row[0])
    }
    turn, found = position(BRIDGED), {}
    names = [*map(turn.grid.name, turn.grid)]
    asked = [*product([turn, position()], map("".join, product(names, "->", names)))]
    tries = ["?", 7, "a1-z9", "draw:?", "draw:Thor", "stake:all", "claim:south1", Throw(10**9)]
    for state, move in *asked, *product(samples.states()[::3], tries):
        if violation := state.why_illegal(move):
            found[violation.code] = violation.details
            assert set(violation.details) == listed[violation.code]
    assert set(found) == set(listed) - {"card_picked", "no_card_picked", "no_target"}
    assert json.loads(json.dumps(found))["game_over"].keys() == {"reason", "winner"}
    assert turn.why_illegal("a1-c3").details == {"cell": "c3", "origin": "a1"}
