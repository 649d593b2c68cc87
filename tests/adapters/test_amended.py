"""House rules, starting positions and matches, in both adapters."""

import gc
import pickle

import attrs
import pyspiel
import pytest
from pettingzoo.test import api_test

from boardrules import BoardRulesError
from boardrules.adapters.openspiel import _game, game
from boardrules.adapters.pettingzoo import env
from boardrules.house import Match, Misere, amend
from tests.adapters.games import AMENDED, SMALL, Market
from tests.adapters.test_openspiel import entered, played, seen, serialised
from tests.adapters.test_pettingzoo import enter, finish, started
from tests.toys import Counting

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("name", AMENDED)
def test_both_conformance_suites_pass(name):
    api_test(env(AMENDED[name]), num_cycles=30)
    pyspiel.random_sim_test(game(AMENDED[name]), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", AMENDED)
def test_a_game_is_built_again_from_its_string_and_a_state_from_its_pickle(name):
    state = played(game(AMENDED[name]).new_initial_state(), 3)
    _game._in_use.clear()  # As in another process, which knows only the classes.
    for twin in serialised(state), pickle.loads(pickle.dumps(state)):
        assert twin.get_game().rules == AMENDED[name]
        assert (twin.position, seen(twin, 1)) == (state.position, seen(state, 1))


def test_after_a_swap_the_seats_keep_their_own_planes_and_rewards():
    rules, moves = AMENDED["pie and misere"], "a1 swap b1 a2 b2 a3"
    assert entered(rules, moves).returns() == [1, -1]
    table = pickle.loads(pickle.dumps(enter(started(rules), "a1 swap")))
    assert (table.metadata["name"], table.action_names[-1]) == ("six", "swap")
    own = table.plane_names.index("own marks")
    assert [table.observe(agent)["observation"][0, 0, own] for agent in table.agents] == [0, 1]
    told = finish(enter(table, "b1 a2 b2 a3"))
    assert [told[agent][0] for agent in table.possible_agents] == [1, -1]
    assert table.record.notations == tuple(moves.split())


def test_in_a_match_the_seats_move_round_and_the_reward_is_for_the_whole():
    rules, won = Match(SMALL, games=3), "a1 b1 a2 b2 a3"
    assert entered(rules, won).current_player() == 1
    assert entered(rules, f"{won} {won}").returns() == [0, 0]
    table = enter(started(rules), f"{won} {won} {won}")
    assert table.metadata["name"] == "house.Match"
    assert finish(table)["player_0"][0] == 1


def test_information_states_keep_a_sealed_bid_secret():
    one, other = (
        entered(AMENDED["sealed bids"], line) for line in ("clubs hearts 2", "hearts clubs 0")
    )
    assert seen(one, 1) == seen(other, 1)
    assert "hand={'clubs', 'hearts'}" in other.information_state_string(0)
    assert other.resample_from_infostate(1, lambda: 0.5).position.base.bids == (1,)


def test_a_player_who_has_peeked_knows_it_and_resampling_keeps_it():
    def after(first, card):
        return entered(Market(), f"lantern tea tea {first} silk {card} tea")

    assert seen(after("pearl", "tea"), 0) == seen(after("barter", "tea"), 0)
    peeked = after("pearl", "lantern")
    assert seen(peeked, 0) != seen(after("barter", "lantern"), 0)
    for ticket in 0.1, 0.9:
        world = peeked.resample_from_infostate(0, lambda ticket=ticket: ticket)
        assert {"pearl", "silk"} <= set(world.position.hands[1])


def test_a_house_rule_that_this_process_lacks_is_named():
    @attrs.frozen
    class Local(Misere):
        pass

    text = str(game(amend(SMALL, Local())))
    _game._house_rules.clear()
    gc.collect()
    with pytest.raises(BoardRulesError, match=r"house_rules\[0\]: .*; first pass any rules"):
        pyspiel.load_game(text)


def test_a_game_with_no_encoding_is_named_under_house_rules():
    with pytest.raises(BoardRulesError, match="Counting does not describe its actions"):
        env(amend(Counting(), Misere()))
