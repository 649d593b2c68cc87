"""From text to rows of cells that know their line."""

from __future__ import annotations

import csv
import io
import os
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import TypeAlias

import attrs

from boardrules import FieldError
from boardrules.authoring import brief
from boardrules.core._files import file_name
from boardrules.games.conect_go._decks._csv._text import read_text
from boardrules.games.conect_go._decks._deck import MAX_CARDS
from boardrules.games.conect_go._decks._errors import TableError, TableWarning
from boardrules.games.conect_go._decks._names import key, tidy
from boardrules.topology._names import letters

RowTest: TypeAlias = Callable[[Sequence[str]], bool]
"""Tells whether some cells look like a row of the table that is being read."""

MAX_COLUMNS = 1_000
_MAX_ROWS = MAX_CARDS + 1_000  # Leaves room for titles and notes.
_MAX_REMARKS = 10
_DELIMITERS = "\t;|,"  # The less likely one is inside a cell, the earlier it wins a tie.
_SEP_LINE = re.compile(r'\A *"?sep=([^\w"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_END = "\0"  # No text holds it, so it can mark the end, where an open quote will swallow it.


@attrs.frozen
class Row:
    """A row with something in it.

    Attributes:
        line: The line of the file where it starts.
        cells: Its tidied cells, up to the last one that is filled.
        width: How many cells the file gives it, empty ones included.
        after_gap: Whether an empty row comes just before it.
    """

    line: int
    cells: tuple[str, ...]
    width: int
    after_gap: bool

    def at(self, place: int) -> str:
        """Return a cell, which is empty if the row stops short of it."""
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    def repeats(self, other: Row) -> bool:
        """Tell whether it says the same as another row, in any letter case."""
        return len(self.cells) == len(other.cells) and all(
            key(own) == key(cell) for own, cell in zip(self.cells, other.cells, strict=True)
        )


@attrs.define
class Sheet:
    """A file that is being read, and the remarks that its owner should hear if that succeeds."""

    file: str
    delimiter: str
    rows: list[Row]
    #: About its encoding. They may be the cause of any fault, so an error tells them too.
    doubts: list[str]
    _remarks: list[str] = attrs.field(factory=list, init=False)

    def error(self, cause: str, row: Row | None = None, column: str | None = None) -> TableError:
        """Make the error for a fault at a place."""
        cause = ". Note that ".join([cause, *self.doubts]).replace("?. Note", "? Note")
        return TableError(self.file, cause, None if row is None else row.line, column)

    def remark(self, text: str) -> None:
        """Note something that was left out or changed."""
        self._remarks.append(text)

    def leave_out(self, row: Row, why: str) -> None:
        """Note that a row is no part of the table."""
        self.remark(f"line {row.line}, {brief(row.filled[0])}, is left out as {why}")

    def warn(self) -> None:
        """Give the remarks as one warning, which points at the caller of `read_csv`."""
        remarks = self.doubts + self._remarks
        shown, more = remarks[:_MAX_REMARKS], len(remarks) - _MAX_REMARKS
        if shown:
            text = "; ".join(shown) + (f"; and {more:,} more" if more > 0 else "")
            warnings.warn(f"{self.file}: {text}", TableWarning, stacklevel=4)

    def check_width(self, header: Row, row: Row) -> None:
        """Refuse a row that overflows the header, as its cells may be under the wrong headings."""
        if len(row.cells) > header.width:
            fault = f"{brief(row.cells[-1])} has no heading. Give its column one"
            raise self.overflow(fault, row, column_letter(len(row.cells) - 1))

    def overflow(self, fault: str, row: Row, column: str) -> TableError:
        """Make the error for a row in which a delimiter may have split a cell in two."""
        cure = f"if a cell on this line holds a {self.delimiter!r}, put that cell in double quotes"
        return self.error(f"{fault}, or, {cure}", row, column)


def column_letter(place: int) -> str:
    """Name a column from 0 as a spreadsheet shows it."""
    return letters(place).upper()


def read_sheet(
    path: str | os.PathLike[str], encoding: str | None, delimiter: str | None, is_row: RowTest
) -> Sheet:
    """Read the rows of a file, finding its encoding and its delimiter unless they are given."""
    if delimiter is not None and not (
        isinstance(delimiter, str) and re.fullmatch(r'[^\w"\r\n\0]', delimiter)
    ):
        raise FieldError("delimiter", "one character, such as ',' or ';'", delimiter)
    file = file_name(path)
    text, doubt = read_text(file, encoding)
    if declared := _SEP_LINE.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    delimiter = delimiter or max(_DELIMITERS, key=lambda mark: _fit(text, mark, is_row))
    rows = list(islice(_rows(file, text, delimiter, is_row), _MAX_ROWS + 1))
    if len(rows) > _MAX_ROWS:
        raise TableError(file, f"the file is over the limit of {MAX_CARDS:,} rows")
    if not rows:
        raise TableError(file, "the file is empty")
    return Sheet(file, delimiter, rows, [doubt] if doubt else [])


def _fit(text: str, delimiter: str, is_row: RowTest) -> int:
    """Score a delimiter by how much of a table it makes of the start of the text.

    `csv.Sniffer` is no use here: titles, ragged rows and decimal commas all mislead it.
    """
    score = 0
    reader = csv.reader(io.StringIO(text[:200_000]), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in islice(filter(any, reader), 200):
            if len(cells) > 1:
                fits = is_row([tidy(cell) for cell in cells[:MAX_COLUMNS]])
                score += 1 + 2 * (len(cells) > 3) + 4 * fits
    return score


def _rows(file: str, text: str, delimiter: str, is_row: RowTest) -> Iterator[Row]:
    lines = chain(io.StringIO(text), [_END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line, after_gap = 1, False
    try:
        for raw in reader:
            if raw == [_END] and line == reader.line_num:
                return
            joined = "".join(raw)
            if _END in joined or ("\n" in joined and _swallows_rows(raw, delimiter, is_row)):
                raise TableError(file, 'a double quote (") opens a cell and is not closed', line)
            if len(raw) == 1 and delimiter in joined:
                raw = _unwrapped(joined, delimiter, is_row)
            cells = _trimmed(raw) if joined.strip() else ()
            if len(cells) > MAX_COLUMNS:
                raise TableError(file, f"the row is over the limit of {MAX_COLUMNS:,} cells", line)
            if cells:
                yield Row(line, cells, len(raw), after_gap)
            line, after_gap = reader.line_num + 1, not cells
    except csv.Error:
        cause = 'a cell is too long, perhaps because a double quote (") is not closed'
        raise TableError(file, cause, line) from None


def _unwrapped(cell: str, delimiter: str, is_row: RowTest) -> list[str]:
    """Split a row that is quoted whole, as an Excel that expected another delimiter saves it."""
    inner = next(csv.reader([tidy(cell)], delimiter=delimiter, skipinitialspace=True), [])
    return inner if len(inner) > 3 and is_row(inner) else [cell]


def _swallows_rows(raw: list[str], delimiter: str, is_row: RowTest) -> bool:
    """Tell whether a quoted cell of several lines is really rows between two stray quotes."""
    wide = (cell for cell in raw if "\n" in cell and cell.count(delimiter) >= len(raw) - 1)
    lines = (line for cell in wide for line in cell.split("\n"))
    return any(
        is_row([tidy(cell) for cell in line.split(delimiter)])
        for line in lines
        if delimiter in line
    )


def _trimmed(raw: list[str]) -> tuple[str, ...]:
    end = len(raw)
    while end and not tidy(raw[end - 1]):
        end -= 1
    return tuple(map(tidy, raw[: min(end, MAX_COLUMNS + 1)]))
