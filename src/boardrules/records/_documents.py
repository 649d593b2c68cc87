"""What is played, as JSON: a game by its name, with its options, its start and its house rules."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from boardrules.authoring import CellList
from boardrules.core._chance import CHANCE
from boardrules.core._checks import check_player
from boardrules.core._errors import PositionError
from boardrules.core._games import is_state
from boardrules.core._protocol import Rules, State
from boardrules.house import AmendedRules, HouseRule
from boardrules.records import _json, _names
from boardrules.records._classes import MISSING, arguments, has_fields
from boardrules.records._codecs import TAG, Codec, Codecs, Geometry, Instance, choose, untagged
from boardrules.records._json import Limits, RecordError, at, exactly, wrong
from boardrules.records._names import Catalog
from boardrules.topology import Board, CellSet

KEYS = ("game", "rules", "start", "house_rules")
_TRIAL_MOVES = 200


def write_rules(rules: Rules[Any]) -> dict[str, Any]:
    """Write the keys `game` and `rules`, and for amended rules `start` and `house_rules`."""
    base = rules.base if isinstance(rules, AmendedRules) else rules
    options = GameCodecs(Catalog()).write(base, Any, "rules")
    document = {"game": _names.name_of(type(base)), "rules": options}
    if isinstance(rules, AmendedRules):
        codecs = GameCodecs(Catalog(), game=base)
        if rules.position is not None:
            document["start"] = codecs.write(rules.position, State, "start")
        if rules.house_rules or rules.position is None:
            document["house_rules"] = codecs.write(rules.house_rules, _HOUSE_RULES, "house_rules")
    return document


def read_rules(document: Mapping[str, Any], catalog: Catalog, limits: Limits) -> Rules[Any]:
    """Read what `write_rules` writes. Other keys are ignored."""
    with at("game", catch=Exception):  # Importing an installed game may raise anything.
        game = catalog.game(exactly(str, document.get("game")))
    with at("rules"):
        base: Rules[Any] = Instance(game, GameCodecs(catalog, limits)).read(
            document.get("rules", {})
        )
    if "start" not in document and "house_rules" not in document:
        return base
    codecs, position = GameCodecs(catalog, limits, base), None
    with at("house_rules"):
        listed = _json.list_within(_json.MAX_HOUSE_RULES, document.get("house_rules", []))
        used = codecs.read(listed, _HOUSE_RULES)
    if "start" in document:
        position = codecs.read(document["start"], State, "start")
        if not isinstance(document["start"], str):
            with at("start"):
                _try_out(position, limits)
    with at("house_rules" if used else "start", catch=Exception):
        return AmendedRules(base, used, position)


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
        raise RecordError(reason) from error


class NamedRule(Codec):
    """A house rule: its name under `TAG`, its options, and its memory unless that is as new."""

    codecs: GameCodecs

    def fits(self) -> bool:
        return self.kind is HouseRule

    def takes(self, value: object) -> bool:
        return True

    def read(self, data: object) -> Any:
        given = exactly(dict, data)
        name = _json.object_with(given, given, [TAG])[TAG]
        kind = self.codecs.catalog.house_rule(self.codecs.read(name, str, TAG))
        return Instance(kind, self.codecs).read(untagged(given))

    def write(self, value: Any) -> Any:
        memory = ((name, each) for name, each in arguments(type(value)).items() if each.is_memory)
        unused = [name for name, each in memory if each.of(value) == each.default]
        written = Instance(type(value), self.codecs).write(value, without=unused)
        return {TAG: _names.rule_name(type(value)), **written}


_HOUSE_RULES = tuple[HouseRule, ...]  # type: ignore[type-arg]


class Position(Codec):
    """A state: position text, or if the game has none, the fields that differ from the start's."""

    codecs: GameCodecs

    def fits(self) -> bool:
        return _is_state_class(self.origin)

    def takes(self, value: object) -> bool:
        return is_state(value)

    def read(self, data: object) -> Any:
        self.codecs.limits.check_time()
        game = self.codecs.game
        parses = hasattr(game, "parse_position")
        if isinstance(data, str) and parses:
            with at(catch=Exception):
                return game.parse_position(exactly(str, data))
        if self.codecs.limits.checked_positions and not parses:
            raise RecordError("this game cannot check a position, so none is accepted here")
        if self.codecs.limits.checked_positions or not isinstance(data, dict):
            raise wrong("position text" if parses else "an object", data)
        with at(TAG):
            kind = type(self.codecs.start)
            kind = choose(data[TAG], _phases(kind)) if TAG in data else kind
        private = (name for name, each in arguments(kind).items() if each.attribute[0] == "_")
        if parses and data.keys() & private:  # They could hold anything.
            raise wrong("position text", data)
        state = Instance(kind, self.codecs).read(untagged(data), self._usual(kind))
        with at(catch=Exception):
            return self._checked(state)

    def write(self, value: Any) -> Any:
        if self._has_text(kind := type(value)):
            return value.format_position()
        if not has_fields(kind):
            raise RecordError(
                f"a record cannot hold a {kind.__name__}: make it an attrs class or a dataclass, "
                "or give it format_position() and its rules parse_position(text)"
            )
        known = arguments(kind)
        same = [name for name, usual in self._usual(kind).items() if known[name].of(value) == usual]
        tag = {} if kind is type(self.codecs.start) else {TAG: kind.__name__}
        return tag | Instance(kind, self.codecs).write(value, without=same)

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
        return hasattr(kind, "format_position") and hasattr(self.codecs.game, "parse_position")

    def _usual(self, kind: type) -> dict[str, object]:
        found = {name: each.of(self.codecs.start) for name, each in arguments(kind).items()}
        return {name: value for name, value in found.items() if value is not MISSING}


