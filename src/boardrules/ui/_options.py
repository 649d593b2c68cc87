"""The games on offer, and their options as JSON."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from boardrules.core._errors import FieldError
from boardrules.core._protocol import Rules
from boardrules.house import AmendedRules
from boardrules.records import _games
from boardrules.records._converter import TAG, structure, unstructure
from boardrules.records._errors import at
from boardrules.records._fields import check_keys, fields, has_fields
from boardrules.records._rules import HOUSE_RULES, read_rules, write_rules
from boardrules.records._scalars import read_object
from boardrules.ui import _docstrings, _schema
from boardrules.ui._schema import Schema

RulesT = TypeVar("RulesT", bound=Rules[Any])

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_AMENDED_KEYS = ("game", "rules", "house_rules", "start")


def games() -> Mapping[str, type[Rules[Any]]]:
    """Return the rules class of each installed game, by its name in records.

    Another package adds its games to the entry point group `boardrules.games`.

    Examples:
        >>> games()["tortuga"](side=3)
        tortuga.Rules(side=3)
    """
    return _games.installed()


def options_schema(rules_class: type[Rules[Any]]) -> dict[str, Any]:
    """Describe a game's options as a JSON Schema (2020-12), from which a client can build a form.

    Types come from annotations, ranges and choices from validators, and descriptions from the
    docstring's `Attributes`. A limit that depends on another option is not in the schema, and only
    `rules_from_json` checks it. Two keywords are ours: `x-variants` gives the options of named
    variants, and `x-file` marks an option that can be read from a file.

    For `house.AmendedRules` it describes the keys `game`, `rules`, `house_rules` and `start`, as
    in a record.

    Examples:
        >>> from boardrules.games import tortuga
        >>> options_schema(tortuga.Rules)["properties"]["side"]
        {'type': 'integer', 'minimum': 3, 'maximum': 10, 'description': '...', 'default': 4}
    """
    check_class(rules_class)
    if issubclass(rules_class, AmendedRules):
        return _amended_schema()
    return game_schema(rules_class, _games.name_of(rules_class))


def rules_to_json(rules: Rules[Any]) -> dict[str, Any]:
    """Write rules as the object that `options_schema(type(rules))` describes.

    It holds every option, and so any secret among them, such as a written plan.

    Examples:
        >>> from boardrules.games import tortuga
        >>> rules_to_json(tortuga.Rules(side=3))["side"]
        3
    """
    if isinstance(rules, type) or not hasattr(rules, "start"):
        raise FieldError("rules", "a rules value, such as six.Rules()", rules)
    check_class(type(rules))
    if isinstance(rules, AmendedRules):
        return write_rules(rules)
    return cast("dict[str, Any]", unstructure(rules)) if has_fields(type(rules)) else {}


def rules_from_json(
    rules_class: type[RulesT],
    data: Mapping[str, Any],
    *,
    games: Iterable[type] | Mapping[str, type] | None = None,
    house_rules: Iterable[type] | Mapping[str, type] | None = None,
) -> RulesT:
    """Make rules from parsed JSON. A missing option takes its default, and nothing is coerced.

    Args:
        rules_class: The game's class, or `house.AmendedRules`.
        data: The options.
        games: For amended rules, the games that `data` may name, as in `Record.loads`.
        house_rules: Likewise, the house rules of your own that it may name.

    Raises:
        BoardRulesError: With the place and the cause, whatever is wrong with the data.

    Examples:
        >>> from boardrules.games import tortuga
        >>> rules_from_json(tortuga.Rules, {"chain": "free"})
        tortuga.Rules(chain='free')
    """
    check_class(rules_class)
    with at(""):
        given = read_object(dict(data) if isinstance(data, Mapping) else data)
        if issubclass(rules_class, AmendedRules):
            check_keys(given, _AMENDED_KEYS, required=["game"])
            document = {"rules": {}, "house_rules": [], **given}
            return cast("RulesT", read_rules(document, games, house_rules))
        if has_fields(rules_class):
            return cast("RulesT", structure(given, rules_class))
        check_keys(given, (), required=())
        return rules_class()


def check_class(rules_class: object) -> None:
    """Refuse what is not a rules class whose options JSON can hold."""
    if not (isinstance(rules_class, type) and hasattr(rules_class, "start")):
        raise FieldError("rules_class", "a rules class, such as six.Rules", rules_class)
    if not has_fields(rules_class) and inspect.signature(rules_class).parameters:
        expected = "made with attrs or dataclasses, or have no options"
        raise FieldError("rules_class", expected, rules_class)


def game_schema(game: type, name: str) -> Schema:
    """Describe a game that goes by this name."""
    writer = _schema.Writer()
    schema = {**_DIALECT, **_schema.heading(game, name), **writer.of_class(game)}
    extras = {"x-variants": _schema.variants(game), "$defs": writer.definitions}
    return schema | {key: value for key, value in extras.items() if value}


def house_rule_schema(kind: type, name: str) -> Schema:
    """Describe a house rule's options. Its private fields are its memory, and are left out."""
    writer = _schema.Writer()
    schema = writer.of_class(kind, [each for each in fields(kind) if each.attribute[0] != "_"])
    words = {"title": _schema.in_words(name), "description": _docstrings.summary(kind)}
    return words | schema | ({"$defs": writer.definitions} if writer.definitions else {})


def _amended_schema() -> Schema:
    writer, installed = _schema.Writer(), games()
    known = {name: house_rule_schema(kind, name) for name, kind in HOUSE_RULES.items()}
    for schema in known.values():
        del schema["additionalProperties"]  # There is its tag, and perhaps its memory.
    tag = {"type": "string", "examples": list(known), "description": "The house rule's name."}
    rule: Schema = {"type": "object", "properties": {TAG: tag}, "required": [TAG]}
    rule["allOf"] = [_when(TAG, name, schema) for name, schema in known.items()]
    return {
        **_DIALECT,
        "title": "A game with house rules",
        "description": "A game with house rules, or with another start.",
        "type": "object",
        "additionalProperties": False,
        "required": ["game"],
        "properties": {
            "game": {"type": "string", "examples": list(installed), "description": "Its name."},
            "rules": {"type": "object", "default": {}, "description": "The game's own options."},
            "house_rules": {
                "type": "array",
                "items": rule,
                "default": [],
                "description": "The house rules, in the order in which they apply.",
            },
            "start": {"description": "The position to start from, as a record holds it."},
        },
        "allOf": [
            _when("game", name, {"properties": {"rules": writer.of_class(game)}})
            for name, game in installed.items()
        ],
        "$defs": writer.definitions,
    }


def _when(key: str, value: str, schema: Schema) -> Schema:
    return {"if": {"properties": {key: {"const": value}}, "required": [key]}, "then": schema}
