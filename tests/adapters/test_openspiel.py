import base64
import copy
import gc
import json
import pickle
import random
import sys
import zlib

import attrs
import hex_game
import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts, minimax

from boardrules import BoardRulesError, IllegalMove
from boardrules.adapters.openspiel import game
from boardrules.games import conect_go, six, tortuga
from boardrules.records import _names
from tests.adapters.games import ODD, OTHER_SECRET, SECRET, VARIANTS, Guessing
from tests.support import run_python

DEAL = f"draw:{ODD} draw:12"


def entered(rules, moves):
    state = game(rules).new_initial_state()
    for move in moves.split():
        for action in state.actions_for(move):
            state.apply_action(action)
    return state


def played(state, count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        if not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return state


def half_entered(rules=SECRET):
    state = entered(rules, DEAL)
    state.apply_action(state.string_to_action("from:south2"))
    return state


def seen(state, player):
    return (
        state.observation_tensor(player),
        state.observation_string(player),
        state.information_state_string(player),
    )


def rollouts(seed=0):
    return mcts.RandomRolloutEvaluator(1, np.random.RandomState(seed))


@pytest.mark.parametrize("rules", [*VARIANTS.values(), Guessing(), Guessing(1)])
def test_the_conformance_suite_passes_with_serialisation(rules):
    pyspiel.random_sim_test(game(rules), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("ends", ["at once", "by chance"])
def test_a_game_may_be_over_at_its_start_or_after_chance_alone(ends):
    pyspiel.random_sim_test(game(Guessing(3, ends)), num_sims=2, serialize=True, verbose=False)
    state = played(game(Guessing(3, ends)).new_initial_state(), 1)
    assert state.is_terminal()
    assert max(state.returns()) == (1 if ends == "by chance" else 0.25)


def test_the_game_describes_itself():
    plain, dicey = game(tortuga.Rules()), game(conect_go.Rules(players=3, size=4, turn_limit=None))
    kinds = pyspiel.GameType
    assert plain.get_type().information == kinds.Information.PERFECT_INFORMATION
    assert plain.get_type().chance_mode == kinds.ChanceMode.DETERMINISTIC
    assert plain.observation_tensor_shape() == [len(plain.plane_names), 7, 7]
    assert plain.max_history_length() == plain.max_game_length()
    assert dicey.get_type().information == kinds.Information.IMPERFECT_INFORMATION
    assert (dicey.num_players(), dicey.min_utility(), dicey.max_utility()) == (3, -0.5, 1)
    assert dicey.max_move_number() > dicey.max_game_length() == 2**30 - 1
    assert len({plain, game(tortuga.Rules()), dicey}) == 2


def test_chance_nodes_have_the_games_own_odds():
    state = entered(SECRET, f"{DEAL} south2-b1 diagonal:no shown:no encounter:combat")
    odds = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    exact = state.position.chance_outcomes()
    assert odds == {state.position.format_move(move): float(p) for move, p in exact}
    with pytest.raises(IllegalMove, match=r"conect_go\.7"):
        state.apply_action(0)


def test_an_illegal_action_is_explained_and_changes_nothing():
    state = entered(six.Rules.tic_tac_toe(), "b2")
    for action, message in ((4, r"already marked \(rule six.4\)"), (9, "from 0 to 8")):
        with pytest.raises(IllegalMove, match=message):
            state.apply_action(action)
    assert (state.history(), state.record.notations) == ([4], ("b2",))


def test_a_clone_shares_the_position_and_goes_its_own_way():
    state = half_entered()
    clone = state.clone()
    assert clone.position is state.position
    played(clone, 5)
    assert str(state) == str(half_entered()) != str(clone)


def serialised(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x)), serialised]
)
@pytest.mark.parametrize("resampled", [False, True])
def test_a_copy_of_a_state_goes_on_the_same(duplicate, resampled):
    state = half_entered()
    if resampled:
        state = state.resample_from_infostate(0, random.Random(0).random)
    twin = duplicate(state)
    assert (twin.history(), seen(twin, 0)) == (state.history(), seen(state, 0))
    assert played(twin, 30).position == played(state, 30).position
    assert twin.get_game().rules == SECRET


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x)), lambda x: pyspiel.load_game(str(x))],
)
@pytest.mark.parametrize("rules", [SECRET, hex_game.Rules(3)], ids=["odd deck", "hex"])
def test_a_copy_of_a_game_is_whole(duplicate, rules):
    twin = duplicate(game(rules))
    assert (twin, twin.rules) == (game(rules), rules)
    assert twin.new_initial_state().position == rules.start()


