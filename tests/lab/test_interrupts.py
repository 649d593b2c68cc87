import itertools
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import suppress

import pytest
from matplotlib.figure import Figure

from boardrules import FieldError
from boardrules.bots import Random
from boardrules.lab import balance, duel, fairest, sweep, vary
from tests.lab.toys import COIN, Inline, first
from tests.support import ROOT

pytestmark = pytest.mark.slow


def interrupting_after(moves):
    count = itertools.count()

    def bot(state, rng):
        if next(count) == moves:
            raise KeyboardInterrupt
        return rng.choice(state.legal_moves())

    return bot


@pytest.mark.parametrize("executor", [None, Inline()])
def test_every_finished_game_is_kept(executor):
    report = balance(COIN, interrupting_after(2 * 123 + 1), executor=executor)
    whole = balance(COIN, Random(), games=123)
    assert (report.partial, whole.partial) == (True, False)
    assert (report.games, report.wins, report.replay(122)) == (123, whole.wins, whole.replay(122))
    for shown in (str(report), report._repr_html_()):
        assert "Partial: interrupted after 123 of 1,000 games" in shown
    assert "partial" in report.plot(Figure().subplots()).get_title()
    assert report.rows()[0]["partial"] is True


def test_an_interrupt_before_any_result_gives_an_empty_report():
    report = balance(COIN, interrupting_after(0))
    assert (report.games, report.wins, report.rows()[0]["mean_length"]) == (0, (0, 0), None)
    assert "unknown" in str(report)
    with pytest.raises(FieldError, match="none was played"):
        report.replay(0)


def test_an_interrupt_ends_a_whole_sweep():
    report = sweep(COIN, "name", ["a", "b", "c"], interrupting_after(30), games=10)
    assert [variant.games for variant in report.reports] == [10, 5, 0]
    assert report.partial
    assert "after 15 of 30 games" in str(report)


@pytest.mark.parametrize("games", [0, 7, 95])
def test_an_interrupt_ends_the_search_for_the_fairest(games):
    best = fairest(vary(COIN, {"name": ["a", "b", "c"]}), interrupting_after(2 * games), games=100)
    assert (best.partial, best.games, best.name[:5]) == (True, games, "name=")
    assert "(partial)" in str(best)


def test_an_interrupted_duel_keeps_whole_rounds():
    report = duel(COIN, interrupting_after(7), first)
    assert [seating.games for seating in report.seatings] == [3, 3]
    assert "after 6 of 1,000 games" in str(report)


def test_batches_that_wait_for_another_machine_are_cancelled():
    waiting = []

    class Stalled(Inline):
        def submit(self, fn, payload, numbers, run_file):
            if run_file:
                return super().submit(lambda: None)
            if numbers.start == 1:
                raise KeyboardInterrupt
            waiting.append(Future())
            return waiting[-1]

    assert balance(COIN, first, executor=Stalled()).partial
    assert [future.cancelled() for future in waiting] == [True]


def slowed(folder):
    """Count the processes that are well into a slow game."""
    return sum(log.stat().st_size >= 3 for log in folder.glob("moves-*"))


def wait_for(condition, child):
    deadline = time.monotonic() + 60
    while not condition():
        assert child.poll() is None, child.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.05)


def interrupt(kind, processes, folder, send):
    """Signal a run once its processes are all in slow games, and return what it then prints."""
    with subprocess.Popen(
        [sys.executable, "-m", "tests.lab.interrupted", kind, folder],
        cwd=ROOT,
        start_new_session=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as child:
        try:
            wait_for(lambda: slowed(folder) == processes, child)
            send(child.pid, signal.SIGINT)
            out, errors = child.communicate(timeout=30)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            raise
    assert child.returncode == 0, errors
    return json.loads(out) | {"errors": errors}


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


@posix_only
@pytest.mark.parametrize(
    ("kind", "processes"), [("none", 1), ("threads", 1), ("pool", 2), ("deaf pool", 2)]
)
def test_ctrl_c_stops_the_workers_and_leaves_the_executor_usable(kind, processes, tmp_path):
    result = interrupt(kind, processes, tmp_path, os.killpg)
    assert "Partial: interrupted after 3 of" in result["text"]
    assert (result["same"], result["late_moves"], result["errors"]) == (True, 0, b"")


@posix_only
def test_dask_workers_stop_though_only_the_caller_is_interrupted(tmp_path):
    result = interrupt("dask", 2, tmp_path, os.kill)
    assert "Partial: interrupted" in result["text"]
    assert result["late_moves"] == 0
