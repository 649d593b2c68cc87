"""What a workbook may cost, over all its sheets."""

from __future__ import annotations

from collections import Counter
from operator import mul

MAX_UNPACKED = 100_000_000
MAX_CELLS = 4_000_000
MAX_TEXT = 200_000_000
HAS_PASSWORD = "the workbook has a password: save a copy without one"


class Refused(Exception):
    """The cause of a `TableError`."""


def too_large(limit: str) -> Refused:
    """Make the error for a workbook that is past a limit."""
    cure = "Copy the table to a new workbook, or save it as CSV"
    return Refused(f"the workbook is over the limit of {limit}. {cure}")


class Budget:
    """Adds up the cells and the text that calamine will allocate, and refuses too many."""

    def __init__(self) -> None:
        #: The length of each shared string, and how many cells hold each.
        self.lengths: list[int] = []
        self.uses = Counter[int]()
        self._cells = self._text = self._height = self._width = 0

    def next_sheet(self) -> None:
        """Start on another sheet."""
        self._height = self._width = 0

    def reach(self, height: int, width: int) -> None:
        """Note a filled cell. A sheet costs the whole rectangle from A1 that holds them all."""
        if height > self._height or width > self._width:
            before = self._height * self._width
            self._height, self._width = max(height, self._height), max(width, self._width)
            self.spend(cells=self._height * self._width - before)

    def spend(self, *, cells: int = 0, text: int = 0) -> None:
        """Count some cells, or some characters."""
        self._cells += cells
        self._text += text
        if self._cells > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells, counted from A1 to each sheet's last value")
        if self._text > MAX_TEXT:
            raise too_large(f"{MAX_TEXT:,} characters")

    def finish(self) -> None:
        """Count a copy of a shared string for each cell, as if the longest were the most used."""
        uses = sorted(self.uses.values(), reverse=True)
        self.spend(text=sum(map(mul, uses, sorted(self.lengths, reverse=True))))
