"""What an `App` offers before a game starts: games, house rules, and a look at the choice."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from boardrules import render
from boardrules.core._checks import check_type
from boardrules.core._errors import BoardRulesError
from boardrules.core._protocol import Rules
from boardrules.house import AmendedRules
from boardrules.records import Record, _games
from boardrules.records._converter import unstructure
from boardrules.records._fields import fields
from boardrules.records._limits import Limits
from boardrules.records._rules import HOUSE_RULES, game_class, offered_house_rules, read_rules
from boardrules.ui import _docstrings, _files, _log, _options, _schema, _secrets
from boardrules.ui._levels import LEVELS

T = TypeVar("T")
Request: TypeAlias = Mapping[str, Any]
Classes: TypeAlias = Iterable[type] | Mapping[str, type]

PERSON = "person"
"""A person's seat in a saved game's tag `seats`, where a bot's is its level."""


class Menu:
    """The games and the house rules on offer, by name."""

    def __init__(
        self,
        games: Classes | None,
        house_rules: Classes | None,
        max_moves: int,
        time_limit: float | None,
    ) -> None:
        offered = _games.installed() if games is None else _games.offered(games) or {}
        for game in offered.values():
            _options.check_class(game)
        # A record may call a game by any of its names.
        self._known = (_games.offered(offered.values()) or {}) | offered
        named = games is None or isinstance(games, Mapping)
        self._games = (
            offered if named else {_games.name_of(kind): kind for kind in offered.values()}
        )
        self._house_rules = offered_house_rules(house_rules)
        self._max_moves, self._time_limit = max_moves, time_limit

    def listing(self) -> dict[str, Any]:
        """List all that can be chosen."""
        return {
            "games": [
                {"name": name, "schema": _options.game_schema(game, name)}
                for name, game in self._games.items()
            ],
            "house_rules": [
                {"name": name, "schema": _options.house_rule_schema(kind, name)}
                for name, kind in self._house_rules.items()
            ],
            "levels": list(LEVELS),
        }

    def record(self, request: Request) -> Record[Any]:
        """Open the record that a request holds, or begin one with the rules that it describes."""
        if "record" in request:
            return Record.loads(
                _file(request, "record"),
                games=self._known,
                house_rules=self._house_rules,
                max_moves=self._max_moves,
                time_limit=self._time_limit,
            )
        self._game(request)
        document = {"rules": {}, **request}
        if document.get("house_rules") == []:
            del document["house_rules"]
        limits = Limits(time_limit=self._time_limit)
        return Record(read_rules(document, self._known, self._house_rules, limits))

    def preview(self, request: Request) -> dict[str, Any]:
        """Describe a game that is about to start: its seats, and a picture."""
        record = self.record(request)
        players = record.rules.players
        picture = _log.picture_of(_secrets.view_for(record.final, None))
        saved = record.tags.get("seats", "").split()
        if len(saved) != players:
            saved = [PERSON, *["normal"] * (players - 1)]
        return self.heading(record.rules) | {
            "players": _log.names(record.final, picture),
            "seats": [level if level in LEVELS else None for level in saved],
            "svg": picture and render.svg(picture, caption=""),
        }

    def read_file(self, request: Request) -> dict[str, Any]:
        """Read the value of an option from a file."""
        value, warnings = _files.read(
            self._game(request),
            get(request, "option", list, 'a path such as ["deck"]'),
            get(request, "name", str, "the file's name"),
            _file(request, "data"),
            check_type("settings", request.get("settings", {}), dict, "an object"),
        )
        return {"value": unstructure(value), "warnings": warnings}

    def heading(self, rules: Rules[Any]) -> dict[str, str]:
        """Give a game's title, and tell how to play it."""
        game = game_class(rules)
        names = (name for name, kind in self._games.items() if kind is game)
        heading = _schema.heading(game, next(names, _games.name_of(game)))
        added = map(_explain, rules.house_rules if isinstance(rules, AmendedRules) else ())
        return {"title": heading["title"], "about": "\n\n".join([heading["description"], *added])}

    def _game(self, request: Request) -> type:
        return _games.find(get(request, "game", str, "a game's name"), self._known)


def get(request: Request, key: str, kind: type[T], expected: str) -> T:
    """Return a request's value of a type, which `expected` names in words."""
    return check_type(key, request.get(key), kind, expected)


def _file(request: Request, key: str) -> bytes:
    """Take a file's bytes, so that its reader and not the browser decides on its encoding."""
    text = get(request, key, str, "a file's content in base64")
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise BoardRulesError(f"{key} must be a file's content in base64") from None


def _explain(rule: object) -> str:
    """Tell of a house rule. Only a ready-made one shows its options: another's may be secret."""
    kind: type = type(rule)
    listed = fields(kind) if kind in HOUSE_RULES.values() else ()
    options = [each for each in listed if each.attribute[0] != "_"]
    values = ", ".join(f"{each.argument}: {getattr(rule, each.attribute)}" for each in options)
    summary, _, _ = _docstrings.summary(kind).partition("\n")
    name = _schema.in_words(kind.__name__) + (f" ({values})" if values else "")
    return f"House rule: {name}. {summary}".strip()
