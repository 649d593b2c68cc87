"""A sheet gives what its CSV gives."""

import csv
import re
from pathlib import Path

import pytest

from boardrules.games.conect_go import Deck, Plan, PlanEntry, TableError, TableWarning
from tests.tables.workbooks import ods, xls, xlsx

SAMPLES = Path(__file__).parent / "samples"
CARDS = [["name", "a", "b", "c"], ["Otter", 4, 2, 8], ["Boar", 8, 9, 3]]
PLAN = [["Casilla", "Carta", "Diagonal", "Dificultad"], ["e5", "Otter", True, 7]]
formats = pytest.mark.parametrize("make", [xlsx, xls, ods])


def typed(text):
    """Enter a cell as a spreadsheet does."""
    if re.fullmatch(r"[\d,.]+", text):
        return float(text.replace(",", ""))
    return {"": None, "TRUE": True, "FALSE": False}.get(text, text)


def result(path, **options):
    try:
        return Deck.read(path, **options)
    except TableError as error:
        return error.line, error.column, error.cause.replace(",", "")


@formats
@pytest.mark.parametrize("file", ["plain", "raw-stats", "blanks", "stray-text", "typo"])
def test_a_sheet_gives_the_same_deck_or_error_as_its_csv(saved, make, file):
    path = SAMPLES / f"{file}.csv"
    rows = [list(map(typed, row)) for row in csv.reader(path.read_text("utf-8").splitlines())]
    book = saved(make({"Cards": rows}))
    for options in {}, {"scale": True, "missing": "lowest"}:
        assert result(book, **options) == result(path, **options)


@formats
def test_a_deck_and_a_plan_may_share_a_workbook(saved, make):
    path = saved(make({"Plan": PLAN, "Hoja2": [], "Cartas": CARDS}))
    deck = Deck.read(path)
    assert deck.card("Boar").values == (8, 9, 3)
    entry = PlanEntry("e5", card="Otter", diagonal=True, difficulty=7)
    assert Plan.read(path, deck=deck) == Plan.read(path, sheet="plan") == Plan([entry])


@formats
def test_errors_and_warnings_name_the_sheet(saved, make):
    sheets = {"River": [*CARDS, ["Total", 12, 11, 11]], "Wood": [*CARDS, ["Elk", 6, 77, 5]]}
    path = saved(make({**sheets, "Plan": [PLAN[0], ["e5", None, None, "#REF!"]]}))
    with pytest.raises(TableError, match=r"could be meant: 'River', 'Wood'. "):
        Deck.read(path)
    with pytest.warns(TableWarning, match="sheet 'River': line 4, 'Total'") as caught:
        Deck.read(path, sheet="River")
    assert caught[0].filename == __file__
    with pytest.raises(TableError, match="sheet 'Wood', line 4, column 'b': '77'") as error:
        Deck.read(path, sheet="Wood")
    assert error.value.sheet == "Wood"
    with pytest.raises(TableError, match=r"sheet 'Plan', line 2, column 'Dificultad': .*#REF!"):
        Plan.read(path)


def test_a_csv_file_named_as_a_workbook_is_read(tmp_path):
    (path := tmp_path / "cards.xls").write_bytes((SAMPLES / "plain.csv").read_bytes())
    assert Deck.read(path) == Deck.read_csv(SAMPLES / "plain.csv")
