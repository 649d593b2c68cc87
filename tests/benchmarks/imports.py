"""The time to import boardrules and one game in a new interpreter, beside importing attrs."""

import compileall
import statistics

import boardrules
from tests.support import run_python

TARGET = 2


def seconds(code):
    script = f"import time; t = time.process_time(); {code}; print(time.process_time() - t)"
    return float(run_python("-c", script))


def compare_with_attrs(title, code, target=None):
    pairs = [(seconds(code), seconds("import attrs")) for _ in range(21)]
    low, median, high = statistics.quantiles((a / b for a, b in pairs), method="inclusive")
    ours, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    verdict = "" if target is None else f"  {'within' if median <= target else 'MISSES'} {target}x"
    print(
        f"{title:<24} {median:.2f}x ({low:.2f} to {high:.2f})  {ours:.0f} ms to "
        f"{theirs:.0f} ms{verdict}"
    )


def main():
    compileall.compile_dir(boardrules.__path__[0], quiet=1)  # As installing it would.
    for game in "six", "tortuga", "conect_go":
        code = f"from boardrules.games import {game}"
        compare_with_attrs(game, code, TARGET)
        compare_with_attrs(f"{game}, with a start", f"{code}; {game}.Rules().start()")