def test_a_long_game_pickles():
    state = played(
        game(six.Rules(width=40, height=40, fill="none", line_length=30)).new_initial_state(), 1200
    )
    assert pickle.loads(pickle.dumps(state)).position == state.position


IN_ANOTHER_PROCESS = """
import pickle, sys, pyspiel
sys.path.append("examples")
assert "boardrules" not in pyspiel.registered_names()
from boardrules.games import conect_go
assert "boardrules" not in pyspiel.registered_names()
from boardrules.adapters import openspiel
deck_text, hex_text, pickles = pickle.load(sys.stdin.buffer)
try:
    pyspiel.deserialize_game_and_state(hex_text)
except ValueError as error:
    assert "first pass any rules" in str(error) and "hex_game" not in sys.modules
else:
    raise AssertionError("found a game by importing it")
states = [pyspiel.deserialize_game_and_state(deck_text)[1]]
import hex_game
openspiel.game(hex_game.Rules(1))
states += [pyspiel.deserialize_game_and_state(hex_text)[1], *pickle.loads(pickles)]
print(ascii([(s.history(), s.information_state_string(0), s.record.dumps()) for s in states]))
"""


def test_games_and_states_go_to_another_process():
    states = [half_entered(), entered(hex_game.Rules(3), "a1 b2")]
    texts = [pyspiel.serialize_game_and_state(state.get_game(), state) for state in states]
    parcel = pickle.dumps([*texts, pickle.dumps(states)])
    output = run_python("-c", IN_ANOTHER_PROCESS, stdin=parcel, hash_seed="3")
    facts = [(s.history(), s.information_state_string(0), s.record.dumps()) for s in states]
    assert output.strip() == ascii(facts * 2)


def test_a_name_alone_loads_the_default_rules():
    assert pyspiel.load_game("boardrules(game=tortuga)") == game(tortuga.Rules())


def packed(data):
    return "z" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "the parameter game must be"),
        ({"game": "chess"}, '"chess" is not among the installed'),
        ({"game": "this:Rules"}, "this:Rules.* is not among the installed"),
        ({"game": "six", "rules": "zzz"}, "the parameter rules must be"),
        ({"game": "six", "rules": packed(b"[]")}, "the parameter rules must be"),
        ({"game": "six", "rules": packed(b"{}")[:-3]}, "the parameter rules must be"),
        (
            {
                "game": "six",
                "rules": packed(json.dumps({"version": 1, "rules": {"width": 0}}).encode()),
            },
            "width must be",
        ),
    ],
)
def test_bad_parameters_are_refused_and_import_nothing(parameters, message):
    with pytest.raises(BoardRulesError, match=message):
        pyspiel.load_game("boardrules", parameters)
    assert "this" not in sys.modules


@pytest.mark.parametrize("name", ["2048", "1.5", "true", ODD])
def test_any_name_survives_a_game_string(name, monkeypatch):
    monkeypatch.setattr(_names, "name_of", lambda kind: name)
    text = str(game(Guessing(5)))
    gc.collect()
    assert pyspiel.load_game(text).rules == Guessing(5)


def test_rules_that_no_record_can_hold_serialise_while_in_use():
    @attrs.frozen
    class Local(Guessing):
        hook: object = len

    local = game(Local(hook=max))
    pyspiel.random_sim_test(local, num_sims=1, serialize=True, verbose=False)
    text = str(local)
    del local
    gc.collect()
    with pytest.raises(BoardRulesError, match="a record cannot hold these rules"):
        pyspiel.load_game(text)


def test_two_plans_that_differ_in_secrets_look_the_same():
    moves = f"{DEAL} south2-b1 diagonal:no shown:yes encounter:combat stake:none draw:Ñu_x"
    for line in (DEAL, moves, f"{moves} withdraw"):
        one, other = entered(SECRET, line), entered(OTHER_SECRET, line)
        assert one.position != other.position
        assert (str(one), one.legal_actions()) == (str(other), other.legal_actions())
        assert [seen(one, 0), seen(one, 1)] == [seen(other, 0), seen(other, 1)]