class CellNames(Geometry):
    """A set of cells of the game's own board, as their names."""

    codecs: GameCodecs

    def fits(self) -> bool:
        is_set = self.origin in (CellSet, CellList)
        return is_set and self.codecs.game is not None and self.codecs.board is not None

    def read(self, data: object) -> Any:
        if not isinstance(data, str):
            return super().read(data)
        cells = self.codecs.board.cell_set(data)
        return CellList(cells) if self.origin is CellList else cells

    def write(self, value: Any) -> Any:
        board = self.codecs.board
        return " ".join(map(board.name, value)) if value._grid == board else super().write(value)


class GameCodecs(Codecs):
    """The codecs for what is played. Once `game` is known, they take its states and its cells."""

    def __init__(
        self, catalog: Catalog, limits: Limits | None = None, game: Rules[Any] | None = None
    ) -> None:
        super().__init__(limits)
        self.catalog = catalog
        self.game: Any = game
        if game is not None or self.limits.checked_positions:
            self.KINDS = (NamedRule, Position, CellNames, *self.KINDS)

    @cached_property
    def start(self) -> Any:
        """The game's usual start."""
        with at(catch=Exception):
            return self.game.start()

    @cached_property
    def board(self) -> Any:
        """The game's board: its states' `grid`, or that of the first set of cells in a field."""
        if isinstance(grid := getattr(self.start, "grid", None), Board):
            return grid
        kind = type(self.start)
        values = (
            (each.of(self.start) for each in arguments(kind).values()) if has_fields(kind) else ()
        )
        items = (item for value in values for item in (value if type(value) is tuple else [value]))
        return next((item.grid for item in items if isinstance(item, CellSet)), None)


def _phases(start: type) -> Iterator[tuple[str, type]]:
    """A game may have a class for each phase. Yield those beside the first, but no other game's."""
    package = start.__module__.partition(".")[0]
    for name, kind in vars(sys.modules[start.__module__]).items():
        is_phase = _is_state_class(kind) and has_fields(kind)
        if is_phase and kind.__module__.partition(".")[0] == package:
            yield name, kind


def _is_state_class(kind: object) -> bool:
    return isinstance(kind, type) and hasattr(kind, "legal_moves") and hasattr(kind, "after")
