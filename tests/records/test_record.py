import copy
import itertools
import os
import pickle
from collections import namedtuple

import attrs
import hex_game
import numpy as np
import pytest

from boardrules import BoardRulesError, FieldError, IllegalMove, NotationError, replay
from boardrules.authoring import CheckedState
from boardrules.games import conect_go, six, tortuga
from boardrules.records import Agreement, Record, RecordError, Resignation, _history
from boardrules.topology import Square
from tests.records.toys import Parley, random_record
from tests.support import NOT_MOVES, ROOT, run_python
from tests.toys import Counting, Endless, Tally

DECK = conect_go.Deck(
    ["might", "wit", "gr ace"],
    [
        conect_go.Card("a,b=(1)", [7, 3, 2], suit='"odd"'),
        conect_go.Card("Þór the 亀", [8, 2, 3]),
        conect_go.Card("player 0 resigns", [4, 4, 4]),
    ],
)
PLAN = conect_go.Plan(
    [
        conect_go.PlanEntry("b1", card="a,b=(1)", encounter="combat", stake="turn"),
        conect_go.PlanEntry("c3", remote=True, contestable=True, attribute="wit", difficulty=2),
    ]
)
GAMES = [
    six.Rules(width=7, height=5),
    six.Match(six.Rules.tic_tac_toe()),
    tortuga.Rules(),
    tortuga.Rules(side=3, layout=("c1", "b1"), blocked="passes", move_limit=30),
    conect_go.Rules(size=3, deck=DECK, plan=PLAN),
    conect_go.Rules(players=4, size=3, base_cards=1, deck=DECK, quick_encounters=False),
    conect_go.Combat(conect_go.Fighter(5, 5, 3), conect_go.Fighter(6, 4, 3)),
    conect_go.Challenge(4, 5, 6),
    hex_game.Rules(4),
]


def name(rules):
    return f"{type(rules).__module__.split('._')[0].split('.')[-1]}.{type(rules).__name__}"


@pytest.mark.parametrize("rules", GAMES, ids=name)
def test_a_game_saved_at_any_move_comes_back_equal_and_goes_on_the_same(rules):
    whole = random_record(rules, seed=1, most=60)
    for length in range(len(whole.moves) + 1):
        record = Record(rules, whole.moves[:length])
        loaded = Record.loads(record.dumps(), games=[type(rules)])
        assert (loaded, hash(loaded), loaded.final) == (record, hash(record), record.final)
        assert replay(loaded.final, whole.moves[length:]) == whole.final


def test_records_come_back_in_a_process_with_another_hash_seed():
    records = [random_record(rules, seed=2, most=24) for rules in GAMES]
    program = """
import pickle, sys, hex_game
from boardrules.records import Record
for record, text in pickle.load(sys.stdin.buffer):
    loaded = Record.loads(text, games=[hex_game.Rules] if "hex_game" in text else None)
    print(loaded == record, hash(loaded) == hash(record), loaded.dumps() == text)
"""
    stdin = pickle.dumps([(record, record.dumps()) for record in records])
    printed = run_python("-c", program, hash_seed="77", stdin=stdin, cwd=ROOT / "examples")
    assert printed.split() == ["True"] * 3 * len(records)


def test_the_usual_deck_travels_whole_with_a_card_to_a_line():
    record = random_record(conect_go.Rules(), seed=0, most=300).play(Agreement())
    text = record.dumps()
    assert Record.loads(text) == record
    cards = [line for line in text.splitlines() if line.lstrip().startswith('{"name"')]
    assert len(cards) == 144


def test_moves_and_notations_make_equal_records():
    ways = ["A1 b2", [" a1 ", "B2"], [Square(0, 0), "b2"], iter([Square(0, 0), Square(1, 1)])]
    [record] = {Record(six.Rules(), moves) for moves in ways}
    assert (record.moves, record.notations) == ((Square(0, 0), Square(1, 1)), ("a1", "b2"))


def test_records_differ_by_rules_and_by_the_order_of_moves():
    record = Record(six.Rules(), "a1 b1 c1")
    swapped = Record(six.Rules(), "a1 c1 b1")
    assert record.final == swapped.final
    assert record not in (swapped, Record(six.Rules(width=9), "a1 b1 c1"), record.notations)


def test_a_value_that_only_equals_a_move_is_kept_as_the_move():
    assert Record(Counting(), [True, 2.0]).notations == ("1", "2")


