"""From rows to a file that a spreadsheet opens as it is meant."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from boardrules import FieldError
from boardrules.authoring import check_choice
from boardrules.core._files import file_name, write_atomically
from boardrules.games.conect_go._decks._csv._text import WORKBOOK_SUFFIXES

# `csv.writer` quotes only its own delimiter. A spreadsheet set for another one would then split
# "a;=1+1" and run the second half.
_NEEDS_QUOTES = re.compile(r'[,;|"]')


def write_sheet(
    path: str | os.PathLike[str], rows: Iterable[Iterable[str | int]], delimiter: str
) -> None:
    """Write rows whose names are guarded. The byte-order mark is how Excel knows UTF-8."""
    check_choice("delimiter", delimiter, (",", ";", "\t"))
    file = file_name(path)
    if file.lower().endswith(WORKBOOK_SUFFIXES):
        raise FieldError("path", "the name of a CSV file, not of a workbook", file)
    text = "".join(delimiter.join(map(_cell, row)) + "\r\n" for row in rows)
    write_atomically(file, text.encode("utf-8-sig"))


def _cell(value: str | int) -> str:
    text = str(value)
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text
