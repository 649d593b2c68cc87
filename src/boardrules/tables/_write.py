"""From rows to a file that a spreadsheet opens as it is meant."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from numbers import Number
from typing import Literal, SupportsFloat

from boardrules.core._checks import check_choice
from boardrules.core._errors import FieldError
from boardrules.core._files import file_name, write_atomically
from boardrules.tables._cells import Cell
from boardrules.tables._words import guard

WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".xlsm", ".xlsb", ".ods", ".numbers")


def write_table(
    path: str | os.PathLike[str],
    rows: Iterable[Iterable[str | SupportsFloat | None]],
    *,
    delimiter: Literal[",", ";", "\t"] = ",",
) -> None:
    """Write a CSV file in UTF-8, as Excel expects it. It is replaced whole or not at all.

    Text that a spreadsheet would run or rewrite gets an apostrophe in front, which reading
    removes. A `Cell` whose `meaning` is `"missing"` or `"total"` keeps that meaning.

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
        text = guard(text)
    # `csv.writer` quotes only its own delimiter. A spreadsheet set for another one would then
    # split "a;=1+1" and run the second half.
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[,;|"\t\r\n]', text) else text
