"""CSV files: from bytes to rows, however they were saved, and from rows to a safe file."""

import csv
import functools
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from numbers import Number
from typing import Literal, SupportsFloat

from boardrules.core._checks import check_choice
from boardrules.core._errors import FieldError, brief
from boardrules.core._files import file_name, write_atomically
from boardrules.tables._cells import MAX_COLUMNS, Cell, RowTest, filled_rows, guard
from boardrules.tables._errors import TableError
from boardrules.tables._normalize import UNSEEN
from boardrules.tables._table import Table

WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
_DELIMITERS = "\t;|,"  # The less likely one is inside a cell, the earlier it wins a tie.
_SEP_LINE = re.compile(r'\A *"?sep=([^\w"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_END = "\0"  # No text holds it, so it can mark the end, where an open quote will swallow it.
_INNER_FORMULA = re.compile(r'(?<=[,;|\t\r\n])(?=[\s"]*[-=+@＝＋－＠])')

_Fits = Callable[[Iterable[str]], bool]


def read_csv(
    file: str, data: bytes, encoding: str | None, delimiter: str | None, is_row: RowTest
) -> Table:
    """Split a file into rows and cells, by a delimiter that is worked out unless it is given."""
    text, doubt = _decode(file, data, encoding)
    if re.match(r"\s*<(\?xml|!doctype|html|table)\b", text[:1000], re.IGNORECASE):
        raise TableError(file, "this is XML or a web page: save it as .xlsx, .xls, .ods or CSV")
    cell = functools.cache(Cell)  # Each distinct text is read once.

    def fits(texts: Iterable[str]) -> bool:
        return is_row(list(map(cell, islice(texts, MAX_COLUMNS))))

    if declared := _SEP_LINE.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    delimiter = delimiter or max(_DELIMITERS, key=lambda mark: _score(text, mark, fits))
    lines = ((line, list(map(cell, raw))) for line, raw in _split(file, text, delimiter, fits))
    return Table(file, None, delimiter, is_row, doubt, filled_rows(file, None, lines))


def _score(text: str, delimiter: str, fits: _Fits) -> int:
    """Score a delimiter by how much of a table it makes of the start of the text.

    `csv.Sniffer` does not work here: titles, ragged rows and decimal commas all mislead it.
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


def _decode(file: str, data: bytes, encoding: str | None) -> tuple[str, str | None]:
    """Return a file's text, with line feeds for its line endings, and any doubt of its encoding."""
    known = _unicode_encoding(data) if encoding is None else encoding
    try:
        text = _line_feeds(data.decode("cp1252" if known is None else known))
    except UnicodeDecodeError as error:
        before = _line_feeds(data[: error.start].decode("latin-1").replace("\0", ""))
        cause = (
            f"the text does not read as {known or 'UTF-8 or Windows-1252'}: save it as CSV UTF-8, "
            "or name its encoding, as in encoding='cp1251'"
        )
        raise TableError(file, cause, before.count("\n") + 1) from None
    except (LookupError, ValueError, TypeError):
        raise FieldError("encoding", "a name such as 'utf-8'", encoding) from None
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        cause = "a NUL character shows that this is not text: save it as CSV, or pass encoding="
        raise TableError(file, cause, text.count("\n", 0, text.index("\0")) + 1)
    if known is not None:
        return text, None
    line, shown = next(pair for pair in enumerate(text.split("\n"), 1) if not pair[1].isascii())
    return text, (
        f"the file is not Unicode, so it is read as Windows-1252, which makes line {line} "
        f"{brief(shown)} (pass encoding='cp1252' if that is right, or else the file's own encoding)"
    )


def _unicode_encoding(data: bytes) -> str | None:
    # JSON's detector gives these three names only for a byte order mark.
    if (marked := json.detect_encoding(data)) in ("utf-8-sig", "utf-16", "utf-32"):
        return marked.removesuffix("-sig")
    # Digits and delimiters in UTF-16 have a zero byte each, always on the same side.
    sample = data[:4096].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 8 > len(sample):
        return "utf-16-be" if even > odd else "utf-16-le"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    return None


def _line_feeds(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def write_table(
    path: str | os.PathLike[str],
    rows: Iterable[Iterable[str | SupportsFloat | None]],
    *,
    delimiter: Literal[",", ";", "\t"] = ",",
) -> None:
    """Write a CSV file in UTF-8, as Excel expects it. It is replaced whole or not at all.

    Text that a spreadsheet would run or rewrite gets an apostrophe in front, which reading
    removes. Inside a cell, an invisible U+2060 goes between a delimiter and a formula, and reading
    removes that too. A `Cell` whose `meaning` is `"missing"` or `"total"` keeps that meaning.

    Examples:
        >>> from pathlib import Path
        >>> write_table("agents.csv", [["name", "rank"], ["007", 7]])
        >>> Path("agents.csv").read_text(encoding="utf-8-sig").split()
        ['name,rank', "'007,7"]
    """
    check_choice("delimiter", delimiter, (",", ";", "\t"))
    file = file_name(path)
    if file.lower().endswith(WORKBOOK_SUFFIXES):
        raise FieldError("path", "the name of a CSV file, not of a workbook", file)
    text = "".join(delimiter.join(map(_written, row)) + "\r\n" for row in rows)
    write_atomically(file, text.encode("utf-8-sig"))


def _written(value: object) -> str:
    text = "" if value is None else str(value)
    is_word = isinstance(value, Cell) and value.meaning in ("missing", "total")
    if not (is_word or isinstance(value, Number)):
        # A spreadsheet that is set for another delimiter ignores a quote in the middle of what it
        # takes for a cell, so it would split "a;=1+1;" and run the middle.
        text = _INNER_FORMULA.sub(UNSEEN, guard(text))
    # `csv.writer` would quote only its own delimiter.
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[,;|"\t\r\n]', text) else text
