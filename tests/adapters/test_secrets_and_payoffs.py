"""Hidden hands, sealed bids, teams and co-operation, in both adapters."""

import pickle
import random
from fractions import Fraction

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import get_all_states

from boardrules import BoardRulesError, IllegalMove, Outcome
from boardrules.adapters.openspiel import game
from boardrules.protocols import Choices
from boardrules.records import Record
from tests.adapters.test_openspiel import entered, seen
from tests.adapters.test_pettingzoo import finish, started
from tests.support import run_python
from tests.toys import SUITS, Auction, Paid

Utility = pyspiel.GameType.Utility
PAID = Paid(suits=2)


@attrs.frozen
class Halves(Paid):
    def result(self, totals):
        lead = Fraction(totals[0] - totals[1], 2)
        return Outcome(None, totals, "bids", payoffs=(1 + lead, 1 - lead))


@attrs.frozen
class Unscaled(Auction):
    result = Paid.result


@attrs.frozen
class Teams(Auction):
    def result(self, totals):
        return Outcome(None, totals, "bids", winners=(0, 2))


@attrs.frozen
class Together(Auction):
    def result(self, totals):
        return Outcome(None, totals, "bids", winners=(0, 1) if totals[0] == totals[1] else ())


@attrs.frozen
class Declared(Together):
    payoff_range = (0, 1)
    payoff_sum = None


def test_information_states_tell_apart_just_what_a_player_knows():
    states = get_all_states.get_all_states(game(PAID), include_terminals=False).values()
    for player, count in (0, 6), (1, 1):
        turns = [state for state in states if state.current_player() == player]
        assert len({state.information_state_string() for state in turns}) == count


def test_information_states_do_not_depend_on_the_hash_seed():
    code = (
        "from open_spiel.python.algorithms import get_all_states\n"
        "from boardrules.adapters.openspiel import game\n"
        "from tests.toys import Paid\n"
        "states = get_all_states.get_all_states(game(Paid(suits=2))).values()\n"
        "print([state.information_state_string(0) for state in states])"
    )
    states = get_all_states.get_all_states(game(PAID)).values()
    here = [state.information_state_string(0) for state in states]
    assert "Bids(hand={'clubs', 'diamonds'}, bids=())" in here[0]
    assert run_python("-c", code, hash_seed="5").strip() == str(here)


def test_the_second_bidder_is_told_that_it_is_their_turn():
    state = entered(PAID, "clubs hearts 2")
    assert state.observation_tensor(1)[state.get_game().plane_names.index("to move")] == 1


def test_resampling_draws_a_sealed_bid_again():
    state, sampler = entered(PAID, "clubs hearts 2"), random.Random(0).random
    worlds = [state.resample_from_infostate(1, sampler) for _ in range(60)]
    assert {world.position.bids for world in worlds} == {(0,), (1,), (2,)}
    assert len({world.position.hand for world in worlds}) == 6
    assert all(seen(world, 1) == seen(state, 1) for world in worlds)
    assert pickle.loads(pickle.dumps(worlds[0])).position == worlds[0].position


@pytest.mark.parametrize(
    ("rules", "bids", "rewards", "utility", "scale"),
    [
        (Unscaled(suits=2), "2 0", [0, 0], Utility.ZERO_SUM, (-1, 1, 0)),
        (PAID, "2 0", [2, -2], Utility.ZERO_SUM, (-2, 2, 0)),
        (
            Halves(suits=2, payoff_range=(0, 2), payoff_sum=2),
            "1 0",
            [1.5, 0.5],
            Utility.CONSTANT_SUM,
            (0, 2, 2),
        ),
        (Teams(3, suits=2), "0 0 0", [0.25, -0.5, 0.25], Utility.ZERO_SUM, (-0.5, 1, 0)),
        (Declared(suits=2), "1 1", [0.5, 0.5], Utility.GENERAL_SUM, (0, 1, None)),
        (Declared(suits=2), "1 0", [0, 0], Utility.GENERAL_SUM, (0, 1, None)),
    ],
)
def test_rewards_are_the_payoffs_only_if_the_rules_declare_them(
    rules, bids, rewards, utility, scale
):
    spiel, state = game(rules), entered(rules, f"clubs hearts {bids}")
    assert (state.returns(), spiel.get_type().utility) == (rewards, utility)
    assert (spiel.min_utility(), spiel.max_utility(), spiel.utility_sum()) == scale
    pyspiel.random_sim_test(spiel, num_sims=2, serialize=True, verbose=False)
    env = started(rules)
    for bid in bids.split():
        env.step(int(bid))
    assert [reward for reward, _, _ in finish(env).values()] == rewards
    assert Record.loads(state.record.dumps(), games=[type(rules)]).final == state.position


@pytest.mark.parametrize("rules", [Together(suits=2), Paid(suits=2, payoff_range=(-1, 1))])
def test_an_outcome_off_the_scale_is_not_paid_in_silence(rules):
    with pytest.warns(UserWarning, match="payoff_range and a payoff_sum"):
        entered(rules, "clubs hearts 2 0").returns()


def test_the_global_state_has_every_agents_planes():
    env = started(PAID)
    planes = [env.observe(agent)["observation"] for agent in env.agents]
    assert np.array_equal(env.state(), np.concatenate(planes, axis=2))
    assert env.state_space.contains(env.state())


@pytest.mark.parametrize(
    ("moves", "error"), [([0, 1], BoardRulesError), ([0, 1, 2, 3], IllegalMove)]
)
def test_choices_explains_a_move_that_is_missing_or_illegal(moves, error):
    class Rules(Auction):
        def encoding(self):
            return Choices(moves, chance_moves=SUITS)

    with pytest.raises(error, match=r"2 is not among the moves|3 is not one of the legal moves"):
        started(Rules(suits=2)).step(len(moves) - 1)
