"""What many tests need: random games, and a fresh interpreter."""

import os
import pkgutil
import random
import subprocess
import sys
from pathlib import Path

import boardrules
from boardrules import CHANCE

ROOT = Path(__file__).parent.parent
MODULES = ["boardrules"] + [
    module.name for module in pkgutil.walk_packages(boardrules.__path__, "boardrules.")
]
PUBLIC_MODULES = [
    name
    for name in MODULES
    if "._" not in name and name.split(".")[-1] not in {"core", "games", "adapters"}
]


def random_game(rules, seed):
    """Yield every state of a random game, the last one included."""
    rng, state = random.Random(seed), rules.start()
    yield state
    while state.outcome is None:
        chance = state.to_move is CHANCE
        state = state.after(state.sample_chance(rng) if chance else rng.choice(state.legal_moves()))
        yield state


def run_python(*arguments, hash_seed="0", stdin=b"", cwd=ROOT):
    """Run another interpreter, and return what it printed."""
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONIOENCODING": "utf-8"}
    environment["PYTHONPATH"] = str(ROOT / "examples" / "games")
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, env=environment, cwd=cwd)
    assert done.returncode == 0, done.stdout.decode() + done.stderr.decode()
    return done.stdout.decode()


class Awkward:
    """A value that can be neither shown, compared nor hashed."""

    def __repr__(self):
        raise RuntimeError

    def __eq__(self, other):
        raise RuntimeError


NOT_MOVES = [None, 0, True, 1.5, b"a1", (0, 0), [0, 0], {}, CHANCE, object(), 10**5000, Awkward()]
