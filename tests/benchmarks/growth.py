"""The cost of a move at about ten times the usual size, beside the growth of the work."""

import itertools
import random

from boardrules.games import conect_go, six, tortuga
from boardrules.topology import Square
from tests.benchmarks._compare import compare
from tests.benchmarks.playouts import ours
from tests.games.tortuga.test_many_chains import lattice
from tests.support import random_game

LARGEST = {"width": 100, "height": 100, "line_length": 101, "cells_to_win": 10_000}
OPEN, WALLED = six.Rules(**LARGEST), six.Rules(**LARGEST, opening_marks=10_000)


def big_deck(count):
    rng, attributes = random.Random(0), conect_go.Deck.norse().attributes
    values = ([rng.randint(1, 10) for _ in attributes] for _ in range(count))
    return conect_go.Deck(
        attributes, [conect_go.Card(f"c{n}", row) for n, row in enumerate(values)]
    )


def mean_choices(rules):
    games = itertools.chain.from_iterable(random_game(rules, seed) for seed in range(10))
    counts = [len(state.legal_moves()) for state in games if isinstance(state.to_move, int)]
    return sum(counts) / len(counts)


def corridor(order):
    """A frame with one door, and then walls that start from its left and right sides in turn."""
    frame = [Square(x, y) for x in range(100) for y in range(100) if {x, y} & {0, 99}]
    frame.remove(Square(1, 0))
    walls = []
    for y in range(2, 98, 2):
        row = [Square(x if y % 4 else 99 - x, y) for x in range(1, 98)]
        walls += row[::-1] if order == "inward" else row
    if order == "shuffled":
        random.Random(0).shuffle(walls)
    return frame + walls


def scattered(count):
    """Open play: random marks of two players, on a board where no line can win."""
    rng, state, moves = random.Random(0), OPEN.start(), []
    while len(moves) < count:
        moves.append(rng.choice(state.legal_moves()))
        state = state.after(moves[-1])
    return moves


def replayed(rules, moves):
    def work():
        state = rules.start()
        for move in moves:
            state = state.after(move)
        assert state.outcome is None
        return len(moves)

    return work


def one_move(state):
    rng = random.Random(0)

    def work():
        state.play(rng.choice(state.legal_moves()))
        return 1

    return work


def main():
    print("The cost of a move, over that under default rules:")
    for title, usual, large in [
        ("Six on 60x60", six.Rules(), six.Rules(width=60, height=60)),
        ("Tortuga on side 10", tortuga.Rules(), tortuga.Rules(side=10)),
        ("Conect-Go on 26x26", conect_go.Rules(), conect_go.Rules(size=26)),
        ("Conect-Go with 1,500 cards", conect_go.Rules(), conect_go.Rules(deck=big_deck(1500))),
    ]:
        compare(title, ours(usual), ours(large))
        cells = len(large.start().grid) / len(usual.start().grid)
        choices = mean_choices(large) / mean_choices(usual)
        print(f"    with {cells:.1f}x the cells and {choices:.1f}x the legal moves")

    print("Six on 100x100, where x lays a frame and a winding corridor in it, over open play:")
    open_play = replayed(OPEN, scattered(2000))
    for order in "outward", "inward", "shuffled":
        walled = replayed(WALLED, corridor(order))
        cost = compare(f"Walls laid {order}", open_play, walled, rounds=7)
        print(f"    {'within' if cost < 6 else 'MISSES'} 6x")

    print("Tortuga: the cost of a random move among very many chains, over one at the start:")
    for side in 7, 10:
        state = lattice(side)
        title = f"{len(state.legal_moves()):,} moves on side {side}"
        compare(title, one_move(state.rules.start()), one_move(state), rounds=7)
