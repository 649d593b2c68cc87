"""Rules as JSON: the name of a game, with its options, its start and its house rules."""

import random
import sys
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, get_args

from boardrules import CHANCE, PositionError, Rules, State
from boardrules.core._checks import check_player
from boardrules.core._games import is_rules_class, is_state
from boardrules.core._protocol import offers
from boardrules.house import AmendedRules, HouseRule, Match, amend
from boardrules.records import _classes, _json, _names
from boardrules.records._classes import MISSING, Schema, arguments, has_fields, origin_of
from boardrules.records._codecs import TAG, Codec, Codecs, Instance, choose, untagged
from boardrules.records._json import Limits, RecordError, at, exactly, wrong
from boardrules.records._names import INSTALLED, MATCH, Catalog
from boardrules.topology import Board, CellSet

KEYS = ("game", "rules", "start", "house_rules")
_HOUSE_RULES = tuple[HouseRule[Any, Any], ...]
_TRIAL_MOVES = 200


def write_rules(rules: Rules[Any]) -> dict[str, Any]:
    """Write the keys `game` and `rules`, and for amended rules `start` and `house_rules`."""
    base = rules.base if isinstance(rules, AmendedRules) else rules
    options = GameCodecs().write(base, type(base), "rules")
    document = {"game": _names.name_of(type(base)), "rules": options}
    if isinstance(rules, AmendedRules):
        codecs = GameCodecs(game=base)
        if rules.position is not None:
            document["start"] = codecs.write(rules.position, State, "start")
        if rules.house_rules or rules.position is None:
            document["house_rules"] = codecs.write(rules.house_rules, _HOUSE_RULES, "house_rules")
    return document


def read_rules(document: Mapping[str, Any], catalog: Catalog, limits: Limits) -> Rules[Any]:
    """Read what `write_rules` writes. Other keys are ignored."""
    codecs, position = GameCodecs(catalog, limits), None
    with at("game", catch=Exception):  # Importing an installed game may raise anything.
        game = catalog.game(exactly(str, document.get("game")))
    with at("rules"):
        rules: Rules[Any] = Options(game, codecs).read(document.get("rules", {}))
    if "start" not in document and "house_rules" not in document and not limits.from_client:
        return rules
    codecs = codecs.within(rules)
    with at("house_rules"):
        listed = _json.list_within(_json.MAX_HOUSE_RULES, document.get("house_rules", []))
        used = codecs.read(listed, _HOUSE_RULES)
    if "start" in document:
        position = codecs.read(document["start"], State, "start")
        if not isinstance(document["start"], str):
            _try_out(position, limits)
    place = "house_rules" if used else "start" if "start" in document else "rules"
    with at(place, catch=Exception):
        # A form sends an empty list for no house rules, and a file for `amend` with none.
        if used or "start" in document or not limits.from_client:
            if limits.from_client:  # `amend` makes further checks, which an old file may not pass.
                amend(rules, *used)
            rules = AmendedRules(rules, used, position)
        rules.start()
    return rules


def difference(rules: Any, other: Any) -> tuple[str | int, ...]:
    """Return the path to the first field in which two rules values differ."""
    pairs: dict[tuple[str | int, ...], tuple[Any, Any]] = {("rules",): (rules, other)}
    if isinstance(rules, AmendedRules):
        pairs = {("rules",): (rules.base, other.base), ("start",): (rules.position, other.position)}
        for index, pair in enumerate(zip(rules.house_rules, other.house_rules, strict=True)):
            pairs["house_rules", index] = pair
    path, (one, two) = next(item for item in pairs.items() if item[1][0] != item[1][1])
    known = arguments(type(one)) if has_fields(type(one)) else {}
    return (*path, *[name for name in known if known[name].of(one) != known[name].of(two)][:1])


def _try_out(state: State[Any], limits: Limits) -> None:
    """Refuse a position, known only by its fields, on which the game fails in some random play."""
    rng, players = random.Random(0), state.rules.players
    try:
        str(state)
        for _ in range(_TRIAL_MOVES):
            limits.check_time()
            if state.outcome is not None:
                break
            is_chance = state.to_move is CHANCE
            move = state.sample_chance(rng) if is_chance else rng.choice(state.legal_moves())
            state = state.after(move)
        if state.outcome is not None and len(state.outcome.scores) != players:
            raise PositionError("its outcome does not have a score for each player")
    except RecordError:
        raise
    except Exception as error:
        reason = f"the game cannot be played from this position ({_json.under(error).reason})"
        raise _json.under(RecordError(reason), "start") from error


