import datetime
import struct
import sys
from decimal import Decimal
from random import Random

import pytest

from boardrules.tables import TableError, TableWarning, open_table
from tests.tables.workbooks import edited, ods, xls, xlsx, xlsxwriter

UNITS = [["Unit", "Cost"], ["Archer", 3], ["Knight", 8]]
SHEET = "xl/worksheets/sheet1.xml"
formats = pytest.mark.parametrize("make", [xlsx, xls, ods])


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (path := tmp_path / "book.csv").write_bytes(data)  # The name says nothing.
        with open_table(path, **options) as table:
            return table

    return read


def cells(table):
    return [list(row.cells) for row in table.rows]


@formats
def test_values_read_as_the_sheet_shows_them_on_the_rows_where_it_shows_them(read, make):
    values = ["Ñu 狼", 0.1 * 7 * 10, 1.125, True, datetime.date(2020, 1, 2), "#DIV/0!", "007"]
    table = read(make({"S": [[], [], [None, *"abcdefg"], [], [None, *values]]}))
    assert cells(table) == [["", "Ñu 狼", "7", "1.125", "TRUE", "2020-01-02", "#DIV/0!", "007"]]
    assert (table.header.line, table.rows[0].line) == (3, 5)
    assert table.numbers("c", "f", decimal=",") == [[Decimal("1.125")], [None]]


@formats
def test_the_only_sheet_that_could_be_meant_is_read(read, make):
    book = make({"About": [["Made by me"]], "Old": UNITS, "Army": UNITS[:2], "3": []}, ["Old"])
    assert cells(read(book)) == [["Archer", "3"]]
    assert len(read(book, sheet="old").rows) == 2
    with pytest.raises(TableError, match=r"no sheet 'Navy'. .* 'About', 'Old', 'Army', '3'"):
        read(book, sheet="Navy")
    with pytest.raises(TableError, match="sheet '3': the sheet is empty"):
        read(book, sheet="3")


@formats
def test_several_sheets_that_could_be_meant_are_listed(read, make):
    with pytest.raises(TableError, match=r"meant: 'Army', 'Navy'. Choose one with sheet="):
        read(make({"Army": UNITS, "About": [["Made by me"]], "Navy": UNITS}))
    with pytest.raises(TableError, match="the workbook is empty"):
        read(make({"1": [], "2": []}))


@pytest.mark.parametrize("make", [xlsx, xlsxwriter, xls, ods])
def test_a_formula_with_no_saved_value_says_to_open_and_save_the_file(read, make):
    with pytest.warns(TableWarning, match="line 3 has a formula .* spreadsheet and save it"):
        table = read(make({"S": [["Unit", "Cost"], ["Knight", 8], ["Archer", "=B2+1"]]}))
    assert table.rows[1].at(1) == ("" if make is xls else "=B2+1")
    assert "spreadsheet and save it" in str(table.error("too little"))


@pytest.mark.filterwarnings("error")
def test_a_formula_gives_its_saved_value(read):
    book = xlsxwriter({"S": [["Unit", "Cost"], ["Archer", "=1+2"], ["Knight", 0]]})
    worked_out = edited(book, SHEET, b"</f><v>0", b"</f><v>3")
    assert cells(read(worked_out)) == [["Archer", "3"], ["Knight", "0"]]
    saved_again = edited(book, "xl/workbook.xml", b' fullCalcOnLoad="1"', b"")
    assert cells(read(saved_again))[0] == ["Archer", "0"]


@formats
def test_a_duration_reads_alike_in_every_format(read, make):
    spans = [datetime.timedelta(minutes=minutes, seconds=5) for minutes in (90, 26 * 60)]
    table = read(make({"S": [["Unit", "Cost", "March", "Siege"], ["Archer", 3, *spans]]}))
    assert cells(table) == [["Archer", "3", "01:30:05", "26:00:05"]]


def test_an_error_value_as_libreoffice_marks_it_is_kept(read):
    book = ods({"S": [*UNITS, ["Mule", "#DIV/0!"]]})
    marked = b'office:string-value="" calcext:value-type="error"'
    assert (
        cells(read(edited(book, "content.xml", b'office:string-value=""', marked)))[2][1]
        == "#DIV/0!"
    )


def test_long_strings_that_run_over_the_records_of_an_xls_file_are_read(read):
    rows = [[f"{'狼x'[n % 2] * 3000}{n}", n] for n in range(12)]
    assert cells(read(xls({"S": [["text", "n"], *rows]}))) == [[t, str(n)] for t, n in rows]


def test_large_ranges_that_hold_nothing_cost_nothing(read):
    expected = cells(read(xlsx({"S": UNITS})))
    wide = edited(xlsx({"S": UNITS}), SHEET, b'ref="A1:B3"', b'ref="A1:XFD1048576"')
    styled = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert cells(read(edited(wide, SHEET, b"</sheetData>", styled))) == expected
    empty = ods_rows(1048000, '<table:table-cell table:number-columns-repeated="16384"/>')
    assert cells(read(empty)) == expected
    old, new = (
        struct.pack("<HHIIHH", 0x200, 14, 0, y, 0, x) for y, x in [(3, 2), (2**32 - 1, 256)]
    )
    book = xls({"S": UNITS})
    assert old in book
    assert cells(read(book.replace(old, new))) == expected


def ods_rows(repeats, cells):
    row = f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
    end = b"</table:table>"
    return edited(ods({"S": UNITS}), "content.xml", end, row.encode() + end)


