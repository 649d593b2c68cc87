"""User code that `mypy --strict` must accept as it stands."""

from typing import Any, assert_type

from boardrules import State
from boardrules.games import six, tortuga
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
