"""The rows of a sheet in an .xlsx, .xls or .ods workbook, read with python-calamine.

Calamine allocates whatever a file asks for, and aborts the process if it cannot. So the workbook is
measured first, and calamine gets a copy that holds only the parts that were measured.
"""

from __future__ import annotations

import functools
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING

from boardrules.core._errors import brief
from boardrules.core._extras import needs_extra
from boardrules.tables._cells import Cell, RowTest, filled_rows
from boardrules.tables._errors import TableError
from boardrules.tables._normalize import normalize
from boardrules.tables._numbers import Number
from boardrules.tables._table import Table
from boardrules.tables._workbooks._limits import Refused
from boardrules.tables._workbooks._xls import checked_xls
from boardrules.tables._workbooks._zipped import checked_zip

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_MAX_SEARCHED = 30  # Sheets.


def read_sheet(file: str, data: bytes, sheet: str | None, is_row: RowTest) -> Table:
    """Read that sheet, or the only one that could be meant."""
    with needs_extra("workbooks", package="python-calamine", feature="Reading a workbook"):
        from python_calamine import CalamineWorkbook

    # Given bytes, calamine would try every format. A file's suffix holds it to the one measured.
    with tempfile.TemporaryDirectory() as folder, _as_table_error(file):
        errors: dict[tuple[int, int, int], str] = {}
        if data.startswith(b"PK"):
            suffix, copy = checked_zip(data)
        else:
            suffix, (copy, errors) = ".xls", checked_xls(data)
        with open(path := os.path.join(folder, f"copy{suffix}"), "wb") as stream:
            stream.write(copy)
        with CalamineWorkbook.from_path(path) as book:
            index = _choose(book, sheet, is_row)
            name = book.sheet_names[index]
            values = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
    for (place, row, column), text in errors.items():
        if place == index and row < len(values) and column < len(values[row]):
            values[row][column] = text
    cell = functools.lru_cache(maxsize=None, typed=True)(_cell)
    lines = enumerate((list(map(cell, row)) for row in values), 1)
    try:
        return Table(file, name, None, is_row, None, list(filled_rows(file, lines)))
    except TableError as error:
        error.sheet = name
        raise


@contextmanager
def _as_table_error(file: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise TableError(file, str(error)) from None
    except BaseException as error:
        # A panic in Rust is no `Exception`, and its class cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        if isinstance(error, OSError) and error.errno:  # The disk's fault, and not the file's.
            raise
        cause = "the workbook is damaged: open it in a spreadsheet, and save a plain copy or a CSV"
        raise TableError(file, cause) from error


def _choose(book: CalamineWorkbook, sheet: str | None, is_row: RowTest) -> int:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = {n: s for n, s in enumerate(book.sheets_metadata) if s.typ == SheetTypeEnum.WorkSheet}

    def listed(places: list[int]) -> str:
        return ", ".join(brief(sheets[n].name) for n in places[:100]) or "none"

    if sheet is not None:
        key = normalize(sheet, fold=True)
        alike = [n for n in sheets if normalize(sheets[n].name, fold=True) == key]
        if not alike:
            raise Refused(f"there is no sheet {brief(sheet)}. The sheets are {listed([*sheets])}")
        return min(alike, key=lambda n: sheets[n].name != sheet)

    def likeness(place: int) -> tuple[bool, bool, bool]:
        found = book.get_sheet_by_index(place)
        rows = filter(any, found.to_python(nrows=500))
        fits = any(is_row(list(map(_cell, row))) for row in rows)
        return fits, found.height > 0, sheets[place].visible == SheetVisibleEnum.Visible

    meant = [*sheets]
    if 1 < len(meant) <= _MAX_SEARCHED:
        scores = {place: likeness(place) for place in meant}
        best = max(scores.values())
        meant = [place for place in meant if scores[place] == best and best[1]]
    if not meant:
        raise Refused("the workbook is empty")
    if len(meant) > 1:
        raise Refused(f"several sheets could be meant: {listed(meant)}. Choose one with sheet=")
    return meant[0]


def _cell(value: object) -> Cell:
    """Read a value as its sheet shows it. A number has one reading, whatever the decimal mark."""
    if isinstance(value, bool):
        return Cell("TRUE" if value else "FALSE")
    if not isinstance(value, int | float):
        return Cell(str(value))
    cell = Cell(f"{value:.15g}")  # Spreadsheets keep 15 digits, so that 0.7 × 10 is 7.
    if cell.is_number:
        cell._number = Number(Decimal(cell), Decimal(cell), "", "")
    return cell
