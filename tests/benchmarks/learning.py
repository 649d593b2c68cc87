"""The learning search against plain `MCTS` and OpenSpiel's C++ bot, at equal CPU time.

Each bot has `SECONDS` of CPU time for a move, and each takes the first seat in half of the games.
A row also gives the time that each really took. For a quick try, give the games of a row and
words from the titles of some rows: `python -m tests.benchmarks.learning 20 Hex`.
"""

import random
import sys
import time
from unittest import mock

import attrs
import pyspiel

from boardrules import CHANCE, Outcome
from boardrules.bots import MCTS, _limits
from boardrules.games import conect_go, six, tortuga
from boardrules.house import HouseRule, amend
from tests.benchmarks.mcts import UCT_C, gomoku
from tests.benchmarks.playouts import example

SECONDS = 0.03
FIRST_SEED = 1_000_000  # The constants of the search were tuned on seeds below this.
LEARNER, PLAIN = MCTS(time_limit=SECONDS, learn=True), MCTS(time_limit=SECONDS)


class Ours:
    """One of our bots, which has no use for the moves so far."""

    def __init__(self, bot):
        self.bot = bot

    def __call__(self, state, rng, moves):
        return self.bot(state, rng)


class OpenSpiel:
    """The C++ bot, with as many simulations as filled the time at its last move in a game."""

    def __init__(self, name, action):
        self.game, self.action, self.rate = pyspiel.load_game(name), action, None

    def __call__(self, state, rng, moves):
        position = self.game.new_initial_state()
        for move in moves:
            position.apply_action(self.action(position, move))
        legal = {self.action(position, move): move for move in state.legal_moves()}
        assert position.legal_actions() == sorted(legal)
        if len(moves) < 2:
            self.search(position, 200, rng)
        return legal[self.search(position, round(self.rate * SECONDS), rng).best_child().action]

    def search(self, position, simulations, rng):
        seed = rng.getrandbits(31)
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(self.game, evaluator, UCT_C, simulations, 1000, True, seed, False)
        start = time.process_time()
        root = bot.mcts_search(position)
        if root.explore_count == simulations:  # Else it solved the position, and stopped early.
            self.rate = simulations / (time.process_time() - start)
        self.spent = time.process_time() - start
        return root


def pawn_move(position, move):
    """Find a move of Breakthrough, where OpenSpiel's first player begins at the top."""
    name = "".join(f"{'abcdefgh'[cell.x]}{8 - cell.y}" for cell in move)
    return next(a for a in position.legal_actions() if position.action_to_string(a)[:4] == name)


@attrs.frozen
class ThreeCorners(HouseRule[six.State, six.Move]):
    """The rule of the guide: whoever marks three corners wins."""

    taken: tuple[int, ...] = ()

    def remember(self, before, move, after):
        if not isinstance(move, str) and len(before.grid.neighbours(move)) == 2:
            return attrs.evolve(self, taken=(*self.taken, before.to_move))
        return self

    def outcome(self, state, outcome):
        corners = self.taken.count(0), self.taken.count(1)
        if outcome is None and 3 in corners:
            return Outcome(corners.index(3), corners, "corners")
        return outcome


def rows():
    hexes, four = attrs.evolve(example("hex_game"), size=9), example("connect_four")
    pawns, plain = example("breakthrough"), Ours(PLAIN)
    yield "gomoku 9×9 / plain", gomoku(9), plain, 90
    yield "Six 9×9 / plain", six.Rules(width=9, height=9), plain, 90
    yield "Breakthrough / plain", pawns, plain, 90
    yield "Hex 9×9 / plain", hexes, plain, 80
    yield "Connect Four / plain", four, plain, 65
    yield "Tortuga / plain", tortuga.Rules(), plain, 55
    yield "Conect-Go, size 4 / plain", conect_go.Rules(size=4), plain, 55
    rival = OpenSpiel("gomoku(size=9,connect=5)", lambda _, cell: 9 * cell.y + cell.x)
    yield "gomoku 9×9 / OpenSpiel", gomoku(9), rival, 90
    rival = OpenSpiel("hex(board_size=9)", lambda _, cell: 9 * cell.r + cell.q)
    yield "Hex 9×9 / OpenSpiel", hexes, rival, 75
    yield "Connect Four / OpenSpiel", four, OpenSpiel("connect_four", lambda _, column: column), 50
    yield "Breakthrough / OpenSpiel", pawns, OpenSpiel("breakthrough", pawn_move), 40


def play(rules, bots, seed, times):
    """Play a game, and add the CPU time of each move to its bot's list."""
    state, rng, moves = rules.start(), random.Random(seed), []
    while (mover := state.to_move) is not None:
        if mover is CHANCE:
            move = state.sample_chance(rng)
        else:
            bot, start = bots[mover], time.process_time()
            move = bot(state, rng, moves)
            times[bot].append(getattr(bot, "spent", time.process_time() - start))
        state = state.after(move)
        moves.append(move)
    return state.outcome


def duel(title, rules, rival, target, games, first_seed=FIRST_SEED, bot=LEARNER):
    ours, shares = Ours(bot), []
    times = {ours: [], rival: []}
    with mock.patch.object(_limits, "now", time.process_time):
        for game in range(games):
            bots = (rival, ours) if game % 2 else (ours, rival)
            shares.append(play(rules, bots, first_seed + game, times).shares[game % 2])
    mine, theirs = (1000 * sum(spent) / len(spent) for spent in times.values())
    wins, losses, share = shares.count(1), shares.count(0), 100 * float(sum(shares)) / games
    print(
        f"{title:<26} {share:5.1f}%: +{wins} ={games - wins - losses} -{losses}, "
        f"{mine:.1f} ms a move to {theirs:.1f}  {'reaches' if share >= target else 'MISSES'} "
        f"{target}%",
        flush=True,
    )


def stops_rush(bot, seed):
    """Say whether a bot keeps the opener, who takes a corner at every move, from getting three."""
    state, rng = amend(six.Rules.gomoku(), ThreeCorners()).start(), random.Random(seed)
    corners = rng.sample(["a1", "a15", "o1", "o15"], 4)
    while state.outcome is None:
        free = [name for name in corners if not state.why_illegal(name)]
        if not free:
            return True
        state = state.play(bot(state, rng) if state.to_move else free[0])
    return state.outcome.winner != 0


def main(games=200, *words):
    games = int(games)
    for title, *row in rows():
        if all(word in title for word in words):
            duel(title, *row, games)
    if all(word in "rush" for word in words):
        for bot in MCTS(100, learn=True), MCTS(200):
            stopped = sum(stops_rush(bot, FIRST_SEED + game) for game in range(games))
            print(f"{bot!r} stops {stopped} of {games} rushes under ThreeCorners", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
