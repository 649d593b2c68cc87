"""The names of games and house rules in JSON, and the way back from a name to a class.

A name is only ever compared with those of installed games and of the caller's classes.
"""

import functools
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from boardrules import FieldError, house
from boardrules.core._fields import arguments_of
from boardrules.core._games import is_rules_class
from boardrules.house import AmendedRules, HouseRule, Match
from boardrules.records._json import RecordError, show

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Classes: TypeAlias = Iterable[type] | Mapping[str, type]

GROUP = "boardrules.games"
MATCH = "house.Match"
"""The name of a match of any game, which any record may use."""
_SCRIPTS = ("__main__", "__mp_main__")


def _is_house_rule(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, HouseRule) and kind is not HouseRule


READY_MADE: dict[str, type] = {
    name: getattr(house, name) for name in house.__all__ if _is_house_rule(getattr(house, name))
}
"""The house rules that any record may name."""


class Catalog:
    """The games and the house rules that some JSON may name.

    Args:
        games: Rules classes, or a mapping to them from names. `None` is the installed games.
        house_rules: Likewise, the classes of house rule besides the ready-made ones.
        installed: Whether the installed games are accepted besides `games`.
        advice: What the error for an unknown name suggests. By default, to pass the class.
    """

    def __init__(
        self,
        games: Classes | None = None,
        house_rules: Classes | None = None,
        *,
        installed: bool = False,
        advice: str = "",
    ) -> None:
        self._or_installed, self._advice = installed or games is None, advice
        self.games = _by_name("games", games, "rules classes", is_rules_class)
        own = _by_name("house_rules", house_rules, "subclasses of HouseRule", _is_house_rule)
        self.house_rules = READY_MADE | own

    @classmethod
    def of(cls, rules: object) -> Self:
        """List the classes that a rules value is made of."""
        kinds = list(map(type, parts_of(rules)))
        return cls(filterfalse(_is_house_rule, kinds), filter(_is_house_rule, kinds))

    def game(self, name: str) -> type:
        """Return the rules class of this name. A class answers to every name that it has had."""
        if game := Match if name == MATCH else self.games.get(name):
            return game
        kinds = self.games.values()
        others = {each: kind for kind in kinds for each in (_address(kind), *_names_of(kind))}
        if game := _lookup(name, others | self.games):
            return game
        if self._or_installed:
            advice = self._advice or "pass its rules class, as in games=[Rules]"
            return _find_installed(name, advice)
        known = ", ".join(self.games) or "none"
        raise RecordError(f"{show(name)} is not among the games that were passed: {known}")

    def house_rule(self, name: str) -> type:
        """Return the class of house rule of this name."""
        if kind := _lookup(name, self.house_rules):
            return kind
        known = ", ".join(self.house_rules)
        advice = self._advice or "pass its class, as in house_rules=[MyRule]"
        raise RecordError(f"{show(name)} is not among the house rules ({known}); {advice}")


def installed_games() -> dict[str, type]:
    """Import every installed game that can be imported, and list each once, under its name."""
    games = {}
    for entry in _installed():
        with suppress(Exception):  # A broken entry point must not hide the other games.
            game = entry.load()
            games[name_of(game)] = game
    return games


def name_of(kind: type) -> str:
    """Return the name of an installed game or a ready-made house rule, or else `module:Class`."""
    if _is_house_rule(kind):
        return kind.__name__ if READY_MADE.get(kind.__name__) is kind else _address(kind)
    # Each match is of some subclass with the same name.
    return MATCH if _address(kind) == _address(Match) else _preferred_name(kind)


def parts_of(rules: object) -> Iterator[Any]:
    """Yield a game's rules or its house rules, and then those of the games that it holds."""
    yield from rules.house_rules if isinstance(rules, AmendedRules) else [rules]
    for value in (arguments_of(rules) or {}).values():
        if is_rules_class(type(value)):
            yield from parts_of(value)


