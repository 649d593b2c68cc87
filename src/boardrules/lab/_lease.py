"""Telling busy workers to stop, which `concurrent.futures` has no way to do.

A run keeps an empty file for as long as it wants results. A worker that was given the file's path
gives up as soon as it cannot find it. If that happens while the run still wants the batch, as it
does on another machine, the run sends the batch again with no lease.
"""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_SECONDS_BETWEEN_LOOKS = 0.05


class LeaseGone(BaseException):
    """Abandons a batch. Like an interrupt, it is no fault of the game in hand."""


@contextmanager
def leased() -> Iterator[str | None]:
    """Hold a lease, and yield its path. Yield `None` if there is nowhere to write."""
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


def watch(lease: str | None) -> Callable[[], None]:
    """Make a check, cheap enough for every move, that raises `LeaseGone` once it has gone."""
    if lease is None:
        return lambda: None
    next_look = time.monotonic()

    def check() -> None:
        nonlocal next_look
        if time.monotonic() >= next_look:
            if not os.path.exists(lease):
                raise LeaseGone
            next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    return check
