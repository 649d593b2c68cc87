"""The time of a snapshot, in whole games at the default size, beside drawing the board alone."""

import random
import statistics
import time

from boardrules import render
from boardrules.bots import Random
from boardrules.games import conect_go, six, tortuga
from boardrules.ui import Table

TARGET = 30  # Milliseconds.
GAMES = 5


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return result, 1000 * (time.process_time() - start)


def times(rules, seed):
    """Yield the times of each position's first snapshot, which has no cache yet, and picture."""
    table, rng = Table(rules, [None, Random()], seed=seed), random.Random(seed)
    while table.to_move is not None:
        snapshot, spent = timed(table.snapshot, 0)
        yield spent, timed(render.svg, table.record.final)[1]
        table = table.play(0, rng.choice(snapshot["moves"])["notation"])


def main():
    print(f"Milliseconds of CPU time for the mover's snapshot, in {GAMES} random games:")
    for title, rules in [
        ("Six", six.Rules()),
        ("Tortuga", tortuga.Rules()),
        ("Conect-Go", conect_go.Rules()),
    ]:
        pairs = [pair for seed in range(GAMES) for pair in times(rules, seed)]
        first = pairs.pop(0)[0]  # It loads modules, and fills the game's tables of odds.
        spent = sorted(snapshot for snapshot, _ in pairs)
        high = spent[len(spent) * 95 // 100]
        ratio = statistics.median(snapshot / picture for snapshot, picture in pairs)
        print(
            f"{title:<10} median {statistics.median(spent):5.1f}, 95th percentile {high:5.1f}, "
            f"most {spent[-1]:5.1f}, the very first {first:5.1f}; {ratio:.1f}x the picture alone"
            f"  95% {'under' if high < TARGET else 'NOT under'} {TARGET}"
        )
