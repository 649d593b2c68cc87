"""Causeway keeps the laws, and the tools know that its players are on one side."""

import random
from fractions import Fraction

import causeway
import pytest

from boardrules import replay
from boardrules.bots import MCTS, Search, solve
from boardrules.testing import check_game


def test_it_keeps_the_laws():
    check_game(causeway.Rules(), max_moves=12, max_states=500, strict=True)


def test_all_win_or_all_lose():
    start = causeway.Rules(steps=2, turns=2).start()
    won = replay(start, "roll:3 pull:1 roll:3 pull:0").outcome
    lost = replay(start, "roll:2 pull:1 roll:6 walk").outcome
    assert (won.winners, won.payoffs) == ((0, 1), (1, 1))
    assert (lost.winners, lost.payoffs, lost.tied) == ((), (0, 0), ())


def test_two_steps_in_two_turns_need_two_rolls_above_one():
    """A first 1 leaves both players in the water, with one roll to come."""
    assert solve(causeway.Rules(steps=2, turns=2).start()).values == (Fraction(25, 36),) * 2


@pytest.mark.parametrize("bot", [Search(3), MCTS(300)], ids=repr)
def test_a_bot_pulls_its_partner_ashore(bot):
    """After pulling, any roll but a 1 wins. After walking, only a 5 or a 6 does."""
    state = causeway.State(causeway.Rules(), to_go=(1, 5), turn=4, roll=6)
    assert state.format_move(bot(state, random.Random(0))) == "pull:1"
