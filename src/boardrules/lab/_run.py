"""Running experiments: a caller's options, and the batches that go to an executor's workers.

`concurrent.futures` cannot cancel a batch that has started. So a run keeps an empty file, the run
file, for as long as it wants results, and a worker stops as soon as it cannot find it. If that
happens while the run still wants the batch, as it does on another machine, the run sends the batch
again with no path.
"""

import os
import pickle
import platform
import sys
import tempfile
import threading
import time
import traceback
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import attrs

from boardrules import BoardRulesError, FieldError, Rules
from boardrules.core._checks import flag, whole
from boardrules.core._extras import progress_bar
from boardrules.lab._experiment import Experiment, Measure, MeasureError, Tally
from boardrules.lab._game import AnyBot, BotError, Seating
from boardrules.lab._text import name_of, naming_variant

BATCH_SECONDS = 0.4
MOST_ROUNDS_IN_A_BATCH = 5_000
MOST_IN_FLIGHT = 1_024
_BYTES_PER_EXTRA_SECOND = 1_000_000  # Big rules take longer to send, so get longer batches.
_HELD_PER_IN_FLIGHT = 8  # Finished batches may wait this deep behind a slow one.
_SECONDS_BETWEEN_CHECKS = 0.05
_ADVICE = (
    "Define it at the top level of a module that the workers can import (not as a lambda, inside "
    "a function or in a notebook), or run without an executor."
)

Play: TypeAlias = Callable[[Sequence[Experiment]], list[Tally]]


@attrs.frozen
class Options:
    """The options that every kind of run takes, checked. `balance` describes them."""

    games: int = attrs.field(validator=whole(1))
    seed: int = attrs.field(validator=whole())
    measures: Mapping[str, Measure] | None
    executor: Executor | None
    max_moves: int
    opening_moves: int
    progress: bool = attrs.field(validator=flag)

    def __attrs_post_init__(self) -> None:
        executor, measures = self.executor, {} if self.measures is None else self.measures
        if executor is not None and not isinstance(executor, Executor):
            dask = " (pass client.get_executor())" if hasattr(executor, "get_executor") else ""
            raise FieldError("executor", f"a concurrent.futures.Executor{dask} or None", executor)
        if not isinstance(measures, Mapping) or not all(isinstance(n, str) for n in measures):
            raise FieldError("measures", "a mapping from names to functions of a record", measures)
        for name, measure in measures.items():
            if not callable(measure):
                raise FieldError(f"measures[{name!r}]", "a function of a record", measure)

    def experiment(
        self, rules: Rules[Any], bots: AnyBot | Sequence[AnyBot], variant: str | None = None
    ) -> Experiment:
        """Plan the games of one seating."""
        with naming_variant(variant):
            seating = Seating.checked(rules, bots, self.max_moves, self.opening_moves)
        sides, measures = range(rules.players), tuple((self.measures or {}).items())
        return Experiment((seating,), (sides,), self.games, self.seed, measures, variant)

    def run(self, experiments: Sequence[Experiment]) -> list[Tally]:
        """Play the experiments in order, until all are done or Ctrl-C is pressed.

        Batches are counted in order too, whichever finishes first. So an interrupted run holds
        exactly its first rounds, with no bias to short games, and the first game to fail is the
        one reported.
        """
        with self.runner(sum(experiment.games for experiment in experiments)) as play:
            return play(experiments)

    @contextmanager
    def runner(self, games: int) -> Iterator[Play]:
        """Yield a function that plays as `run` does. Its calls share a progress bar of `games`."""
        with progress_bar(games, unit="game", wanted=self.progress) as advance:
            yield lambda experiments: _Run(experiments, self.executor, advance).play()


