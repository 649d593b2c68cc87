"""The name of a game in a record, and the way back from it to a rules class.

A name is only ever compared with those of installed games and of the caller's classes.
"""

from __future__ import annotations

import functools
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module, metadata
from typing import Any, NamedTuple

from boardrules.core._errors import FieldError
from boardrules.records._json import RecordError, show

GROUP = "boardrules.games"
_SCRIPTS = ("__main__", "__mp_main__")


class Registration(NamedTuple):
    """A shipped game, or an entry point."""

    name: str
    address: str
    load: Callable[[], Any]
    distribution: str
    former_addresses: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """All that a record may call the game, the preferred name first."""
        return self.name, self.address, *self.former_addresses


def installed() -> dict[str, type]:
    """Import every installed game that can be imported, and list each once, under its name."""
    games = {}
    for entry in _installed():
        with suppress(Exception):
            game = entry.load()
            games[name_of(game)] = game
    return games


def name_of(game: type) -> str:
    """Return the name that a game is installed under, or else `module:Class`."""
    sole = (name for name in _registered_names(game) if len(_named(name)) == 1)
    return next(sole, address(game))


def offered(games: Iterable[type] | Mapping[str, type] | None) -> dict[str, type] | None:
    """Check the games that a caller passes, and list each under every name that it has."""
    if games is None:
        return None
    expected = "a list of rules classes, or a mapping from names to them"
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise FieldError("games", expected, games)
    classes = list(games.values() if isinstance(games, Mapping) else games)
    if not all(isinstance(game, type) and hasattr(game, "start") for game in classes):
        raise FieldError("games", expected, classes)
    if isinstance(games, Mapping):
        return dict(games)
    return {name: game for game in classes for name in (address(game), *_registered_names(game))}


def find(name: str, games: Mapping[str, type] | None) -> type:
    """Return the rules class of this name, among `games` if given and else among the installed."""
    if games is None:
        return _find_installed(name)
    if game := match(name, games):
        return game
    known = ", ".join(dict.fromkeys(map(name_of, games.values()))) or "none"
    raise RecordError(f"{show(name)} is not among the games that were passed: {known}")


def match(name: str, classes: Mapping[str, type]) -> type | None:
    """Return the class of this name among those that a caller passed, or `None`."""
    if name in classes:
        return classes[name]
    alike = {kind for known, kind in classes.items() if _same_but_for_script(name, known)}
    return alike.pop() if len(alike) == 1 else None


def _find_installed(name: str) -> type:
    if not _named(name):
        _installed.cache_clear()  # It may have been installed since we last looked.
    entries = _named(name)
    if len(entries) == 1:
        game: type = entries[0].load()
        return game
    if entries:
        fault = f"is claimed by {' and '.join(entry.address for entry in entries)}"
    else:
        known = sorted({entry.name for entry in _installed()})
        fault = f"is not among the installed games ({', '.join(known)})"
    raise RecordError(f"{show(name)} {fault}; pass its rules class, as in games=[Rules]")


@functools.cache
def _installed() -> tuple[Registration, ...]:
    points = sorted(metadata.entry_points(group=GROUP), key=lambda point: (point.name, point.value))
    ours = tuple(_shipped())
    listed = {entry[:2] for entry in ours}
    points = [point for point in points if (point.name, point.value) not in listed]
    return *ours, *(Registration(p.name, p.value, p.load, _publisher(p.dist)) for p in points)


def _publisher(distribution: Any) -> str:
    """Return a distribution's name as its top package would be spelled."""
    return str(getattr(distribution, "name", "")).lower().replace("-", "_")


def _shipped() -> Iterator[Registration]:
    with suppress(ModuleNotFoundError):  # An application may bundle none of our games.
        for name, paths in import_module(GROUP)._SHIPPED.items():
            path, *former = (f"{GROUP}.{each}" for each in paths)
            load = functools.partial(pkgutil.resolve_name, path)
            yield Registration(name, path, load, "boardrules", tuple(former))


def _named(name: str) -> list[Registration]:
    """Find the games of a name, or of an address for a record older than the name."""
    found = {entry.address: entry for entry in _installed() if name in entry.names}
    return list(found.values())[: 1 if ":" in name else None]  # An address means one class.


def _registered_names(game: type) -> Iterator[str]:
    """Yield a class's names, those from its own package first, without importing other games."""
    package = _package(game.__module__)
    for entry in sorted(_installed(), key=lambda entry: entry.distribution != package[0].lower()):
        module = entry.address.partition(":")[0].strip()
        if module in sys.modules or _package(module) == package:
            try:
                found = entry.load()
            except Exception:  # A broken entry point must not keep any other game from being saved.
                continue
            if found is game:
                yield from entry.names


def _package(module: str) -> list[str]:
    """Return a module's top package, or for one of ours the package of its game."""
    parts = module.split(".")
    return parts[: 3 if parts[0] == "boardrules" else 1]


def address(game: type) -> str:
    """Return `module:Class`."""
    module = "__main__" if game.__module__ in _SCRIPTS else game.__module__
    return f"{module}:{game.__qualname__}"


def _same_but_for_script(name: str, other: object) -> bool:
    """A file is `__main__` when it is run, and has its own name when it is imported."""
    module, _, game = name.partition(":")
    other_module, _, other_game = str(other).partition(":")
    return game == other_game != "" and "__main__" in (module, other_module)
