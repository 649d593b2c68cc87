import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import BaseWrapper

from boardrules import BoardRulesError, IllegalMove
from boardrules.adapters.pettingzoo import env
from boardrules.games import conect_go, six, tortuga
from boardrules.records import Record
from boardrules.topology import Graph
from tests.adapters.games import OTHER_SECRET, SECRET, VARIANTS, Guessing, Spread
from tests.support import run_python

# PettingZoo's advice against masks in observations spares only the games on a list of its own.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def started(rules, seed=0, render_mode=None):
    game = env(rules, render_mode)
    game.reset(seed=seed)
    return game


def finish(game, seed=0):
    """Play at random, and return what each agent is told at the end."""
    rng, told = random.Random(seed), {}
    for agent in game.agent_iter():
        observation, reward, terminated, truncated, _ = game.last()
        if terminated or truncated:
            told[agent] = reward, terminated, truncated
            game.step(None)
        else:
            assert reward == 0
            game.step(rng.choice(observation["action_mask"].nonzero()[0]))
    return told


def enter(game, moves):
    for move in moves.split():
        for action in game.actions_for(move):
            game.step(action)
    return game


@pytest.mark.parametrize("name", VARIANTS)
def test_the_conformance_suite_passes(name):
    api_test(env(VARIANTS[name]), num_cycles=200)
    seed_test(lambda: env(VARIANTS[name]), num_cycles=20)


@pytest.mark.parametrize("name", VARIANTS)
def test_rewards_sum_to_zero_and_the_record_replays(name):
    game = started(VARIANTS[name])
    rewards = [reward for reward, _, _ in finish(game).values()]
    assert sum(rewards) == pytest.approx(0)
    winner = game.position.outcome.winner
    assert winner is None or rewards[winner] == 1
    assert Record.loads(game.record.dumps(), games=[type(VARIANTS[name])]).final == game.position


def test_a_seed_gives_one_game_on_a_used_environment_too_and_no_seed_goes_on():
    def deals(game, seed):
        game.reset(seed=seed)
        first = game.record
        game.reset()
        return first, game.record

    used = started(conect_go.Rules(size=4, turn_limit=3), 9)
    finish(used)
    first, second = deals(used, np.int64(5))
    assert (first, second) == deals(env(used.record.rules), 5)
    assert len({first, second, deals(used, 6)[0]}) == 3
    assert deals(env(used.record.rules), None) != deals(env(used.record.rules), None)


def test_a_seed_gives_one_game_under_any_hash_seed():
    code = (
        "from tests.adapters.test_pettingzoo import *\n"
        "game = started(SECRET); finish(game); print(ascii(game.record.notations))"
    )
    game = started(SECRET)
    finish(game)
    output = run_python("-c", f"import sys; sys.path.append('examples')\n{code}", hash_seed="7")
    assert output.strip() == ascii(game.record.notations)


def test_only_the_agent_to_act_has_a_mask():
    game = enter(started(six.Rules(width=3, height=2)), "a1 b1")
    assert game.agent_selection == "player_1"
    assert game.observe("player_1")["action_mask"].tolist() == [0, 0, 1, 1, 1, 1]
    assert not game.observe("player_0")["action_mask"].any()
    planes = game.observe("player_1")["observation"]
    assert planes.shape == (2, 3, len(game.plane_names))
    assert planes[0, 1, game.plane_names.index("own marks")] == 1
    assert planes[0, 0, -4:].tolist() == [1, 1, 0, 1]
    assert game.observe("player_0")["observation"][0, 0, -4:].tolist() == [1, 0, 1, 0]
    finish(game)
    assert not any(game.observe(agent)["action_mask"].any() for agent in game.possible_agents)


def test_a_limit_truncates_and_an_ending_terminates():
    assert set(finish(started(tortuga.Rules(move_limit=3))).values()) == {(0, False, True)}
    won = enter(started(six.Rules.tic_tac_toe()), "a1 b1 a2 b2 a3")
    assert finish(won) == {"player_0": (1, True, False), "player_1": (-1, True, False)}


def test_a_game_may_be_over_at_its_start_or_after_chance_alone():
    told = finish(started(Guessing(3, "at once")))
    assert list(told.values()) == [(0.25, True, False), (0.25, True, False), (-0.5, True, False)]
    game = started(Guessing(2, "by chance"))
    assert finish(game)[f"player_{game.position.coin}"] == (1, True, False)


def test_a_lone_player_is_paid_for_a_win_only():
    rewards = {finish(started(Guessing(1), seed))["player_0"][0] for seed in range(8)}
    assert rewards == {0, 1}