class _Payload:
    """An experiment that is pickled at most once, and only if the executor sends it away.

    Pickling it ourselves also keeps a failure inside the task, where it can be explained. Left to
    the executor, it would break a process pool for good.

    Attributes:
        packed: Once it has been sent: the pickle, or a message that says why there is none.
    """

    def __init__(self, experiment: Experiment, executor: Executor | None):
        self.experiment, self._token = experiment, os.urandom(16).hex()
        self.packed: bytes | str = b""
        # Dask and its like load cloudpickle, and their users count on it to send lambdas.
        plain = isinstance(executor, ProcessPoolExecutor)
        self._dumps = (pickle if plain else sys.modules.get("cloudpickle", pickle)).dumps

    def __dask_tokenize__(self) -> str:
        # Dask answers a call from its cache if the tokens match, which another run's must not.
        return self._token

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            self.packed = self.packed or zlib.compress(self._dumps(self.experiment))
        except Exception as error:
            self.packed = f"{self._unpicklable_part()} cannot be pickled for the workers: {error}"
        return tuple, ([self._token, self.packed],)

    def _unpicklable_part(self) -> str:
        seating = self.experiment.seatings[0]
        parts: list[tuple[str, object]] = [(f"the bot {name_of(b)}", b) for b in seating.bots]
        parts += [(f"the measure {name!r}", measure) for name, measure in self.experiment.measures]
        for words, part in parts:
            try:
                self._dumps(part)
            except Exception:
                return words
        return f"the rules {name_of(seating.rules)}"


@lru_cache(maxsize=2)
def _unpack(token: str, packed: bytes | str) -> Experiment:
    """Unpickle once for all the batches of a run. The token keeps runs from sharing a bot."""
    if isinstance(packed, str):
        raise BoardRulesError(f"{packed}. {_ADVICE}")
    try:
        experiment: Experiment = pickle.loads(zlib.decompress(packed))
    except Exception as error:
        problem = f"a worker cannot load a bot, a measure or the rules: {error}"
        raise BoardRulesError(f"{problem}. {_ADVICE}") from error
    return experiment


class _Cancelled(BaseException):
    """Stops a batch. Like an interrupt, it is not an error in the game that is being played."""


def _watch(run_file: str | None) -> Callable[[], None]:
    """Make a check, cheap enough for every move, that raises once the run file is gone."""
    next_check = time.monotonic()

    def check() -> None:
        nonlocal next_check
        if run_file is not None and time.monotonic() >= next_check:
            if not os.path.exists(run_file):
                raise _Cancelled
            next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS

    return check


class _Result(NamedTuple):
    """All that comes back from a batch. If interrupted, the tally is of its first rounds."""

    tally: Tally
    interrupted: bool
    seconds: float
    worker: tuple[str, int, int]


def _play_batch(
    payload: _Payload | tuple[str, bytes | str], numbers: range, run_file: str | None
) -> _Result | None:
    """Play some rounds: a worker's one task. Return `None` if the run file is not there."""
    experiment = payload.experiment if isinstance(payload, _Payload) else _unpack(*payload)
    rounds, interrupted, began, check = [], False, time.perf_counter(), _watch(run_file)
    try:
        with naming_variant(experiment.variant):
            for number in numbers:
                rounds.append(experiment.play(number, check))
    except _Cancelled:
        return None
    except KeyboardInterrupt:
        interrupted = True
    except (BotError, MeasureError) as error:
        if not isinstance(payload, _Payload):
            # Dask pickles an error's cause with it, and a user's exception may not be picklable.
            if cause := error.__cause__:
                error.add_note("In the worker:\n" + "".join(traceback.format_exception(cause)))
            error.__cause__ = error.__context__ = None
        raise
    tally = experiment.tally(rounds, numbers.start)
    worker = platform.node(), os.getpid(), threading.get_ident()
    return _Result(tally, interrupted, time.perf_counter() - began, worker)


class _Sent(NamedTuple):
    """A batch on its way: the place of its experiment, and its rounds."""

    place: int
    numbers: range
    run_file: str | None
    future: Future[_Result | None]


