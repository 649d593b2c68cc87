"""MCTS beside OpenSpiel's: simulations per second, and a duel at equal simulations.

Each bot chooses a game's first move by UCT, with one random playout to the end for each
simulation, and with solved subtrees backed up. Our whole call is timed, with its check for a win
in one. For a quick try: `python -m tests.benchmarks.mcts 20`, with the games of each duel.
"""

import itertools
import random
import sys

import attrs
import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from boardrules.bots import MCTS
from boardrules.games import six
from boardrules.lab import duel
from tests.benchmarks._compare import compare
from tests.benchmarks.playouts import example

SIMULATIONS = 1000
BOT = MCTS(SIMULATIONS)
UCT_C = 2 * BOT.exploration  # OpenSpiel's returns span 2, and shares span 1.


def gomoku(size):
    return attrs.evolve(six.Rules.gomoku(), width=size, height=size)


def in_cpp(game, seed=0):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, UCT_C, SIMULATIONS, 1000, True, seed, False)


def in_python(game):
    rng = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    return mcts.MCTSBot(game, UCT_C, SIMULATIONS, evaluator, solve=True, random_state=rng)


def ours(rules):
    rng, start = random.Random(0), rules.start()

    def think():
        BOT(start, rng)
        return SIMULATIONS

    return think


def theirs(name, make_bot=in_cpp):
    game = pyspiel.load_game(name)
    bot = make_bot(game)
    return lambda: bot.mcts_search(game.new_initial_state()).explore_count


@attrs.frozen
class OpenSpielMCTS:
    """The C++ bot as one of ours, in a game whose actions are the cells of a square, row by row."""

    game: str
    stones: object = attrs.field(repr=False)
    action: object = attrs.field(repr=False)

    def __call__(self, state, rng):
        game = pyspiel.load_game(self.game)
        position = game.new_initial_state()
        # Nobody has won, so any order of the stones gives the same position.
        for cell in itertools.chain(*itertools.zip_longest(*self.stones(state))):
            if cell is not None:
                position.apply_action(self.action(cell))
        moves = {self.action(move): move for move in state.legal_moves()}
        assert (position.current_player(), position.legal_actions()) == (
            state.to_move,
            sorted(moves),
        )
        return moves[in_cpp(game, rng.getrandbits(31)).step(position)]


def duels(games):
    on_squares = OpenSpielMCTS(
        "gomoku(size=8,connect=5)", lambda s: map(s.marks, (0, 1)), lambda cell: 8 * cell.y + cell.x
    )
    on_hexes = OpenSpielMCTS("hex(board_size=7)", lambda s: s.stones, lambda c: 7 * c.r + c.q)
    for rules, rival in (
        (gomoku(8), on_squares),
        (attrs.evolve(example("hex_game"), size=7), on_hexes),
    ):
        report = duel(rules, BOT, rival, games=games, progress=False)
        verdict = "no weaker" if report.share(0).high >= 0.5 else "WEAKER"
        print(
            f"{rival.game:<26} our share of {report.games} games: {report.share(0)}  {verdict}",
            flush=True,
        )


def main(games=200):
    five, connect6 = "gomoku(size=19,connect=5)", "gomoku(size=19,connect=6)"
    for title, rules, peer, target in [
        ("gomoku 19×19", gomoku(19), five, 3),
        ("Connect6", six.Rules.connect6(), connect6, 4),
        ("Gioco del 6", six.Rules(), connect6, 0.5),
        ("the Hex example", example("hex_game"), "hex", 2),
    ]:
        compare(f"{title} / C++ MCTS", ours(rules), theirs(peer), target=target, rounds=11)
    compare("gomoku 19×19 / Python MCTS", ours(gomoku(19)), theirs(five, in_python), rounds=5)
    if games:
        duels(games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
