"""A script that `_hash_seed.py` runs in another interpreter, to list the moves of some games.

It imports nothing of the kit, so that it starts quickly.
"""

import importlib.util
import os
import pickle
import sys
import types
from itertools import accumulate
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
    for package in accumulate(name.split(".")[:-1], "{}.{}".format):
        try:
            importlib.import_module(package)
        except ImportError:
            sys.modules[package] = types.ModuleType(package)
    from_file: Any = importlib.util.spec_from_file_location(name, file)
    sys.modules[name] = importlib.util.module_from_spec(from_file)
    from_file.loader.exec_module(sys.modules[name])


def list_moves(steps: list[tuple[int | None, Any]]) -> list[object]:
    """Write each position's moves in the game's order, and with their hashes in a set's order.

    A position is the place of an earlier one and a notation, or `None` and rules to start.
    """
    positions: list[tuple[Any, dict[str, Any]]] = []
    orders: list[object] = []
    for earlier, step in steps:
        if earlier is None:
            state = step.start()
        else:
            state, moves = positions[earlier]
            state = state.after(moves[step])
        moves = {state.format_move(move): move for move in state.legal_moves()}
        positions.append((state, moves))
        try:
            as_set = {state.format_move(move): hash(move) for move in set(moves.values())}
        except TypeError:  # Moves need not hash.
            as_set = {}
        orders.append((list(moves), as_set))
    return orders


def main() -> None:
    """Read a request from the parent process, and write the answer."""
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever the game prints must not spoil the answer.
    sys.path[:], files, steps = pickle.load(sys.stdin.buffer)
    for name, file in files.items():
        load(name, file)
    with answer:
        pickle.dump(list_moves(pickle.loads(steps)), answer)


if __name__ == "__main__":
    main()