Pair = namedtuple("Pair", "a b")


def test_a_game_that_judges_one_move_at_a_time_is_never_asked_for_all():
    class Judging(CheckedState, Tally):
        def legal_moves(self):
            raise AssertionError("the moves were listed")

        def refusal(self, move):
            return None

        def format_move(self, move):
            return "{},{}".format(*move)

        def parse_move(self, text):
            return Pair(*map(int, text.split(",")))

    @attrs.frozen
    class Rules(Endless):
        def start(self):
            return Judging(self, 0, None)

    record = Record(Rules(), [Pair(1, 2), (1, np.int64(2)), "1,2"])
    assert set(map(repr, record.moves)) == {"Pair(a=1, b=2)"}
    assert Record.loads(record.dumps(), games=[Rules]) == record


def test_a_game_with_its_own_play_gets_its_own_values_too():
    class Logging(Tally):
        def play(self, move):
            return super().play(move)

    @attrs.frozen
    class Rules(Endless):
        choices = (1, Pair(1, 2), "two words")

        def start(self):
            return Logging(self, 0, None)

    record = Record(Rules(), [True, (1, 2), "1", "two words"])
    assert repr(record.moves) == "(1, Pair(a=1, b=2), 1, 'two words')"


def test_numpy_integers_are_taken_and_kept_as_plain_ones():
    @attrs.frozen
    class Rules(Parley):
        size: int
        choices = (1, 2)

    one = np.int8(1)
    record = Record(Rules(np.int64(9)), [one] * 200).play(Resignation(one))
    assert repr(record.moves[-2:]) == "(1, Resignation(player=1))"
    assert record.undo(one).final == record.state_at(np.int8(-2))
    assert Record.loads(record.dumps(), games=[Rules]) == record


def test_a_record_is_immutable_and_its_repr_rebuilds_it():
    record = Record(six.Rules(width=9), "a1 b2")
    with pytest.raises(AttributeError):
        record.rules = None
    assert eval(repr(record)) == copy.deepcopy(record) == record


@pytest.mark.parametrize("rules", GAMES, ids=name)
def test_what_is_no_move_is_an_illegal_one(rules):
    for value in NOT_MOVES:
        with pytest.raises(IllegalMove, match="move 1"):
            Record(rules, [value])


def test_an_illegal_move_is_numbered():
    with pytest.raises(IllegalMove, match="move 3, 'a1': a1 is already marked"):
        Record(six.Rules(), "a1 b1").play("a1")
    with pytest.raises(NotationError, match="move 2"):
        Record(six.Rules(), "a1 ?")


@pytest.mark.parametrize(
    ("rules", "moves"), [(six.Rules, ()), (six.Rules().start(), ()), (six.Rules(), 3)]
)
def test_wrong_arguments_are_named(rules, moves):
    with pytest.raises(FieldError):
        Record(rules, moves)


def test_every_state_can_be_reached_and_every_move_taken_back():
    record = random_record(six.Rules(width=12, height=12, fill="none", line_length=12), 0, 100)
    states = list(record.states())
    assert len(states) == 101
    for number, state in enumerate(states):
        assert state == record.state_at(number) == record.state_at(number - 101)
        shorter = record.undo(100 - number)
        assert (shorter.final, shorter.moves) == (state, record.moves[:number])
    assert record.undo().play(record.moves[-1]) == record


def test_there_is_nothing_before_the_start_or_after_the_end():
    record = Record(Counting(), [1])
    for wrong in (2, -3, True, "1"):
        with pytest.raises(FieldError):
            record.state_at(wrong)
        with pytest.raises(FieldError):
            record.undo(wrong)
    with pytest.raises(FieldError, match="no move to take back"):
        record.undo().undo()


def test_adding_or_taking_back_a_move_is_no_replay_and_loading_is_one(monkeypatch):
    record, played = Record(Counting(), [1] * 1000), []
    text, after = record.dumps(), Tally.after
    monkeypatch.setattr(Tally, "after", lambda *given: played.append(1) or after(*given))
    record.play(2)
    assert len(played) == 1
    record.undo()
    assert len(played) <= 1 + 32
    played.clear()
    Record.loads(text, games=[Counting])
    assert len(played) == 1000


def test_a_long_record_does_not_exhaust_the_stack():
    record = Record(Counting(), [1] * 30_000)
    assert pickle.loads(pickle.dumps(record)).final.played == 30_000


