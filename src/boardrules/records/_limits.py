"""How much a record may cost to load: the format's own limits, and a caller's lower ones."""

from __future__ import annotations

import time

from boardrules.core._checks import check_time_limit, check_whole
from boardrules.records._json import RecordError

MAX_SIZE = 32 * 2**20
MAX_MOVES = 1_000_000
MAX_ITEMS = 100_000
MAX_HOUSE_RULES = 100
MAX_VALUES = 5_000_000
MAX_DEPTH = 32
MAX_DIGITS = 1000


class Limits:
    """The limits on one load. Its time runs from when it is made."""

    def __init__(
        self,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> None:
        self.size = _lowered(MAX_SIZE, "max_size", max_size)
        self.moves = _lowered(MAX_MOVES, "max_moves", max_moves)
        self._seconds = check_time_limit(time_limit)
        self._began = time.monotonic()

    def check_size(self, data: str | bytes | bytearray) -> None:
        """Refuse a text that is too large. A caller's limit counts a `str` as UTF-8."""
        size = len(data)
        if isinstance(data, str) and size <= self.size < MAX_SIZE:
            size = len(data.encode(errors="replace"))
        if size > self.size:
            most = f"{self.size:,} bytes" if self.size < MAX_SIZE else f"{MAX_SIZE // 2**20} MiB"
            raise RecordError(f"a record is at most {most}, and this is larger")

    def check_moves(self, count: int) -> None:
        """Refuse too many moves."""
        if count > self.moves:
            raise RecordError(f"a record holds at most {self.moves:,}, and this has {count:,}")

    def check_time(self) -> None:
        """Stop a load whose time is up."""
        if time.monotonic() - self._began > self._seconds:
            raise RecordError(f"loading took longer than the time limit of {self._seconds} s")


def _lowered(most: int, name: str, given: int | None) -> int:
    return most if given is None else min(most, check_whole(name, given, 0))


NO_LIMITS = Limits()
"""Only the limits of the format."""
