"""Version 1 of the record format."""

from __future__ import annotations

from typing import Any

from boardrules.core._errors import IllegalMove
from boardrules.core._protocol import Rules
from boardrules.house import AmendedRules
from boardrules.records import _games, _json
from boardrules.records._errors import RecordError, at, under
from boardrules.records._fields import check_keys, fields
from boardrules.records._history import History
from boardrules.records._limits import NO_LIMITS, Limits
from boardrules.records._rules import (
    Classes,
    game_class,
    house_rule_classes,
    offered_house_rules,
    read_rules,
    write_rules,
)
from boardrules.records._scalars import read_int, read_list, read_object, read_text, wrong_value
from boardrules.records._tags import Tags, read_tags

VERSION = 1
_REQUIRED = ("version", "game", "rules", "moves")


def write(rules: Rules[Any], history: History, tags: Tags) -> str:
    """Write a record, and read it back to check that it loads as the same game."""
    steps = list(history.steps())
    try:
        played = write_rules(rules)
        name = str(played.pop("game"))
        document = {"version": VERSION, "game": name, **({"tags": dict(tags)} if tags else {})}
        with at("rules"):
            moves = [step.notation for step in steps]
            text = _json.lay_out({**document, **played, "moves": moves}) + "\n"
        data = text.encode(errors="backslashreplace")
        loaded, replayed, _ = read(data, {name: game_class(rules)}, house_rule_classes(rules))
        if loaded != rules:
            raise RecordError("it would be loaded as another value", _difference(rules, loaded))
        for step, again in zip(steps, replayed.steps(), strict=True):
            if again.entry != step.entry:
                reason = f"{_json.show(step.notation)} would be loaded as another move"
                raise RecordError(reason, f"move {step.number}")
    except RecordError as error:
        raise RecordError(f"cannot be saved: {error.reason}", error.place) from error.__cause__
    return text


def read(
    text: str | bytes,
    games: Classes | None,
    house_rules: Classes | None,
    limits: Limits = NO_LIMITS,
) -> tuple[Rules[Any], History, Tags]:
    """Read a record, replaying its moves through the checked path."""
    # A caller's mistake is reported first, whatever is wrong with the text.
    games, house_rules = _games.offered(games), offered_house_rules(house_rules)
    document = _envelope(_json.parse(text, limits))
    with at("moves"):
        moves = read_list(document["moves"])
        limits.check_moves(len(moves))
    with at("tags"):
        tags = read_tags(document.get("tags", {}))
    rules = read_rules(document, games, house_rules, limits)
    with at(next(key for key in ("house_rules", "start", "rules") if key in document)):
        history = History.starting(rules.start())
    for number, move in enumerate(moves, 1):
        try:
            limits.check_time()
            history = history.then(read_text(move), written=True)
        except IllegalMove as error:
            reason = f"{_json.show(move)} cannot be played: {error.violation}"
            raise RecordError(reason, f"move {number}") from error
        except Exception as error:
            raise under(f"move {number}", error) from error
    return rules, history, tags


def _envelope(data: object) -> dict[str, object]:
    """Check the outermost object. The version comes first, as it may change all the rest."""
    document = read_object(data)
    if "version" in document:
        with at("version"):
            version = read_int(document["version"])
            if version > VERSION:
                raise RecordError(
                    f"this record has format version {_json.show(version)}, and this release "
                    f"reads up to {VERSION}; upgrade boardrules to open it"
                )
            if version < 1:
                raise wrong_value("a version from 1", version)
    check_keys(document, (*_REQUIRED, "tags", "start", "house_rules"), required=_REQUIRED)
    return document


def _difference(rules: Any, other: Any) -> str:
    """Name the first field in which two rules values differ."""
    parts = {"rules": (rules, other)}
    if isinstance(rules, AmendedRules):
        if rules.base == other.base and rules.position != other.position:
            return "start"
        parts = {"rules": (rules.base, other.base)}
        for index, pair in enumerate(zip(rules.house_rules, other.house_rules, strict=True)):
            parts[f"house_rules[{index}]"] = pair
    place, (one, two) = next(part for part in parts.items() if part[1][0] != part[1][1])
    for field in fields(type(one)):
        if getattr(one, field.attribute) != getattr(two, field.attribute):
            return f"{place}.{field.argument}"
    return place
