"""What a kept state costs, and whether memory stays flat over many variants."""

import gc
import itertools
import random
import tracemalloc

import attrs

from boardrules.games import conect_go, six, tortuga
from tests.support import random_game

GAMES = {"Six": six.Rules(), "Tortuga": tortuga.Rules(), "Conect-Go": conect_go.Rules()}


def traced():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def verdict(value, limit, unit):
    return f"{'within' if value <= limit else 'MISSES'} {limit} {unit}"


def states(rules):
    return itertools.chain.from_iterable(random_game(rules, seed) for seed in itertools.count())


def bytes_to_keep(rules, count, every):
    """Measure what is freed when the states are dropped, which leaves the shared tables out."""
    kept = list(itertools.islice(states(rules), 0, count * every, every))
    held = traced()
    del kept
    return held - traced()


def kept_states():
    for name, rules in GAMES.items():
        # States far apart in a game share nothing with each other, which is the worst case.
        near, far = bytes_to_keep(rules, 5000, 1) / 5000, bytes_to_keep(rules, 200, 211) / 200
        print(
            f"{name}: a kept state adds {near:,.0f} bytes in a run, and {far:,.0f} alone  "
            f"{verdict(far / 1000, 4, 'KB')}",
            flush=True,
        )
    total = bytes_to_keep(tortuga.Rules(), 100_000, 1) / 1e6
    print(f"100,000 Tortuga states: {total:.1f} MB  {verdict(total, 30, 'MB')}", flush=True)


def variant(number):
    """Draw a variant. One field holds its number, so that no two are equal."""
    game, count = [(six, "win_points"), (tortuga, "move_limit"), (conect_go, "turn_limit")][
        number % 3
    ]
    rng = random.Random(number)
    return attrs.evolve(
        game.Rules.draw_variant(lambda _, options: rng.choice(options)), **{count: number}
    )


def many_variants():
    marks = []
    for number in range(1, 30_001):
        list(itertools.islice(random_game(variant(number), number), 30))
        if number % 5000 == 0:
            marks.append(f"{traced() / 1e6:.1f} MB after {number:,}")
    print("Different variants, each played for up to 30 moves:", "; ".join(marks))


def main():
    tracemalloc.start()
    kept_states()
    many_variants()
    tracemalloc.stop()
