"""The games on offer, and their options as JSON."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from boardrules import house
from boardrules.core._checks import check_choice, check_type
from boardrules.core._errors import FieldError
from boardrules.core._protocol import Rules
from boardrules.house import AmendedRules, HouseRule
from boardrules.records import _games
from boardrules.records._converter import structure, unstructure
from boardrules.records._errors import at
from boardrules.records._fields import check_keys, fields, has_fields
from boardrules.records._limits import Limits
from boardrules.records._scalars import read_object
from boardrules.ui import _docstrings, _schema
from boardrules.ui._schema import Schema

RulesT = TypeVar("RulesT", bound=Rules[Any])

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_READY_MADE = (house.PieRule, house.MoveLimit, house.Repetition, house.Misere)
_MOST_HOUSE_RULES = 20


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

    Examples:
        >>> from boardrules.games import tortuga
        >>> options_schema(tortuga.Rules)["properties"]["side"]
        {'type': 'integer', 'minimum': 3, 'maximum': 10, 'description': '...', 'default': 4}
    """
    _check_class(rules_class)
    return _described(rules_class, _games.name_of(rules_class))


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
    _check_class(type(rules))
    return cast("dict[str, Any]", unstructure(rules)) if has_fields(type(rules)) else {}


def rules_from_json(rules_class: type[RulesT], data: Mapping[str, Any]) -> RulesT:
    """Make rules from parsed JSON. A missing option takes its default, and nothing is coerced.

    Raises:
        BoardRulesError: With the place and the cause, whatever is wrong with the data.

    Examples:
        >>> from boardrules.games import tortuga
        >>> rules_from_json(tortuga.Rules, {"chain": "free"})
        tortuga.Rules(chain='free')
    """
    _check_class(rules_class)
    return cast("RulesT", _build(rules_class, data, NO_LIMITS))


def named(offered: Iterable[type] | Mapping[str, type] | None) -> dict[str, type]:
    """Check the games that a caller offers, and name each once."""
    if offered is None:
        return _games.installed()
    checked = _games.offered(offered) or {}
    for game in checked.values():
        _check_class(game)
    if isinstance(offered, Mapping):
        return checked
    return {_games.name_of(game): game for game in checked.values()}


def menu(offered: Mapping[str, type], house_rules: Sequence[type]) -> dict[str, Any]:
    """List games and house rules, each with its name and its schema."""
    groups = {"games": offered, "house_rules": _house_rules(house_rules)}
    return {
        key: [{"name": name, "schema": _described(kind, name)} for name, kind in group.items()]
        for key, group in groups.items()
    }


def chosen(
    game: type, request: Mapping[str, Any], house_rules: Sequence[type], limits: Limits
) -> Rules[Any]:
    """Make the rules that a request describes with `options` and `house_rules`."""
    rules: Rules[Any] = _build(game, request.get("options", {}), limits)
    listed = request.get("house_rules", [])
    if not isinstance(listed, list) or len(listed) > _MOST_HOUSE_RULES:
        raise FieldError("house_rules", f"a list of at most {_MOST_HOUSE_RULES}", listed)
    known, added = _house_rules(house_rules), []
    for entry in listed:
        check_type("each house rule", entry, dict, "an object with a name and options")
        name = check_choice("a house rule's name", entry.get("name"), tuple(known))
        with at(_schema.in_words(name)):
            added.append(structure(entry.get("options", {}), known[name], limits))
    return house.amend(rules, *added) if added else rules


def parts(rules: Rules[Any]) -> tuple[Rules[Any], Sequence[HouseRule[Any, Any]]]:
    """Return the game's own rules, and any house rules."""
    return (rules.base, rules.house_rules) if isinstance(rules, AmendedRules) else (rules, ())


def explain(rule: HouseRule[Any, Any]) -> str:
    """Tell a player of a house rule. Its own options are left out, as they may be secret."""
    kind: type = type(rule)
    shown = [each for each in fields(kind) if kind in _READY_MADE and each.attribute[0] != "_"]
    options = ", ".join(f"{each.argument}: {getattr(rule, each.attribute)}" for each in shown)
    name = _schema.in_words(kind.__name__) + (f" ({options})" if options else "")
    return f"House rule: {name}. {_docstrings.summary(kind).partition(chr(10))[0]}".strip()


def _house_rules(own: Sequence[type]) -> dict[str, type]:
    return {kind.__name__: kind for kind in (*_READY_MADE, *own)}


def _check_class(rules_class: object) -> None:
    if not (isinstance(rules_class, type) and hasattr(rules_class, "start")):
        raise FieldError("rules_class", "a rules class, such as six.Rules", rules_class)
    if not has_fields(rules_class) and inspect.signature(rules_class).parameters:
        expected = "made with attrs or dataclasses, or have no options"
        raise FieldError("rules_class", expected, rules_class)


def _build(kind: type, data: object, limits: Limits) -> Any:
    with at(""):
        data = dict(data) if isinstance(data, Mapping) else data
        if has_fields(kind):
            return structure(data, kind, limits)
        check_keys(read_object(data), (), required=())
        return kind()


def _described(kind: type, name: str) -> Schema:
    writer = _schema.Writer()
    schema = {"$schema": _DIALECT, **_schema.heading(kind, name), **writer.of_class(kind)}
    if HouseRule in kind.__mro__:
        schema |= {"title": _schema.in_words(name), "description": _docstrings.summary(kind)}
        for field in fields(kind):
            if field.attribute.startswith("_"):  # It is the rule's memory.
                del schema["properties"][field.argument]
    elif variants := _schema.variants(kind):
        schema["x-variants"] = variants
    return schema | ({"$defs": writer.definitions} if writer.definitions else {})
