"""Cancelling batches that have started, which `concurrent.futures` cannot do.

A run keeps an empty file, the run file, for as long as it wants results. A worker that was given
the file's path stops as soon as it cannot find it. If that happens while the run still wants the
batch, as it does on another machine, the run sends the batch again with no path.
"""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_SECONDS_BETWEEN_CHECKS = 0.05


class Cancelled(BaseException):
    """Stops a batch. Like an interrupt, it is not an error in the game that is being played."""


@contextmanager
def create_run_file() -> Iterator[str | None]:
    """Keep a run file, and yield its path. Yield `None` if there is nowhere to write."""
    path = None
    with suppress(OSError):
        handle, path = tempfile.mkstemp(prefix="boardrules-run-")
        os.close(handle)
    try:
        yield path
    finally:
        if path is not None:
            with suppress(OSError):
                os.unlink(path)


def watch(run_file: str | None) -> Callable[[], None]:
    """Make a check, cheap enough for every move, that raises `Cancelled` once the file is gone."""
    if run_file is None:
        return lambda: None
    next_check = time.monotonic()

    def check() -> None:
        nonlocal next_check
        if time.monotonic() >= next_check:
            if not os.path.exists(run_file):
                raise Cancelled
            next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS

    return check
