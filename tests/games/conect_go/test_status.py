"""The prompt, the running score and the ending, and the text of the rules."""

import pytest

from boardrules import replay
from boardrules.games.conect_go import Challenge, Combat, Fighter, Plan, PlanEntry, Rules
from boardrules.protocols import GameStatus

RULES = Rules(size=3)
CARDS = "blue=a1,south3 red=c3 cards=a1:Thor,south3:Sif,c3:Loki"
COMBAT = Combat(Fighter(7, 2, 2), Fighter(6, 4, 2))


@pytest.mark.parametrize(
    ("phase", "prompt"),
    [
        ("", "Attack or pass"),
        ("phase=discard", "Discard a base card"),
        ("phase=claim", "Claim an empty cell"),
        ("phase=abandon", "Abandon a field cell"),
        ("phase=capture chooser=red", "Capture one of Blue's field cells"),
        ("phase=place drawn=Odin", "Place Odin on the home row"),
        ("phase=swap picked=a1", "Pick the card to swap with Thor at a1"),
        ("phase=roll attack=a1-a2", ""),
    ],
)
def test_the_prompt_is_the_task(phase, prompt):
    status = RULES.parse_position(f"{CARDS} {phase}").game_status()
    assert status == GameStatus(prompt=prompt, scores=(1, 1))


def test_the_ending_tells_the_cause_and_the_count():
    state = RULES.parse_position(CARDS)
    shut_in = RULES.parse_position("blue=south1 red=b3,c3 cards=south1:Thor")
    ended = replay(state, "pass pass"), state.resign(1), shut_in
    assert [each.game_status().ending for each in ended] == [
        "Blue and Red pass, and the count is level",
        "Red resigns",
        "Red is surrounded, but has the most cells",
    ]
    assert all(each.game_status().scores == each.outcome.scores for each in ended)


def test_a_draw_that_leaves_a_player_out_is_level_only_at_the_top():
    state = Rules(size=3, players=3).set_up(owned=["a1", "b2", ""], cards={})
    assert state.outcome.tied == (0, 1)
    assert state.game_status().ending.endswith("the count is level at the top")


@pytest.mark.parametrize(("remote", "sign"), [(True, "◎"), (False, "+")])
def test_only_a_cell_that_refuses_diagonal_attacks_is_said_to_forbid_them(remote, sign):
    plan = Plan([PlanEntry("b2", diagonal=False, remote=remote)])
    state = Rules(size=3, plan=plan, open_plan=True).parse_position(CARDS)
    assert (state.why_illegal("a1-b2") is None) == remote
    [label] = [i for i in state.picture().items if getattr(i, "tooltip", "").startswith("b2")]
    assert label.note == sign
    assert ("forbids" not in label.tooltip) == remote


def test_encounters_have_a_status():
    assert COMBAT.start().play("7").game_status() == GameStatus(scores=(10, 2))
    assert COMBAT.start().play("9").game_status() == GameStatus(
        scores=(10, 0), ending="the defender has no resistance left"
    )
    challenge = Challenge(own=5, occupant=5, difficulty=7).start()
    assert challenge.game_status() == GameStatus(scores=(5, 12))
    assert challenge.play("7").game_status().scores == challenge.play("7").outcome.scores


@pytest.mark.parametrize("rules", [RULES, COMBAT, Challenge(1, 1, 1)])
def test_every_rule_can_be_quoted(rules):
    assert all(rules.rule_text(f"conect_go.{number}") for number in range(1, 32))
    assert rules.rule_text("conect_go.18").startswith("A challenge compares one attribute.")
    assert rules.rule_text("conect_go.32") is rules.rule_text("six.4") is None
