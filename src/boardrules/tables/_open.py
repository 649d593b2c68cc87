"""From a path to a table."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from boardrules.core._checks import check_type, check_whole
from boardrules.core._errors import FieldError
from boardrules.core._files import file_name
from boardrules.tables._cells import Cell
from boardrules.tables._csv import WORKBOOK_SUFFIXES, read_csv
from boardrules.tables._errors import TableError, TableWarning
from boardrules.tables._layout import find_header
from boardrules.tables._table import Table

MAX_BYTES = 10_000_000
_MAX_REMARKS = 10
_WORKBOOK_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


def _has_two_cells(cells: Sequence[Cell]) -> bool:
    return sum(map(bool, cells)) > 1


@contextmanager
def open_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header_line: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    is_row: Callable[[Sequence[Cell]], bool] = _has_two_cells,
    workbooks: bool = True,
    stacklevel: int = 1,
) -> Iterator[Table]:
    r"""Read a CSV file or a workbook, told by its content, for use in a `with` block.

    Whatever is `None` is worked out from the file. When the block ends well, all remarks are given
    as one `TableWarning`.

    Args:
        path: A file of at most 10 MB, 20,000 rows and 1,000 columns. An `.xlsx`, `.xls` or `.ods`
            workbook needs the `workbooks` extra.
        sheet: The name of a workbook's sheet. By default the only one with a row of your table.
        header_line: The line that holds the headings, from 1, or 0 if there are none. By default
            the fullest row above the numbers.
        delimiter: The character between cells, in a CSV file.
        encoding: That of a CSV file which is not Unicode. Without it, such a file is read as
            Windows-1252, with a warning.
        is_row: Tells whether some cells look like a row of your table. It helps to find the
            delimiter, the sheet and the notes. By default any two filled cells do.
        workbooks: With `False`, a file with a workbook's content or name is refused.
        stacklevel: Which caller the warning points at, as in `warnings.warn`.

    Raises:
        TableError: If the file is faulty, ambiguous or too large.
        OSError: If it cannot be opened.

    Examples:
        >>> from pathlib import Path
        >>> _ = Path("units.csv").write_text("My army\nUnit;Cost\nArcher;2,5\nKnight;n/a")
        >>> with open_table("units.csv") as table:
        ...     table.labels, table.numbers("cost")
        (['Unit', 'Cost'], [[Decimal('2.5'), None]])
    """
    if header_line is not None:
        header_line = check_whole("header_line", header_line, 0)
    if sheet is not None:
        check_type("sheet", sheet, str, "the name of a sheet")
    if delimiter is not None and not (
        isinstance(delimiter, str) and re.fullmatch(r'[^\w"\r\n\0]', delimiter)
    ):
        raise FieldError("delimiter", "one character, such as ',' or ';'", delimiter)
    with open(file := file_name(path), "rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    is_workbook = data.startswith(_WORKBOOK_STARTS)
    if not workbooks and (is_workbook or file.lower().endswith(WORKBOOK_SUFFIXES)):
        cause = "this is a workbook: use read() in place of read_csv(), or save it as CSV"
        raise TableError(file, cause)
    if len(data) > MAX_BYTES:
        raise TableError(file, f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    if is_workbook:
        from boardrules.tables._workbooks import read_sheet  # Only a workbook needs its imports.

        table = read_sheet(file, data, sheet, is_row)
    elif sheet is None:
        table = read_csv(file, data, encoding, delimiter, is_row)
    else:
        raise TableError(file, "this is CSV text, which has no sheets: leave out sheet=")
    table.use_header(find_header(table, header_line))
    yield table
    if remarks := list(filter(None, [table._doubt, *table._remarks])):
        more = len(remarks) - _MAX_REMARKS
        text = "; ".join(remarks[:_MAX_REMARKS]) + (f"; and {more:,} more" if more > 0 else "")
        placed = TableError(table._file, text, sheet=table._sheet)
        warnings.warn(str(placed), TableWarning, stacklevel=stacklevel + 2)