class Document(Codec):
    """The rules of any game inside other rules, such as a match: what `write_rules` writes."""

    codecs: "GameCodecs"

    def fits(self) -> bool:
        kind = _bound(self.kind)
        return kind is Rules or (isinstance(kind, type) and issubclass(kind, AmendedRules))

    def takes(self, value: object) -> bool:
        return is_rules_class(type(value))

    def read(self, data: object) -> Any:
        document, catalog = _json.object_with(data, KEYS, ["game"]), self.codecs.catalog
        if _bound(self.kind) is not Rules:
            document = {"house_rules": [], **document}
        if only := self._only():
            catalog = Catalog(only, catalog.house_rules)
        return read_rules(document, catalog, self.codecs.limits)

    def write(self, value: Any) -> Any:
        return write_rules(value)

    def schema(self) -> Schema:
        games = self._only() or _names.installed_games() | {MATCH: Match}
        describe = self.codecs.schema
        options = {name: {"properties": {"rules": describe(game)}} for name, game in games.items()}
        properties = {
            "game": {"type": "string", "examples": list(games), "description": "Its name."},
            "rules": {"type": "object", "default": {}, "description": "The game's own options."},
            "house_rules": describe(_HOUSE_RULES)
            | {"default": [], "description": "The house rules, in the order in which they apply."},
            "start": {"description": "The position to start from, as a record holds it."},
        }
        return {"properties": properties, "additionalProperties": False} | _by("game", options)

    def _only(self) -> dict[str, type]:
        """Return the game that an annotation such as `AmendedRules[six.Rules]` names."""
        named = get_args(self.kind) if self.origin is AmendedRules else ()
        return {_names.name_of(game): game for game in named if has_fields(game)}


class Options(Instance):
    """The options of a game. A match of one class of rules takes them with house rules too."""

    def fits(self) -> bool:
        return is_rules_class(self.origin) and super().fits()

    def kind_of(self, name: str) -> Any:
        kind = super().kind_of(name)
        is_a_game = name == "game" and issubclass(self.origin, Match) and has_fields(kind)
        return kind | AmendedRules[kind] if is_a_game else kind  # type: ignore[valid-type]

    def schema(self, without: Container[str] = ()) -> Schema:
        schema = super().schema(without)
        game = schema["properties"].get("game", {})
        if issubclass(self.origin, Match) and "anyOf" in game:  # A form offers the plain game.
            game |= {"type": "object", "properties": game["anyOf"][0]["properties"]}
        return schema


class NamedRule(Codec):
    """A house rule: its name under `TAG`, its options, and any memory that is not the default."""

    codecs: "GameCodecs"

    ORIGINS = (HouseRule,)

    def takes(self, value: object) -> bool:
        return isinstance(value, HouseRule)

    def read(self, data: object) -> Any:
        given = exactly(dict, data)
        name = _json.object_with(given, given, [TAG])[TAG]
        kind = self.codecs.catalog.house_rule(self.codecs.read(name, str, TAG))
        return Instance(kind, self.codecs).read(untagged(given))

    def write(self, value: Any) -> Any:
        memory = ((name, each) for name, each in arguments(type(value)).items() if each.is_memory)
        unused = [name for name, each in memory if each.of(value) == each.default]
        written = Instance(type(value), self.codecs).write(value, without=unused)
        return {TAG: _names.name_of(type(value)), **written}

    def schema(self) -> Schema:
        known = {}
        for name, kind in self.codecs.catalog.house_rules.items():
            keys = {"propertyNames": {"enum": [TAG, *arguments(kind)]}}
            known[name] = self.options(kind, name) | keys
            del known[name]["additionalProperties"]  # There is its tag, and perhaps its memory.
        tag = {"type": "string", "examples": list(known), "description": "The house rule's name."}
        return {"properties": {TAG: tag}} | _by(TAG, known)

    def options(self, kind: type, name: str) -> Schema:
        """Describe the options of a class of house rule, without its memory."""
        memory = [key for key, argument in arguments(kind).items() if argument.is_memory]
        words = {"title": _classes.in_words(name), "description": _classes.summary(kind)}
        return words | Instance(kind, self.codecs).schema(without=memory)


class _Amended(NamedTuple):
    """A state under house rules, as a match of an amended game holds."""

    base: State[Any]
    house_rules: tuple[HouseRule[Any, Any], ...]


