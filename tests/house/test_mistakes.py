"""Mistakes that would otherwise pass in silence, or fail far from their cause."""

from functools import cached_property

import attrs
import pytest

from boardrules import BoardRulesError, replay
from boardrules.games import six, tortuga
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


def test_a_misspelt_hook_beside_a_real_one():
    class Misspelt(HouseRule):
        def remembers(self, before, move, after):
            return self

        def outcome(self, state, outcome):
            return outcome

    with pytest.warns(UserWarning, match="Should remembers be remember"):
        amend(GAME, Misspelt())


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


class TakeOff(HouseRule[tortuga.State, tortuga.Move]):
    def after(self, before, move, after):
        return after.edit(overturned=())


def test_a_rule_for_another_game():
    with pytest.raises(BoardRulesError, match=r"TakeOff is written for tortuga\.State.*six\.State"):
        amend(GAME, TakeOff())


def test_a_rule_for_another_game_that_works_here():
    class Idle(HouseRule[tortuga.State, tortuga.Move]):
        def after(self, before, move, after):
            return after

    assert amend(GAME, Idle()).start().play("a1").base == GAME.start().play("a1")
