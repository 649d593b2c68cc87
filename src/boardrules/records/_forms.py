"""The options of games as a form offers them: their schemas, their words, and what comes back.

This module is all that `ui` takes from `records`, besides its public names.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, cast

from boardrules import BoardRulesError, FieldError, Rules
from boardrules.core._games import is_rules_class
from boardrules.core._protocol import RulesT
from boardrules.house import AmendedRules, HouseRule
from boardrules.records import _classes, _json, _names, _record
from boardrules.records._classes import Schema, annotation, arguments, has_fields
from boardrules.records._codecs import Codecs
from boardrules.records._documents import Document, GameCodecs, NamedRule, Options, read_rules
from boardrules.records._json import Limits
from boardrules.records._names import INSTALLED, READY_MADE, Catalog, Classes

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_LONGEST_TITLE = 40
_MATCH = "Games in the match: {}. The seats rotate. Most games won decides, then most points."


def games() -> Mapping[str, type[Rules[Any]]]:
    """Return the rules class of each installed game, by its name in records.

    Another package adds its games to the entry point group `boardrules.games`.

    Examples:
        >>> games()["tortuga"](side=3)
        tortuga.Rules(side=3)
    """
    return _names.installed_games()


def options_schema(rules_class: type[Rules[Any]]) -> dict[str, Any]:
    """Describe a game's options as a JSON Schema (2020-12), from which a client can build a form.

    Types come from annotations, and descriptions from the docstring's `Attributes`. Limits come
    from the validators `whole`, `one_of` and `flag`, and from these of attrs: `optional`, `ge`,
    `gt`, `le`, `lt`, `in_`, `min_len`, `max_len`, `matches_re` and `deep_iterable`. Only
    `rules_from_json` can make any other check, such as one that depends on another option. A
    default that JSON cannot hold, such as infinity, is not given: leave the option out to get it.

    Two keywords are ours: `x-variants` gives the options of named variants, and `x-file` marks an
    option that can be read from a file. For `house.AmendedRules` the schema describes the keys
    `game`, `rules`, `house_rules` and `start`, as in a record.

    Examples:
        >>> from boardrules.games import tortuga
        >>> options_schema(tortuga.Rules)["properties"]["side"]
        {'type': 'integer', 'minimum': 3, 'maximum': 10, 'description': '...', 'default': 4}
    """
    return _game_schema(rules_class)


def rules_to_json(rules: Rules[Any]) -> dict[str, Any]:
    """Write rules as the object that `options_schema(type(rules))` describes.

    It holds every option, and so any secret among them, such as a written plan.

    Raises:
        RecordError: If JSON cannot hold an option, unless that option has its default.

    Examples:
        >>> from boardrules.games import tortuga
        >>> rules_to_json(tortuga.Rules(side=3))["side"]
        3
    """
    if not is_rules_class(type(rules)):
        raise FieldError("rules", "a rules value, such as six.Rules()", rules)
    return dict(_codec(type(rules)).write(rules))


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
        games: For amended rules or a match, the games that `data` may name, as in `Record.loads`.
        house_rules: Likewise, the house rules of your own that it may name.

    Raises:
        RecordError: Whatever is wrong with the data. Its `path` leads to the option at fault.

    Examples:
        >>> from boardrules.games import tortuga
        >>> rules_from_json(tortuga.Rules, {"chain": "free"})
        tortuga.Rules(chain='free')
    """
    codec = _codec(rules_class, Catalog(games, house_rules))
    return cast(RulesT, codec.read(dict(data) if isinstance(data, Mapping) else data))


