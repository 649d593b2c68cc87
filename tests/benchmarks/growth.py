"""The cost of a move at about ten times the usual size, beside the growth of the work."""

import itertools
import random

from boardrules.games import conect_go, six, tortuga
from tests.benchmarks._compare import compare
from tests.benchmarks.playouts import ours
from tests.support import random_game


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
