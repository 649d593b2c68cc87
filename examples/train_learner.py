"""Teach a table tic-tac-toe by Q-learning through PettingZoo, and try it against random play.

The learner knows nothing of the game: it sees only observations, masks and rewards.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from boardrules.adapters import pettingzoo
from boardrules.games import six

Table = defaultdict[bytes, defaultdict[int, float]]
"""By observation and action, the reward that the agent expects."""

Choice = tuple[bytes, list[int], int]
"""An observation, its legal actions, and the one taken."""

LEARNING_RATE = 0.3
EXPLORATION = 0.6


def new_table() -> Table:
    return defaultdict(lambda: defaultdict(float))


def read(observation: dict[str, Any]) -> tuple[bytes, list[int]]:
    """Return an observation's key in the table, and its legal actions."""
    return observation["observation"].tobytes(), observation["action_mask"].nonzero()[0].tolist()


def best(values: defaultdict[int, float], legal: list[int], rng: random.Random) -> int:
    top = max(values[action] for action in legal)
    return rng.choice([action for action in legal if values[action] == top])


def train(env: pettingzoo.Env[Any], games: int, rng: random.Random) -> Table:
    """Play every seat from one table."""
    table = new_table()
    for _ in range(games):
        env.reset(seed=rng.getrandbits(32))
        choices: dict[str, list[Choice]] = {agent: [] for agent in env.agents}
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            if terminated or truncated:
                learn(table, choices[agent], reward)
                env.step(None)
                continue
            key, legal = read(observation)
            explore = rng.random() < EXPLORATION
            action = rng.choice(legal) if explore else best(table[key], legal, rng)
            choices[agent].append((key, legal, action))
            env.step(action)
    return table


def learn(table: Table, choices: list[Choice], reward: float) -> None:
    """Move each action's value towards the best that followed it, from the last to the first."""
    target = reward
    for key, legal, action in reversed(choices):
        values = table[key]
        values[action] += LEARNING_RATE * (target - values[action])
        target = max(values[other] for other in legal)


def against_random(
    env: pettingzoo.Env[Any], table: Table, games: int, rng: random.Random
) -> Counter[str]:
    """Count the table's wins, draws and losses, taking each seat in turn."""
    results: Counter[str] = Counter()
    for number in range(games):
        env.reset(seed=rng.getrandbits(32))
        learner = env.possible_agents[number % len(env.possible_agents)]
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            key, legal = read(observation)
            if not (terminated or truncated):
                env.step(best(table[key], legal, rng) if agent == learner else rng.choice(legal))
                continue
            if agent == learner:
                results["won" if reward > 0 else "lost" if reward < 0 else "drawn"] += 1
            env.step(None)
    return results


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000, help="games to learn from")
    parser.add_argument("--trials", type=int, default=1000, help="games against random play")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)

    env, rng = pettingzoo.env(six.Rules.tic_tac_toe()), random.Random(options.seed)
    for games in (0, options.games):
        results = against_random(env, train(env, games, rng), options.trials, rng)
        counts = ", ".join(f"{word} {results[word]}" for word in ("won", "drawn", "lost"))
        print(f"after {games} games of training: {counts}")


if __name__ == "__main__":
    main()
