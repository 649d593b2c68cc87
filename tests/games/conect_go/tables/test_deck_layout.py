"""Which rows are cards, and which columns are their names, suits and attributes."""

import pytest

from boardrules import BoardRulesError
from boardrules.games.conect_go import Card, Deck, Fighter, TableError, TableWarning

HEADER = "name,bite,bulk,speed\n"
CARDS = "Otter,4,2,8\nPike,7,3,6\nBoar,8,9,3\n"
DECK = Deck(
    ["bite", "bulk", "speed"],
    [Card("Otter", [4, 2, 8]), Card("Pike", [7, 3, 6]), Card("Boar", [8, 9, 3])],
)


def with_column(cells, *, first=True, header=HEADER):
    rows = zip(cells.split("|"), (header + CARDS).split(), strict=True)
    return "\n".join(f"{cell},{row}" if first else f"{row},{cell}" for cell, row in rows)


def names(deck):
    return [card.name for card in deck.cards]


@pytest.mark.parametrize(
    "cells",
    [
        "#|1|2|2",
        "ID|907|12|55",
        "card_id|3|1|2",
        "cardId|3|1|2",
        "No.|3|1|2",
        "Rank|1|2|3",
        "|0|1|2",
        "Unnamed: 0|0|1|2",
        "wild|TRUE|FALSE|TRUE",
        "home|River|River|Wood",
        "notes|||",
        "file name|otter.png|pike.png|boar.JPG",
        "link|https://a.example/o|https://a.example/p|https://a.example/b",
        "text|" + "|".join(f'"A beast, {n}, of which a great deal could be said"' for n in "xyz"),
    ],
)
def test_ids_and_other_text_are_neither_names_nor_attributes(saved, cells):
    assert Deck.read_csv(saved(with_column(cells, header="beast,bite,bulk,speed\n"))) == DECK


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ("Seq|1|2|3", "row numbers"),
        ("Seq|3|1|2", "row numbers"),
        ("Card|1|2|4", "row numbers"),
        ("Dex|025|004|007", "row numbers"),
        ("Card|1A|1B|2A", "text"),
        ("Set|1st Edition|2nd Edition|1st Edition", "text"),
        ("Catalogue number|907|12|55", "ids"),
        ("Total|14|16|20", "a total"),
        ("age|about 3|over 9|4", "text"),
        ("born|2019-03-04|2020-01-02|2021-07-15", "text"),
    ],
)
def test_a_doubtful_column_is_left_out_with_a_warning(saved, cells, why):
    path = saved(with_column(cells, header="beast,bite,bulk,speed\n"))
    with pytest.warns(
        TableWarning, match=f"'{cells.split('|')[0]}' is left out as {why}"
    ) as caught:
        assert Deck.read_csv(path) == DECK
    assert caught[0].filename == __file__
    assert Deck.read_csv(path, attributes=DECK.attributes) == DECK


@pytest.mark.parametrize("cells", ["luck|1|2|3", "rank|3|9|5", "No. of legs|4|1|4", "acid|1|5|9"])
def test_an_attribute_that_resembles_ids_is_kept(saved, cells):
    deck = Deck.read_csv(saved(with_column(cells, first=False)))
    assert deck.attributes[3:] == (cells.split("|")[0],)


@pytest.mark.parametrize(
    "footer",
    [
        "Total,19,14,17",
        "TOTAL:,19,,n/a",
        ",19,14,17",
        "All beasts total,19,14,17",
        "Average,6.3,4.7,5.7\nMin,4,2,3\nMax,8,9,8",
        "Average,6.3,4.7,5.7\nStd dev,2.1,3.8,2.5",
        ",,,\nMin,4,2,3\nMax,8,9,8",
        "Average score,6.3,4.7,5.7",
        "Mittelwert,6,5,6",
        "Source: my notebook,,,",
        "Source: Ana, Bo, Cy, Di, and Ed",
        "# not yet balanced,,,",
        ",,,\nDraft,,,",
        "Rows:,3,,",
        "(3 rows)",
        "-----,--,--,--",
        ",,check these,",
    ],
)
@pytest.mark.parametrize("missing", ["error", "lowest"])
def test_totals_and_notes_are_left_out_with_a_warning(saved, footer, missing):
    with pytest.warns(TableWarning, match=r"line [56], .* is left out as a (total|note)"):
        assert Deck.read_csv(saved(HEADER + CARDS + footer), missing=missing) == DECK


def test_a_total_above_the_cards_is_left_out_with_a_warning(saved):
    with pytest.warns(TableWarning, match="line 2, 'Total', is left out"):
        assert Deck.read_csv(saved(f"{HEADER}Total,19,14,17\n{CARDS}")) == DECK


