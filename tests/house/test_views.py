"""Amended states keep the game's secrets, and those of the rules."""

import pickle

import pytest

from boardrules import CHANCE, FieldError, State, replay
from boardrules.games import conect_go, six
from boardrules.house import Misere, MoveLimit, PieRule, Repetition, amend, starting_from
from tests.house.toys import Ban, Log, Mine, Pocket
from tests.toys import Auction

TIC_TAC_TOE = six.Rules.tic_tac_toe()


def play(moves, game, *house_rules):
    return replay(amend(game, *house_rules).start(), moves)


def assert_alike(a, b):
    for shown in hash, repr, str, lambda view: repr(view.rules):
        assert shown(a) == shown(b)
    assert a == b
    assert pickle.dumps(a) == pickle.dumps(b)
    assert pickle.loads(pickle.dumps(a)) == a


def test_a_state_with_nothing_to_hide_is_its_own_view():
    for game in TIC_TAC_TOE, conect_go.Rules():
        state = play("", game, PieRule(), Repetition())
        assert state.view(1) is state
        assert (type(state).view is State.view) == (game is TIC_TAC_TOE)
        with pytest.raises(FieldError):
            state.view(2)


def test_a_rule_hides_its_memory_in_the_state_and_in_the_rules():
    a, b = (play("b2", TIC_TAC_TOE, Mine(cell)) for cell in ("a1", "c3"))
    assert_alike(a.view(1), b.view(1))
    assert_alike(a.onlooker_view(), b.onlooker_view())
    assert a.view(0) is a
    assert a.view(1).rules.house_rules == (Mine(),)
    assert a.view(1).view(1) == a.view(1)


def test_secrets_follow_a_swap():
    state = play("b2 swap", TIC_TAC_TOE, Mine("a1"), PieRule())
    assert [state.view(seat).house_rules[0].cell for seat in (0, 1)] == [None, "a1"]
    state = play("1 wait swap", Pocket(), PieRule())
    assert [state.view(seat).base.number for seat in (0, 1)] == [None, 1]


def test_a_view_keeps_an_ending_that_a_rule_made():
    state = play("1 wait", Pocket(), MoveLimit(1))
    assert (state.view(1).outcome, state.view(1).to_move) == (state.outcome, None)
    assert state.view(1).base.to_move is CHANCE


def test_the_rules_do_not_see_a_deal_or_a_hidden_move_twice():
    state = play("1 wait", Pocket(), Log())
    assert state.view(1).play("1") == state
    assert state.view(1).play("2").play("wait").house_rules == (Log((1, "wait", "wait")),)
    state = play("0 0 2", Auction(rounds=2), MoveLimit(4), PieRule())
    assert state.view(1).to_move == 0
    assert state.view(1).play("2") == state
    assert state.view(1).view(1) == state.view(1)


def test_a_hidden_move_cannot_have_been_a_forbidden_one():
    assert play("0", Auction(rounds=2), Ban("1")).view(1).legal_moves() == (0, 2)


@pytest.mark.parametrize("rule", [Repetition(), Repetition(3, forbid=True)], ids=repr)
@pytest.mark.parametrize("moves", ["", "wait", "wait wait wait", "discard wait"])
def test_repetition_remembers_no_secret_not_even_a_discarded_one(rule, moves):
    a, b = (play(f"{number} {moves}", Pocket(), rule) for number in (1, 2))
    assert_alike(a.view(1), b.view(1))
    assert a.view(0) != b.view(0)


def test_a_view_still_knows_what_would_repeat():
    rule = Repetition(2, forbid=True)
    state = play("1 wait", Pocket(), rule)
    assert state.outcome.reason == "no_moves"
    state = play("1 wait wait wait", Pocket(), Repetition())
    assert state.play("wait").outcome.reason == "repetition"
    assert replay(state.view(1), "2 wait").outcome.reason == "repetition"
    state = play("0", Auction(rounds=2), rule)
    assert state.view(1).play("1").legal_moves() == state.legal_moves()


def test_a_starting_position_keeps_its_secrets():
    a, b = (starting_from(replay(Pocket().start(), f"{n} wait")).start() for n in (1, 2))
    assert_alike(a.view(1), b.view(1))
    assert_alike(replay(a, "wait discard").view(1), replay(b, "wait discard").view(1))


def test_a_written_plan_stays_secret():
    def start(difficulty):
        entry = conect_go.PlanEntry("b2", encounter="challenge", difficulty=difficulty)
        game = conect_go.Rules(size=3, plan=conect_go.Plan([entry]))
        return amend(starting_from(game.start()), Misere(), Repetition()).start()

    assert start(2) != start(9)
    assert start(2).view(0) == start(9).view(0)
    assert start(2).onlooker_view() == start(9).onlooker_view()
    assert repr(start(2).view(0).rules) == repr(start(9).view(0).rules)
