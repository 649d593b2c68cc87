"""Does the opener have an advantage, in Gioco del 6, in Tortuga or in Conect-Go?

It asks `assess` about each game, which takes about 17 CPU minutes in all. For a first try:

    python examples/first_player.py --scale 0.01
"""

import argparse
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from boardrules.games import conect_go, six, tortuga
from boardrules.lab import assess

PROOF_BUDGET = 3_000_000

# The costlier games get fewer games, and so a wider margin.
QUESTIONS = [
    ("Gioco del 6", six.Rules(), 300, 0.15),
    ("Tortuga", tortuga.Rules(), 1200, 0.1),
    ("Conect-Go", conect_go.Rules(size=4), 400, 0.15),
]


def answers(scale, seed, workers):
    """Print each game's assessment, and return them by name. After Ctrl-C, return those so far."""
    found = {}
    # The lab stops the workers at Ctrl-C. An idle one that got the signal would break the pool.
    ignore_ctrl_c = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, spawn, **ignore_ctrl_c) as pool:
        for name, rules, games, margin in QUESTIONS:
            found[name] = assess(
                rules,
                games=max(1, round(games * scale)),
                margin=margin,
                proof_budget=round(PROOF_BUDGET * scale),
                seed=seed,
                executor=pool,
            )
            print(f"{name}\n{found[name]}\n", flush=True)
            if found[name].partial:
                break
    return found


def plot(found, path):
    from matplotlib.figure import Figure

    # The figure has a background of its own, so that it reads on a light page and on a dark one.
    figure = Figure(figsize=(8, 1 + 1.7 * len(found)), layout="constrained", facecolor="#fbf8f1")
    panels = figure.subplots(len(found), sharex=True, squeeze=False)[:, 0]
    for ax, (name, assessment) in zip(panels, found.items(), strict=True):
        shares = [report.share(0) for report in assessment.reports]
        for rung, share in enumerate(shares):
            ax.plot([share.low, share.high], [rung, rung], color="C0")
            ax.plot(share.value, rung, "o", color="C0")
        labels = [f"{report.bots[0]}, {report.games} games" for report in assessment.reports]
        ax.set_yticks(range(len(labels)), labels, fontsize="small")
        ax.set_ylim(len(labels) - 0.5, -0.5)
        ax.axvline(0.5, color="dimgrey", linestyle="--", linewidth=1)
        ax.set_title(f"{name}: {assessment.verdict.replace('_', ' ')}", fontsize="medium")
    panels[-1].set(xlim=(0, 1), xlabel="the opener's share, with its 95% interval")
    panels[-1].xaxis.set_major_formatter("{x:.0%}")
    figure.savefig(path, dpi=150)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the games and proofs")
    parser.add_argument("--workers", type=int, help="processes (default: one for each core)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path, metavar="PATH", help="save a .png, .svg or .pdf")
    options = parser.parse_args(arguments)
    for name in "scale", "workers":
        if getattr(options, name) is not None and not getattr(options, name) > 0:
            parser.error(f"--{name} must be above 0")
    # Find out now, and not after the games, if the plot cannot be made.
    if options.plot:
        if not find_spec("matplotlib"):
            parser.error("--plot needs matplotlib: pip install matplotlib")
        if options.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            parser.error("--plot must end in .png, .svg or .pdf")
        if not os.access(options.plot.parent, os.W_OK):
            parser.error(f"--plot: cannot write in {options.plot.parent}")

    found = answers(options.scale, options.seed, options.workers)
    if options.plot:
        plot(found, options.plot)


if __name__ == "__main__":
    main()
