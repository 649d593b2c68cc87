"""States are values: across move orders, pickles, processes and hash seeds."""

import copy
import gc
import pickle

import pytest

from boardrules import replay
from boardrules.games import six, tortuga
from tests.support import random_game, run_python

RULES = [
    six.Rules(width=7, height=6),
    six.Match(six.Rules.tic_tac_toe()),
    tortuga.Rules(move_limit=30),
]


def test_two_marks_of_one_turn_give_one_state_in_either_order_and_in_another_process():
    one, other = (replay(six.Rules().start(), moves) for moves in ("j10 a1 b1", "j10 b1 a1"))
    assert (one, hash(one)) == (other, hash(other))
    check = """if True:
        import pickle, sys, boardrules
        from boardrules.games import six
        here = boardrules.replay(six.Rules().start(), "j10 b1 a1")
        print(len({here, pickle.load(sys.stdin.buffer)}))
    """
    assert run_python("-c", check, stdin=pickle.dumps(one), hash_seed="7").strip() == "1"


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_a_pickled_state_is_small_and_goes_on_the_same(rules):
    for state in random_game(rules, 1):
        assert len(pickle.dumps(state)) < 800
        for twin in pickle.loads(pickle.dumps(state)), copy.deepcopy(state):
            assert (twin, twin.legal_moves()) == (state, state.legal_moves())
            assert all(twin.after(move) == state.after(move) for move in state.legal_moves()[:2])


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_a_state_is_frozen_and_keeps_no_earlier_one_alive(rules):
    *earlier, state = random_game(rules, 1)
    with pytest.raises(AttributeError):
        state.to_move = 0
    held, waiting = set(), [state]
    while waiting:
        value = waiting.pop()
        if id(value) not in held and not callable(value):  # A class leads to every module.
            held.add(id(value))
            waiting += gc.get_referents(value)
    assert id(state.rules) in held
    assert not held & set(map(id, earlier))


def test_states_of_different_variants_differ():
    assert six.Rules().start() != six.Rules(win_points=5).start()
    assert tortuga.Rules().start() != tortuga.Rules.relaxed().start()


def test_one_seed_gives_one_game_under_any_hash_seed():
    play = """if True:
        from boardrules.games import conect_go, six, tortuga
        from tests.support import random_game
        for game in six, tortuga, conect_go:
            print([*random_game(game.Rules(), 3)][-1])
    """
    assert run_python("-c", play, hash_seed="1") == run_python("-c", play, hash_seed="2")


def test_positions_that_differ_by_one_mark_have_different_hashes():
    state = six.Rules().start()
    assert len({hash(state.after(move)) for move in state.legal_moves()}) == 361
