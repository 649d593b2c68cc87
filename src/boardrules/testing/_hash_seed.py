"""The law that the order of moves does not depend on `PYTHONHASHSEED`.

An interpreter's hash seed is fixed when it starts. So some games are played again in new ones.
"""

from __future__ import annotations

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, takewhile
from random import Random
from time import monotonic
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeAlias

from boardrules.core._errors import brief
from boardrules.core._extras import needs_extra
from boardrules.core._protocol import Rules
from boardrules.testing._checker import Fault
from boardrules.testing._walks import MANY_MOVES, BreadthFirst, Path, random_walk

Games: TypeAlias = Sequence[tuple[Rules[Any], list[Path]]]
"""Variants, each with some positions. A position comes after the one that it follows from."""

_SCRIPT = os.path.join(os.path.dirname(__file__), "_replay_elsewhere.py")
_INSIDE = "BOARDRULES_CHECKING_HASH_SEED"
_SEEDS = ((1, 2), (3, 4), (5, 6), (7, 8))
_LISTS_TO_SCRAMBLE = 8
_MOVES = 20_000  # To write down, in all the variants together.
_MOVES_TO_SHRINK = 300_000
_STATE_COST = 20  # In moves written down.
_SECONDS = 120


class NotChecked(Exception):
    """The games could not be played in another interpreter."""


class _Position(NamedTuple):
    """A position's moves under each seed: in the game's order, and with hashes in a set's."""

    rules: Rules[Any]
    path: Path
    orders: dict[int, list[str]]
    set_orders: dict[int, list[tuple[str, int]]]


def find_fault(variants: Sequence[Rules[Any]], deadline: float) -> tuple[Rules[Any], Fault] | None:
    """Return a variant that breaks the law, with the shortest game found.

    A short list often has one order under two seeds by luck. So more seeds are tried, until a set
    of the moves would have shown the fault.

    Raises:
        NotChecked: With the reason.
        TimeoutError: At the deadline.
    """
    if _INSIDE in os.environ:  # This is such an interpreter, and it imported a module that checks.
        return None
    games = [(rules, paths) for rules in variants if (paths := _sample(rules, len(variants)))]
    positions = _positions(games)
    for seeds in _SEEDS if games else ():
        _replay(games, positions, seeds, deadline)
        if found := _shortest_fault(positions):
            with suppress(NotChecked, TimeoutError):
                found = _shrunk(found, deadline)
            return found.rules, _fault(found)
        if _would_have_shown(positions):
            break
    return None


