"""Getting an experiment to a worker, which may be in another process or on another machine."""

from __future__ import annotations

import os
import pickle
import sys
import zlib
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import lru_cache
from typing import Any

from boardrules.core._errors import BoardRulesError
from boardrules.lab._experiment import Experiment
from boardrules.lab._text import name_of

_ADVICE = (
    "Define it at the top level of a module that the workers can import (not as a lambda, inside "
    "a function or in a notebook), or run without an executor."
)


class Payload:
    """An experiment that is pickled at most once, and only if the executor sends it away.

    Pickling it ourselves also keeps a failure inside the task, where it can be explained. Left to
    the executor, it would break a process pool for good.
    """

    def __init__(self, experiment: Experiment, executor: Executor | None):
        self._experiment = experiment
        self._token = os.urandom(16).hex()
        self._packed: bytes | str | None = None
        # Dask and its like load cloudpickle, and their users count on it to send lambdas.
        plain = isinstance(executor, ProcessPoolExecutor)
        self._dumps = (pickle if plain else sys.modules.get("cloudpickle", pickle)).dumps

    @property
    def bytes_sent(self) -> int:
        """The size of what travels with each batch, as far as is known yet."""
        return len(self._packed or b"")

    def open(self) -> Experiment:
        """Return the experiment."""
        return self._experiment

    def __dask_tokenize__(self) -> str:
        # Dask answers a call from its cache if the tokens match, which another run's must not.
        return self._token

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            self._packed = self._pack()
        return PickledPayload, (self._token, self._packed)

    def _pack(self) -> bytes | str:
        """Return the pickle, or a message that says why there is none."""
        try:
            return zlib.compress(self._dumps(self._experiment))
        except Exception as error:
            return f"{self._unpicklable_part()} cannot be pickled for the workers: {error}"

    def _unpicklable_part(self) -> str:
        seating = self._experiment.seatings[0]
        parts: list[tuple[str, object]] = [(f"the bot {name_of(b)}", b) for b in seating.bots]
        parts += [(f"the measure {name!r}", measure) for name, measure in self._experiment.measures]
        for words, part in parts:
            try:
                self._dumps(part)
            except Exception:
                return words
        return f"the rules {name_of(seating.rules)}"


class PickledPayload:
    """A payload as a worker in another process gets it."""

    def __init__(self, token: str, packed: bytes | str):
        self._token = token
        self._packed = packed

    def open(self) -> Experiment:
        """Return the experiment, or raise a `BoardRulesError` if pickling it failed."""
        if isinstance(self._packed, str):
            raise BoardRulesError(f"{self._packed}. {_ADVICE}")
        try:
            return _unpack(self._token, self._packed)
        except Exception as error:
            problem = f"a worker cannot load a bot, a measure or the rules: {error}"
            raise BoardRulesError(f"{problem}. {_ADVICE}") from error


@lru_cache(maxsize=2)
def _unpack(token: str, packed: bytes) -> Experiment:
    """Unpickle once for all the batches of a run. The token keeps runs from sharing a bot."""
    experiment: Experiment = pickle.loads(zlib.decompress(packed))
    return experiment
