"""Small invented files, each with an oddity that real card tables have."""

from pathlib import Path

import pytest

from boardrules.games.conect_go import Deck, TableError

SAMPLES = Path(__file__).parent / "samples"


def test_a_plain_table_has_four_cards_in_two_suits():
    deck = Deck.read_csv(SAMPLES / "plain.csv")
    assert [card.suit for card in deck.cards] == ["River", "River", "Forest", "Forest"]
    assert deck.card("Boar").values == (8, 9, 3)


def test_a_spanish_excel_file_has_its_names_in_the_fourth_column():
    deck = Deck.read_csv(SAMPLES / "semicolons.csv", scale=True, encoding="cp1252")
    assert deck.attributes == ("Fuerza", "Tamaño", "Agilidad")
    fuerza = [(card.name, card.values[0]) for card in deck.cards]
    assert fuerza == [("Ñandú", 6), ("Yaguareté", 10), ("Colibrí", 1)]


def test_raw_statistics_are_ranked_without_their_ids_and_flags():
    deck = Deck.read_csv(SAMPLES / "raw-stats.csv", scale=True, lower_is_better=["Seconds to 100"])
    assert deck.attributes == ("Power (kW)", "Weight (t)", "Seconds to 100", "Built")
    assert {card.name: card.values for card in deck.cards} == {
        "Comet": (7, 6, 7, 7),
        "Heron": (4, 1, 4, 4),
        "Heron II": (10, 10, 10, 10),
        "Mule": (1, 1, 1, 1),
    }


def test_blanks_can_count_as_the_lowest_value():
    deck = Deck.read_csv(SAMPLES / "blanks.csv", missing="lowest")
    assert [card.values for card in deck.cards] == [(9, 2, 8), (1, 10, 4), (1, 1, 6)]


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("raw-stats.csv", {}, "line 2, .*scale=True"),
        ("blanks.csv", {}, "line 3, column 'height': .*missing=\"lowest\""),
        ("stray-text.csv", {"scale": True}, "line 3, column 'age': 'about 2000'"),
        ("typo.csv", {}, "line 3, column 'bite': '77'"),
    ],
)
def test_a_fault_is_named_with_its_place(file, options, message):
    with pytest.raises(TableError, match=f"{file}, {message}"):
        Deck.read_csv(SAMPLES / file, **options)
