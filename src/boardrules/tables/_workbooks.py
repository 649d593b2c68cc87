"""The rows of a workbook's sheet: .xlsx and .ods by python-calamine, and .xls by xlrd."""

import datetime
import functools
import io
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from boardrules.core._errors import brief
from boardrules.core._extras import needs_extra
from boardrules.tables._cells import Cell, RowTest, filled_rows
from boardrules.tables._errors import TableError
from boardrules.tables._normalize import UNSEEN, normalize
from boardrules.tables._numbers import Number
from boardrules.tables._table import Table
from boardrules.tables._zipped import HAS_PASSWORD, Budget, Refused, checked_zip, library_errors

_MAX_SEARCHED = 30  # Sheets.
_LONG_DURATION = re.compile(r"PT(\d+)H(\d+)M(\d+)S")  # Calamine leaves those of an .ods as text.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # An .xlsx with a password looks like an .xls.


class _Sheet(NamedTuple):
    name: str
    visible: bool
    #: Gives its rows from A1. The text of a formula with no saved value starts with `UNSEEN`.
    values: Callable[[], Sequence[Sequence[object]]]


def read_sheet(file: str, data: bytes, sheet: str | None, is_row: RowTest) -> Table:
    """Read that sheet, or the only one that could be meant."""
    try:
        with (_zipped_sheets if data.startswith(b"PK") else _xls_sheets)(data) as sheets:
            chosen = _choose(sheets, sheet, is_row)
            values = chosen.values()
    except Refused as error:
        raise TableError(file, str(error)) from error.__cause__
    cell = functools.lru_cache(maxsize=None, typed=True)(_cell)
    rows = filled_rows(file, chosen.name, enumerate((list(map(cell, row)) for row in values), 1))
    return Table(file, chosen.name, None, is_row, _doubt(values), rows)


@contextmanager
def _zipped_sheets(data: bytes) -> Iterator[list[_Sheet]]:
    with needs_extra("workbooks", package="python-calamine", feature="Reading a workbook"):
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    def values(index: int) -> Sequence[Sequence[object]]:
        with library_errors():
            return book.get_sheet_by_index(index).to_python(skip_empty_area=False)

    suffix, copy = checked_zip(data)
    # Given bytes, calamine would try every format. A file's suffix holds it to the one measured.
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"copy{suffix}")).write_bytes(copy)
        with library_errors():
            book = CalamineWorkbook.from_path(path)
        with book:
            yield [
                _Sheet(s.name, s.visible == SheetVisibleEnum.Visible, functools.partial(values, n))
                for n, s in enumerate(book.sheets_metadata)
                if s.typ == SheetTypeEnum.WorkSheet
            ]


@contextmanager
def _xls_sheets(data: bytes) -> Iterator[list[_Sheet]]:
    with needs_extra("workbooks", package="xlrd", feature="Reading an .xls workbook"):
        import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_900_000:  # Up to the year 9999.
            shown = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
            if cell.value < 1 or any(unit in shown.lower() for unit in ("[h", "[m]", "[mm", "[s")):
                return datetime.timedelta(days=cell.value)
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        if cell.ctype == xlrd.XL_CELL_TEXT:
            return cell.value or UNSEEN  # Only a formula holds empty text.
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    def values(sheet: Any) -> Sequence[Sequence[object]]:
        Budget().spend(cells=sum(map(sheet.row_len, range(sheet.nrows))))
        return [list(map(value, row)) for row in sheet.get_rows()]

    try:
        with library_errors():
            book = xlrd.open_workbook(
                file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
            )
    except Refused as error:
        if _ENCRYPTED in data or "is encrypted" in str(error.__cause__):
            raise Refused(HAS_PASSWORD) from None
        raise
    yield [_Sheet(s.name, not s.visibility, functools.partial(values, s)) for s in book.sheets()]


def _choose(sheets: list[_Sheet], name: str | None, is_row: RowTest) -> _Sheet:
    def listed(some: list[_Sheet]) -> str:
        return ", ".join(brief(sheet.name) for sheet in some[:100]) or "none"

    if name is not None:
        key = normalize(name, fold=True)
        alike = [sheet for sheet in sheets if normalize(sheet.name, fold=True) == key]
        if not alike:
            raise Refused(f"there is no sheet {brief(name)}. The sheets are {listed(sheets)}")
        return min(alike, key=lambda sheet: sheet.name != name)

    def likeness(sheet: _Sheet) -> tuple[bool, bool, bool]:
        rows = [row for row in sheet.values() if any(value != "" for value in row)]
        return any(is_row(list(map(_cell, row))) for row in rows[:500]), bool(rows), sheet.visible

    if 1 < len(sheets) <= _MAX_SEARCHED:
        scores = {sheet: likeness(sheet) for sheet in sheets}
        best = max(scores.values())
        sheets = [sheet for sheet in sheets if scores[sheet] == best and best[1]]
    if not sheets:
        raise Refused("the workbook is empty")
    if len(sheets) > 1:
        raise Refused(f"several sheets could be meant: {listed(sheets)}. Choose one with sheet=")
    return sheets[0]


def _doubt(values: Sequence[Sequence[object]]) -> str | None:
    for line, row in enumerate(values, 1):
        if any(isinstance(value, str) and value[:2] in (UNSEEN, f"{UNSEEN}=") for value in row):
            cure = "open the file in a spreadsheet and save it, unless the cell should be blank"
            return f"line {line} has a formula with no saved value ({cure})"
    return None


def _cell(value: object) -> Cell:
    """Read a value as its sheet shows it. A number has one reading, whatever the decimal mark."""
    match value:
        case bool():
            return Cell("TRUE" if value else "FALSE")
        case int() | float():
            cell = Cell(f"{value:.15g}")  # Spreadsheets keep 15 digits, so that 0.7 × 10 is 7.
            if cell.is_number:
                cell._number = Number(Decimal(cell), Decimal(cell), "", "")
            return cell
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return Cell(f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}")
        case str() if parts := _LONG_DURATION.fullmatch(value):
            return Cell(":".join(part.zfill(2) for part in parts.groups()))
        case datetime.datetime():
            return Cell(str(value).removesuffix(" 00:00:00"))
    return Cell(str(value))
