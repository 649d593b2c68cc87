"""Random playouts, in moves per second, beside OpenSpiel driven from Python."""

import random
import runpy

import pyspiel

from boardrules import CHANCE
from boardrules.games import conect_go, six, tortuga
from tests.benchmarks._compare import compare
from tests.support import ROOT

GOMOKU = "gomoku(size=19,connect=6)"
ROWS = [
    ("Connect6", six.Rules.connect6(), GOMOKU, 1.2),
    ("Six", six.Rules(), GOMOKU, 1.0),
    ("Tortuga", tortuga.Rules(), "checkers", 0.5),
    ("Conect-Go", conect_go.Rules(), "backgammon", 0.5),
]
EXAMPLES = [
    ("gomoku", "gomoku", 1.0),
    ("hex_game", "hex", 0.6),
    ("connect_four", "connect_four", 0.6),
    ("breakthrough", "breakthrough", 0.5),
]


def example(name):
    return runpy.run_path(str(ROOT / "examples" / "games" / f"{name}.py"))["Rules"]()


def ours(rules, *, checked=False):
    rng, kind = random.Random(0), type(rules.start())
    advance = kind.play if checked else kind.after

    def playout():
        state, moves = rules.start(), 0
        while (mover := state.to_move) is not None:
            move = state.sample_chance(rng) if mover is CHANCE else rng.choice(state.legal_moves())
            state = advance(state, move)
            moves += 1
        return moves

    return playout


def openspiel(name, *, in_place=False):
    """One call asks whose move it is, as on our side, and OpenSpiel's own sampler draws chance."""
    rng, game = random.Random(0), pyspiel.load_game(name)
    over, chance = int(pyspiel.PlayerId.TERMINAL), int(pyspiel.PlayerId.CHANCE)

    def playout():
        state, moves = game.new_initial_state(), 0
        while (mover := state.current_player()) != over:
            if mover == chance:
                action, _ = pyspiel.sample_action(state.chance_outcomes(), rng.random())
            else:
                action = rng.choice(state.legal_actions())
            if in_place:
                state.apply_action(action)
            else:
                state = state.child(action)
            moves += 1
        return moves

    return playout


def main():
    for title, rules, peer, target in ROWS:
        compare(f"{title} / {peer}", ours(rules), openspiel(peer), target=target)
    for name, peer, target in EXAMPLES:
        compare(f"examples: {name} / {peer}", ours(example(name)), openspiel(peer), target=target)
    for title, rules, peer, _ in ROWS:
        compare(f"{title} / {peer} in place", ours(rules), openspiel(peer, in_place=True))
    for title, rules, _, _ in ROWS[1:]:
        compare(f"{title}: play / after", ours(rules, checked=True), ours(rules), target=0.6)
