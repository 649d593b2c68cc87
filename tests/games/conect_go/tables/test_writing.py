import csv
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.games.conect_go import Card, Deck, Plan, PlanEntry, TableWarning
from boardrules.games.conect_go._decks.cards import key
from boardrules.games.conect_go._plans.conditions import COORDINATES, STAKES

FORMULAS = ["=1+1", "+A1", "-2", "@SUM(A1)", '="x"', "＝1", "\t=1"]
REWRITTEN = ["007", "1e5", "1-2", "3/4", "12:30", "50%", "$5", "Mar 1", "May 9 pm", "TRUE", "#N/A"]
AWKWARD = [
    *FORMULAS,
    *REWRITTEN,
    *["a,b=(1)", "a;=1", 'say "hi"', '"', "'", "''", "'Tis", "'=1", "''007", "1;2;3;4", "sep=;"],
    *["name", "suit", "cell", "id", "#", "rank", "Total", "Max", "n/a", "-", "none", "a1", "5 kg"],
    *["2024", "x [power]", "x [attribute]", "# note", "Source: me", "Ñandú", "狼"],
]

names = st.sampled_from(AWKWARD) | st.text(
    st.sampled_from("'\"=,; 1.a[]") | st.characters(categories=["L", "M", "N", "P", "S", "Zs"]),
    min_size=1,
    max_size=8,
).filter(key)
delimiters = st.sampled_from(",;\t")


@st.composite
def decks(draw):
    attributes = draw(st.lists(names, min_size=3, max_size=6, unique_by=key))
    suits = st.sampled_from(["", *draw(st.lists(names, max_size=2, unique_by=key))])
    values = st.tuples(*[st.integers(1, 3) | st.integers(1, 10)] * len(attributes))
    titles = draw(st.lists(names, min_size=1, max_size=6, unique_by=key))
    cards = [Card(title, draw(values), suit=draw(suits)) for title in titles]
    combat = draw(st.just(attributes) | st.permutations(attributes))[:3]
    return Deck(attributes, cards, combat=combat)


@st.composite
def entries(draw):
    def maybe(strategy, allowed=True):
        return draw(st.none() | strategy) if allowed else None

    encounter, stake = (
        maybe(st.sampled_from(["combat", "challenge"])),
        maybe(st.sampled_from(STAKES)),
    )
    return PlanEntry(
        draw(st.sampled_from(list(COORDINATES))),
        card=maybe(names),
        diagonal=maybe(st.booleans()),
        shown=maybe(st.booleans()),
        encounter=encounter,
        attribute=maybe(names, encounter != "combat"),
        difficulty=maybe(st.integers(1, 10), encounter != "combat"),
        stake=stake,
        amount=maybe(st.integers(1, 3), stake in (None, "difficulty")),
        contestable=draw(st.booleans()),
        remote=draw(st.booleans()),
    )


@given(decks(), delimiters)
def test_a_written_deck_reads_back_unchanged(saved, deck, delimiter):
    deck.write_csv(path := saved(), delimiter=delimiter)
    assert Deck.read_csv(path) == deck


@given(st.lists(entries(), max_size=5, unique_by=lambda entry: entry.cell).map(Plan), delimiters)
def test_a_written_plan_reads_back_unchanged(saved, plan, delimiter):
    plan.write_csv(path := saved(), delimiter=delimiter)
    assert Plan.read_csv(path) == plan


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_reads_back_in_every_place(saved, name):
    # The last card is the sum of the others, and the first attribute counts the rows.
    cards = [Card("p", [1, 1, 1, 1]), Card("q", [2, 1, 1, 1]), Card(name, [3, 2, 2, 2], suit=name)]
    plan = Plan([PlanEntry("b2", card=name, attribute=name)])
    for table in Deck([name, "u", "v", "w"], cards), plan:
        table.write_csv(path := saved())
        assert type(table).read_csv(path) == table


@pytest.mark.parametrize("name", FORMULAS + REWRITTEN)
def test_a_name_stays_text_in_a_spreadsheet(saved, name):
    Deck([name, "b", "c"], [Card(name, [1, 2, 3], suit=name)]).write_csv(path := saved())
    header, row = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    Plan([PlanEntry("a1", card=name, attribute=name)]).write_csv(path)
    _, entry = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert {row[0], row[1], entry[1], entry[5]} == {f"'{name.strip()}"}
    assert header[2] == ("'" if name in FORMULAS else "") + f"{name.strip()} [power]"


def test_a_written_file_is_as_excel_expects_it(saved):
    cards = [Card("Ñu", [1, 2, 3], suit="'Tis"), Card("a;=1", [4, 5, 6])]
    Deck(["a", "b", "c"], cards).write_csv(path := saved())
    assert path.read_bytes().decode().split("\r\n") == [
        "\ufeffname,suit,a [power],b [body],c [agility]",
        "Ñu,''Tis,1,2,3",
        '"a;\u2060=1",,4,5,6',
        "",
    ]


def test_a_total_that_is_added_to_a_saved_deck_is_not_read_in_silence(saved):
    text = "name,suit,a [power],b [body],c [agility]\nOtter,,4,2,8\nBoar,,8,9,3\n"
    with pytest.warns(TableWarning, match="left out as a total"):
        assert len(Deck.read_csv(saved(text + "Total,,12,11,11")).cards) == 2
    # This could be a card that was saved before the reader knew the word.
    with pytest.warns(TableWarning, match="may be a total"):
        assert Deck.read_csv(saved(text + "Average,,6,6,6")).card("Average").values == (6, 6, 6)


def test_the_norse_deck_keeps_its_combat_attributes_in_a_file(saved):
    Deck.norse().write_csv(path := saved())
    assert b"strength [power],dexterity [agility],skill [body],charisma" in path.read_bytes()
    assert Deck.read_csv(path) == Deck.norse()


@pytest.mark.parametrize("table", [Deck.norse(), Plan()])
def test_a_failed_write_leaves_the_old_file(saved, monkeypatch, table):
    def full(_):
        raise OSError(28, "No space left on device")

    path = saved("precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        table.write_csv(path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["precious"]
