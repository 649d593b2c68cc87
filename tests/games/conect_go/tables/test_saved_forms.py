"""However a table is saved, it is the same table."""

import pytest

from boardrules import FieldError
from boardrules.games.conect_go import Card, Deck, Plan, PlanEntry, TableError, TableWarning

TABLES = {
    Deck: (
        "name,bite,bulk,speed\nÑandú,4,2,8\nPike,7,3,6\n",
        Deck(["bite", "bulk", "speed"], [Card("Ñandú", [4, 2, 8]), Card("Pike", [7, 3, 6])]),
    ),
    Plan: (
        "cell,card,shown\na1,Ñandú,yes\nb2,,no\n",
        Plan([PlanEntry("a1", card="Ñandú", shown=True), PlanEntry("b2", shown=False)]),
    ),
}
FORMS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "sep line": lambda text: "sep=;\r\n" + text.replace(",", ";"),
    "quoted sep line": lambda text: '\ufeff"sep=:"\n' + text.replace(",", ":"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "no last newline": str.rstrip,
    "dos end mark": lambda text: text + "\x1a",
    "two marks": lambda text: "\ufeff\ufeff" + text,
    "combining accents": lambda text: text.replace("Ñ", "N\u0303"),
    "title": lambda text: "My table,,,\n\n" + text,
    "title with commas": lambda text: "Birds, fish, and more, 2024\n" + text.replace(",", ";"),
    "title with numbers": lambda text: "Season,2023,2024\n" + text,
    "group headings": lambda text: ",Combat,,Other\n" + text,
    "empty rows": lambda text: "\n,,,\n" + text.replace("\n", "\n\n , ,,\n"),
    "empty columns": lambda text: "".join(f",{s.replace(',', ',,')},,\n" for s in text.split()),
    "spaces": lambda text: text.replace(",", " \u00a0, "),
    "quotes": lambda text: "".join('"' + s.replace(",", '" , "') + '"\n' for s in text.split()),
    "repeated header": lambda text: text + text.split()[0],
    "repeated header in capitals": lambda text: text + text.split()[0].upper(),
    "title with a version": lambda text: "Island,v2\n" + text,
    "row index": lambda text: "".join(f"{i or ''},{s}\n" for i, s in enumerate(text.split())),
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
}
both = pytest.mark.parametrize("kind", TABLES)


def first_name(table):
    return table.cards[0].name if isinstance(table, Deck) else table.entries[0].card


@both
@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, kind, form):
    text, expected = TABLES[kind]
    assert kind.read_csv(saved(FORMS[form](text))) == expected


@both
def test_windows_1252_is_read_with_a_warning(saved, kind):
    text, expected = TABLES[kind]
    with pytest.warns(TableWarning, match="encoding="):
        assert kind.read_csv(saved(text.encode("cp1252"))) == expected


@both
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Медведь", "cp1251"), ("熊", "shift_jis"), ("Łoś", "cp1250"), ("Müller", "cp850")],
)
def test_another_encoding_is_asked_for_and_not_garbled(saved, kind, name, encoding):
    path = saved(TABLES[kind][0].replace("Ñandú", name).encode(encoding))
    with pytest.raises((TableError, TableWarning), match=r"line 2\b.*encoding="):
        kind.read_csv(path)
    assert first_name(kind.read_csv(path, encoding=encoding)) == name


@both
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04 and so on", "save it as CSV"),
        (b"\xd0\xcf\x11\xe0 and so on", "save it as CSV"),
        (b"name,cell\n\x00\x01,b", "line 2: a NUL"),
        (b"a" * 10_000_001, "limit of 10 MB"),
        (b"a,1,2,3\n" * 30_000, "limit of 20,000"),
        (b"a," * 2_000, "limit of 1,000 cells"),
        (b'a,b\n"' + b"x" * 200_000, "line 2: a cell is too long"),
        (b'cell,name\na1,"Otter\nb2,Pike\n', r'line 2: a double quote \("\) opens'),
        (b'cell,name\na1,",1,2,3\nb2,1,2,3,"\n', r'line 2: a double quote \("\) opens'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_with_its_cause(saved, kind, content, message):
    with pytest.raises(TableError, match=message):
        kind.read_csv(saved(content))


@both
@pytest.mark.parametrize("name", ["cards.xlsx", "CARDS.XLS"])
def test_a_workbook_is_neither_read_nor_overwritten(tmp_path, kind, name):
    (path := tmp_path / name).write_bytes(b"precious")
    with pytest.raises(TableError, match="save it as CSV"):
        kind.read_csv(path)
    with pytest.raises(FieldError, match="not of a workbook"):
        TABLES[kind][1].write_csv(path)
    assert path.read_bytes() == b"precious"


@both
@pytest.mark.parametrize(
    "options", [{"encoding": "klingon"}, {"encoding": "hex"}, {"delimiter": ";;"}, {"delimiter": 1}]
)
def test_a_bad_argument_is_named(saved, kind, options):
    with pytest.raises(FieldError) as caught:
        kind.read_csv(saved(TABLES[kind][0]), **options)
    assert [caught.value.field] == list(options)


@both
def test_a_path_must_be_one_and_must_exist(tmp_path, kind):
    with pytest.raises(FieldError, match="path must be"):
        kind.read_csv(None)
    with pytest.raises(FileNotFoundError):
        kind.read_csv(tmp_path / "absent.csv")


def test_lines_are_counted_as_an_editor_does(saved):
    text = 'sep=,\nTitle\n\nname,a,b,c,notes\nOtter,1,2,3,"two\r\nlines"\nPike,1,77,3,\n'
    with pytest.raises(TableError) as caught:
        Deck.read_csv(saved(text))
    assert (caught.value.line, caught.value.column) == (7, "b")


def test_a_deck_may_have_twenty_thousand_cards_and_no_more(saved):
    text = "name,a,b,c\n" + "".join(f"Card {n},1,2,3\n" for n in range(20_000))
    assert len(Deck.read_csv(saved(text)).cards) == 20_000
    with pytest.raises(TableError, match=r"line 20002: .*limit of 20,000 cards"):
        Deck.read_csv(saved(text + "One more,1,2,3"))


def test_an_error_that_the_wrong_encoding_may_have_caused_says_so(saved):
    deck = Deck(["a", "b", "c"], [Card("Medvěd", [1, 2, 3])])
    with pytest.raises(TableError, match=r"no card 'Medvìd'.*encoding="):
        Plan.read_csv(saved("cell,card\na1,Medvěd\n".encode("cp1250")), deck=deck)
