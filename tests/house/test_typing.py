"""User code that `mypy --strict` must accept as it stands."""

import random
from collections.abc import Sequence
from typing import Any, assert_type

from boardrules import Rules, State, replay
from boardrules.bots import Search
from boardrules.games import six
from boardrules.house import AmendedRules, AmendedState, Misere, PieRule, amend, starting_from
from boardrules.records import Record


def test_amended_rules_know_the_types_of_their_game() -> None:
    rules = assert_type(amend(six.Rules.tic_tac_toe(), PieRule()), AmendedRules[six.Rules])
    assert_type(amend(rules, Misere()).base, six.Rules)
    state = assert_type(replay(rules.start().play("a1"), "swap"), AmendedState[six.State])
    assert_type(state.base, six.State)
    assert_type(state.legal_moves(), Sequence[six.Move | str])
    assert_type(Record(rules).final.base, six.State)
    anyones: Rules[Any] = rules
    start: State[Any] = state
    assert start.play(Search(1)(state, random.Random(0))).rules == anyones


def test_a_starting_position_knows_them_too() -> None:
    rules = assert_type(starting_from(six.Rules().start()), AmendedRules[six.Rules])
    assert assert_type(starting_from(rules.start()).start().base, six.State).to_move == 0