def _sample(rules: Rules[Any], variants: int) -> list[Path]:
    """Choose positions from near the start, and from random games."""
    walk, rng, share = BreadthFirst(rules.start(), _MOVES), Random(0), _MOVES // variants
    if not (paths := _take(walk, share // 4)) or walk.complete:
        return paths
    games = (random_walk(paths[0], rng, biased=False) for _ in range(share))
    return paths + _take(chain.from_iterable(games), share)


def _take(paths: Iterable[Path], moves: int) -> list[Path]:
    taken = []
    for path in paths:
        if moves < 0 or (count := len(path.state.legal_moves())) > MANY_MOVES:
            break
        moves -= count + _STATE_COST
        taken.append(path)
    return taken


def _positions(games: Games) -> list[_Position]:
    return [_Position(rules, path, {}, {}) for rules, paths in games for path in paths]


def _shortest_fault(positions: list[_Position]) -> _Position | None:
    faults = (one for one in positions if len(set(map(tuple, one.orders.values()))) > 1)
    return min(faults, key=lambda one: one.path.length, default=None)


def _shrunk(found: _Position, deadline: float) -> _Position:
    """The first sample was small, so try many more of the shorter games."""
    walk = BreadthFirst(found.rules.start(), _MOVES_TO_SHRINK)
    shorter = _take(takewhile(lambda path: path.length < found.path.length, walk), _MOVES_TO_SHRINK)
    if shorter:
        positions = _positions(games := [(found.rules, shorter)])
        _replay(games, positions, _seeds_that_differ(found), deadline)
        found = _shortest_fault(positions) or found
    return found


def _seeds_that_differ(position: _Position) -> tuple[int, int]:
    first, *others = position.orders
    return first, next(seed for seed in others if position.orders[seed] != position.orders[first])


def _fault(position: _Position) -> Fault:
    first, second = _seeds_that_differ(position)
    detail = (
        f"legal_moves() gives {brief(position.orders[first])} under PYTHONHASHSEED={first}, and "
        f"{brief(position.orders[second])} under {second}. If they come from a set, sort them"
    )
    return Fault("hash_seed", detail, position.path)


def _would_have_shown(positions: list[_Position]) -> bool:
    """Say whether a set changed its order for all the lists of moves, or for many of them."""
    lists, scrambled = set(), set()
    for position in positions:
        hashes = list(map(dict, position.set_orders.values()))
        # Numbers and cells have the same hashes under every seed.
        if len(moves := frozenset(hashes[0])) > 1 and hashes[0] != hashes[1]:
            lists.add(moves)
            if len(set(map(tuple, hashes))) > 1:
                scrambled.add(moves)
    return len(scrambled) >= min(len(lists), _LISTS_TO_SCRAMBLE)


def _replay(
    games: Games, positions: list[_Position], seeds: tuple[int, int], deadline: float
) -> None:
    """Fill in the orders of the positions under these seeds."""
    try:
        files, packed = _pack([(rules, _tree(paths)) for rules, paths in games])
        request = pickle.dumps((sys.path, files, packed))
        with ThreadPoolExecutor(len(seeds)) as threads:
            answers = list(threads.map(partial(_run, request, deadline), seeds))
    except (NotChecked, TimeoutError):
        raise
    except Exception as error:
        raise NotChecked(f"{type(error).__name__}: {error}") from error
    for seed, answer in zip(seeds, answers, strict=True):
        for position, (order, set_order) in zip(positions, chain(*answer), strict=True):
            position.orders[seed], position.set_orders[seed] = order, set_order


def _tree(paths: list[Path]) -> list[tuple[int, str]]:
    places = {path: place for place, path in enumerate(paths)}
    return [
        (places[path.previous], path.previous.state.format_move(path.move))
        for path in paths
        if path.previous is not None
    ]


def _run(request: bytes, deadline: float, seed: int) -> Any:
    if not sys.executable or getattr(sys, "frozen", False):
        raise NotChecked("there is no Python to start")
    seconds = deadline - monotonic()
    try:
        done = subprocess.run(
            [sys.executable, "-P", _SCRIPT],
            input=request,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": str(seed), _INSIDE: "1"},
            timeout=min(seconds, _SECONDS),
        )
    except subprocess.TimeoutExpired:
        if seconds < _SECONDS:
            raise TimeoutError from None
        raise NotChecked(f"it took over {_SECONDS} s") from None
    if done.returncode:
        raise NotChecked(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return pickle.loads(done.stdout)


def _pack(value: object) -> tuple[dict[str, str], bytes]:
    """Pickle a value, and list the files of the modules that it needs.

    A script is never run again, and a notebook cannot be. Their classes are sent whole.
    """
    with suppress(pickle.PicklingError, AttributeError):
        return _dump(value, pickle.Pickler, _refuse)
    with needs_extra("testing", package="cloudpickle", feature="A game that cannot be imported"):
        import cloudpickle  # type: ignore[import-untyped]
    with ExitStack() as registered:

        def send_whole(module: ModuleType) -> None:
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                registered.callback(cloudpickle.unregister_pickle_by_value, module)

        return _dump(value, cloudpickle.Pickler, send_whole)


def _refuse(module: ModuleType) -> None:
    raise pickle.PicklingError


def _dump(
    value: object, base: Any, if_not_importable: Callable[[ModuleType], None]
) -> tuple[dict[str, str], bytes]:
    files: dict[str, str] = {}

    class Pickler(base):  # type: ignore[misc]
        def reducer_override(self, obj: Any) -> Any:
            name = obj.__module__ if isinstance(obj, type | FunctionType) else ""
            if (module := sys.modules.get(name)) is not None:
                file = getattr(module, "__file__", None) or ""
                if name != "__main__" and file.endswith(".py"):
                    files[name] = file
                elif name == "__main__" or module.__spec__ is None:
                    if_not_importable(module)
            return NotImplemented if base is pickle.Pickler else super().reducer_override(obj)

    stream = io.BytesIO()
    Pickler(stream).dump(value)
    return files, stream.getvalue()
