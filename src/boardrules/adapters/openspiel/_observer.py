"""Observations and information states."""

from __future__ import annotations

from functools import partial
from hashlib import blake2b
from itertools import takewhile
from typing import Any

import numpy as np

from boardrules.adapters._describe import describe
from boardrules.adapters._node import Node
from boardrules.adapters._variant import Variant
from boardrules.adapters.openspiel._state import State
from boardrules.core._chance import CHANCE


class Observer:
    """OpenSpiel's `PyObserver`. With perfect recall it has text, and no tensor."""

    def __init__(self, variant: Variant, *, recall: bool) -> None:
        self.dict = {} if recall else {"observation": np.zeros(variant.shape, np.float32)}
        self.tensor = None if recall else self.dict["observation"].reshape(-1)

    def set_from(self, state: State[Any], player: int) -> None:
        """Write a player's planes into the tensor, in place."""
        if self.tensor is not None:
            node, planes = state._node, partial(state._node.observe, player)
            # OpenSpiel observes the start before every tensor, for its shape, so that is kept.
            seen = planes() if node.before else node.once("planes", player, planes)
            self.tensor[:] = seen.reshape(-1)

    def string_from(self, state: State[Any], player: int) -> str:
        """Return what a player sees, or with perfect recall all that they have seen."""
        node = state._node
        if self.tensor is not None:
            return f"{node.text(player)}\n{_planes(node, player)}"
        if not node.variant.has_secrets:
            return f"player {player}, after: {state.history_str()}"
        return f"{_known(node, player)}, past {_memory(node, player)}"


def _planes(node: Node, player: int) -> str:
    """Name a player, with a digest of their planes, which may hold what a text leaves out."""
    digest = node.once("digest", player, lambda: _digest(node.observe(player).tobytes()))
    return f"player {player}, planes {digest}"


def _known(node: Node, player: int) -> str:
    """Write all that a player knows now."""
    view = node.once("view", player, lambda: describe(node.position.view(player)))
    return f"{view}\n{_planes(node, player)}"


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
        if before and before.position.to_move is not CHANCE and isinstance(later.step, int):
            known, is_own = _known(before, player), before.position.to_move == player
            if is_own or known != last:
                memory, last = _digest(f"{memory} {known} {later.step if is_own else ''}"), known
        later.memo[key] = memory, last
    return str(node.memo[key][0])


def _digest(data: str | bytes) -> str:
    encoded = data.encode(errors="backslashreplace") if isinstance(data, str) else data
    return blake2b(encoded, digest_size=16).hexdigest()
