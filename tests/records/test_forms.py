import dataclasses
import enum
import json
from fractions import Fraction
from typing import Literal, Optional

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from boardrules import BoardRulesError, FieldError, ui
from boardrules.games import conect_go, six, tortuga
from boardrules.house import AmendedRules, MoveLimit, PieRule, Repetition, amend, starting_from
from boardrules.testing import variants
from boardrules.topology import SquareGrid
from tests.records.toys import Idle
from tests.toys import Nim


def round_trip(rules, **classes):
    data = json.loads(json.dumps(ui.rules_to_json(rules)))
    Draft202012Validator(ui.options_schema(type(rules))).validate(data)
    return ui.rules_from_json(type(rules), data, **classes)


def test_the_installed_games_are_listed_by_name():
    games = ui.games()
    assert (games["six"], games["tortuga"]) == (six.Rules, tortuga.Rules)
    assert games["conect-go"] is conect_go.Rules


@pytest.mark.parametrize("name", ui.games())
def test_every_option_of_ours_is_described_and_its_default_fits(name):
    schema = json.loads(json.dumps(ui.options_schema(ui.games()[name])))
    Draft202012Validator.check_schema(schema)
    for option, part in schema["properties"].items():
        assert part["description"], option
        assert ("default" in part) != (option in schema.get("required", ()))
        if "default" in part:
            Draft202012Validator(part).validate(part["default"])


@pytest.mark.parametrize("game", [six.Rules, six.Match, tortuga.Rules, conect_go.Rules])
@settings(max_examples=5)
@given(st.data())
def test_any_variant_fits_the_schema_and_comes_back(game, data):
    rules = data.draw(variants(game))
    assert round_trip(rules) == rules


@pytest.mark.parametrize("game", [six.Rules, six.Match, tortuga.Rules, conect_go.Rules])
def test_a_missing_option_takes_the_default_that_the_schema_gives(game):
    defaults = {key: part["default"] for key, part in ui.options_schema(game)["properties"].items()}
    assert ui.rules_from_json(game, {}) == ui.rules_from_json(game, defaults) == game()


def test_ranges_choices_and_named_variants_are_given():
    schema = ui.options_schema(tortuga.Rules)
    options = schema["properties"]
    assert (options["side"]["minimum"], options["side"]["maximum"]) == (3, 10)
    assert options["chain"]["enum"] == ["complete", "free", "longest"]
    assert options["move_limit"]["type"] == ["integer", "null"]
    assert (
        ui.rules_from_json(tortuga.Rules, schema["x-variants"]["relaxed"])
        == tortuga.Rules.relaxed()
    )


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"side": 2}, "side must be a whole number from 3 to 10"),
        ({"side": "4"}, "side: expected a whole number"),
        ({"side": True}, "side: expected a whole number"),
        ({"sides": 4}, 'did you mean "side"'),
        ({"chain": "short"}, "chain: expected"),
        ([], "expected an object"),
    ],
)
def test_what_the_schema_refuses_is_refused_with_the_reason(data, reason):
    assert not Draft202012Validator(ui.options_schema(tortuga.Rules)).is_valid(data)
    with pytest.raises(BoardRulesError, match=reason):
        ui.rules_from_json(tortuga.Rules, data)


def test_amended_rules_come_back():
    noughts = six.Rules.tic_tac_toe()
    later = amend(noughts, MoveLimit(5), Repetition()).start().play("a1")
    for rules in amend(noughts, PieRule(), MoveLimit(5)), starting_from(later):
        assert round_trip(rules) == rules
    own = amend(Nim(), Idle())
    assert round_trip(own, games=[Nim], house_rules=[Idle]) == own
    with pytest.raises(BoardRulesError, match="not among"):
        round_trip(own)


def test_the_schema_of_amended_rules_checks_the_game_and_the_rules():
    schema = ui.options_schema(AmendedRules)
    Draft202012Validator.check_schema(schema)
    fits = Draft202012Validator(schema).is_valid
    data = {"game": "six", "house_rules": [{"$type": "MoveLimit", "moves": 9}]}
    assert fits(data)
    assert ui.rules_from_json(AmendedRules, data) == amend(six.Rules(), MoveLimit(9))
    assert not fits(data | {"rules": {"width": 0}})
    assert not fits(data | {"house_rules": [{"$type": "MoveLimit", "moves": 0}]})


class Suit(enum.Enum):
    CUPS = 1
    COINS = 2


@dataclasses.dataclass(frozen=True)
class Chain:
    length: int = 1
    rest: Optional["Chain"] = None


@attrs.frozen
class Odd:
    """A game whose first sentence is much too long to serve as its title.

    Attributes:
        size: A number that is described
            on two lines.
    """

    size: int = attrs.field(default=3, validator=[attrs.validators.ge(1), attrs.validators.lt(9)])
    colour: str = attrs.field(default="red", validator=attrs.validators.in_(["red", "blue"]))
    trump: Suit | None = Suit.CUPS
    mode: Literal[1, "all"] = "all"
    odds: Fraction = Fraction(1, 3)
    pair: tuple[int, str] = (1, "a")
    barred: frozenset[int] = attrs.Factory(frozenset)
    grid: SquareGrid = attrs.Factory(lambda: SquareGrid(2, 1))
    chain: Chain = Chain(2, Chain())

    def start(self): ...


def test_anyones_options_are_described():
    schema = ui.options_schema(Odd)
    Draft202012Validator.check_schema(schema)
    assert schema["title"] == "Odd"
    assert schema["properties"]["size"] == {
        "type": "integer",
        "minimum": 1,
        "exclusiveMaximum": 9,
        "description": "A number that is described on two lines.",
        "default": 3,
    }
    assert schema["properties"]["trump"]["enum"] == ["CUPS", "COINS", None]
    for rules in Odd(), Odd(trump=None, mode=1, barred=frozenset({2})), Nim(heap=9):
        assert round_trip(rules) == rules
    for wrong in {"colour": "green"}, {"pair": [1]}, {"chain": {"rest": {"length": "x"}}}:
        assert not Draft202012Validator(schema).is_valid(wrong)


def test_a_plain_class_may_have_no_options():
    class Plain:
        def start(self): ...

    assert isinstance(round_trip(Plain()), Plain)


@pytest.mark.parametrize("wrong", [six.Rules(), "six", int])
def test_a_rules_class_is_asked_for(wrong):
    with pytest.raises(FieldError, match="a rules class"):
        ui.options_schema(wrong)
