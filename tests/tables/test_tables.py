"""The reader and the writer as anyone's game uses them."""

import csv
import io
import pickle
from decimal import Decimal

import numpy as np
import pytest

from boardrules.games import conect_go
from boardrules.tables import Cell, TableError, TableWarning, normalize, open_table, write_table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return path

    return save


def test_a_table_of_text_alone_has_headings_too(saved):
    with open_table(saved("Events\nName;Effect\nFlood;Lose a turn\nFair;Draw")) as table:
        table.drop_notes()
        assert [row.at(table.column("EFFECT")) for row in table.rows] == ["Lose a turn", "Draw"]
        with pytest.raises(TableError, match=r"line 2: no columns are headed 'cost', in \['Name'"):
            table.column("cost")


def test_remarks_come_as_one_warning_that_points_at_the_caller(saved):
    def read():
        with open_table(saved("unit,cost\nArcher,3\nKnight,8\nTotal,11\n# draft")) as table:
            table.drop_notes(noun="a unit")
            table.remark("is dear", table.rows[1])
            return table.numbers("cost")

    with pytest.warns(
        TableWarning, match="4, .*it is a unit.*5, .*a note.*3, 'Knight', is dear"
    ) as w:
        assert read() == [[3, 8]]
    assert [warning.filename for warning in w] == [__file__]


def test_numbers_keep_their_values_and_a_fault_its_place(saved):
    with open_table(saved("unit;mass;speed\nCart;1.200,5 kg;n/a\nMule;950 kg;fast")) as table:
        assert table.numbers(np.int64(1)) == [[Decimal("1200.5"), 950]]
        with pytest.raises(TableError, match="line 3, column 'speed': 'fast' is not a number"):
            table.numbers("mass", "speed")


def test_what_is_written_reads_back(saved):
    rows = [["=1+1", -2], ["a\tb;c", np.int8(7)], ["n/a", 2.5], [Cell("n/a"), None]]
    write_table(path := saved(""), [["name", "x"], *rows], delimiter="\t")
    assert "'=1+1\t-2" in path.read_text(encoding="utf-8")
    with open_table(path) as table:
        assert [row.at(0) for row in table.rows] == ["=1+1", "a b;c", "n/a", "n/a"]
        assert [row.at(0).meaning for row in table.rows] == [None, None, None, "missing"]
        assert table.numbers("x") == [[-2, 7, 2.5, None]]


@pytest.mark.parametrize("written", ",;\t")
@pytest.mark.parametrize("opened", ",;\t|")
def test_no_text_becomes_a_formula_under_another_delimiter(saved, written, opened):
    texts = ["River;=1+1;", "a,+1,", 'b|"@A1', "c\t-2\t", "d\n=1", "e; =1", ";=1"]
    write_table(path := saved(""), [["n", "text"], *enumerate(texts)], delimiter=written)
    rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")), delimiter=opened)
    assert [cell for row in rows for cell in row if cell.lstrip(' "').startswith((*"=+-@",))] == []
    with open_table(path, delimiter=written) as table:
        assert [row.at(1) for row in table.rows] == list(map(normalize, texts))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ñandú", "cp1252"), ("Ёж", "cp1251"), ("Kočka", "cp1250"), ("Löwe", "cp850"), ("龙", "gbk")],
)
def test_a_file_that_is_not_unicode_is_read_as_windows_1252_with_a_warning(saved, name, encoding):
    def first_name(**options):
        with open_table(path, **options) as table:
            return table.rows[0].at(0)

    (path := saved("")).write_bytes(f"name,cost\r\n{name},3".encode(encoding))
    with pytest.warns(TableWarning, match="line 2 .*encoding=") as caught:
        assert first_name() == name.encode(encoding).decode("cp1252")
    assert len(caught) == 1
    assert first_name(encoding=encoding) == name


def test_a_long_run_of_accents_is_not_composed(monkeypatch):
    monkeypatch.setattr(
        "boardrules.tables._normalize.unicodedata", None
    )  # It would take quadratic time.
    name = "a" + "\u0315\u0300\u200b" * 30_000
    assert normalize(name, fold=True) == name.replace("\u200b", "")


def test_the_error_keeps_its_sheet_and_its_old_home():
    error = pickle.loads(pickle.dumps(TableError("a.xls", "too high", 3, sheet="River")))
    assert str(error) == "a.xls, sheet 'River', line 3: too high"
    assert (conect_go.TableError, conect_go.TableWarning) == (TableError, TableWarning)
