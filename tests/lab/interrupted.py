"""A long run for a test to interrupt: `python -m tests.lab.interrupted KIND FOLDER`."""

import json
import multiprocessing
import signal
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path

from boardrules.bots import Random
from boardrules.games import six
from boardrules.lab import balance
from tests.lab.toys import Plodder, local_cluster


@contextmanager
def dask():
    with local_cluster() as cluster, cluster.get_client() as client:
        yield client.get_executor()


SPAWN = multiprocessing.get_context("spawn")
EXECUTORS = {
    "none": nullcontext,
    "dask": dask,
    "threads": lambda: ThreadPoolExecutor(2),
    "pool": lambda: ProcessPoolExecutor(2, SPAWN),
    "deaf pool": lambda: ProcessPoolExecutor(
        2, SPAWN, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ),
}


def main(kind, folder):
    def moves():
        return sum(log.stat().st_size for log in Path(folder).glob("moves-*"))

    # A shell ignores SIGINT for what it starts in the background, and children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    rules = six.Rules()  # A slowed game would take most of a minute.
    known = balance(rules, Random(), games=3)
    bot = Plodder(
        folder, frozenset(s for number in range(3) for s in known.replay(number).states())
    )
    with EXECUTORS[kind]() as executor:
        report = balance(rules, bot, games=10**9, executor=executor)
        time.sleep(0.3)
        before = moves()
        again = balance(rules, Random(), games=3, executor=executor)
    same = (report.wins, report.length) == (again.wins, again.length)
    print(json.dumps({"text": str(report), "same": same, "late_moves": moves() - before}))


if __name__ == "__main__":
    main(*sys.argv[1:])
