"""From the text of a CSV file to its rows."""

from __future__ import annotations

import csv
import functools
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from boardrules.tables._cells import MAX_COLUMNS, Cell, RowTest, filled_rows
from boardrules.tables._errors import TableError
from boardrules.tables._table import Table

_DELIMITERS = "\t;|,"  # The less likely one is inside a cell, the earlier it wins a tie.
_SEP_LINE = re.compile(r'\A *"?sep=([^\w"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_END = "\0"  # No text holds it, so it can mark the end, where an open quote will swallow it.

_Fits = Callable[[Iterable[str]], bool]


def read_delimited(
    file: str, text: str, doubt: str | None, delimiter: str | None, is_row: RowTest
) -> Table:
    """Split text into rows and cells, by a delimiter that is worked out unless it is given."""
    if re.match(r"\s*<(\?xml|!doctype|html|table)\b", text[:1000], re.IGNORECASE):
        raise TableError(file, "this is XML or a web page: save it as .xlsx, .xls, .ods or CSV")
    cell = functools.cache(Cell)  # Each distinct text is read once.

    def fits(texts: Iterable[str]) -> bool:
        return is_row(list(map(cell, islice(texts, MAX_COLUMNS))))

    if declared := _SEP_LINE.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    delimiter = delimiter or max(_DELIMITERS, key=lambda mark: _score(text, mark, fits))
    lines = ((line, list(map(cell, raw))) for line, raw in _split(file, text, delimiter, fits))
    return Table(file, None, delimiter, is_row, doubt, list(filled_rows(file, lines)))


def _score(text: str, delimiter: str, fits: _Fits) -> int:
    """Score a delimiter by how much of a table it makes of the start of the text.

    `csv.Sniffer` is no use here: titles, ragged rows and decimal commas all mislead it.
    """
    score = 0
    reader = csv.reader(io.StringIO(text[:200_000]), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for raw in islice(filter(any, reader), 200):
            if len(raw) > 1:
                score += 1 + 2 * (len(raw) > 3) + 4 * fits(raw)
    return score


def _split(file: str, text: str, delimiter: str, fits: _Fits) -> Iterator[tuple[int, list[str]]]:
    split = functools.partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader, line = split(chain(io.StringIO(text), [_END])), 1
    try:
        for raw in reader:
            if raw == [_END] and line == reader.line_num:
                return
            joined = "".join(raw)
            if _END in joined or ("\n" in joined and _swallows_rows(raw, delimiter, fits)):
                raise TableError(file, 'a double quote (") opens a cell and is not closed', line)
            if len(raw) == 1 and delimiter in joined:
                # An Excel that expected another delimiter saves the row quoted whole.
                inner = next(split([joined.replace("\n", " ")]))
                raw = inner if len(inner) > 3 and fits(inner) else raw
            if len(raw) > MAX_COLUMNS:  # One cell stands for all that are past the limit.
                raw[MAX_COLUMNS:] = ["".join(raw[MAX_COLUMNS:]).strip()[:MAX_COLUMNS]]
            yield line, raw
            line = reader.line_num + 1
    except csv.Error:
        cause = 'a cell is too long, perhaps because a double quote (") is not closed'
        raise TableError(file, cause, line) from None


def _swallows_rows(raw: list[str], delimiter: str, fits: _Fits) -> bool:
    """Tell whether a quoted cell of several lines is really rows between two stray quotes."""
    wide = (cell for cell in raw if "\n" in cell and cell.count(delimiter) >= len(raw) - 1)
    lines = (line for cell in wide for line in cell.split("\n"))
    return any(fits(line.split(delimiter)) for line in lines if delimiter in line)
