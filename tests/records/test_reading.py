import codecs
import itertools
import json
import time

import numpy as np
import pytest

from boardrules import FieldError, IllegalMove
from boardrules.games import six, tortuga
from boardrules.records import Record, RecordError
from boardrules.records._json import parse
from tests.records.test_version_1 import FOLDER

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
        TEXT.replace(": 9", ": 9.0"),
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
        (": 9", ": 9.5", "rules.width: expected a whole number, got 9.5"),
        (": 9", ": null", "rules.width: expected a whole number, got null"),
        (": 9", ": [9]", "rules.width: expected a whole number, got a list of 1"),
        (": 9", ": NaN", "rules.width: expected a whole number, got NaN"),
        (": 9", ": -Infinity", "rules.width: expected a whole number, got -Infinity"),
        (": 9", ": 1e999", "rules.width: expected a whole number, got a number too large"),
        (": 9", ": " + "9" * 5000, "rules.width: expected a whole number, got a number of over"),
        (": 9", ": 101", "rules.width: width must be a whole number from 1 to 100, got 101"),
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
        ('"b2"', '"player 2 resigns"', 'move 2: "player 2 resigns" cannot be played'),
    ],
    ids=lambda text: text[:24],
)
def test_damage_is_reported_with_its_place_and_cause(old, new, message):
    assert refusal(TEXT.replace(old, new)).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "the text is empty"),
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


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"size": 4', '"size": 27', "rules.size"),
        ('"base_cards": null', '"base_cards": 5', "rules.base_cards"),
        ('"diagonal": "1/2"', '"diagonal": "3/2"', "rules.plan_table.diagonal"),
        (
            '"attribute_weights": null',
            '"attribute_weights": [1, 1, 1, 1]',
            "rules.plan_table.attribute_weights",
        ),
        ('"difficulty": 2', '"difficulty": 99', "rules.plan.entries[1].difficulty"),
    ],
)
def test_a_value_out_of_range_has_the_place_of_its_field(old, new, place):
    text = (FOLDER / "conect-go.json").read_text(encoding="utf-8")
    assert refusal(text.replace(old, new)).startswith(f"{place}: ")


def test_a_caller_lowers_the_limits_of_size_and_moves(tmp_path):
    record = RECORD.with_tags({"place": "東京"})
    record.save(path := tmp_path / "game.json")
    size = path.stat().st_size
    for load, source in (Record.load, path), (Record.loads, record.dumps()):
        assert load(source, max_size=np.int64(size), max_moves=2, time_limit=60) == record
        with pytest.raises(RecordError, match=f"at most {size - 1} bytes"):
            load(source, max_size=size - 1)
        with pytest.raises(RecordError, match="moves: a record holds at most 1, and this has 2"):
            load(source, max_moves=1)


def test_a_time_limit_stops_a_load_among_the_rules_or_the_moves(monkeypatch):
    text = (FOLDER / "conect-go.json").read_bytes()
    monkeypatch.setattr(time, "monotonic", itertools.count().__next__)
    assert refusal(text, time_limit=10).startswith("rules.deck.cards[")
    assert refusal(text, time_limit=120).startswith("move ")
    assert refusal(text, time_limit=0.5) == "loading took longer than the time limit of 0.5 s"


@pytest.mark.parametrize(
    "limit",
    [{"max_size": -1}, {"max_moves": 1.5}, *({"time_limit": s} for s in (0, True, "1", np.nan))],
)
def test_a_limit_that_makes_no_sense_is_refused(limit):
    with pytest.raises(FieldError, match=next(iter(limit))):
        Record.loads(TEXT, **limit)


def test_a_value_that_json_forbids_is_shown_as_it_was_written():
    assert repr(parse("[NaN, 1e999]")) == "[NaN, a number too large to hold]"
