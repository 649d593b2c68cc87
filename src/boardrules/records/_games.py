"""The name of a game in a record, and the way back from it to a rules class.

A name is only ever compared with those of installed games and of the caller's classes.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import EntryPoint, entry_points

from boardrules.core._errors import FieldError
from boardrules.records._errors import RecordError
from boardrules.records._json import show

GROUP = "boardrules.games"
_SCRIPTS = ("__main__", "__mp_main__")


def name_of(game: type) -> str:
    """Return the name of a game's entry point, or else `module:Class`."""
    sole = (name for name in _registered_names(game) if len(_named(name)) == 1)
    return next(sole, _address(game))


def offered(games: Iterable[type] | Mapping[str, type]) -> dict[str, type]:
    """Check the games that a caller passes, and list each under every name that it has."""
    expected = "a list of rules classes, or a mapping from names to them"
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise FieldError("games", expected, games)
    classes = list(games.values() if isinstance(games, Mapping) else games)
    if not all(isinstance(game, type) and hasattr(game, "start") for game in classes):
        raise FieldError("games", expected, classes)
    if isinstance(games, Mapping):
        return dict(games)
    return {name: game for game in classes for name in (_address(game), *_registered_names(game))}


def find(name: str, games: Mapping[str, type] | None) -> type:
    """Return the rules class of this name, among `games` if given and else among the installed."""
    if games is None:
        return _find_installed(name)
    if name in games:
        return games[name]
    alike = {game for known, game in games.items() if _same_but_for_script(name, known)}
    if len(alike) == 1:
        return alike.pop()
    known = ", ".join(dict.fromkeys(map(name_of, games.values()))) or "none"
    raise RecordError(f"{show(name)} is not among the games that were passed: {known}")


def _find_installed(name: str) -> type:
    if not _named(name):
        _installed.cache_clear()  # It may have been installed since we last looked.
    points = _named(name)
    if len(points) == 1:
        game: type = points[0].load()
        return game
    if points:
        fault = f"is claimed by {' and '.join(point.value for point in points)}"
    else:
        fault = f"is not among the installed games ({', '.join(p.name for p in _installed())})"
    raise RecordError(f"{show(name)} {fault}; pass its rules class, as in games=[Rules]")


@functools.cache
def _installed() -> tuple[EntryPoint, ...]:
    return tuple(sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)))


def _named(name: str) -> list[EntryPoint]:
    """Find entry points by name, or by address for a record older than the entry point."""
    found = {point.value: point for point in _installed() if name in (point.name, point.value)}
    return list(found.values())


def _registered_names(game: type) -> Iterator[str]:
    """Yield the names and addresses of a class's entry points, without importing other games."""
    for point in _installed():
        if point.module in sys.modules or _package(point.module) == _package(game.__module__):
            try:
                found = point.load()
            except Exception:  # A broken entry point must not keep any other game from being saved.
                continue
            if found is game:
                yield from (point.name, point.value)


def _package(module: str) -> list[str]:
    """Name the package round a module: the first part, or ours down to the game."""
    parts = module.split(".")
    return parts[: 3 if parts[0] == "boardrules" else 1]


def _address(game: type) -> str:
    module = "__main__" if game.__module__ in _SCRIPTS else game.__module__
    return f"{module}:{game.__qualname__}"


def _same_but_for_script(name: str, other: object) -> bool:
    """A file is `__main__` when it is run, and has its own name when it is imported."""
    module, _, game = name.partition(":")
    other_module, _, other_game = str(other).partition(":")
    return game == other_game != "" and "__main__" in (module, other_module)
