"""Records of games with house rules, or with another start."""

import json
import pickle
import sys

import attrs
import breakthrough
import connect_four
import gomoku
import goofspiel
import night_market
import pytest

from boardrules import FieldError, Outcome, replay
from boardrules.authoring import Bag, check_whole
from boardrules.games import conect_go, six, tortuga
from boardrules.house import (
    MEMORY,
    HouseRule,
    Misere,
    MoveLimit,
    PieRule,
    Repetition,
    amend,
    starting_from,
)
from boardrules.records import Record, RecordError, Resignation
from boardrules.records._forms import Forms, rules_to_json
from tests.adapters.games import VARIANTS
from tests.records.test_reading import refusal
from tests.records.test_record import GAMES, name
from tests.records.toys import Barred, random_record
from tests.toys import Counting, Endless, Paid, Tally

SMALL = six.Rules.tic_tac_toe()
BARRED = Barred(SMALL.start().grid.cell_set("b2"))
OTHERS = [
    gomoku.Rules(),
    connect_four.Rules(),
    breakthrough.Rules(),
    Paid(suits=2),
    VARIANTS["graph"],
]


@attrs.frozen
class Bagged(Endless):
    def start(self):
        return Drawing(self, 0, None, Bag({(1, "a"): 20, (2, "b"): 20}))


@attrs.frozen
class Drawing(Tally):
    bag: Bag[tuple[int, str]]

    def after(self, move):
        return Drawing(self.rules, self.played + 1, None, self.bag.without(*self.bag.items[:1]))


def round_trip(record, **known):
    loaded = Record.loads(record.dumps(), **known)
    assert (loaded, loaded.final, hash(loaded)) == (record, record.final, hash(record))
    return json.loads(record.dumps())


OTHERS += [night_market.Rules(), Bagged()]


@pytest.mark.parametrize("rules", GAMES + OTHERS, ids=name)
def test_a_game_can_start_from_any_of_its_states_with_what_the_house_rules_remember(rules):
    whole = random_record(amend(rules, MoveLimit(9), Repetition()), seed=4, most=24)
    round_trip(whole, games=[type(rules)])
    for number, state in list(enumerate(whole.states()))[::3]:
        rest = Record(starting_from(state), whole.moves[number:])
        round_trip(rest, games=[type(rules)])
        assert rest.final.outcome == whole.final.outcome


def test_the_options_of_a_house_rule_are_written_and_its_memory_only_when_it_has_any():
    rules = amend(SMALL, PieRule(), MoveLimit(7), Misere())
    assert round_trip(Record(rules, "a1 swap"))["house_rules"] == [
        {"$type": "PieRule"},
        {"$type": "MoveLimit", "moves": 7},
        {"$type": "Misere"},
    ]
    later = Record(starting_from(replay(rules.start(), "a1 swap")))
    written = round_trip(later)
    assert written["house_rules"][:2] == [
        {"$type": "PieRule", "swapped": True},
        {"$type": "MoveLimit", "moves": 7, "played": 2},
    ]
    assert written["start"] == SMALL.start().play("a1").format_position()


def test_rules_that_are_amended_with_nothing_stay_so():
    assert round_trip(Record(amend(SMALL)))["house_rules"] == []


def test_a_users_house_rule_loads_only_when_its_class_is_passed():
    record = Record(starting_from(amend(SMALL, BARRED).start().play("a1")), "c3")
    [written] = round_trip(record, house_rules=[Barred])["house_rules"]
    before = SMALL.start().format_position()
    assert written == {"$type": "tests.records.toys:Barred", "cells": "b2", "before": before}
    assert "pass its class, as in house_rules=" in refusal(record.dumps())
    moved = record.dumps().replace("tests.records.toys:", "old:")
    assert Record.loads(moved, house_rules={"old:Barred": Barred}) == record
    assert Record.loads(moved.replace("old:", "__main__:"), house_rules=[Barred]) == record
    assert "that cell is barred" in refusal(
        record.dumps().replace("c3", "b2"), house_rules=[Barred]
    )