def _by_name(field: str, given: Classes | None, what: str, fits: Any) -> dict[str, type]:
    """Check the classes that a caller passes as `games` or as `house_rules`."""
    expected = f"a list of {what}, or a mapping from names to them"
    if isinstance(given, str) or not isinstance(given, Iterable | None):
        raise FieldError(field, expected, given)
    classes = list(given.values() if isinstance(given, Mapping) else given or ())
    if not all(map(fits, classes)):
        raise FieldError(field, expected, classes)
    return dict(given) if isinstance(given, Mapping) else {name_of(kind): kind for kind in classes}


INSTALLED = Catalog()
"""The installed games and the ready-made house rules."""


def _lookup(name: str, classes: Mapping[str, type]) -> type | None:
    if name in classes:
        return classes[name]
    alike = {kind for known, kind in classes.items() if _same_but_for_script(name, known)}
    return alike.pop() if len(alike) == 1 else None


def _find_installed(name: str, advice: str) -> type:
    if not _named(name):
        _look_again()  # It may have been installed since we last looked.
    entries = _named(name)
    if len(entries) == 1:
        game: type = entries[0].load()
        return game
    if entries:
        fault = f"is claimed by {' and '.join(entry.value for entry in entries)}"
    else:
        known = sorted({entry.name for entry in _installed() if ":" not in entry.name})
        fault = f"is not among the installed games ({', '.join(known)})"
    raise RecordError(f"{show(name)} {fault}; {advice}")


def _look_again() -> None:
    _installed.cache_clear()
    _preferred_name.cache_clear()


@functools.cache
def _installed() -> "dict[EntryPoint, str]":
    """List our games and then all entry points, each with the top package of its distribution."""
    from importlib import metadata  # It is slow to import, and only files need it.

    found = {}
    with suppress(ModuleNotFoundError):  # An application may bundle none of our games.
        for name, paths in import_module(GROUP)._SHIPPED.items():
            address, *former = (f"{GROUP}.{path}" for path in paths)
            for each in name, *former:  # A former address is one more name.
                found[metadata.EntryPoint(each, address, GROUP)] = "boardrules"
    for entry in sorted(metadata.entry_points(group=GROUP), key=lambda e: (e.name, e.value)):
        found.setdefault(entry, str(getattr(entry.dist, "name", "")).lower().replace("-", "_"))
    return found


def _named(name: str) -> "list[EntryPoint]":
    """Find the games of a name, or of an address for a record older than the name."""
    found = {entry.value: entry for entry in _installed() if name in (entry.name, entry.value)}
    return list(found.values())[: 1 if ":" in name else None]  # An address means one class.


@functools.lru_cache(maxsize=256)
def _preferred_name(game: type) -> str:
    return next((name for name in _names_of(game) if len(_named(name)) == 1), _address(game))


def _names_of(game: type) -> Iterator[str]:
    """Yield a class's names, those from its own package first, without importing other games."""
    package, publishers = _package(game.__module__), _installed().items()
    for entry, _ in sorted(publishers, key=lambda pair: pair[1] != package[0].lower()):
        module = entry.value.partition(":")[0].strip()
        if module in sys.modules or _package(module) == package:
            with suppress(Exception):  # A broken entry point must not keep others from being saved.
                if entry.load() is game:
                    yield from (entry.name, entry.value)


def _package(module: str) -> list[str]:
    """Return a module's top package, or for one of ours the package of its game."""
    parts = module.split(".")
    return parts[: 3 if parts[0] == "boardrules" else 1]


def _address(game: type) -> str:
    """Return `module:Class`."""
    module = "__main__" if game.__module__ in _SCRIPTS else game.__module__
    return f"{module}:{game.__qualname__}"


def _same_but_for_script(name: str, other: object) -> bool:
    """A file is `__main__` when it is run, and has its own name when it is imported."""
    module, _, game = name.partition(":")
    other_module, _, other_game = str(other).partition(":")
    return game == other_game != "" and "__main__" in (module, other_module)
