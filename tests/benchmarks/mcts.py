"""MCTS simulations per second, beside OpenSpiel's two bots.

All three choose the first move of gomoku on 19×19 by UCT, with one random playout to the end for
each simulation, and with solved subtrees backed up. Our whole call is timed, with its look for a
win in one.
"""

import random

import attrs
import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from boardrules.bots import MCTS
from boardrules.games import six
from tests.benchmarks._compare import compare

SIMULATIONS = 1000
BOT = MCTS(SIMULATIONS)
UCT_C = 2 * BOT.exploration  # OpenSpiel's returns span 2, and shares span 1.


def ours():
    rng, start = random.Random(0), attrs.evolve(six.Rules.gomoku(), width=19, height=19).start()

    def think():
        BOT(start, rng)
        return SIMULATIONS

    return think


def theirs(game, bot):
    return lambda: bot.mcts_search(game.new_initial_state()).explore_count


def main():
    game = pyspiel.load_game("gomoku(size=19,connect=5)")
    rng = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    in_python = mcts.MCTSBot(game, UCT_C, SIMULATIONS, evaluator, solve=True, random_state=rng)
    in_cpp = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 0), UCT_C, SIMULATIONS, 1000, True, 0, False
    )
    compare("MCTS / OpenSpiel's Python MCTS", ours(), theirs(game, in_python), target=3, rounds=5)
    compare("MCTS / OpenSpiel's C++ MCTS", ours(), theirs(game, in_cpp), target=0.3, rounds=5)