def test_a_users_rule_may_have_no_fields_and_the_name_of_one_of_ours():
    class Misere(HouseRule):
        def outcome(self, state, outcome):
            return outcome and Outcome(None, outcome.scores, "always_drawn")

    record = Record(amend(SMALL, Misere()), "a1 b1 a2 b2 a3")
    round_trip(record, house_rules=[Misere])
    assert refusal(record.dumps()).startswith("house_rules[0]: ")


def test_a_record_does_not_import_a_house_rule_that_it_names(tmp_path, monkeypatch):
    (tmp_path / "planted_rule.py").write_text("class Rule: pass")
    monkeypatch.syspath_prepend(tmp_path)
    text = Record(amend(SMALL, Misere())).dumps()
    for named in ("planted_rule:Rule", "HouseRule", "amend"):
        assert "not among the house rules" in refusal(text.replace("Misere", named))
    assert "planted_rule" not in sys.modules


@pytest.mark.parametrize("given", [Barred, [BARRED], "PieRule", [six.Rules]])
def test_house_rules_must_be_classes(given):
    with pytest.raises(FieldError, match="house_rules must be a list of subclasses"):
        Record.loads("", house_rules=given)


@pytest.mark.parametrize(
    ("rules", "changes", "message"),
    [
        (SMALL, {"house_rules": {}}, "house_rules: expected a list"),
        (SMALL, {"house_rules": [{}]}, 'house_rules[0]: the field "$type" is missing'),
        (SMALL, {"house_rules": [{"$type": "MoveLimit", "moves": 0}]}, "house_rules[0].moves: "),
        (SMALL, {"house_rules": [{"$type": "Misere"}] * 101}, "house_rules: a record holds at"),
        (Paid(3), {"house_rules": [{"$type": "Misere"}]}, "house_rules: players must be 2"),
        (SMALL, {"start": "x=z9"}, "start: "),
        (SMALL, {"start": None}, "start: expected position text, got null"),
        (tortuga.Rules(), {"start": {"south": -1}}, "start: expected position text, got an object"),
        (Counting(), {"start": "x=a1"}, "start: expected an object"),
        (Counting(), {"start": {"played": "1"}}, "start.played: expected a whole number"),
        (
            conect_go.Challenge(1, 1, 1),
            {"start": {"rules": {"own": 2, "occupant": 1, "difficulty": 1}}},
            "start: the position has other rules",
        ),
        (Counting(), {"start": {"$type": "Record"}}, 'start.$type: expected "Heap" or "Bids"'),
        (gomoku.Rules(), {"start": {"to_move": 2}}, "start: player must be"),
        (gomoku.Rules(), {"start": {"to_move": None}}, "start: a position must have either"),
        (gomoku.Rules(), {"start": {"stones": ["z99", ""]}}, "start.stones[0]: no cell is named"),
    ],
)
def test_damage_is_reported_with_its_place(rules, changes, message):
    text = json.dumps(json.loads(Record(rules).dumps()) | changes)
    assert refusal(text, games=[type(rules)]).startswith(message)


def test_a_state_with_no_text_is_saved_as_the_fields_that_differ_from_the_start():
    start = replay(connect_four.Rules().start(), [3, 3])
    written = round_trip(Record(starting_from(start)), games=[connect_four.Rules])["start"]
    assert (written["discs"], "rules" in written, "to_move" in written) == (
        ["d1", "d2"],
        False,
        False,
    )


@attrs.frozen
class Bidding(Tally):
    table: "NotImported" = None  # noqa: F821

    def after(self, move):
        return Playing(self.rules, 1, None, move)


@attrs.frozen
class Playing(Tally):
    bid: object = None


def test_a_start_cannot_name_a_state_that_the_games_module_only_imports(monkeypatch):
    monkeypatch.setattr("tests.toys.Other", six.State, raising=False)
    text = json.dumps(json.loads(Record(Counting()).dumps()) | {"start": {"$type": "Other"}})
    with pytest.raises(RecordError, match=r"start\.\$type: expected"):
        Record.loads(text, games=[Counting])


def test_a_game_may_have_a_class_for_each_phase():
    @attrs.frozen
    class Rules(Endless):
        def start(self):
            return Bidding(self, 0, None)

    round_trip(Record(starting_from(Bidding(Rules(), 4, None))), games=[Rules])
    written = round_trip(Record(starting_from(Rules().start().play(2))), games=[Rules])
    assert written["start"] == {"$type": "Playing", "played": 1, "bid": 2}
    with pytest.raises(RecordError, match=r"start\.bid: cannot be saved: a record cannot hold"):
        Record(starting_from(Playing(Rules(), 1, None, len))).dumps()


