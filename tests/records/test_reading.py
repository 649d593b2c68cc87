import codecs
import json
import sys
from importlib.metadata import entry_points

import hex_game
import pytest

from boardrules import FieldError, IllegalMove
from boardrules.games import six, tortuga
from boardrules.records import Record, RecordError, _games

RECORD = Record(six.Rules(width=9), "a1 b2")
TEXT = RECORD.dumps()


def refusal(text, **options):
    with pytest.raises(RecordError) as caught:
        Record.loads(text, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r").replace("  ", "\t"),
        json.dumps(json.loads(TEXT), sort_keys=True),
        bytearray(TEXT.encode()),
        codecs.BOM_UTF8 * 2 + TEXT.encode(),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        *(
            TEXT.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
    ],
    ids=lambda saved: repr(saved[:6]),
)
def test_how_the_file_was_saved_does_no_harm(saved):
    assert Record.loads(saved) == RECORD


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (": 9", ': "9"', 'rules.width: expected a whole number, got "9"'),
        (": 9", ": true", "rules.width: expected a whole number, got true"),
        (": 9", ": 9.0", "rules.width: expected a whole number, got 9.0"),
        (": 9", ": null", "rules.width: expected a whole number, got null"),
        (": 9", ": [9]", "rules.width: expected a whole number, got a list of 1"),
        (": 9", ": NaN", "rules.width: expected a whole number, got NaN"),
        (": 9", ": -Infinity", "rules.width: expected a whole number, got -Infinity"),
        (": 9", ": 1e999", "rules.width: expected a whole number, got a number too large"),
        (": 9", ": " + "9" * 5000, "rules.width: expected a whole number, got a number of over"),
        (": 9", ": 101", "rules: width must be a whole number from 1 to 100, got 101"),
        (": 9", ': 9, "width": 8', 'rules: expected an object, got an object that gives "width"'),
        (": 9", ": 9 9", "line 5, column 16: not valid JSON: expecting ',' delimiter"),
        ("true", "1", "rules.diagonal_links: expected true or false, got 1"),
        ('"all"', '"ALL"', 'rules.fill: expected "all" or "not_own" or "empty" or "none", got'),
        ('"width"', '"widht"', 'rules: there is no field "widht"; did you mean "width"?'),
        ('"moves"', '"seed": 1, "moves"', 'there is no field "seed"'),
        ('"version": 1,', "", 'the field "version" is missing'),
        ('"version": 1', '"version": true', "version: expected a whole number, got true"),
        ('"version": 1', '"version": 0', "version: expected a version from 1, got 0"),
        ('"six"', "6", "game: expected text, got 6"),
        ('"six"', '"chess"', 'game: "chess" is not among the installed games (conect-go,'),
        ('"b2"', "7", "move 2: expected text, got 7"),
        ('"b2"', '"a1"', 'move 2: "a1" cannot be played: a1 is already marked (rule six.4)'),
        ('"b2"', r'"\ud800"', r'move 2: "\ud800" holds half of a surrogate pair'),
        ('"b2"', '"player 0 resigns"', 'move 2: "player 0 resigns" cannot be played'),
    ],
    ids=lambda text: text[:24],
)
def test_damage_is_reported_with_its_place_and_cause(old, new, message):
    assert refusal(TEXT.replace(old, new)).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "the record is empty"),
        ("[]", "expected an object, got a list of 0"),
        ("```json\n" + TEXT, 'expecting value at "```json"'),
        (TEXT.replace('"b2"', '"b2",'), "comma"),
        (TEXT[:-9], "the text stops too soon"),
        (TEXT.replace("all", "é").encode("cp1252"), "this is not UTF-8 text"),
        (TEXT.encode("utf-16")[:-1], "this is not UTF-16 text"),
        ('{"version": 1, "game": "six", "rules": {}, "moves": "a1"}', "moves: expected a list"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_what_is_no_record_is_refused(text, message):
    assert message in refusal(text)


def test_an_illegal_move_keeps_its_violation_as_the_cause():
    with pytest.raises(RecordError) as caught:
        Record.loads(TEXT.replace('"b2"', '"a1"'))
    assert isinstance(caught.value.__cause__, IllegalMove)
    assert (caught.value.place, caught.value.__cause__.violation.rule) == ("move 2", "six.4")


def test_a_newer_version_says_to_upgrade_whatever_else_it_holds():
    assert "upgrade boardrules" in refusal('{"plies": {}, "version": 2}')


def test_a_field_that_an_old_record_lacks_takes_its_default():
    assert Record.loads(TEXT.replace('"height": 19,', "")) == RECORD


def test_every_field_is_written_even_at_its_default():
    assert json.loads(Record(tortuga.Rules()).dumps())["rules"] == {
        "side": 4,
        "layout": None,
        "capture": "first_hop",
        "chain": "complete",
        "blocked": "loses",
        "move_limit": None,
    }


def test_the_limits_are_held_before_any_move_is_played():
    assert "at most 32 MiB" in refusal(TEXT + " " * 2**25)
    assert "at most 32 deep" in refusal("[" * 1_000_000)
    assert "at most 32 deep" in refusal('{"a":' * 33 + "1" + "}" * 33)
    assert "at most 5,000,000 values" in refusal("[" + "[]," * 3_000_000)
    assert "moves: a record holds at most 1,000,000" in refusal(
        TEXT.replace('"a1",', '"",' * 1_000_000)
    )


def test_brackets_and_quotes_inside_text_are_not_nesting():
    assert refusal(TEXT.replace("b2", '\\"[\\\\' * 100)).startswith("move 2")
    assert "not valid JSON" in refusal('"' + '\\"' * 200_000)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a distribution that has only entry points."""

    def install(*lines):
        folder = tmp_path / "stranger-1.0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text("Name: stranger\nVersion: 1.0\n")
        (folder / "entry_points.txt").write_text("\n".join(["[boardrules.games]", *lines]))
        monkeypatch.syspath_prepend(tmp_path)
        _games._installed.cache_clear()

    yield install
    _games._installed.cache_clear()


def test_a_strangers_game_is_found_through_its_entry_point_in_older_records_too(install):
    record = Record(hex_game.Rules(3), "b2")
    older = record.dumps()
    assert "pass its rules class" in refusal(older)
    install("hex = hex_game:Rules")
    assert json.loads(record.dumps())["game"] == "hex"
    for text in (older, record.dumps()):
        assert Record.loads(text) == Record.loads(text, games=[hex_game.Rules]) == record


def test_a_name_that_two_packages_claim_is_not_guessed(install):
    install("six = hex_game:Rules")
    assert "is claimed by" in refusal(TEXT)
    assert Record.loads(TEXT, games=[six.Rules]) == Record.loads(RECORD.dumps()) == RECORD


def test_a_broken_entry_point_harms_only_its_own_records(install):
    install("broken = no_such_module:Rules")
    assert refusal(TEXT.replace("six", "broken")).startswith("game: ModuleNotFoundError")
    assert Record.loads(RECORD.dumps()) == RECORD


def test_a_record_does_not_import_what_it_names(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("class Rules: pass")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("planted", "planted:Rules", "planted.Rules"):
        assert "not among" in refusal(TEXT.replace("six", name))
    assert "planted" not in sys.modules


def test_passed_games_are_the_only_ones_accepted():
    assert "not among the games that were passed" in refusal(TEXT, games=[hex_game.Rules])
    assert Record.loads(TEXT, games=[hex_game.Rules, six.Rules]) == RECORD


def test_a_game_that_moved_is_found_by_its_old_name_only_if_asked_or_if_it_was_a_script():
    record = Record(hex_game.Rules(3), "b2")
    moved = record.dumps().replace("hex_game:", "old:")
    assert "not among" in refusal(moved, games=[hex_game.Rules])
    assert Record.loads(moved, games={"old:Rules": hex_game.Rules}) == record
    assert Record.loads(moved.replace("old:", "__main__:"), games=[hex_game.Rules]) == record


@pytest.mark.parametrize("games", [six.Rules, [six.Rules()], "six", [int]])
def test_games_must_be_rules_classes(games):
    with pytest.raises(FieldError, match="games must be a list of rules classes"):
        Record.loads(TEXT, games=games)


def test_each_of_our_entry_points_is_the_name_that_is_written():
    for point in entry_points(group="boardrules.games"):
        if point.dist.name == "boardrules":
            assert _games.name_of(point.load()) == point.name
