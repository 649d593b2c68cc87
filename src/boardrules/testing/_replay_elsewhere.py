"""A script that `_hash_seed.py` runs in another interpreter, to list the moves of some games.

It imports nothing of the kit, so that it starts quickly.
"""

from __future__ import annotations

import importlib.util
import os
import pickle
import sys
import types
from typing import Any


def load(name: str, file: str) -> None:
    """Import a module by its name, or else from its file, as pytest may have."""
    if name in sys.modules:
        return
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        spec = None
    if spec is not None and spec.origin == file:
        importlib.import_module(name)
        return
    parts = name.split(".")
    for depth in range(1, len(parts)):
        package = ".".join(parts[:depth])
        try:
            importlib.import_module(package)
        except ImportError:
            sys.modules[package] = types.ModuleType(package)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


def list_moves(rules: Any, tree: list[tuple[int, str]]) -> list[object]:
    """Write each position's moves in the game's order, and with their hashes in a set's order.

    The tree has each position but the start, as the place of an earlier one and a notation.
    """
    states: list[Any] = []
    moves: list[dict[str, Any]] = []
    orders: list[object] = []
    for earlier, text in [(0, ""), *tree]:
        states.append(states[earlier].after(moves[earlier][text]) if states else rules.start())
        state = states[-1]
        moves.append({state.format_move(move): move for move in state.legal_moves()})
        try:
            as_set = [(state.format_move(move), hash(move)) for move in set(moves[-1].values())]
        except TypeError:  # Moves need not hash.
            as_set = []
        orders.append((list(moves[-1]), as_set))
    return orders


def main() -> None:
    """Read a request from the parent process, and write the answer."""
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever the game prints must not spoil the answer.
    sys.path[:], files, games = pickle.load(sys.stdin.buffer)
    for name, file in files.items():
        load(name, file)
    with answer:
        pickle.dump([list_moves(rules, tree) for rules, tree in pickle.loads(games)], answer)


if __name__ == "__main__":
    main()