@pytest.mark.parametrize("rules", [six.Rules(), six.Match(SMALL), tortuga.Rules()], ids=name)
@pytest.mark.parametrize("player", [0, 1])
def test_either_seat_may_resign_also_after_a_swap(rules, player):
    opened = random_record(amend(rules, PieRule()), seed=0, most=1)
    for record in Record(rules, opened.moves), opened.play("swap"):
        over = record.play(Resignation(player))
        assert (over.final.outcome.winner, over.final.outcome.reason) == (1 - player, "resignation")
        round_trip(over)
        assert pickle.loads(pickle.dumps(over)) == over


def test_a_file_of_fields_still_opens_once_its_game_has_position_text_and_is_checked_by_it():
    class Written(Tally):
        def format_position(self):
            return str(self.played)

    @attrs.frozen
    class Rules(Endless):
        def start(self):
            return Written(self, 0, None)

        def parse_position(self, text):
            return Written(self, check_whole("played", int(text), 0), None)

    older = Record(starting_from(Tally(Counting(), 5, None))).dumps()
    games = {"tests.toys:Counting": Rules}
    assert json.loads(Record.loads(older, games=games).dumps())["start"] == "5"
    assert refusal(older.replace(": 5", ": -5"), games=games).startswith("start: played must be")


@pytest.mark.parametrize("start", [{"points": [0]}, {"hands": [[1]]}, {"hands": [[], []]}])
def test_a_position_that_the_game_fails_on_is_refused_before_any_move(start):
    text = json.dumps(json.loads(Record(goofspiel.Rules()).dumps()) | {"start": start})
    with pytest.raises(RecordError, match="cannot be played from this position") as caught:
        Record.loads(text, games=[goofspiel.Rules])
    assert caught.value.path == ("start",)


@attrs.frozen
class Counted(HouseRule):
    most: int = 3
    seen: int = attrs.field(default=0, metadata=MEMORY)

    def remember(self, before, move, after):
        return attrs.evolve(self, seen=self.seen + 1)


def test_memory_is_saved_in_a_position_and_is_not_offered_in_a_form():
    start = amend(SMALL, Counted()).start()
    for state, memory in (start, {}), (start.play("a1"), {"seen": 1}):
        [written] = round_trip(Record(starting_from(state)), house_rules=[Counted])["house_rules"]
        assert written == {"$type": f"{__name__}:Counted", "most": 3, **memory}
    schemas = [each["schema"] for each in Forms([], [Counted]).listing()["house_rules"]]
    offered = {name for schema in schemas for name in schema["properties"]}
    assert offered == {"most", "moves", "times", "forbid"}


@attrs.frozen
class Puzzle(Endless):
    first: Tally | None = None


@pytest.mark.parametrize(
    ("game", "asked", "path"),
    [
        (goofspiel.Rules, {"start": {"points": [0, 0]}}, ("start",)),
        (six.Rules, {"start": {}}, ("start",)),
        (
            goofspiel.Rules,
            {"house_rules": [{"$type": "Repetition", "seen": [{}]}]},
            ("house_rules", 0, "seen", 0),
        ),
        (Puzzle, {"rules": {"first": {"played": 1}}}, ("rules", "first")),
        (tortuga.Rules, {"house_rules": [{"$type": "barred", "cells": "a1"}]}, ("house_rules",)),
    ],
)
def test_a_client_cannot_hand_in_what_the_game_has_not_checked(game, asked, path):
    forms, asked = Forms({"g": game}, {"barred": Barred}), {"game": "g", "rules": {}, **asked}
    saved = json.dumps({"version": 1, "moves": [], **asked})
    for read, given in (forms.rules, asked), (forms.record, saved):
        with pytest.raises(RecordError) as caught:
            read(given)
        assert caught.value.path == path


def test_a_client_can_hand_in_position_text():
    position = SMALL.start().play("a1")
    asked = {"game": "six", "rules": rules_to_json(SMALL), "start": position.format_position()}
    assert Forms().rules(asked) == starting_from(position)
