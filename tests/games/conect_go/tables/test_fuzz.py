"""Whatever a file holds, reading it gives a value that can be saved again, or a `TableError`."""

import warnings

from hypothesis import given
from hypothesis import strategies as st

from boardrules.games.conect_go import Deck, Plan, TableError, TableWarning

GOOD = {
    Deck: "#,name,suit,a,b,c\n1,Otter,River,4,2,8\n2,Pike,River,7,3,6\n3,Boar,Wood,8,9,3",
    Plan: "cell,card,shown,attribute,difficulty,stake\na1,Odin,yes,magic,3,turn\nb2,,no,,,",
}
ODD_CELLS = st.sampled_from(
    [
        *["", " ", "-", "n/a", "Total", "name", "cell", "id", "a1", "z26", "a [power]", "'", '"'],
        *["0", "1", "2024", "1,200", '"1,200"', "1.200", "9e999", "(3)", "5 kg", "$5", "²", "٣"],
        *['=""', '=" "', "'\u200b", "\ufeff", "\x00", "\x07", "\n", "\r", ";", "\t", "sep=;", "#"],
    ]
) | st.text(st.characters(codec="utf-8"), max_size=5)


@st.composite
def damaged(draw, kind):
    rows = [line.split(",") for line in GOOD[kind].splitlines()]
    for _ in range(draw(st.integers(0, 5))):
        row = draw(st.integers(0, len(rows) - 1))
        start = draw(st.integers(0, 6))
        rows[row][start : start + draw(st.sampled_from([1, 1, 1, 0, 6]))] = [draw(ODD_CELLS)]
    for _ in range(draw(st.integers(0, 2))):
        rows.insert(draw(st.integers(0, len(rows))), draw(st.lists(ODD_CELLS, max_size=6)))
    text = "\n".join(map(draw(st.sampled_from(",;\t")).join, rows))
    return text.encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1252"])), errors="replace")


def files(kind):
    tables = st.lists(st.lists(ODD_CELLS, max_size=5).map(",".join), max_size=4).map("\n".join)
    return st.one_of(damaged(kind), damaged(kind), tables, st.binary(max_size=60))


def check(kind, path, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", TableWarning)
        try:
            table = kind.read_csv(path, **options)
        except TableError:
            return
    table.write_csv(path)
    assert kind.read_csv(path) == table


@given(
    files(Deck),
    st.booleans(),
    st.sampled_from(["error", "lowest"]),
    st.sampled_from([None, None, None, 1, 2]),
    st.sampled_from([None, None, None, ["a", "b", "c"]]),
)
def test_any_file_is_a_deck_or_a_table_error(saved, content, scale, missing, line, columns):
    check(Deck, saved(content), scale=scale, missing=missing, header_line=line, attributes=columns)


@given(files(Plan), st.sampled_from([None, Deck.norse()]), st.sampled_from([None, 3]))
def test_any_file_is_a_plan_or_a_table_error(saved, content, deck, size):
    check(Plan, saved(content), deck=deck, size=size)
