"""The time to import boardrules and one game in a new interpreter, beside importing attrs."""

import compileall
import statistics

import boardrules
from tests.support import run_python

TARGET = 2


def seconds(module):
    script = (
        f"import time; t = time.process_time(); import {module}; print(time.process_time() - t)"
    )
    return float(run_python("-c", script))


def main():
    compileall.compile_dir(boardrules.__path__[0], quiet=1)  # As installing it would.
    for game in "six", "tortuga", "conect_go":
        pairs = [(seconds(f"boardrules.games.{game}"), seconds("attrs")) for _ in range(21)]
        ratios = sorted(ours / theirs for ours, theirs in pairs)
        median = statistics.median(ratios)
        ours, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
        print(
            f"{game:<10} {median:.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})  {ours:.0f} ms to "
            f"{theirs:.0f} ms  {'within' if median <= TARGET else 'MISSES'} {TARGET}x"
        )
