"""The one place through which tools call a bot."""

import pickle
import random

import pytest

from boardrules.bots import MCTS, Search
from boardrules.core._asking import IllegalChoice, ask_bot
from boardrules.games import six
from tests.toys import Heap, Nim, Shells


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


class Evaluated(Heap):
    def evaluate(self):
        return 0.5, 0.5


class Ordered(Evaluated):
    def ordered_moves(self):
        return self.legal_moves()


@pytest.mark.parametrize(
    ("bot", "kind", "heap", "guesses"),
    [
        (Search(2), Heap, 30, {"no_evaluation"}),
        (Search(9), Heap, 8, set()),
        (Search(2), Ordered, 30, {"evaluation"}),
        (Search(2, width=2), Ordered, 30, {"evaluation", "order"}),
        (MCTS(5), Ordered, 30, set()),
        (MCTS(5, learn=True), Ordered, 30, set()),
        (MCTS(5, learn=True, playout_limit=2), Ordered, 30, {"evaluation"}),
        (MCTS(5, width=2), Evaluated, 30, {"evaluation"}),
        (MCTS(5, width=2), Ordered, 30, {"order"}),
        (MCTS(5, width=3), Ordered, 30, set()),
    ],
)
def test_the_answer_says_what_the_move_rested_on_even_through_a_wrapper(bot, kind, heap, guesses):
    state = kind(Nim(heap, most=3), heap, 0)
    for ask in bot, lambda state, rng: bot.analyse(state, rng)[0].move:
        assert ask_bot(ask, state, random.Random(0)).guesses == guesses
