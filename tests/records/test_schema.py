"""The schema of some options allows just what `rules_from_json` accepts."""

import enum
import json
import math
from fractions import Fraction
from functools import cache
from typing import Any, Literal

import attrs
import pytest
from attrs import validators as v
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from boardrules import ui
from boardrules.authoring import flag, one_of, whole
from boardrules.games import conect_go, six, tortuga
from boardrules.records import Record, RecordError
from tests.toys import Endless


class Suit(enum.Enum):
    CUPS = 1
    COINS = 2


@attrs.frozen
class Leaf:
    size: int = attrs.field(default=1, validator=v.ge(1))


@attrs.frozen
class Fork:
    parts: "tuple[Leaf | Fork, ...]"


# Each is an annotation, a validator, and a value that it accepts.
OPTIONS = {
    "int": (int, None, 4),
    "float": (float, None, 0.5),
    "text": (str, None, "a"),
    "flag": (bool, flag, True),
    "fraction": (Fraction, None, "1/2"),
    "literal": (Literal[1, "a", None], None, "a"),
    "enum or none": (Suit | None, None, "CUPS"),
    "unannotated": (Any, None, [1, ["a"]]),
    "pair": (tuple[int, str], None, [1, "a"]),
    "union": (int | tuple[str, ...], None, ["a"]),
    "classes": (Leaf | Fork, None, {"$type": "Fork", "parts": [{"$type": "Fork", "parts": []}]}),
    "partly unsupported": (bytes | int, None, 1),
    "whole": (int | None, whole(1, 4, optional=True), 4),
    "whole, unannotated": (Any, whole(1, 4), 4),
    "one of": (str, one_of("a", "ab"), "a"),
    "optional bound": (int | None, v.optional(v.ge(1)), None),
    "optional bounds": (float | None, v.optional([v.gt(0), v.le(2)]), 0.5),
    "two lower bounds": (int, [v.ge(3), v.ge(1)], 4),
    "no real bound": (float, v.lt(math.inf), 4),
    "optional choice": (str | None, v.optional(v.in_(["a", "b"])), None),
    "set of choices": (int, v.in_(frozenset({1, 4})), 4),
    "some members": (Suit, v.in_([Suit.CUPS]), "CUPS"),
    "range": (int, v.in_(range(1, 5)), 4),
    "range of floats": (float, v.in_(range(1, 5)), 4),
    "stepped range": (int, v.in_(range(1, 10, 3)), 4),
    "falling range": (int, v.in_(range(4, 0, -1)), 4),
    "long stepped range": (int, v.in_(range(2, 10**20, 2)), 4),
    "length of text": (str, [v.min_len(1), v.max_len(1)], "a"),
    "length of a list": (tuple[str, ...] | None, v.optional(v.min_len(1)), ["a"]),
    "items": (tuple[int, ...], v.deep_iterable(v.le(3), v.max_len(2)), [1]),
    "pattern": (str, v.matches_re("a|b"), "a"),
}
SCALARS = [None, True, False, *range(-1, 6), 10, 10**6, 0.5, 1.0, 4.0, 4.5]
SCALARS += ["", "a", "b", "ab", "4", "1/2", "0.5", "1/0", "CUPS", "COINS", "Leaf", "Fork"]
NEAR = [*SCALARS, [], [1], [4], ["a"], [1, "a"], [1, 2, 3], [[{}]], {}, {"size": 0}, {"parts": []}]
JSON = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["$type", "size", "parts"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def holding(**fields):
    return attrs.make_class("Rules", fields, bases=(Endless,), frozen=True)


@cache
def checker(game):
    schema = json.loads(json.dumps(ui.options_schema(game), allow_nan=False))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@cache
def game_with(option):
    kind, validator, _ = OPTIONS[option]
    return holding(option=attrs.field(type=kind, validator=validator))


def refusal(game, data):
    try:
        ui.rules_from_json(game, data)
    except RecordError as error:
        return error
    return None


def assert_agree(option, value):
    game, data = game_with(option), {"option": value}
    assert checker(game).is_valid(data) == (refusal(game, data) is None), (option, value)


@pytest.mark.parametrize("option", OPTIONS)
def test_the_schema_and_the_reader_agree_near_every_limit(option):
    game, data = game_with(option), {"option": OPTIONS[option][2]}
    assert checker(game).is_valid(ui.rules_to_json(ui.rules_from_json(game, data)))
    for value in NEAR:
        assert_agree(option, value)


@given(JSON)
def test_the_schema_and_the_reader_agree_on_any_json(value):
    for option in OPTIONS:
        assert_agree(option, value)


# What a schema cannot say: a check against another option, or the range of a fraction.
BEYOND_A_SCHEMA = {
    tortuga.Rules: {"layout"},
    conect_go.Rules: {"base_cards", "diagonal", "shown", "combat", "stake", "attribute_weights"},
}


@pytest.mark.parametrize("game", [six.Rules, six.Match, tortuga.Rules, conect_go.Rules])
def test_our_games_refuse_little_that_their_schemas_allow(game):
    def changes(usual):
        for key, part in usual.items():
            yield from ((key, {key: value}) for value in NEAR)
            if isinstance(part, dict) and key != "deck":
                yield from ((name, {key: part | change}) for name, change in changes(part))

    disagreed = set()
    for name, data in changes(ui.rules_to_json(game())):
        allowed, refused = checker(game).is_valid(data), refusal(game, data)
        assert allowed or refused, data
        if allowed and refused:
            disagreed.add(name)
    assert disagreed <= BEYOND_A_SCHEMA.get(game, set())


def test_a_whole_number_may_have_a_point():
    assert repr(ui.rules_from_json(tortuga.Rules, {"side": 3.0})) == "tortuga.Rules(side=3)"


@pytest.mark.parametrize(
    ("kind", "default", "other"),
    [(float, math.inf, -math.inf), (str, "\ud83d", "\ud83e"), (tuple[float], (math.inf,), None)],
)
def test_a_default_that_json_cannot_hold_is_left_out_and_comes_back(kind, default, other):
    game = holding(option=attrs.field(type=kind, default=default))
    schema = ui.options_schema(game)
    json.dumps(schema, allow_nan=False, ensure_ascii=False).encode()
    assert "default" not in schema["properties"]["option"]
    assert ui.rules_to_json(game()) == {}
    assert Record.loads(Record(game()).dumps(), games=[game]).rules == game()
    with pytest.raises(RecordError) as caught:
        ui.rules_to_json(game(other or (-math.inf,)))
    assert caught.value.path[0] == "option"


def test_an_option_that_json_cannot_hold_is_not_offered():
    game = holding(
        hook=attrs.field(type=bytes, default=b""), lost=attrs.field(type="No", default=0)
    )
    assert ui.options_schema(game)["properties"] == {}
    assert ui.rules_from_json(game, ui.rules_to_json(game())) == game()


@pytest.mark.parametrize(
    ("game", "data", "path", "expected"),
    [
        (tortuga.Rules, {"side": 2}, ("side",), "a whole number from 3 to 10"),
        (tortuga.Rules, {"side": "4"}, ("side",), "a whole number"),
        (tortuga.Rules, {"move_limit": "4"}, ("move_limit",), "a whole number or null"),
        (tortuga.Rules, {"layout": ["a1", 3]}, ("layout", 1), "text"),
        (tortuga.Rules, {"layout": ["z9"]}, ("layout",), "cells of a board of side 4"),
        (tortuga.Rules, {"sides": 4}, (), None),
        (six.Match, {"game": {"width": 0}}, ("game", "width"), "a whole number from 1 to 100"),
        (game_with("optional bound"), {"option": 0}, ("option",), None),
    ],
)
def test_a_refusal_has_the_path_and_the_expectation_as_data(game, data, path, expected):
    error = refusal(game, data)
    assert (error.path, error.expected) == (path, expected)


def test_a_layout_needs_a_cell_in_the_schema_too():
    assert not checker(tortuga.Rules).is_valid({"layout": []})
    assert refusal(tortuga.Rules, {"layout": []}).path == ("layout",)


def test_a_fraction_may_be_written_with_a_point():
    rules = ui.rules_from_json(conect_go.Rules, {"plan_table": {"diagonal": "0.1"}})
    assert rules.plan_table.diagonal == Fraction(1, 10)