class Forms:
    """The games and house rules that an application offers, and the reader of what clients send.

    It refuses every position that the game itself has not checked as position text. Each refusal
    is a `BoardRulesError`, and that of a value is a `RecordError` with the value's `path`.
    """

    parse = staticmethod(_json.parse)

    def __init__(
        self,
        games: Classes | None = None,
        house_rules: Classes | None = None,
        *,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> None:
        self._catalog = Catalog(_names.installed_games() if games is None else games, house_rules)
        for game in self._catalog.games.values():
            _codec(game)
        self._limits = partial(Limits, None, max_moves, time_limit, from_client=True)

    def listing(self) -> dict[str, Any]:
        """List the `games` and the `house_rules`, each with its `name` and its `schema`."""
        games, rules = self._catalog.games.items(), self._catalog.house_rules.items()
        return {
            "games": [{"name": name, "schema": _game_schema(kind, name)} for name, kind in games],
            "house_rules": [
                {"name": name, "schema": _house_rule_schema(kind, name)} for name, kind in rules
            ],
        }

    def rules(self, request: Mapping[str, Any]) -> Rules[Any]:
        """Read the keys `game`, `rules`, `house_rules` and `start` of a request."""
        return read_rules(request, self._catalog, self._limits())

    def record(self, text: str | bytes) -> _record.Record[Any]:
        """Read a saved game."""
        return _record.read(text, self._catalog, self._limits())

    def heading(self, rules: Rules[Any]) -> dict[str, str]:
        """Give a game's `title`, and under `about` a description of it and its house rules."""
        parts = [part for part in _names.parts_of(rules) if not isinstance(part, HouseRule)]
        amendments = [part for part in _names.parts_of(rules) if isinstance(part, HouseRule)]
        matches = list(takewhile(lambda part: _names.name_of(type(part)) == _names.MATCH, parts))
        game = type(parts[len(matches)])
        names = (name for name, kind in self._catalog.games.items() if kind is game)
        title, about = _heading(game, next(names, _names.name_of(game))).values()
        added = [_MATCH.format(match.games) for match in matches]
        about = "\n\n".join([about, *added, *map(_explain, amendments)])
        return {"title": f"A match of {title}" if matches else title, "about": about}

    def file_reader(
        self, game: str, option: Sequence[object], settings: object
    ) -> Callable[[Path], object]:
        """Return a function that reads a file as the JSON of an option with `x-file`.

        Args:
            game: The game's name.
            option: The path of the option among the game's.
            settings: The JSON that `x-file` describes.
        """
        kind: Any = self._catalog.game(game)
        for step in option:
            known = arguments(kind) if has_fields(kind) else {}
            kind = annotation(kind, step) if isinstance(step, str) and step in known else None
        if (allowed := _classes.file_settings(kind)) is None:
            raise FieldError("option", "the path of an option that is read from a file", option)
        codecs, given = Codecs(), _json.object_with(settings, allowed, ())
        keywords = {
            name: codecs.read(given[name], annotation(kind.read, name), name) for name in given
        }
        return lambda path: codecs.write(kind.read(path, **keywords))


def _codec(game: Any, catalog: Catalog = INSTALLED) -> Document | Options:
    """Return the codec of a rules class whose options JSON can hold, or raise `FieldError`."""
    if not is_rules_class(game):
        raise FieldError("rules_class", "a rules class, such as six.Rules", game)
    if not has_fields(game) and inspect.signature(game).parameters:
        raise FieldError("rules_class", "made with attrs or dataclasses, or have no options", game)
    return (Document if issubclass(game, AmendedRules) else Options)(game, GameCodecs(catalog))


def _game_schema(game: type, name: str = "") -> Schema:
    codec = _codec(game)
    schema = {**_DIALECT, **_heading(game, name or _names.name_of(game)), **codec.schema()}
    return schema | _if_any({"x-variants": _variants(game), "$defs": codec.codecs.definitions})


def _house_rule_schema(kind: type, name: str) -> Schema:
    codecs = GameCodecs()
    return NamedRule(kind, codecs).options(kind, name) | _if_any({"$defs": codecs.definitions})


def _if_any(keywords: Schema) -> Schema:
    return {key: value for key, value in keywords.items() if value}


def _variants(game: type) -> dict[str, object]:
    """Find the class methods that take nothing and return rules, with the options that they set."""
    found: dict[str, object] = {}
    for name, member in vars(game).items():
        if isinstance(member, classmethod) and not name.startswith("_"):
            signature = inspect.signature(getattr(game, name))
            returned = str(signature.return_annotation).rpartition(".")[2].strip("'\"")
            if not signature.parameters and returned in ("Self", game.__name__):
                with suppress(BoardRulesError):
                    found[name] = rules_to_json(getattr(game, name)())
    return found


def _heading(game: type, name: str) -> dict[str, str]:
    """Give a game a title and a description. The title is its docstring's start, if short."""
    description = _classes.summary(game)
    start = re.split(r"[,:.](?:\s|$)", description)[0]
    if not 0 < len(start) <= _LONGEST_TITLE:
        return {"title": _classes.in_words(name), "description": description}
    first, _, rest = description.partition("\n\n")
    is_only_a_name = rest and len(first) <= _LONGEST_TITLE
    return {"title": start, "description": rest if is_only_a_name else description}


def _explain(rule: object) -> str:
    """Describe a house rule. Only a ready-made one shows its options: another's may be secret."""
    kind = type(rule)
    listed = arguments(kind).items() if kind in READY_MADE.values() else ()
    values = ", ".join(f"{name}: {each.of(rule)}" for name, each in listed if not each.is_memory)
    summary, _, _ = _classes.summary(kind).partition("\n")
    name = _classes.in_words(kind.__name__) + (f" ({values})" if values else "")
    return f"House rule: {name}. {summary}".strip()
