"""The one place through which tools call a bot."""

import pickle
import random

import pytest

from boardrules.core._asking import IllegalChoice, ask_bot
from boardrules.games import six
from tests.toys import Nim, Shells


def test_a_bot_is_handed_the_view_and_its_move_is_played_in_the_true_state():
    seen = []

    def bot(state, rng):
        seen.append(state)
        return "a"

    winners = [
        ask_bot(bot, Shells().start().play(pea), random.Random(0)).after.outcome.winner
        for pea in "ab"
    ]
    assert winners == [0, 1]
    assert seen[0] == seen[1]
    assert (seen[0].to_move, seen[0].pea) == (0, None)


def test_an_illegal_move_is_refused_with_its_reason_kept_out_of_the_message():
    state = six.Rules.tic_tac_toe().start().play("b2")
    with pytest.raises(IllegalChoice) as caught:
        ask_bot(lambda state, rng: "b2", state, random.Random(0))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.seat, error.move, error.violation.rule) == (1, "b2", "six.4")
    assert "b2" not in str(error)


def test_a_bots_own_exception_passes_through():
    with pytest.raises(ZeroDivisionError):
        ask_bot(lambda state, rng: 1 / 0, Nim(3).start(), random.Random(0))
