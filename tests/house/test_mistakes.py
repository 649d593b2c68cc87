"""Mistakes that would otherwise pass in silence, or fail far from their cause."""

import types
from functools import cached_property
from typing import Any, TypeVar

import attrs
import pytest

from boardrules import BoardRulesError, State, replay
from boardrules.games import conect_go, six, tortuga
from boardrules.house import HouseRule, amend

GAME = six.Rules.tic_tac_toe()


def test_a_rule_that_assigns_to_itself():
    class Counting(HouseRule):
        count = 0

        def remember(self, before, move, after):
            self.count += 1
            return self

    with pytest.raises(BoardRulesError, match=r"Counting has assigned to self\.count.*evolve"):
        amend(GAME, Counting()).start().play("a1")


def test_it_is_caught_in_any_hook():
    class Noting(HouseRule):
        def evaluate(self, state, guess):
            self.last = guess
            return guess

    with pytest.raises(BoardRulesError, match=r"Noting has assigned to self\.last"):
        amend(GAME, Noting()).start().evaluate()


def test_a_cached_property_is_no_memory():
    class Cached(HouseRule):
        nothing = cached_property(lambda self: None)

        def forbids(self, state, move):
            return self.nothing

    assert amend(GAME, Cached()).start().play("a1").to_move == 1


def test_memory_that_becomes_a_list():
    @attrs.frozen
    class Listing(HouseRule):
        moves: tuple = ()

        def remember(self, before, move, after):
            return Listing([*self.moves, move])

    with pytest.raises(TypeError, match=r"Listing does not hash.*tuples"):
        hash(amend(GAME, Listing()).start().play("a1"))


def test_a_hook_with_the_wrong_arguments():
    class Short(HouseRule):
        def after(self, state):
            return state

    with pytest.raises(BoardRulesError, match=r"Short\.after.*\(self, before, move, after\)"):
        amend(GAME, Short())


@pytest.mark.filterwarnings("error")
def test_a_helper_is_no_misspelt_hook():
    class Helped(HouseRule):
        def forbid(self, state, move):
            return False

        def plane(self):
            return 0

        def outcome(self, state, outcome):
            return None if any(self.forbid(state, move) for move in "ab") else outcome

    assert replay(amend(GAME, Helped()).start(), "a1 b1 a2 b2 a3").outcome.winner == 0


S = TypeVar("S")


class Idle(HouseRule[S, Any]):
    def after(self, before, move, after):
        return after


def declared(state):
    return types.new_class("Declared", (Idle[state],))()


@pytest.mark.parametrize("state", [tortuga.State, tortuga.State | conect_go.State])
def test_a_rule_for_another_game_is_refused_even_if_it_would_run(state):
    for house_rule in declared(state), type("Declared", (type(declared(state)),), {})():
        with pytest.raises(BoardRulesError, match=r"Declared .* tortuga\.State.*are six\.State"):
            amend(GAME, house_rule)


@pytest.mark.parametrize(
    "state", [six.State, six.State | tortuga.State, Any, State, State[six.Move], "six.State", S]
)
def test_a_rule_for_this_game_or_for_any_is_taken(state):
    assert amend(GAME, declared(state)).start().play("a1").base == GAME.start().play("a1")
