"""Observations and information states."""

from __future__ import annotations

from hashlib import blake2b
from itertools import takewhile
from typing import Any

import numpy as np

from boardrules.adapters._describe import describe
from boardrules.adapters._node import Node, Resample
from boardrules.adapters._variant import Planes, Variant
from boardrules.adapters.openspiel._state import State
from boardrules.core._chance import CHANCE


class Observer:
    """OpenSpiel's `PyObserver`. With perfect recall it has text, and no tensor."""

    def __init__(self, variant: Variant, *, recall: bool) -> None:
        self._recall = recall
        self.tensor: Planes | None = None
        self.dict: dict[str, Planes] = {}
        self._at_start: Planes | None = None
        if not self._recall:
            self.dict["observation"] = np.zeros(variant.shape, np.float32)
            self.tensor = self.dict["observation"].reshape(-1)

    def set_from(self, state: State[Any], player: int) -> None:
        """Write a player's planes into the tensor, in place."""
        if not self.dict:
            return
        node = state._node
        if node.before is not None or player != 0:
            self.dict["observation"][...] = node.observe(player)
            return
        if self._at_start is None:  # OpenSpiel asks for this before every tensor, for its shape.
            self._at_start = node.observe(0)
        self.dict["observation"][...] = self._at_start

    def string_from(self, state: State[Any], player: int) -> str:
        """Return what a player sees, or with perfect recall all that they have seen."""
        node = state._node
        if not self._recall:
            return f"{node.text(player)}\nplayer {player}, planes {_planes(node, player)}"
        if not node.variant.has_secrets:
            return f"player {player}, after: {state.history_str()}"
        return f"{_known(node, player)}, past {_memory(node, player)}"


def _planes(node: Node, player: int) -> str:
    """Digest a player's planes, which may hold what a text leaves out."""
    key = "planes", player
    if key not in node.memo:
        node.memo[key] = _digest(node.observe(player).tobytes())
    return str(node.memo[key])


def _known(node: Node, player: int) -> str:
    """Write all that a player knows now."""
    key = "known", player
    if key not in node.memo:
        view = describe(node.position.view(player))
        node.memo[key] = f"{view}\nplayer {player}, planes {_planes(node, player)}"
    return str(node.memo[key])


def _memory(node: Node, player: int) -> str:
    """Digest a player's own actions, and each new view that they had when someone was to move.

    The history cannot be used: the actions of chance and of rivals may be secret, and so may
    their number.
    """
    key = "past", player
    new = list(takewhile(lambda earlier: key not in earlier.memo, node.back()))
    for later in reversed(new):
        before = later.before
        memory, last = ("none", "") if before is None else before.memo[key]
        if before is not None and not isinstance(later.step, Resample):
            mover = before.position.to_move
            if mover is not CHANCE:
                known = _known(before, player)
                if mover == player or known != last:
                    action = later.step if mover == player else ""
                    memory, last = _digest(f"{memory} {known} {action}"), known
        later.memo[key] = memory, last
    return str(node.memo[key][0])


def _digest(data: str | bytes) -> str:
    encoded = data.encode(errors="backslashreplace") if isinstance(data, str) else data
    return blake2b(encoded, digest_size=16).hexdigest()
