"""Amended rules as values, and starting from a position."""

import copy
import pickle

import attrs
import pytest

from boardrules import FieldError, PositionError, replay
from boardrules.games import six, tortuga
from boardrules.house import HouseRule, Misere, MoveLimit, PieRule, Repetition, amend, starting_from
from tests.house.toys import Ring

TIC_TAC_TOE = six.Rules.tic_tac_toe()
PUZZLE = TIC_TAC_TOE.set_up(marks=["a1 b2", "a2 a3"])


def test_amending_amended_rules_adds_to_the_list():
    rules = amend(amend(TIC_TAC_TOE, PieRule()), Misere())
    assert (rules.base, rules.house_rules) == (TIC_TAC_TOE, (PieRule(), Misere()))
    assert rules == amend(TIC_TAC_TOE, PieRule(), Misere()) != amend(TIC_TAC_TOE, PieRule())
    assert rules.start().base == TIC_TAC_TOE.start()
    assert rules.start().rules is rules


@pytest.mark.parametrize(
    "rules",
    [
        amend(TIC_TAC_TOE),
        amend(tortuga.Rules(side=3), PieRule(), MoveLimit(7), Repetition(2, forbid=True)),
        starting_from(PUZZLE),
        starting_from(replay(amend(TIC_TAC_TOE, PieRule(), MoveLimit(5)).start(), "a1 swap")),
    ],
    ids=repr,
)
def test_rules_are_values(rules):
    for same in eval(repr(rules)), pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules):
        assert (same, hash(same), same.start()) == (rules, hash(rules), rules.start())


def test_the_start_is_the_position():
    rules = starting_from(PUZZLE)
    assert (rules.base, rules.house_rules, rules.start().base) == (TIC_TAC_TOE, (), PUZZLE)
    assert rules.start().play("c3").outcome == PUZZLE.play("c3").outcome
    assert starting_from(PUZZLE.play("c3")).start().outcome.winner == 0


def test_house_rules_begin_at_the_position():
    start = amend(starting_from(PUZZLE), PieRule(), MoveLimit(2)).start()
    assert "swap" in start.play("b1").legal_moves()
    assert replay(start, "b1 c1").outcome.reason == "move_limit"


def test_an_amended_position_keeps_its_memory_and_seats():
    state = replay(amend(Ring(), PieRule(), Repetition()).start(), "left swap right")
    rules = starting_from(state)
    start = rules.start()
    assert (start.base, start.seats, start.to_move) == (state.base, (1, 0), 1)
    assert replay(start, "left right").outcome.reason == "repetition"
    assert replay(amend(rules, MoveLimit(2)).start(), "left left").outcome.reason == "move_limit"


def test_a_finished_amended_position_has_the_same_outcome():
    start = amend(TIC_TAC_TOE, PieRule(), Misere()).start()
    for state in replay(start, "a1 swap b1 a2 b2 a3"), start.resign(1):
        assert starting_from(state).start().outcome == state.outcome


def test_other_options_keep_the_position():
    wider = attrs.evolve(TIC_TAC_TOE, width=4, line_length=4)
    start = attrs.evolve(starting_from(PUZZLE), base=wider).start()
    assert start.base == wider.set_up(marks=["a1 b2", "a2 a3"])
    with pytest.raises(PositionError, match="a3"):
        attrs.evolve(starting_from(PUZZLE), base=attrs.evolve(TIC_TAC_TOE, height=2))
    with pytest.raises(FieldError, match=r"position must be a state under Ring\(size=9"):
        attrs.evolve(starting_from(Ring().start().play("left")), base=Ring(9))


@pytest.mark.parametrize(
    ("game", "moves", "changes"),
    [
        (tortuga.Rules(move_limit=10), "d2-d3 d6-d5", {"move_limit": 40}),
        (tortuga.Rules(move_limit=10), "d2-d3 d6-d5", {"move_limit": 40, "side": 5}),
        (tortuga.Rules(), "d2-d3 d6-d5", {"layout": ["d1"]}),
        (six.Rules(), "a1 b1 c1", {"opening_marks": 3}),
    ],
    ids=lambda _: "",
)
def test_an_option_that_sets_the_start_applies_there_and_is_refused_later(game, moves, changes):
    other = attrs.evolve(game, **changes)
    assert attrs.evolve(starting_from(game.start()), base=other).start().base == other.start()
    with pytest.raises(FieldError, match="a changed option sets the start") as refused:
        attrs.evolve(starting_from(replay(game.start(), moves)), base=other)
    assert refused.value.field == "position"


def test_a_limit_that_the_position_did_not_have_counts_from_there():
    rules = starting_from(tortuga.Rules().start().play("d2-d3"))
    assert attrs.evolve(rules, base=tortuga.Rules(move_limit=10)).start().base.moves_left == 10


def test_remembered_positions_are_read_again_under_other_options():
    class MayPass(HouseRule):
        def extra_moves(self, state):
            return {"pass": state.edit(to_move=1 - state.to_move)}

    rules = starting_from(replay(amend(TIC_TAC_TOE, MayPass(), Repetition(2)).start(), "b2 pass"))
    wider = attrs.evolve(rules, base=attrs.evolve(TIC_TAC_TOE, width=9))
    assert wider.start().play("pass").outcome.reason == "repetition"


def test_a_state_is_resumed_only_from_parts_that_fit():
    state = replay(amend(TIC_TAC_TOE, PieRule(), MoveLimit(2)).start(), "a1 swap")
    assert state.rules.resume(state.base, state.house_rules) == state
    assert state.rules.resume(state.base).seats == (0, 1)
    for parts in [Ring().start()], [state], [state.base, state.house_rules[::-1]]:
        with pytest.raises(FieldError):
            state.rules.resume(*parts)
