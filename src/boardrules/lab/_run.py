"""Sending experiments out in batches, and adding up what comes back."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import NamedTuple

from boardrules.core._checks import check_choice
from boardrules.core._errors import FieldError
from boardrules.core._extras import progress_bar
from boardrules.lab._batch import BatchResult, play_batch
from boardrules.lab._cancel import create_run_file
from boardrules.lab._experiment import Experiment
from boardrules.lab._payload import Payload
from boardrules.lab._totals import Totals

BATCH_SECONDS = 0.4
MOST_ROUNDS_IN_A_BATCH = 5_000
MOST_IN_FLIGHT = 1_024
_BYTES_PER_EXTRA_SECOND = 1_000_000  # Big rules take longer to send, so get longer batches.
_HELD_PER_IN_FLIGHT = 8  # Finished batches may wait this deep behind a slow one.


class _Batch(NamedTuple):
    experiment: int
    start: int
    stop: int


class _Sent(NamedTuple):
    batch: _Batch
    run_file: str | None
    future: Future[BatchResult | None]


def run(
    experiments: Sequence[Experiment], executor: Executor | None, progress: bool
) -> list[Totals]:
    """Play the experiments in order, until all are done or Ctrl-C is pressed.

    Batches are counted in order too, whichever finishes first. So an interrupted run holds exactly
    its first rounds, with no bias to short games, and the first game to fail is the one reported.
    """
    games = sum(experiment.rounds * len(experiment.seatings) for experiment in experiments)
    with runner(games, executor, progress) as play:
        return play(experiments)


@contextmanager
def runner(
    games: int, executor: Executor | None, progress: bool
) -> Iterator[Callable[[Sequence[Experiment]], list[Totals]]]:
    """Yield a function that plays as `run` does. All its calls share a progress bar of `games`."""
    if executor is not None and not isinstance(executor, Executor):
        dask = " (pass client.get_executor())" if hasattr(executor, "get_executor") else ""
        raise FieldError("executor", f"a concurrent.futures.Executor{dask} or None", executor)

    def play(experiments: Sequence[Experiment]) -> list[Totals]:
        running = _Run(experiments, executor, advance)
        with suppress(KeyboardInterrupt):
            if executor is None:
                running.play_here()
            else:
                running.play_on(executor)
        return running.totals

    wanted = check_choice("progress", progress, (True, False))
    with progress_bar(games, unit="game", wanted=wanted) as advance:
        yield play


class _Run:
    def __init__(
        self,
        experiments: Sequence[Experiment],
        executor: Executor | None,
        advance: Callable[[int], object],
    ):
        self.totals = [experiment.totals() for experiment in experiments]
        self._experiments = experiments
        self._payloads = [Payload(experiment, executor) for experiment in experiments]
        self._advance = advance
        # Nothing is known yet of the bots' speed, and one game may take minutes.
        self._sizes = [1] * len(experiments)
        self._workers: set[tuple[str, int, int]] = set()
        self._cores = os.cpu_count() or 1
        self._run_file: str | None = None

    def play_here(self) -> None:
        for batch in self._batches():
            result = play_batch(self._payloads[batch.experiment], batch.start, batch.stop, None)
            assert result is not None  # With no run file, nothing cancels it.
            self._count(batch, result)

    def play_on(self, executor: Executor) -> None:
        sent: deque[_Sent] = deque()
        try:
            with create_run_file() as self._run_file:
                self._keep_busy(executor, sent)
        finally:
            # A batch with a run file stops by itself. That is safer than cancelling, which on
            # Python 3.11 hangs a process pool if Ctrl-C has also killed one of its idle workers.
            for item in sent:
                if item.run_file is None:
                    item.future.cancel()

    def _keep_busy(self, executor: Executor, sent: deque[_Sent]) -> None:
        batches = self._batches()
        while True:
            busy = [item.future for item in sent if not item.future.done()]
            limit = self._in_flight()
            while len(busy) < limit and len(sent) < limit * _HELD_PER_IN_FLIGHT:
                if (batch := next(batches, None)) is None:
                    break
                sent.append(self._send(executor, batch))
                busy.append(sent[-1].future)
            if not sent:
                return
            if not sent[0].future.done():
                # Windows delivers Ctrl-C only between waits.
                wait(busy, timeout=0.25, return_when=FIRST_COMPLETED)
            self._collect(executor, sent)

    def _collect(self, executor: Executor, sent: deque[_Sent]) -> None:
        while sent and sent[0].future.done():
            if (result := sent[0].future.result()) is None:
                self._send_again(executor, sent)
            else:
                self._count(sent.popleft().batch, result)

    def _send_again(self, executor: Executor, sent: deque[_Sent]) -> None:
        """Go on without the run file, since some worker cannot see it."""
        self._run_file = None
        for index in range(len(sent)):
            batch, _, future = sent[index]
            if future.done() and future.exception() is None and future.result() is None:
                sent[index] = self._send(executor, batch)

    def _send(self, executor: Executor, batch: _Batch) -> _Sent:
        payload = self._payloads[batch.experiment]
        future = executor.submit(play_batch, payload, batch.start, batch.stop, self._run_file)
        return _Sent(batch, self._run_file, future)

    def _in_flight(self) -> int:
        """Allow two batches a worker. No executor tells its size, so count those that answer."""
        return min(2 * max(self._cores, len(self._workers)), MOST_IN_FLIGHT)

    def _batches(self) -> Iterator[_Batch]:
        for index, experiment in enumerate(self._experiments):
            start = 0
            while (left := experiment.rounds - start) > 0:
                # Towards the end batches shrink, so that the workers finish together.
                size = max(1, min(self._sizes[index], left // self._in_flight()))
                yield _Batch(index, start, start + size)
                start += size

    def _count(self, batch: _Batch, result: BatchResult) -> None:
        index, rounds = batch.experiment, result.totals.rounds
        self.totals[index] += result.totals
        self._advance(rounds * len(result.totals.tallies))
        if result.interrupted:
            raise KeyboardInterrupt
        if len(self._workers) < MOST_IN_FLIGHT:
            self._workers.add(result.worker)
        seconds = BATCH_SECONDS + self._payloads[index].bytes_sent / _BYTES_PER_EXTRA_SECOND
        fitting = int(rounds * seconds / max(result.seconds, 1e-6))
        self._sizes[index] = min(fitting, 4 * rounds, MOST_ROUNDS_IN_A_BATCH)
