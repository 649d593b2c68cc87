"""Two workers against one, the memory that a million games take, and how often `fairest` is right.

For a quick try: `python -m tests.benchmarks.lab 0.02`, where the number scales the games.
"""

import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from boardrules.bots import Random
from boardrules.games import six, tortuga
from boardrules.lab import balance, fairest, vary
from tests.lab.toys import Coin, length

SPAWN = multiprocessing.get_context("spawn")
SPEED_TARGET, MEMORY_TARGET = 1.7, 200


def timed(games, executor):
    start = time.perf_counter()
    report = balance(tortuga.Rules(), Random(), games=games, executor=executor, progress=False)
    return time.perf_counter() - start, report


def two_workers_against_one(games, rounds=5):
    """By the wall clock, since the point is to use more cores. The pools are started first."""
    ratios = []
    with ProcessPoolExecutor(1, SPAWN) as one, ProcessPoolExecutor(2, SPAWN) as two:
        timed(games // 10, one), timed(games // 10, two)
        for _ in range(rounds):
            (slow, expected), (fast, report) = timed(games, one), timed(games, two)
            assert report == expected
            assert report.games == games
            ratios.append(slow / fast)
    low, median, high = statistics.quantiles(ratios, method="inclusive")
    print(
        f"{games:,} random games of Tortuga, two workers against one: {median:.2f}x "
        f"({low:.2f} to {high:.2f})  "
        f"{'reaches' if median >= SPEED_TARGET else 'MISSES'} {SPEED_TARGET}x",
        flush=True,
    )


def peak_megabytes():
    # Unlike `ru_maxrss`, this does not inherit the peak of the process that started this one.
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def peaks(games):
    """Return the peak of this process and of the larger of its two workers, and the result."""
    import resource  # Windows has none.

    with ProcessPoolExecutor(2, SPAWN) as pool:
        report = balance(
            six.Rules.tic_tac_toe(),
            Random(),
            games=games,
            measures={"length": length},
            executor=pool,
        )
    assert report.games == games
    worker = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    return peak_megabytes(), worker, report.share(0)


def memory(games):
    """In a new process, whose heap holds nothing from other benchmarks."""
    if sys.platform != "linux":
        print("Memory is measured on Linux only.")
        return
    with ProcessPoolExecutor(1, SPAWN) as fresh:
        caller, worker, share = fresh.submit(peaks, games).result()
    total = caller + 2 * worker
    print(
        f"{games:,} games of tic-tac-toe with a measure: peak {caller:.0f} MB in the caller "
        f"and {worker:.0f} MB in each of two workers, {total:.0f} MB in all  "
        f"{'under' if total < MEMORY_TARGET else 'MISSES'} {MEMORY_TARGET} MB\n"
        f"  the opener's share: {share}; exactly {737 / 1260 + 8 / 63 / 2:.2%}"
    )


def fairest_of_16(runs):
    """The opener's true shares are 8%, 14% and so on to 98%, so the fairest has 50%."""
    variants = vary(Coin(), {"percent": range(8, 100, 6)})
    found = [fairest(variants, Random(), seed=seed, progress=False) for seed in range(runs)]
    right = sum(best.rules == Coin(50) for best in found)
    covered = sum(best.rules.percent / 100 in best.report.share(0) for best in found)
    print(
        f"fairest of 16 variants 6 points apart, in 6,000 games: right in {right} of {runs} runs  "
        f"{'reaches' if right >= 0.95 * runs else 'MISSES'} 19 in 20\n"
        f"  the fresh interval includes the winner's true share in {covered}",
        flush=True,
    )


def main(scale=1.0):
    fairest_of_16(round(200 * scale))
    two_workers_against_one(round(10_000 * scale))
    memory(round(1_000_000 * scale))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