class _Run:
    """Sends experiments out in batches, and adds up what comes back."""

    def __init__(
        self,
        experiments: Sequence[Experiment],
        executor: Executor | None,
        advance: Callable[[int], object],
    ):
        self._executor, self._advance = executor, advance
        self._tallies = [experiment.tally() for experiment in experiments]
        self._payloads = [_Payload(experiment, executor) for experiment in experiments]
        # Nothing is known yet of the bots' speed, and one game may take minutes.
        self._sizes = [1] * len(experiments)
        self._workers: set[tuple[str, int, int]] = set()
        self._cores = os.cpu_count() or 1
        self._sent: deque[_Sent] = deque()
        self._run_file: str | None = None

    def play(self) -> list[Tally]:
        with suppress(KeyboardInterrupt):
            if self._executor is not None:
                self._play_on_workers()
            else:
                for place, numbers in self._batches():
                    result = _play_batch(self._payloads[place], numbers, None)
                    assert result is not None  # With no run file, nothing cancels it.
                    self._count(place, result)
        return self._tallies

    def _play_on_workers(self) -> None:
        path = None
        try:
            with suppress(OSError):  # There may be nowhere to write.
                handle, path = tempfile.mkstemp(prefix="boardrules-run-")
                os.close(handle)
            self._run_file = path
            self._keep_busy()
        finally:
            if path is not None:
                with suppress(OSError):
                    os.unlink(path)
            # A batch with a run file stops by itself. That is safer than cancelling, which on
            # Python 3.11 hangs a process pool if Ctrl-C has also killed one of its idle workers.
            for item in self._sent:
                if item.run_file is None:
                    item.future.cancel()

    def _keep_busy(self) -> None:
        batches, sent = self._batches(), self._sent
        while True:
            busy = [item.future for item in sent if not item.future.done()]
            limit = self._in_flight()
            while len(busy) < limit and len(sent) < limit * _HELD_PER_IN_FLIGHT:
                if (batch := next(batches, None)) is None:
                    break
                sent.append(self._send(*batch))
                busy.append(sent[-1].future)
            if not sent:
                return
            if not sent[0].future.done():
                # Windows delivers Ctrl-C only between waits.
                wait(busy, timeout=0.25, return_when=FIRST_COMPLETED)
            while sent and sent[0].future.done():
                if (result := sent[0].future.result()) is None:
                    self._send_again()
                else:
                    self._count(sent.popleft().place, result)

    def _send_again(self) -> None:
        """Go on without the run file, since some worker cannot see it."""
        self._run_file = None
        for index, (place, numbers, _, future) in enumerate(list(self._sent)):
            if future.done() and future.exception() is None and future.result() is None:
                self._sent[index] = self._send(place, numbers)

    def _send(self, place: int, numbers: range) -> _Sent:
        assert self._executor is not None
        future = self._executor.submit(_play_batch, self._payloads[place], numbers, self._run_file)
        return _Sent(place, numbers, self._run_file, future)

    def _in_flight(self) -> int:
        """Allow two batches a worker. No executor tells its size, so count those that answer."""
        return min(2 * max(self._cores, len(self._workers)), MOST_IN_FLIGHT)

    def _batches(self) -> Iterator[tuple[int, range]]:
        for place, payload in enumerate(self._payloads):
            left = range(payload.experiment.first, payload.experiment.rounds)
            while left:
                # Towards the end batches shrink, so that the workers finish together.
                size = max(1, min(self._sizes[place], len(left) // self._in_flight()))
                yield place, left[:size]
                left = left[size:]

    def _count(self, place: int, result: _Result) -> None:
        self._tallies[place] += result.tally
        self._advance(result.tally.games)
        if result.interrupted:
            raise KeyboardInterrupt
        if len(self._workers) < MOST_IN_FLIGHT:
            self._workers.add(result.worker)
        payload = self._payloads[place]
        rounds = result.tally.games // len(payload.experiment.seatings)
        seconds = BATCH_SECONDS + len(payload.packed) / _BYTES_PER_EXTRA_SECOND
        fitting = int(rounds * seconds / max(result.seconds, 1e-6))
        self._sizes[place] = min(fitting, 4 * rounds, MOST_ROUNDS_IN_A_BATCH)