@pytest.mark.parametrize("row", ["Yhteensä,19,14,17", "Typical beast,6.33,4.67,5.67"])
def test_a_last_card_that_sums_up_the_others_is_kept_with_a_warning(saved, row):
    with pytest.warns(TableWarning, match=r"line 5, .* may be a total"):
        assert len(Deck.read_csv(saved(HEADER + CARDS + row), scale=True).cards) == 4


@pytest.mark.parametrize("name", ["Total", "Max", "Total Eclipse"])
def test_an_apostrophe_makes_a_card_of_what_would_be_a_total(saved, name):
    with pytest.warns(TableWarning, match="^[^;]*line 5, 'Sum'[^;]*$"):
        deck = Deck.read_csv(saved(f"{HEADER}{CARDS}Sum,19,14,17\n'{name},19,14,17"), scale=True)
    assert names(deck)[3:] == [name]


def test_names_may_start_with_ordinals(saved):
    deck = Deck.read_csv(saved("unit,a,b,c\n1st Lancers,1,2,3\n2nd Foot,4,5,6"))
    assert names(deck) == ["1st Lancers", "2nd Foot"]


def test_a_row_that_is_quoted_whole_is_a_card(saved):
    text = HEADER + CARDS.replace("Pike,7,3,6", '"""Pike"",7,3,6"')
    assert Deck.read_csv(saved(text)) == DECK


def test_a_comma_that_pushes_a_number_into_the_notes_is_refused(saved):
    text = "name,a,b,c,notes\nOtter,4,2,8,shy\nBoar,1,200,9,3,\nPike,7,3,6,"
    with pytest.raises(TableError, match=r"line 3, column 'notes': .*double quotes"):
        Deck.read_csv(saved(text), scale=True)
    assert Deck.read_csv(saved(HEADER + CARDS.replace("6", "6,"))) == DECK


def test_subtotals_and_a_row_of_units_are_left_out_with_a_warning(saved):
    rows = CARDS.replace("Boar", "River total,11,5,14\nBoar")
    with pytest.warns(TableWarning, match="line 5, 'River total'.*line 2, 'kN'"):
        assert Deck.read_csv(saved(f"{HEADER},kN,kg,km/h\n{rows}")) == DECK


@pytest.mark.parametrize("name", ["Total Eclipse", "Max", "# 1", "Source: Zero", "'Tis", "911"])
def test_a_card_that_resembles_a_total_or_a_note_is_kept(saved, name):
    assert names(Deck.read_csv(saved(f"{HEADER}{CARDS}{name},1,2,3")))[3:] == [name]


def test_a_name_without_values_is_a_card_with_blanks(saved):
    path = saved(f"{HEADER}Cave,,,\n{CARDS}")
    with pytest.raises(TableError, match=r"line 2, column 'bite': .*If the line is a note"):
        Deck.read_csv(path)
    with pytest.warns(TableWarning, match="line 2, 'Cave', has no values"):
        assert Deck.read_csv(path, missing="lowest").cards[0] == Card("Cave", [1, 1, 1])


def test_cards_of_one_name_are_all_kept_and_numbered(saved):
    path = saved(HEADER + "Pike,1,1,1\nPIKE,2,2,2\nPike (2),3,3,3\nPike,1,1,1")
    with pytest.warns(TableWarning, match=r"line 3 repeats a name, so its card is 'PIKE \(3\)'"):
        assert names(Deck.read_csv(path)) == ["Pike", "PIKE (3)", "Pike (2)", "Pike (4)"]


def test_a_suit_is_one_suit_in_any_letter_case(saved):
    deck = Deck.read_csv(saved(with_column("SUIT|river|River|River")))
    assert {card.suit for card in deck.cards} == {"River"}


def test_columns_can_be_named_in_any_letter_case(saved):
    path = saved("Model,Maker,Id,a,b,c\n911,Vela,3,4,5,6\n500,Oris,7,8,9,10")
    deck = Deck.read_csv(
        path, name="model", suit="MAKER", attributes=["c", "id", "a"], combat=["A", "c", "id"]
    )
    assert (deck.attributes, deck.combat) == (("c", "Id", "a"), ("a", "c", "Id"))
    assert deck.cards[0] == Card("911", [6, 3, 4], suit="Vela")


def test_titles_are_names_even_if_most_are_numbers(saved):
    deck = Deck.read_csv(saved("Maker,Model,a,b,c\nVela,911,1,2,3\nVela,500,4,5,6\nOris,GT,7,8,9"))
    assert names(deck) == ["911", "500", "GT"]


def test_a_heading_and_a_name_may_run_over_lines(saved):
    deck = Deck.read_csv(saved('name,"top\nspeed",b,c\n"Sea\r\nOtter, the",1,2,3'))
    assert (deck.attributes[0], names(deck)) == ("top speed", ["Sea Otter, the"])


