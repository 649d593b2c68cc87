"""The law that the order of moves does not depend on `PYTHONHASHSEED`.

An interpreter's hash seed is fixed when it starts. So some games are played again in new ones.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain
from random import Random
from types import FunctionType
from typing import Any, NamedTuple

from boardrules.core._errors import brief
from boardrules.core._extras import needs_extra
from boardrules.testing._checker import Checker, Fault
from boardrules.testing._laws._probe import Budget
from boardrules.testing._walks import MANY_MOVES, BreadthFirst, Path, random_walk

_SCRIPT = os.path.join(os.path.dirname(__file__), "_replay_elsewhere.py")
_INSIDE = "BOARDRULES_CHECKING_HASH_SEED"
_SEEDS = ((1, 2), (3, 4), (5, 6), (7, 8))
_LISTS_TO_SCRAMBLE = 8
_MOVES = 20_000  # To write down, in all the variants together.
_STATE_COST = 20  # In moves written down.
_SECONDS = 120


class _Position(NamedTuple):
    """A position's moves under each seed: in the game's order, and with hashes in a set's."""

    checker: Checker
    path: Path
    orders: dict[int, list[str]]
    set_orders: dict[int, dict[str, int]]


def find_hash_fault(checkers: list[Checker], budget: Budget) -> Fault | None:
    """Look for a variant that breaks the law. Raise if the games cannot be played elsewhere.

    A short list often has one order under two seeds by luck. So more seeds are tried, until a set
    of the moves would have shown the fault.
    """
    if _INSIDE in os.environ:  # This is such an interpreter, and it imported a module that checks.
        return None
    positions = [one for checker in checkers for one in _sample(checker, _MOVES // len(checkers))]
    for seeds in _SEEDS if positions else ():
        if fault := _first_fault(positions, seeds, budget):
            return fault
        if _would_have_shown(positions):
            break
    return None


def _sample(checker: Checker, moves: int) -> list[_Position]:
    """Choose positions from near the start, and from random games."""
    walk, rng = BreadthFirst(checker.rules.start(), _MOVES), Random(0)
    if not (near := _take(checker, walk, moves // 4)) or walk.complete:
        return near
    games = (random_walk(near[0].path, rng, biased=False) for _ in range(moves))
    return near + _take(checker, chain.from_iterable(games), moves)


def _take(checker: Checker, paths: Iterable[Path], moves: int) -> list[_Position]:
    taken = []
    for path in paths:
        if moves < 0 or (count := len(path.state.legal_moves())) > MANY_MOVES:
            break
        moves -= count + _STATE_COST
        taken.append(_Position(checker, path, {}, {}))
    return taken


def _would_have_shown(positions: list[_Position]) -> bool:
    """Say whether a set changed its order for all the lists of moves, or for many of them."""
    lists, scrambled = set(), set()
    for position in positions:
        hashes = list(position.set_orders.values())
        # Numbers and cells have the same hashes under every seed.
        if len(moves := frozenset(hashes[0])) > 1 and hashes[0] != hashes[1]:
            lists.add(moves)
            if len(set(map(tuple, hashes))) > 1:
                scrambled.add(moves)
    return len(scrambled) >= min(len(lists), _LISTS_TO_SCRAMBLE)


def _first_fault(positions: list[_Position], seeds: Iterable[int], budget: Budget) -> Fault | None:
    """List the moves under more seeds, and return the earliest position whose orders differ."""
    places = {one.path: place for place, one in enumerate(positions)}
    steps = [
        (places[path.previous], path.previous.state.format_move(path.move))
        if path.previous
        else (None, checker.rules)
        for checker, path, *_ in positions
    ]
    request = pickle.dumps((sys.path, *_pack(steps)))
    with ThreadPoolExecutor(2) as threads:
        answers = {seed: threads.submit(_ask, request, seed, budget) for seed in seeds}
    for seed, answer in answers.items():
        for position, (order, set_order) in zip(positions, answer.result(), strict=True):
            position.orders[seed], position.set_orders[seed] = order, set_order
    for checker, path, orders, _ in sorted(positions, key=lambda one: one.path.length):
        (first, order), *others = orders.items()
        for seed, other in others:
            if other != order:
                detail = (
                    f"legal_moves() gives {brief(order)} under PYTHONHASHSEED={first}, and "
                    f"{brief(other)} under {seed}. If they come from a set, sort them"
                )
                return Fault(checker, "hash_seed", detail, path)
    return None


def _ask(request: bytes, seed: int, budget: Budget) -> Any:
    if not sys.executable or getattr(sys, "frozen", False):
        raise ChildProcessError("there is no Python to start")
    done = subprocess.run(
        [sys.executable, "-P", _SCRIPT],
        input=request,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": str(seed), _INSIDE: "1"},
        timeout=min(budget.seconds_left(), _SECONDS),
    )
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return pickle.loads(done.stdout)


def _pack(value: object) -> tuple[dict[str, str], bytes]:
    """List the files of the modules that a value needs, and pickle it.

    A script is never run again, and a notebook cannot be. Their classes are sent whole.
    """
    with needs_extra("testing", package="cloudpickle", feature="The law hash_seed"):
        import cloudpickle  # type: ignore[import-untyped]

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, obj: Any) -> Any:
            name = obj.__module__ if isinstance(obj, type | FunctionType) else ""
            if name != "__main__" and (module := sys.modules.get(name)) is not None:
                if (file := getattr(module, "__file__", None) or "").endswith(".py"):
                    files[name] = file
                elif not (module.__spec__ or name in cloudpickle.list_registry_pickle_by_value()):
                    cloudpickle.register_pickle_by_value(module)
                    registered.callback(cloudpickle.unregister_pickle_by_value, module)
            return super().reducer_override(obj)

    files, stream = dict[str, str](), io.BytesIO()
    with ExitStack() as registered:
        Pickler(stream).dump(value)
    return files, stream.getvalue()
