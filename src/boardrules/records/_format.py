"""Version 1 of the record format."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from boardrules.core._errors import IllegalMove
from boardrules.core._protocol import Rules
from boardrules.records import _games, _json
from boardrules.records._converter import structure, unstructure
from boardrules.records._errors import RecordError, at, under
from boardrules.records._fields import check_keys, fields
from boardrules.records._history import History
from boardrules.records._limits import NO_LIMITS, Limits
from boardrules.records._scalars import read_int, read_list, read_object, read_text, wrong_value
from boardrules.records._tags import Tags, read_tags

VERSION = 1
_REQUIRED = ("version", "game", "rules", "moves")


def write(rules: Rules[Any], history: History, tags: Tags) -> str:
    """Write a record, and read it back: nothing is saved that would not load as the same game."""
    name, steps = _games.name_of(type(rules)), list(history.steps())
    try:
        document: dict[str, object] = {"version": VERSION, "game": name}
        if tags:
            document["tags"] = dict(tags)
        with at("rules"):
            document |= {"rules": unstructure(rules), "moves": [step.notation for step in steps]}
            text = _json.lay_out(document) + "\n"
        loaded, replayed, _ = read(text.encode(errors="backslashreplace"), {name: type(rules)})
        if loaded != rules:
            place = _difference(rules, loaded, type(rules))
            raise RecordError("it would be loaded as another value", place)
        for step, again in zip(steps, replayed.steps(), strict=True):
            if again.entry != step.entry:
                reason = f"{_json.show(step.notation)} would be loaded as another move"
                raise RecordError(reason, f"move {step.number}")
    except RecordError as error:
        raise RecordError(f"cannot be saved: {error.reason}", error.place) from error.__cause__
    return text


def read(
    text: str | bytes, games: Mapping[str, type] | None, limits: Limits = NO_LIMITS
) -> tuple[Rules[Any], History, Tags]:
    """Read a record, replaying its moves through the checked path."""
    document = _envelope(_json.parse(text, limits))
    with at("moves"):
        moves = read_list(document["moves"])
        limits.check_moves(len(moves))
    with at("tags"):
        tags = read_tags(document.get("tags", {}))
    with at("game"):
        game = _games.find(read_text(document["game"]), games)
    with at("rules"):
        rules: Rules[Any] = structure(document["rules"], game, limits)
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
    check_keys(document, (*_REQUIRED, "tags"), required=_REQUIRED)
    return document


def _difference(rules: object, other: object, kind: type) -> str:
    """Name the first field in which two rules values differ."""
    for field in fields(kind):
        if getattr(rules, field.attribute) != getattr(other, field.attribute):
            return f"rules.{field.argument}"
    return "rules"