def test_endless_moves_stop_at_the_limit(monkeypatch):
    monkeypatch.setattr(_history, "MAX_MOVES", 50)
    with pytest.raises(BoardRulesError, match="at most 50 moves"):
        Record(Counting(), itertools.repeat(1))


@pytest.mark.parametrize(
    ("call", "reason"), [(Resignation(0), "resignation"), (Agreement(), "agreement")]
)
def test_calls_are_entries_that_no_move_is_mistaken_for(call, reason):
    record = Record(Parley(), [*Parley.choices, call])
    loaded = Record.loads(record.dumps(), games=[Parley])
    assert loaded == record == Record(Parley(), record.notations)
    assert (loaded.final.played, loaded.final.outcome.reason) == (3, reason)
    assert list(loaded.states())[-1] == loaded.final
    assert loaded.undo().final.outcome is None
    with pytest.raises(IllegalMove, match=r"move 5.*over"):
        loaded.play(call)


@pytest.mark.parametrize(
    ("rules", "call", "code"),
    [
        (Counting(), Resignation(0), "no_resignation"),
        (Counting(), Agreement(), "no_agreement"),
        (Parley(), Resignation(2), "no_such_player"),
    ],
)
def test_a_call_that_the_game_cannot_take_is_illegal(rules, call, code):
    with pytest.raises(IllegalMove) as caught:
        Record(rules, [call])
    assert caught.value.violation.code == code


def test_text_moves_whose_notation_is_other_text_load_as_themselves():
    class Swapped(Tally):
        def format_move(self, move):
            return {"a": "b", "b": "a"}[move]

    @attrs.frozen
    class Rules(Endless):
        choices = ("a", "b")

        def start(self):
            return Swapped(self, 0, None)

    assert Record.loads(Record(Rules(), ["a"]).dumps(), games=[Rules]).moves == ("a",)


def test_moves_that_share_a_notation_are_not_saved():
    @attrs.frozen
    class Rules(Endless):
        choices = (1, "1")

    with pytest.raises(RecordError, match=r"move 1: cannot be saved.*another move"):
        Record(Rules(), [1]).dumps()


def test_a_file_is_saved_and_loaded(tmp_path):
    record = Record(tortuga.Rules(), "d2-d3")
    record.save(tmp_path / "game.json")
    assert (tmp_path / "game.json").read_bytes() == record.dumps().encode()
    assert Record.load(str(tmp_path / "game.json")) == record


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"game\.json"):
        Record(six.Rules()).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root sets an owner")
def test_a_replaced_file_keeps_its_owner_group_and_mode(tmp_path):
    (path := tmp_path / "game.json").write_text("old")
    os.chown(path, 1234, 4321)
    path.chmod(0o640)
    Record(six.Rules()).save(path)
    saved = path.stat()
    assert (saved.st_uid, saved.st_gid, saved.st_mode & 0o777) == (1234, 4321, 0o640)


def test_a_file_whose_owner_cannot_be_kept_is_still_saved(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    (path := tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "chown", refuse, raising=False)
    Record(six.Rules()).save(path)
    assert Record.load(path) == Record(six.Rules())


def test_a_file_that_may_not_be_written_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "game.json").write_text("precious")
    path.chmod(0o444)
    # The superuser may write any file, so answer as for its owner.
    monkeypatch.setattr(os, "access", lambda name, _: bool(os.stat(name).st_mode & 0o200))
    with pytest.raises(PermissionError, match=r"game\.json"):
        Record(tortuga.Rules()).save(path)
    assert path.read_text() == "precious"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        (record := Record(tortuga.Rules())).save(path)
        assert Record.loads(pipe.read()) == record
    assert path.is_fifo()


@pytest.mark.parametrize("path", ["", "games/", "a\0", Record(tortuga.Rules()).dumps()], ids=len)
def test_what_names_no_file_is_refused(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for use in Record.load, Record(tortuga.Rules()).save:
        with pytest.raises(FieldError, match="path must be"):
            use(path)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "bad.json").write_text("{")
    with pytest.raises(RecordError, match=r"bad\.json: line 1, column 2") as caught:
        Record.load(tmp_path / "bad.json")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_path_and_a_text_are_not_confused(tmp_path):
    with pytest.raises(FieldError, match=r"Record\.load takes a path"):
        Record.loads(tmp_path)
    with pytest.raises(FieldError, match="path"):
        Record.load(0)
