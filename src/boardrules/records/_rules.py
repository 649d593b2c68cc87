"""The part of a record that says what is played: the game, its options, start and house rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from boardrules import house
from boardrules.core._errors import FieldError
from boardrules.core._protocol import Rules, State
from boardrules.house import AmendedRules, HouseRule
from boardrules.records import _games
from boardrules.records._converter import TAG, Converter, unstructure, untagged
from boardrules.records._errors import at
from boardrules.records._fields import fields
from boardrules.records._json import RecordError, show
from boardrules.records._limits import MAX_HOUSE_RULES, NO_LIMITS, Limits
from boardrules.records._positions import GameConverter
from boardrules.records._scalars import read_list, read_object, read_text

Classes: TypeAlias = Iterable[type] | Mapping[str, type]


def _is_house_rule(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, HouseRule) and kind is not HouseRule


HOUSE_RULES: dict[str, type] = {
    name: getattr(house, name) for name in house.__all__ if _is_house_rule(getattr(house, name))
}
"""The house rules that any record may name."""


def game_class(rules: object) -> type:
    """Return the class of a game's own rules, with or without house rules."""
    return type(rules.base if isinstance(rules, AmendedRules) else rules)


def house_rule_classes(rules: object) -> dict[str, type]:
    """Return the classes of the house rules, by their names in a record."""
    used = rules.house_rules if isinstance(rules, AmendedRules) else ()
    return {_name_of(type(rule)): type(rule) for rule in used}


def write_rules(rules: Rules[Any]) -> dict[str, object]:
    """Write the keys `game` and `rules`, and for amended rules `start` and `house_rules`."""
    document: dict[str, object] = {"game": _games.name_of(game_class(rules))}
    with at("rules"):
        document["rules"] = unstructure(rules.base if isinstance(rules, AmendedRules) else rules)
    if not isinstance(rules, AmendedRules):
        return document
    converter = GameConverter(rules.base)
    if rules.position is not None:
        with at("start"):
            document["start"] = converter.write(rules.position)
    if rules.house_rules or rules.position is None:
        document["house_rules"] = written = []
        for index, rule in enumerate(rules.house_rules):
            with at(f"house_rules[{index}]"):
                written.append(_write_house_rule(rule, converter))
    return document


def read_rules(
    document: Mapping[str, object],
    games: Classes | None = None,
    house_rules: Classes | None = None,
    limits: Limits = NO_LIMITS,
) -> Rules[Any]:
    """Read what `write_rules` writes. `games` and `house_rules` are as for `Record.loads`."""
    offered, own = _games.offered(games), offered_house_rules(house_rules)
    with at("game"):
        game = _games.find(read_text(document["game"]), offered)
    with at("rules"):
        base: Rules[Any] = Converter(limits).read(document["rules"], game)
    if "start" not in document and "house_rules" not in document:
        return base
    converter, position, used = GameConverter(base, limits), None, []
    with at("house_rules"):
        listed = read_list(document.get("house_rules", []))
        if len(listed) > MAX_HOUSE_RULES:
            raise RecordError(f"a record holds at most {MAX_HOUSE_RULES}, not {len(listed):,}")
    for index, data in enumerate(listed):
        with at(f"house_rules[{index}]"):
            used.append(_read_house_rule(read_object(data), own, converter))
    if "start" in document:
        with at("start"):
            position = converter.read(document["start"], State)
    with at("house_rules" if used else "start"):
        return AmendedRules(base, tuple(used), position)


def offered_house_rules(given: Classes | None) -> dict[str, type]:
    """Check the house rules that a caller passes, and list them with ours, by name."""
    expected = "a list of subclasses of HouseRule, or a mapping from names to them"
    if given is None:
        return HOUSE_RULES
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise FieldError("house_rules", expected, given)
    classes = list(given.values() if isinstance(given, Mapping) else given)
    if not all(map(_is_house_rule, classes)):
        raise FieldError("house_rules", expected, classes)
    named = given if isinstance(given, Mapping) else {_name_of(kind): kind for kind in classes}
    return {**HOUSE_RULES, **named}


def _name_of(kind: type) -> str:
    return kind.__name__ if HOUSE_RULES.get(kind.__name__) is kind else _games.address(kind)


def _write_house_rule(rule: object, converter: Converter) -> dict[str, object]:
    """Write every option. A private field is memory, and is left out while it has its default."""
    chosen = (
        field
        for field in fields(type(rule))
        if not field.attribute.startswith("_") or getattr(rule, field.attribute) != field.default
    )
    return {TAG: _name_of(type(rule)), **converter.write_fields(rule, chosen)}


def _read_house_rule(
    data: dict[str, object], offered: dict[str, type], converter: Converter
) -> Any:
    if TAG not in data:
        raise RecordError(f"the field {show(TAG)} is missing")
    with at(TAG):
        name = read_text(data[TAG])
    kind = _games.match(name, offered)
    if kind is None:
        raise RecordError(
            f"{show(name)} is not among the house rules that are known ({', '.join(offered)}); "
            "pass its class, as in house_rules=[MyRule]"
        )
    return converter.read_fields(untagged(data), kind)
