"""Does the opener have an advantage, in Gioco del 6 or in Tortuga?

Measures the opener's share of the win under random play and between two real bots. The default
number of games gives each share to within 3 points, and takes some minutes. For a first try:

    python examples/first_player.py --games 20
"""

import argparse
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from boardrules.bots import Random, Search
from boardrules.games import six, tortuga
from boardrules.lab import balance

GAMES = 1120  # Just enough for 3 points, whatever the share.


# With no random moves, a search repeats a few openings, and the lab would measure only those.
def six_search(state, rng):
    """Search, after two marks each drawn from the 20 most promising cells."""
    if len(state.marks(0)) + len(state.marks(1)) < 4:
        return rng.choice(state.ordered_moves()[:20])
    return Search(2, width=6)(state, rng)


def tortuga_search(state, rng):
    """Search, after two random moves each."""
    if state.rules.move_limit - state.moves_left < 4:
        return rng.choice(state.legal_moves())
    return Search(2)(state, rng)


TRIALS = [
    ("Gioco del 6, random play", six.Rules(), Random()),
    ("Gioco del 6, search to depth 2", six.Rules(), six_search),
    ("Tortuga, random play", tortuga.Rules(), Random()),
    # No game comes near this limit. It is there so that the bot can count the moves.
    ("Tortuga, search to depth 2", tortuga.Rules(move_limit=1000), tortuga_search),
]


def measure(games, seed, workers):
    """Return each trial's name and report. After Ctrl-C, return those so far."""
    results = []
    # The lab stops the workers at Ctrl-C. An idle one that got the signal would break the pool.
    ignore_ctrl_c = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), **ignore_ctrl_c
    ) as pool:
        for name, rules, bot in TRIALS:
            report = balance(rules, bot, games=games, seed=seed, executor=pool)
            print(report, end="\n\n", flush=True)
            if report.games:
                results.append((name, report))
            if report.partial:
                break
    return results


def verdict(report):
    share = report.share(0)
    side = "ahead" if share.low > 0.5 else "behind" if share.high < 0.5 else "may be even"
    return f"{share}  {side}" + (f", in only {report.games} games" if report.partial else "")


def plot(results, path):
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    # The figure has a background of its own, so that it reads on a light page and on a dark one.
    figure = Figure(figsize=(7, 2.8), layout="constrained", facecolor="#fbf8f1")
    ax = figure.subplots()
    ax.axvline(0.5, color="dimgrey", linestyle="--", linewidth=1)
    for row, (_, report) in enumerate(results):
        share = report.share(0)
        below, above = share.value - share.low, share.high - share.value
        ax.errorbar(share.value, row, xerr=[[below], [above]], fmt="o", color="C0", capsize=4)
    names = [f"{name}\n{report.games:,} games" for name, report in results]
    ax.set_yticks(range(len(results)), names)
    ax.set_ylim(len(results) - 0.5, -0.5)
    ax.set_xlabel("the opener's share of the win, with its 95% interval")
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter("{x:.0%}")
    ax.grid(axis="x", alpha=0.3)
    figure.savefig(path, dpi=150)


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=positive, default=GAMES, help=f"per trial ({GAMES})")
    parser.add_argument("--workers", type=positive, help="processes (default: one for each core)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path, metavar="PATH", help="save a .png, .svg or .pdf")
    options = parser.parse_args(arguments)
    # Find out now, and not after the games, if the plot cannot be made.
    if options.plot:
        if not find_spec("matplotlib"):
            parser.error("--plot needs matplotlib: pip install matplotlib")
        if options.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            parser.error("--plot must end in .png, .svg or .pdf")
        if not os.access(options.plot.parent, os.W_OK):
            parser.error(f"--plot: cannot write in {options.plot.parent}")

    results = measure(options.games, options.seed, options.workers)
    print("The opener's share of the win, with its 95% interval:")
    for name, report in results:
        print(f"  {name:<40}{verdict(report)}")
    if options.plot and results:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
