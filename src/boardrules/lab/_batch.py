"""The one task that the lab gives an executor."""

from __future__ import annotations

import os
import platform
import threading
import time
import traceback
from typing import NamedTuple

from boardrules.lab._cancel import Cancelled, watch
from boardrules.lab._experiment import Game
from boardrules.lab._game import BotError
from boardrules.lab._measuring import MeasureError
from boardrules.lab._payload import Payload, PickledPayload
from boardrules.lab._text import naming_variant
from boardrules.lab._totals import Totals


class BatchResult(NamedTuple):
    """All that comes back. If interrupted, the totals are of the first rounds of the batch."""

    totals: Totals
    interrupted: bool
    seconds: float
    worker: tuple[str, int, int]


def play_batch(
    payload: Payload | PickledPayload, start: int, stop: int, run_file: str | None
) -> BatchResult | None:
    """Play the rounds from `start` up to `stop`. Return `None` if the run file is not there."""
    experiment, interrupted = payload.open(), False
    began = time.perf_counter()
    rounds: list[tuple[Game, ...]] = []
    try:
        with naming_variant(experiment.variant):
            experiment.play(range(start, stop), rounds, watch(run_file))
    except Cancelled:
        return None
    except KeyboardInterrupt:
        interrupted = True
    except (BotError, MeasureError) as error:
        if isinstance(payload, PickledPayload):
            _turn_cause_into_text(error)
        raise
    totals = experiment.totals(rounds, start)
    worker = platform.node(), os.getpid(), threading.get_ident()
    return BatchResult(totals, interrupted, time.perf_counter() - began, worker)


def _turn_cause_into_text(error: Exception) -> None:
    """Dask pickles an error's cause with it, and a user's exception may not be picklable."""
    if error.__cause__ is not None:
        error.add_note("In the worker:\n" + "".join(traceback.format_exception(error.__cause__)))
    error.__cause__ = error.__context__ = None