def ods_cell(repeats, text="x"):
    start = (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeats}">'
    )
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def xlsx_rows(rows, book=None):
    return edited(book or xlsx({"S": UNITS}), SHEET, b"</sheetData>", rows + b"</sheetData>")


def with_size(size):
    """Make the zip's directory claim a size for the sheet."""
    data = xlsx_rows(b" " * 1_000_000)
    at = data.rindex(SHEET.encode()) - 46 + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def far_xls():
    near, far = (struct.pack("<4H", 0x27E, 10, *at) for at in ((2, 1), (65535, 65535)))
    return xls({"S": UNITS}).replace(near, far)


def shared_xlsx():
    strings = b"<sst><si><t>%s</t></si></sst>" % (b"x" * 1_000_000)
    book = edited(xlsx({"S": [[1]]}), "xl/sharedStrings.xml", b"", strings)
    return xlsx_rows(b'<row><c t="s"><v>0</v></c></row>' * 300, book)


TOO_LARGE = {
    "a zip of gigabytes": (lambda: with_size(4_000_000_000), "100 MB when unpacked"),
    "a zip that understates its size": (lambda: with_size(100), "is damaged"),
    "millions of elements": (lambda: xlsx_rows(b"<c/>" * 4_000_001), "XML elements"),
    "a far cell in xlsx": (
        lambda: xlsx_rows(b'<row><c r="XFD1048576"><v>1</v></c></row>'),
        "cells",
    ),
    "a far row in xlsx": (lambda: xlsx_rows(b'<row r="999999999"><c><v>1</v></c></row>'), "cells"),
    "a far cell in xls": (far_xls, "is damaged"),
    "a wide and long xls": (
        lambda: xls({"S": [[None] * 255 + [1]] * 16_000}),
        "4,000,000 cells",
    ),
    "one long string in many cells": (shared_xlsx, "characters"),
    "repeated rows": (lambda: ods_rows(10**9, ods_cell(1)), "cells"),
    "repeated columns": (lambda: ods_rows(1, ods_cell(10**9)), "cells"),
    "repeated text": (lambda: ods_rows(1000, ods_cell(1000, "x" * 1000)), "characters"),
    "repeated spaces": (
        lambda: ods_rows(1, ods_cell(1, f'<text:s text:c="{10**9}"/>')),
        "characters",
    ),
    "repeated empty cells": (
        lambda: ods_rows(1, f'<table:table-cell table:number-columns-repeated="{10**9}"/>' * 2),
        "cells",
    ),
    "entities": (
        lambda: edited(xlsx({"S": UNITS}), SHEET, b"<work", b'<!DOCTYPE a [<!ENTITY b "c">]><work'),
        "is damaged",
    ),
}


@pytest.mark.parametrize("case", TOO_LARGE)
def test_a_workbook_past_the_limits_never_reaches_calamine(read, monkeypatch, case):
    make, message = TOO_LARGE[case]
    opened = []
    monkeypatch.setattr(
        "python_calamine.CalamineWorkbook", type("Spy", (), {"from_path": opened.append})
    )
    with pytest.raises(TableError, match=message):
        read(make())
    assert not opened


def test_a_sheet_has_the_limits_of_any_table(read):
    with pytest.raises(TableError, match=r"sheet 'S': .*20,000 rows"):
        read(ods_rows(30_000, ods_cell(2)))
    with pytest.raises(TableError, match=r"sheet 'S', line 4: .*1,000 cells"):
        read(ods_rows(1, ods_cell(1001)))


@formats
def test_a_damaged_workbook_is_read_or_refused(read, make):
    book, rng, refused = make({"S": UNITS}), Random(0), 0
    for _ in range(40):
        data = bytearray(book[: rng.choice([None, None, None, rng.randrange(8, len(book))])])
        for _ in range(3):
            data[rng.randrange(4, min(len(data), 2500))] = rng.choice([0, 1, 255])
        try:
            read(bytes(data))
        except TableError:
            refused += 1
    assert refused
    assert cells(read(book)) == [["Archer", "3"], ["Knight", "8"]]


@formats
@pytest.mark.parametrize("ours", ["_workbooks._cell", "_zipped.Budget.spend"])
def test_a_bug_of_ours_is_not_blamed_on_the_file(read, make, monkeypatch, ours):
    monkeypatch.setattr(f"boardrules.tables.{ours}", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        read(make({"S": UNITS, "T": UNITS}))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"PK\5\6" + bytes(18), {}, "not an .xlsx or .ods"),
        (b'<?xml version="1.0"?><Workbook/>', {}, "XML or a web page"),
        (b"a,b\n1,2", {"sheet": "S"}, "has no sheets"),
    ],
)
def test_what_is_not_a_workbook_is_refused_with_its_cause(read, data, options, message):
    with pytest.raises(TableError, match=message):
        read(data, **options)


def test_a_password_is_named_as_the_cause(read):
    book = xls({"S": UNITS})
    with pytest.raises(TableError, match="has a password"):
        read(book.replace(b"\xe1\0\2\0", b"\x2f\0\2\0", 1))


@pytest.mark.parametrize(("make", "package"), [(xlsx, "python-calamine"), (xls, "xlrd")])
def test_a_missing_extra_says_what_to_install(read, monkeypatch, make, package):
    monkeypatch.setitem(sys.modules, package.replace("-", "_"), None)
    with pytest.raises(ModuleNotFoundError, match=rf"pip install {package}.*\[workbooks\]"):
        read(make({"S": UNITS}))
    assert cells(read(b"a,b\n1,2")) == [["1", "2"]]