class Position(Codec):
    """A state: position text, or if the game has none, the fields that differ from the start's."""

    codecs: "GameCodecs"

    def fits(self) -> bool:
        return _is_state_class(_bound(self.kind))

    def takes(self, value: object) -> bool:
        return is_state(value)

    def read(self, data: object) -> Any:
        self.codecs.limits.check_time()
        game = self.codecs.game
        parses = hasattr(game, "parse_position")
        if isinstance(data, str) and parses:
            with at(catch=Exception):
                return game.parse_position(exactly(str, data))
        if self.codecs.limits.from_client and not parses:
            raise RecordError("this game cannot check a position, so none is accepted here")
        if self.codecs.limits.from_client or not isinstance(data, dict):
            raise wrong("position text" if parses else "an object", data)
        if isinstance(game, AmendedRules):
            return game.resume(*self.codecs.within(game.base).read(data, _Amended))
        with at(TAG):
            kind = type(self.codecs.start)
            kind = choose(data[TAG], _phases(kind)) if TAG in data else kind
        private = (name for name, each in arguments(kind).items() if each.attribute[0] == "_")
        if parses and data.keys() & private:  # They could hold anything.
            raise wrong("position text", data)
        state = self._fields(kind).read(untagged(data), self._usual(kind))
        with at(catch=Exception):
            return self._checked(state)

    def write(self, value: Any) -> Any:
        if self._has_text(kind := type(value)):
            return value.format_position()
        if isinstance(game := self.codecs.game, AmendedRules):
            return self.codecs.within(game.base).write(_Amended(value.base, value.house_rules))
        if not has_fields(kind):
            raise RecordError(
                f"a record cannot hold a {kind.__name__}: make it an attrs class or a dataclass, "
                "or give it format_position() and its rules parse_position(text)"
            )
        known = arguments(kind)
        same = [name for name, usual in self._usual(kind).items() if known[name].of(value) == usual]
        tag = {} if kind is type(self.codecs.start) else {TAG: kind.__name__}
        return tag | self._fields(kind).write(value, without=same)

    def _fields(self, kind: type) -> Instance:
        """Return the codec of a state's fields. A match's state holds that of another game."""
        held = (value.rules for value in self._usual(kind).values() if is_state(value))
        return Instance(kind, self.codecs.within(next(held, self.codecs.game)))

    def _checked(self, state: Any) -> Any:
        game = self.codecs.game
        if state.rules != game:
            raise PositionError("the position has other rules than the record")
        if self._has_text(type(state)):  # The file is older than the game's text, which checks it.
            return game.parse_position(state.format_position())
        if (state.to_move is None) != (state.outcome is not None):
            raise PositionError("a position must have either someone to move or an outcome")
        if state.to_move not in (None, CHANCE):
            check_player(state.to_move, game.players)
        return state

    def _has_text(self, kind: type) -> bool:
        return offers(kind, "format_position") and hasattr(self.codecs.game, "parse_position")

    def _usual(self, kind: type) -> dict[str, Any]:
        found = {name: each.of(self.codecs.start) for name, each in arguments(kind).items()}
        return {name: value for name, value in found.items() if value is not MISSING}


class GameCodecs(Codecs):
    """The codecs for rules. Once `game` is known, they take its states and its cells."""

    def __init__(
        self, catalog: Catalog = INSTALLED, limits: Limits | None = None, game: Any = None
    ) -> None:
        super().__init__(limits)
        self.catalog, self.game = catalog, game
        # Until the game is known a state is a value like any other, which no client may give.
        states = [Position] if game is not None or self.limits.from_client else []
        self.KINDS = (Document, Options, NamedRule, *states, *self.KINDS)

    def within(self, game: Rules[Any]) -> "GameCodecs":
        """Return the codecs for the states and the house rules of a game."""
        return self if game is self.game else GameCodecs(self.catalog, self.limits, game)

    @cached_property
    def start(self) -> Any:
        """The game's usual start, or `None` until the game is known."""
        with at(catch=Exception):
            return None if self.game is None else self.game.start()

    @cached_property
    def board(self) -> Any:
        """The game's board: its states' `grid`, or that of the first set of cells in a field."""
        if isinstance(grid := getattr(self.start, "grid", None), Board):
            return grid
        known = arguments(type(self.start)) if has_fields(type(self.start)) else {}
        values = (each.of(self.start) for each in known.values())
        items = (item for value in values for item in (value if type(value) is tuple else [value]))
        return next((item.grid for item in items if isinstance(item, CellSet)), None)


def _by(key: str, cases: dict[str, Schema]) -> Schema:
    """Describe an object whose `key` says which of some schemas it must fit."""
    tests = {name: {"properties": {key: {"const": name}}, "required": [key]} for name in cases}
    parts = [{"if": tests[name], "then": schema} for name, schema in cases.items()]
    return {"type": "object", "required": [key], "allOf": parts}


def _bound(kind: Any) -> Any:
    """Return the class of an annotation, or that which its type variable is bound to."""
    return origin_of(getattr(kind, "__bound__", kind))


def _phases(start: type) -> Iterator[tuple[str, type]]:
    """A game may have a class for each phase. Yield those beside the first, but no other game's."""
    package = start.__module__.partition(".")[0]
    for name, kind in vars(sys.modules[start.__module__]).items():
        is_phase = _is_state_class(kind) and has_fields(kind)
        if is_phase and kind.__module__.partition(".")[0] == package:
            yield name, kind


def _is_state_class(kind: object) -> bool:
    return isinstance(kind, type) and hasattr(kind, "legal_moves") and hasattr(kind, "after")