def test_headings_may_be_numbers(saved):
    assert Deck.read_csv(saved("Team,2022,2023,2024\n" + CARDS)).cards == DECK.cards
    path = saved("Runner,100 m,200 m,400 m\n" + CARDS)
    with pytest.raises(TableError, match="header_line=1"):
        Deck.read_csv(path)
    assert Deck.read_csv(path, header_line=1).attributes == ("100 m", "200 m", "400 m")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CARDS, {}, "line 1: this row holds numbers"),
        ("My beasts\n" + CARDS, {}, "line 2: this row holds numbers"),
        (HEADER, {}, "found no cards"),
        ("A,B,C,D\nbeast,bite,bulk,speed\n" + CARDS, {}, "pass header_line=2"),
        (HEADER + CARDS, {"header_line": 9}, "no row starts on that line"),
        (HEADER + CARDS + "Lynx,1,200,4,9", {}, "line 5, column 'E': '9' has no heading"),
        (HEADER + CARDS + "Lynx,7,4", {}, "line 5, column 'speed': the value is missing"),
        (HEADER + CARDS + ",7,4,9", {}, "line 5, column 'name': the card has no name"),
        (HEADER + CARDS + "\nLynx,7,,", {}, "line 6, column 'bulk'"),
        (HEADER + "x" * 201 + ",1,2,3", {}, "line 2, column 'name': the name must be"),
        (HEADER + "Otter,1,2,x\nPike,77,2,3", {}, "line 2, column 'speed'"),
        ("name,bite,,speed\n" + CARDS, {}, "line 1, column 'C': the column has no heading"),
        ("name,bite,Bite,speed\n" + CARDS, {}, "two attributes have this heading"),
        ("name,bite,id,speed\n" + CARDS, {}, r"this has 2: \['bite', 'speed'\]"),
        ("name,a [power],b,c\n" + CARDS, {}, "tag one attribute each"),
        ("a,b,c,wild\n1,2,3,TRUE\n4,5,6,FALSE", {}, "no column of text names the cards"),
        (HEADER + CARDS, {"name": "nam"}, "name= gives the heading 'nam'.*did you mean 'name'"),
        (HEADER + CARDS, {"lower_is_better": ["name"]}, "not among the attributes"),
        (HEADER + CARDS, {"lower_is_better": "bite"}, "must be a list of headings"),
        (HEADER + CARDS, {"combat": ["bite", "bulk", "luck"]}, "no attribute 'luck'"),
        (HEADER + CARDS, {"missing": "zero"}, "missing must be 'error' or 'lowest'"),
        (HEADER + CARDS, {"scale": "yes"}, "scale must be True or False"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(saved, text, options, message):
    with pytest.raises(BoardRulesError, match=message):
        Deck.read_csv(saved(text), **options)


@pytest.mark.parametrize("headings", ["Cost,Power,Body,Agility", "agility,BODY,Cost,power"])
def test_attributes_named_for_the_three_roles_take_them(saved, headings):
    value = {"cost": 5, "power": 1, "body": 6, "agility": 10}
    values = [value[heading] for heading in headings.lower().split(",")]
    deck = Deck.read_csv(saved(f"Name,{headings}\nOdin,{str(values)[1:-1]}\n"))
    assert deck.fighter(deck.card("Odin")) == Fighter(power=1, body=6, agility=10)
    assert deck == Deck(headings.split(","), [Card("Odin", values)])


@pytest.mark.parametrize(
    ("headings", "remark"),
    [("Qty,bite,bulk", "'Qty' serves as power"), ("Cost,Power,Speed", "'Power' serves as body")],
)
def test_an_unlikely_role_in_combat_is_remarked_on(saved, headings, remark):
    path = saved(f"name,{headings}\n{CARDS}")
    with pytest.warns(TableWarning, match=f"{remark} .* combat="):
        assert Deck.read_csv(path).combat == tuple(headings.split(","))
    assert Deck.read_csv(path, combat=headings.split(",")).combat == tuple(headings.split(","))


@pytest.mark.parametrize("headings", ["Card,Epithet", "Being,Description", "Being,Flavour text"])
def test_a_repeated_name_does_not_make_a_description_the_name(saved, headings):
    rows = "Odin,The old one,8,6,9\nWolf,A grey hunter,6,8,1\nWolf,A black hunter,7,7,1\n"
    with pytest.warns(TableWarning, match="line 4 repeats a name"):
        deck = Deck.read_csv(saved(f"{headings},bite,bulk,speed\n{rows}"))
    assert names(deck) == ["Odin", "Wolf", "Wolf (2)"]


@pytest.mark.parametrize("headings", ["Player,Card", "Character name,Card", "Effect,School"])
def test_a_later_column_does_not_take_the_names_from_one_that_tells_cards_apart(saved, headings):
    rows = "Otter,Gold,4,2,8\nPike,Silver,7,3,6\nBoar,Bronze,8,9,3\n"
    assert Deck.read_csv(saved(f"{headings},bite,bulk,speed\n{rows}")) == DECK
