"""User code that `mypy --strict` must accept as it stands."""

from pathlib import Path
from typing import Any, assert_type

from boardrules import Rules, State
from boardrules.games import six, tortuga
from boardrules.house import PieRule, amend
from boardrules.records import Agreement, Record, Resignation
from boardrules.topology import Square


def test_a_record_knows_the_types_of_its_game() -> None:
    record = Record(six.Rules(), "a1").play("b2").undo()
    assert_type(record.rules, six.Rules)
    assert_type(record.final, six.State)
    assert_type(record.state_at(0), six.State)
    assert_type(next(record.states()), six.State)
    assert_type(record.moves, tuple[Square | Resignation | Agreement, ...])
    assert assert_type(Record.loads(record.dumps()).final, State[Any]) == record.final


def test_a_loaded_record_has_the_types_of_the_game_that_was_passed() -> None:
    record = Record.loads(Record(tortuga.Rules()).dumps(), games=[tortuga.Rules])
    assert len(assert_type(record.final, tortuga.State).turtles(0)) == 8


def test_a_record_of_one_of_several_games_has_the_protocols_types() -> None:
    record = Record.loads(Record(six.Rules()).dumps(), games=[six.Rules, tortuga.Rules])
    # Pyright knows more here: that it is one of the two games' states.
    assert assert_type(record.final, State[Any]).to_move == 0  # pyright: ignore


def test_a_record_that_may_have_house_rules_has_the_protocols_types(tmp_path: Path) -> None:
    saved = Record(amend(six.Rules(), PieRule()))
    saved.save(path := tmp_path / "game.json")
    from_file = Record.load(path, games=[six.Rules], house_rules=[PieRule], max_moves=9)
    from_text = Record.loads(saved.dumps(), games=[six.Rules], house_rules=[PieRule])
    assert assert_type(from_file, Record[Rules[Any]]) == saved
    assert assert_type(from_text, Record[Rules[Any]]) == saved
    Record(six.Rules()).save(path)
    assert_type(Record.load(path, games={"six": six.Rules}, time_limit=9.5), Record[six.Rules])