@pytest.mark.parametrize("action", [4, 9, -1, None, 1.0, True, "a1", np.array([1, 2]), 10**30])
def test_an_illegal_action_is_explained_and_changes_nothing(action):
    game = enter(started(six.Rules.tic_tac_toe()), "b2")
    before = dict(vars(game))
    with pytest.raises(IllegalMove, match=r"already marked \(rule six.4\)|from 0 to 8, not"):
        game.step(action)
    assert vars(game) == before
    game.step(np.array(0))
    assert game.record.notations == ("b2", "a1")


def test_after_the_end_an_action_is_refused_by_the_game():
    game = enter(started(six.Rules.tic_tac_toe()), "a1 b1 a2 b2 a3")
    with pytest.raises(IllegalMove, match=r"the game is over.*six.10"):
        game.step(8)
    finish(game)
    with pytest.raises(IllegalMove, match="the game is over"):
        game.step(None)


def test_actions_for_goes_on_from_a_half_entered_move():
    game = started(SECRET)
    pick, target = game.actions_for("south2-b1")
    game.step(pick)
    assert game.actions_for("SOUTH2-b1") == (target,)
    with pytest.raises(IllegalMove, match="pass does not go on from from:south2"):
        game.actions_for("pass")
    with pytest.raises(IllegalMove, match="not next to"):
        game.actions_for("south2-a3")


def test_two_plans_that_differ_in_secrets_look_the_same():
    one, other = started(SECRET, 0, "ansi"), started(OTHER_SECRET, 0, "ansi")
    seed = next(n for n in range(99) if started(OTHER_SECRET, n).record.moves == one.record.moves)
    other.reset(seed=seed)
    assert one.position != other.position
    for action in (*one.actions_for("pass"), one.action_names.index("from:west2")):
        for game in (one, other):
            game.step(action)
        assert one.render() == other.render()
        for agent in one.agents:
            np.testing.assert_equal(one.observe(agent), other.observe(agent))


def test_planes_are_made_from_the_view():
    games = [started(Guessing(), seed) for seed in range(8)]
    assert len({game.observe("player_0")["observation"].tobytes() for game in games}) == 1
    assert len({game.observe("player_1")["observation"].tobytes() for game in games}) == 2


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_on_the_same_from_a_half_entered_move(duplicate):
    game = started(SECRET)
    game.step(game.actions_for("south2-b1")[0])
    twin = duplicate(game)
    assert finish(game) == finish(twin)
    assert game.record == twin.record


def test_rendering(capsys):
    rules = six.Rules.tic_tac_toe()
    render_test(lambda render_mode: env(rules, render_mode))
    capsys.readouterr()
    assert started(rules, render_mode="ansi").render() == str(rules.start())
    assert not capsys.readouterr().out
    enter(started(rules, render_mode="human"), "b2")
    assert str(rules.start().play("b2")) in capsys.readouterr().out
    with pytest.warns(UserWarning, match="needs a render_mode"):
        started(rules).render()


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda rules: env(rules, "rgb_array"), "render_mode must be None, 'ansi' or 'human'"),
        (lambda rules: env(rules).step(0), "call reset"),
        (lambda rules: env(rules).last(), "call reset"),
        (lambda rules: finish(env(rules)), "call reset"),
        (lambda rules: env(rules).reset(seed="1"), "seed must be"),
        (lambda rules: started(rules).observe(0), "agent must be one of player_0, player_1"),
    ],
)
def test_misuse_is_explained(misuse, message):
    with pytest.raises(BoardRulesError, match=message):
        misuse(six.Rules.tic_tac_toe())


@pytest.mark.parametrize("stopped", [["player_0", "player_1"], ["player_1"]])
def test_a_wrapper_may_truncate_a_game_that_is_not_over(stopped):
    class TimeLimit(BaseWrapper):
        def step(self, action):
            super().step(action)
            if action is not None:
                self.truncations.update(dict.fromkeys(stopped, True))

    game = TimeLimit(env(six.Rules.tic_tac_toe()))
    for _ in range(2):
        game.reset()
        game.step(4)
        with pytest.raises(IllegalMove, match="the game is over"):
            game.step(0)
        assert finish(game) == dict.fromkeys(game.possible_agents, (0, False, True))
        assert (game.agents, game.record.notations) == ([], ("b2",))


def test_a_graph_is_one_row_of_points_in_its_order():
    game = enter(started(Spread(Graph([("mill", "inn"), ("inn", "ford"), ("ford", "bay")]))), "inn")
    assert game.action_names == ("bay", "inn", "ford", "mill")
    planes = game.observe("player_0")["observation"]
    assert planes[..., :2].tolist() == [[[0, 0], [1, 0.5], [0, 0], [0, 0]]]
    assert game.observe("player_1")["action_mask"].tolist() == [1, 0, 0, 0]
