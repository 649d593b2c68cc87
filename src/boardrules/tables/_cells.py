"""Cells, and rows that know their line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Literal, Self, TypeAlias

import attrs

from boardrules.tables import _words as words
from boardrules.tables._errors import TableError
from boardrules.tables._normalize import normalize
from boardrules.tables._numbers import Number, read_number

MAX_ROWS = 21_000  # 20,000, and room for titles and notes.
MAX_COLUMNS = 1_000


class Cell(str):
    """The text of a cell, normalized, and without an apostrophe that only marks it as text.

    Examples:
        >>> Cell(" 7,0 ").whole, Cell("61 km/h").is_number, Cell("#DIV/0!").meaning
        (7, True, 'missing')
        >>> Cell("Total").meaning, Cell("'Total").meaning, Cell("'Total")
        ('total', None, 'Total')
    """

    _raw: str

    def __new__(cls, text: str = "") -> Self:
        """Read the text that a file holds."""
        raw = normalize(text)
        cell = super().__new__(cls, words.unguard(raw))
        cell._raw = raw
        return cell

    @cached_property
    def key(self) -> str:
        """The text as `normalize` folds it, for comparing."""
        return normalize(self, fold=True)

    @cached_property
    def _number(self) -> Number | None:
        return read_number(self)

    @property
    def is_number(self) -> bool:
        """Whether it is a number, with or without a unit. `Table.numbers` gives the values."""
        return self._number is not None

    @cached_property
    def whole(self) -> int | None:
        """Its value, if it is a whole number with no unit and one reading, such as `7.0`."""
        return None if self._number is None else self._number.whole

    @cached_property
    def meaning(self) -> Literal["missing", "yes", "no", "name", "total", "note"] | None:
        """What it says, if it is one of the words that tables use, in several languages.

        `"missing"` is a blank, `n/a`, `-` or a spreadsheet's error value. `"yes"` and `"no"`
        include 1 and 0, and `x` or a tick for yes. `"name"` is the heading of names. `"total"`
        labels a sum or an average. `"note"` reads as a comment or a sentence.
        """
        if self.is_number:
            return "yes" if self.whole == 1 else "no" if self.whole == 0 else None
        if words.YES.fullmatch(self.key):
            return "yes"
        if words.NO.fullmatch(self.key):
            return "no"
        if self and self != self._raw:
            return None
        if words.MISSING.fullmatch(self.key):
            return "missing"
        if words.NAME.fullmatch(self.key):
            return "name"
        if words.TOTAL.fullmatch(self.key):
            return "total"
        return "note" if words.NOTE.match(self.key[:200]) else None


EMPTY = Cell()
Lines: TypeAlias = Iterable[tuple[int, list[Cell]]]
RowTest: TypeAlias = Callable[[Sequence[Cell]], bool]


@attrs.frozen
class Row:
    """A row with something in it.

    Attributes:
        line: The line of the file where it starts, or its number in a workbook.
        cells: Its cells, up to the last one that is filled.
        after_gap: Whether an empty row comes just before it.
    """

    line: int
    cells: tuple[Cell, ...]
    _width: int  # With the empty cells at its end.
    after_gap: bool

    def at(self, column: int) -> Cell:
        """Return the cell in a column, from 0. It is empty if the row stops short of it."""
        return self.cells[column] if column < len(self.cells) else EMPTY

    @property
    def filled(self) -> list[Cell]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


def filled_rows(file: str, sheet: str | None, lines: Lines) -> list[Row]:
    """Make a row of each numbered line that is not empty, within the limits."""
    rows, after_gap = [], False
    for line, cells in lines:
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            cause = f"the row is over the limit of {MAX_COLUMNS:,} cells"
            raise TableError(file, cause, line, sheet=sheet)
        if cells:
            rows.append(Row(line, tuple(cells), width, after_gap))
        if len(rows) > MAX_ROWS:
            raise TableError(file, "the table is over the limit of 20,000 rows", sheet=sheet)
        after_gap = not cells
    return rows