def test_an_information_state_does_not_tell_what_was_written_from_what_was_rolled():
    written = attrs.evolve(SECRET, plan=conect_go.Plan([conect_go.PlanEntry("b1", diagonal=False)]))
    rolled = attrs.evolve(SECRET, plan=conect_go.Plan())
    rest = "shown:yes encounter:combat stake:none draw:12"
    one = entered(written, f"{DEAL} south2-b1 {rest}")
    assert seen(one, 0) == seen(entered(rolled, f"{DEAL} south2-b1 diagonal:no {rest}"), 0)


def test_an_information_state_recalls_the_order_of_play():
    def attack(cell):
        return f"south2-{cell} diagonal:yes shown:yes encounter:combat stake:none draw:12 withdraw"

    for rules, first, second in (
        (
            SECRET,
            f"{DEAL} {attack('a1')} pass {attack('b1')}",
            f"{DEAL} {attack('b1')} pass {attack('a1')}",
        ),
        (six.Rules(width=3, height=3), "a1 b1 c1", "a1 c1 b1"),
    ):
        one, other = entered(rules, first), entered(rules, second)
        for player in (0, 1):
            assert seen(one, player)[:2] == seen(other, player)[:2]
            assert seen(one, player)[2] != seen(other, player)[2]


def test_resampling_forgets_a_plans_secrets():
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    for player in (0, 1):
        one, other = (
            half_entered(rules).resample_from_infostate(player, sampler)
            for rules in (SECRET, OTHER_SECRET)
        )
        assert one.position == other.position
        assert seen(one, player) == seen(half_entered(), player)
    with pytest.raises(BoardRulesError, match="a resampled state has no record"):
        _ = one.record


def test_resampling_deals_a_hidden_coin_again_only_for_who_has_not_seen_it():
    state, sampler = entered(Guessing(), "1"), random.Random(0).random
    assert seen(state, 0) == seen(entered(Guessing(), "0"), 0)
    for player, coins in ((0, {0, 1}), (1, {1})):
        worlds = [state.resample_from_infostate(player, sampler) for _ in range(20)]
        assert {world.position.coin for world in worlds} == coins
        assert all(seen(world, player) == seen(state, player) for world in worlds)
        assert all(world.current_player() == 0 for world in worlds)


@pytest.mark.parametrize("rules", [tortuga.Rules(side=3), hex_game.Rules(3), SECRET])
def test_mcts_plays_a_whole_game(rules):
    spiel, rng = game(rules), np.random.RandomState(0)
    bots = [mcts.MCTSBot(spiel, 2, 6, rollouts(), random_state=rng) for _ in range(2)]
    state = spiel.new_initial_state()
    assert sum(evaluate_bots.evaluate_bots(state, bots, rng)) == 0
    assert state.record.final.outcome is not None


@pytest.mark.parametrize("rules", [attrs.evolve(SECRET, turn_limit=5), Guessing()])
def test_ismcts_plays_a_whole_game(rules):
    spiel, rng = game(rules), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(spiel, rollouts(), 2, 12, random_state=rng)
    state = spiel.new_initial_state()
    while not state.is_terminal():  # This bot lacks the `restart_at` that `evaluate_bots` calls.
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert state.record.final.outcome is not None


def test_alpha_beta_finds_the_win():
    state = entered(six.Rules.tic_tac_toe(), "a1 b1 a2 b2 c3 c1")
    value, action = minimax.alpha_beta_search(state.get_game(), state)
    assert (value, state.action_to_string(action)) == (1, "a3")


def test_the_environment_for_learning_takes_the_planes():
    spiel = game(SECRET)
    step = rl_environment.Environment(spiel).reset()
    assert len(step.observations["info_state"][0]) == spiel.observation_tensor_size()


def test_an_observer_writes_in_place_and_refuses_what_it_cannot_give():
    state = half_entered()
    observer = observation.make_observation(state.get_game())
    tensor = observer.tensor
    observer.set_from(state, 0)
    assert tensor.tolist() == state.observation_tensor(0)
    assert state.get_game().make_observer({}) is not None
    nobody = pyspiel.PrivateInfoType.NONE
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=nobody)
    assert observation.make_observation(state.get_game(), public) is None
    with pytest.raises(BoardRulesError, match="parameters must be left out"):
        observation.make_observation(state.get_game(), params={"a": 1})


@pytest.mark.parametrize("rules", [attrs.evolve(SECRET, turn_limit=2), six.Rules.tic_tac_toe()])
def test_openspiel_writes_a_playthrough(rules):
    lines = generate_playthrough.playthrough_lines(str(game(rules)), seed=0)
    assert "IsTerminal() = True" in lines
