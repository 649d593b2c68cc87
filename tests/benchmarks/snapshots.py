"""The time of a snapshot, in whole games at the default size, beside drawing the board alone."""

import gc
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
    """Return a result, its milliseconds, and how many of those went to the garbage collector."""
    marks = []
    gc.callbacks.append(lambda phase, info: marks.append(time.process_time()))
    start = time.process_time()
    result = work(*arguments)
    spent = time.process_time() - start
    gc.callbacks.pop()
    return result, 1000 * spent, 1000 * (sum(marks[1::2]) - sum(marks[::2]))


def times(rules, seed):
    """Yield the times of each position's first snapshot, which has no cache yet, and picture."""
    table, rng = Table(rules, [None, Random()], seed=seed), random.Random(seed)
    while table.to_move is not None:
        snapshot, spent, collecting = timed(table.snapshot, 0)
        yield spent, collecting, timed(render.svg, table.record.final)[1]
        table = table.play(0, rng.choice(snapshot["moves"])["notation"])


def main():
    print(f"Milliseconds of CPU time for the mover's snapshot, in {GAMES} random games:")
    for title, rules in [
        ("Six", six.Rules()),
        ("Tortuga", tortuga.Rules()),
        ("Conect-Go", conect_go.Rules()),
    ]:
        rows = [row for seed in range(GAMES) for row in times(rules, seed)]
        first = rows.pop(0)[0]  # It loads modules, and fills the game's tables of odds.
        spent = sorted(snapshot for snapshot, _, _ in rows)
        own = max(snapshot - collecting for snapshot, collecting, _ in rows)
        high = spent[len(spent) * 95 // 100]
        ratio = statistics.median(snapshot / picture for snapshot, _, picture in rows)
        print(
            f"{title:<10} median {statistics.median(spent):5.1f}, 95th percentile {high:5.1f}, "
            f"most {spent[-1]:5.1f} ({own:.1f} without garbage collection), "
            f"the very first {first:5.1f}; {ratio:.1f}x the picture alone"
            f"  95% {'under' if high < TARGET else 'NOT under'} {TARGET}"
        )
