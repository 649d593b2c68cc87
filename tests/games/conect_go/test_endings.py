"""Rules 25 to 27."""

from fractions import Fraction

import pytest

from boardrules import FieldError, IllegalMove, Outcome, replay
from boardrules.games.conect_go import Rules
from tests.games.conect_go.diagrams import position, refusal

LAST = "_ _ _\n_ r r r _\n_ R b b _\n_ . b b _\n_ B _"
NARROW = "_ _ _\nR . . . _\n_ x x x _\n_ x . x _\n_ B _"
THREE = "_ G _\nR . . g _\n_ r . . _\n_ . . . _\n_ B _"


def test_rule_25_no_targets_is_tested_before_surrounded():
    state = replay(position(LAST), "south2-a1 draw:Man")
    assert state.play("won").outcome == Outcome(0, (5, 4), "no_targets")
    assert state.play("lost").outcome == Outcome(None, (4, 4), "surrounded")


def test_rule_25_a_target_that_needs_a_relocation_is_still_a_target():
    diagram = "_ _ _\n_ b r x _\n_ b r r _\n_ B r r _\n_ _ _"
    assert position(diagram).outcome.reason == "surrounded"
    assert position(diagram, bridges=False).outcome.reason == "no_targets"


def test_rule_25_surrounded_comes_before_passes_and_passes_before_the_limit():
    state = position(NARROW.replace("x . x", ". x x"), passed=[1], plan={"a1": {"diagonal": False}})
    state = state.play("south2-a1")  # No turn has ended, so no test has run.
    assert (state.outcome, state.play("pass").outcome.reason) == (None, "surrounded")
    assert replay(position(turn_limit=2), "pass pass").outcome == Outcome(None, (0, 0), "passes")


def test_rule_25_all_must_pass_with_no_other_turn_between():
    state = replay(position(THREE, players=3), "pass pass")
    assert (state.passed, state.play("pass").outcome.reason) == ((0, 1), "passes")
    state = replay(state, "north2-b3 draw:Man lost")
    assert (state.passed, replay(state, "pass pass").outcome) == ((), None)


def test_rule_25_a_missed_turn_is_no_pass_and_does_not_break_a_run_of_them():
    state = replay(position(THREE, players=3, missing_turn=[1]), "pass pass pass")
    assert (state.outcome, state.to_move, state.turns_played) == (None, 1, 3)
    assert state.play("pass").outcome.reason == "passes"


def test_rule_25_a_pass_after_a_refused_diagonal_is_a_pass():
    state = position(passed=[1], plan={"a1": {"diagonal": False}})
    assert replay(state, "south2-a1 pass").outcome.reason == "passes"


def test_rule_25_the_tests_run_before_an_extra_turn():
    state = position(plan={"b1": {"stake": "turn"}}, turn_limit=1)
    assert replay(state, "south2-b1 draw:Man won").outcome == Outcome(
        0, (1, 0), "turn_limit", truncated=True
    )


def test_rule_25_the_limit_is_1000_turns_unless_there_is_none():
    assert position(turns_played=998).play("pass").outcome is None
    assert position(turns_played=999).play("pass").outcome.truncated
    assert position(turns_played=999, turn_limit=None).play("pass").outcome is None


def test_rule_26_the_game_may_go_on_until_all_are_surrounded():
    attack = "south2-b1 draw:Man lost"
    assert replay(position(NARROW), attack).outcome.reason == "surrounded"
    state = replay(position(NARROW, end_when_surrounded="all"), attack)
    assert state.outcome is None
    assert replay(state, "west3-a3 draw:Man lost").outcome.reason == "surrounded"


def test_rule_26_a_single_pass_may_end_it():
    assert position(end_when_passed="any").play("pass").outcome.reason == "passes"


def test_rule_27_those_level_at_the_top_share_a_draw():
    outcome = position(THREE, players=3).agree_to_end().outcome
    assert outcome == Outcome(None, (0, 1, 1), "agreement", tied=(1, 2))
    assert outcome.shares == (0, Fraction(1, 2), Fraction(1, 2))


def test_rule_27_who_resigns_cannot_win():
    state = position(THREE, players=3)
    assert state.resign(1).outcome == Outcome(2, (0, 1, 1), "resignation")
    assert state.resign(0).outcome.tied == (1, 2)
    assert position(LAST.replace("b b", "x x")).resign(1).outcome.winner == 0
    with pytest.raises(FieldError, match="from 0 to 2"):
        state.resign(3)


def test_rule_27_a_game_may_be_called_off_in_any_phase_and_loses_no_card():
    amid = replay(position(plan={"b1": {"stake": "card"}}), "south2-b1 draw:Man won draw:Ant")
    assert len(amid.agree_to_end().stock()) == len(amid.stock()) + 1
    assert Rules().start().resign(0).outcome.winner == 1


def test_a_finished_game_refuses_everything():
    state = position().resign(0)
    assert (state.to_move, state.whose_turn, state.legal_moves()) == (None, None, ())
    assert state.waiting_for == "Red wins: Blue resigns"
    assert refusal(state, "pass") == refusal(state, None) == ("game_over", 25)
    for call in state.agree_to_end, lambda: state.resign(1):
        with pytest.raises(IllegalMove, match=r"game is over.*conect_go\.25"):
            call()


def test_rule_24_counts_a_diagonal_as_soon_as_it_is_rolled():
    state = Rules(size=4).set_up(
        owned=["b2 south4 d1", "west4 a3 b3"],
        cards={"west4": "Loki", "b2": "Odin", "south4": "Thor"},
        dead="a1 a2 b1 c2 c3",
    )
    assert state.play("b2-c1").scores() == (2, 2)
    rolled = replay(state, "b2-c1 diagonal:no")
    assert rolled.scores() == rolled.agree_to_end().outcome.scores == (1, 3)
    assert rolled.agree_to_end().conditions("c1") == rolled.conditions("c1")


def test_finished_games_differ_by_who_resigned_and_not_by_who_would_be_next():
    assert position(passed=[0], to_move=1).play("pass") == position(passed=[1]).play("pass")
    state = position(THREE.replace("_ . . . _", "_ b b . _"), players=3)
    assert state.resign(1) != state.resign(2)
    assert state.resign(2).waiting_for == "Blue wins: Green resigns"
    assert Rules(players=3).start().agree_to_end().waiting_for.startswith("A draw: ")
