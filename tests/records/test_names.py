"""How a record names its game, and finds it again."""

import importlib.metadata
import json
import sys
from importlib.metadata import entry_points

import hex_game
import pytest

from boardrules import FieldError
from boardrules.games import six
from boardrules.records import Record, _names
from tests.records.test_reading import RECORD, TEXT, refusal
from tests.records.test_version_1 import FOLDER


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a distribution that has only entry points."""

    def install(*lines, name="stranger"):
        folder = tmp_path / f"{name}-1.0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (folder / "entry_points.txt").write_text("\n".join(["[boardrules.games]", *lines]))
        monkeypatch.syspath_prepend(tmp_path)
        _names._look_again()

    yield install
    _names._look_again()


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
            assert _names.name_of(point.load()) == point.name


@pytest.fixture
def no_metadata(monkeypatch):
    monkeypatch.setattr(importlib.metadata, "entry_points", lambda group: ())
    _names._look_again()
    yield
    _names._look_again()


CLASS_PATHS = {
    "six": "six._rules:Rules",
    "six-match": "six._match:Match",
    "tortuga": "tortuga._rules:Rules",
    "conect-go": "conect_go._rules:Rules",
    "conect-go-combat": "conect_go._encounters._combat:Combat",
    "conect-go-challenge": "conect_go._encounters._challenge:Challenge",
}


@pytest.mark.parametrize("name", CLASS_PATHS)
def test_our_games_need_no_metadata_and_open_under_their_first_class_paths(no_metadata, name):
    document = json.loads((FOLDER / f"{name}.json").read_bytes())
    record = Record.loads(json.dumps(document))
    assert json.loads(record.dumps())["game"] == name
    bundled = json.dumps(document | {"game": f"boardrules.games.{CLASS_PATHS[name]}"})
    assert Record.loads(bundled) == Record.loads(bundled, games=[type(record.rules)]) == record


def test_another_packages_entry_point_does_not_rename_a_game(install):
    install("a = boardrules.games.six:Rules", "b = boardrules.games.six._rules:Rules")
    install("a-hex = hex_game:Rules", name="other")
    install("hex = hex_game:Rules", name="hex_game")
    assert RECORD.dumps() == TEXT
    assert _names.name_of(hex_game.Rules) == "hex"
    for name in ("a", "b", "boardrules.games.six._rules:Rules"):
        assert Record.loads(TEXT.replace("six", name)) == RECORD


def test_the_list_of_games_has_each_once_and_skips_a_broken_one(install):
    install("a = boardrules.games.six:Rules", "broken = nowhere:Rules", "hex = hex_game:Rules")
    games = _names.installed_games()
    assert list(games) == [*CLASS_PATHS, "hex"]
    assert games["six"] is six.Rules
