"""Any rules value as two of OpenSpiel's game parameters, and the way back.

A parameter survives OpenSpiel's game string only as a plain word. So `game` is the name that a
record gives the game, and `rules` is the rest of an empty record, compressed and in base 64.
Reading them is reading a record: nothing that they name is imported or unpickled.
"""

from __future__ import annotations

import base64
import json
import re
import uuid
import zlib
from typing import Any
from urllib.parse import quote, unquote
from weakref import WeakValueDictionary

from boardrules.adapters._codec import Codec
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.core._protocol import Rules
from boardrules.records import Record, RecordError
from boardrules.records._games import name_of
from boardrules.records._json import parse
from boardrules.records._limits import MAX_SIZE
from boardrules.records._record import VERSION
from boardrules.records._rules import game_class, house_rule_classes

_SAVED, _UNSAVED = "z", "u"  # The first letter of `rules`, which also keeps it from being a number.
_NOT_A_WORD = re.compile(r"[-+.0-9]+|[Tt]rue|[Ff]alse")

_classes: WeakValueDictionary[str, type] = WeakValueDictionary()
_house_rules: WeakValueDictionary[str, type] = WeakValueDictionary()
_in_use: WeakValueDictionary[tuple[str, str], NamedCodec] = WeakValueDictionary()


class NamedCodec(Codec):
    """A codec that pickles as its parameters, since OpenSpiel serialises a state by pickling."""

    def __init__(self, rules: Rules[Any]) -> None:
        super().__init__(rules)
        self.name = name_of(game_class(rules))
        self.parameters = _word(self.name), _packed(rules)
        _classes[self.name] = game_class(rules)
        _house_rules.update(house_rule_classes(rules))

    def __reduce__(self) -> tuple[Any, ...]:
        return codec_named, self.parameters


def codec_for(rules: Rules[Any]) -> NamedCodec:
    """Return the codec of a rules value. Equal rules share one for as long as any game uses it."""
    codec = NamedCodec(rules)
    known = _in_use.get(codec.parameters)
    if known is not None and known.rules == rules:  # Or else a class was redefined.
        return known
    _in_use[codec.parameters] = codec
    return codec


def codec_named(game: str, rules: str) -> NamedCodec:
    """Return the codec that two parameters stand for. Empty `rules` are the game's defaults."""
    known = _in_use.get((game, rules))
    if known is not None:
        return known
    name = unquote(game)
    if not name:
        raise FieldError("the parameter game", "the name that records give a game", game)
    text = json.dumps({**_unpacked(rules), "game": name, "moves": []})
    # A name with a colon is that of a class with no entry point.
    games = dict(_classes) if ":" in name or name in _classes else None
    try:
        return codec_for(Record.loads(text, games=games, house_rules=dict(_house_rules)).rules)
    except RecordError as error:
        if error.place == "game":
            fault = (
                f"the game {brief(name)} is not known in this process: install it with an entry "
                "point, or first pass any of its rules"
            )
        elif "house_rules=" in error.reason:
            fault = f"{error.place} is not known in this process: first pass any rules that have it"
        else:
            raise
        raise BoardRulesError(f"{fault} to boardrules.adapters.openspiel.game") from error


def _word(name: str) -> str:
    word = quote(name, safe=":")
    return f"%{ord(word[0]):02X}{word[1:]}" if _NOT_A_WORD.fullmatch(word) else word


def _packed(rules: Rules[Any]) -> str:
    try:
        document = json.loads(Record(rules).dumps())
    except RecordError:  # Such a game can still be played, and found again while it is in use.
        return _UNSAVED + uuid.uuid4().hex
    del document["game"], document["moves"]
    text = json.dumps(document, separators=(",", ":"))
    return _SAVED + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def _unpacked(rules: str) -> dict[str, object]:
    if not rules:
        return {"version": VERSION, "rules": {}}
    if rules.startswith(_UNSAVED):
        raise BoardRulesError(
            "a record cannot hold these rules, so they load only in the process that made the "
            "game, while it is in use. Record(rules).dumps() says why"
        )
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(rules[1:] + "=="), MAX_SIZE)
        document = parse(data) if rules.startswith(_SAVED) and inflater.eof else None
    except (ValueError, zlib.error):
        document = None
    if not isinstance(document, dict):
        raise FieldError("the parameter rules", "left out, or as str(game) wrote it", rules)
    return document
