"""Observations and information states."""

from __future__ import annotations

from hashlib import blake2b
from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from boardrules.adapters._node import Guess, Node
from boardrules.core._errors import BoardRulesError, FieldError

if TYPE_CHECKING:
    from boardrules.adapters._codec import Codec
    from boardrules.adapters.openspiel._state import State


class Observer:
    """OpenSpiel's `PyObserver`. With perfect recall it has text, and no tensor."""

    def __init__(self, codec: Codec, kind: Any, params: object) -> None:
        if params:
            raise FieldError("an observer's parameters", "left out", params)
        if kind is not None:
            own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
            if not kind.public_info or (codec.secretive and not own):
                raise BoardRulesError(
                    "a player's view cannot be split into what is public and what is private: "
                    "ask for public_info with private_info=SINGLE_PLAYER"
                )
        self._recall = kind is not None and kind.perfect_recall
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}
        self._at_start: NDArray[np.float32] | None = None
        if not self._recall:
            self.dict["observation"] = np.zeros(codec.shape, np.float32)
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
            return _seen(node, player)
        if not node.codec.secretive:
            return f"player {player}, after: {state.history_str()}"
        return f"{_seen(node, player)}, past {_memory(node, player)}"


def _seen(node: Node, player: int) -> str:
    """Write a view's diagram. A diagram may leave things out, so a digest of the planes follows."""
    key = "seen", player
    if key not in node.memo:
        planes = _digest(node.observe(player).tobytes())
        node.memo[key] = f"{node.text(player)}\nplayer {player}, planes {planes}"
    return node.memo[key]


def _memory(node: Node, player: int) -> str:
    """Digest what a player saw whenever someone was to move, and what they did themselves.

    The history will not do. Chance's actions and the rivals' may be secret, and so may the number
    of them.
    """
    key = "past", player
    new = list(takewhile(lambda earlier: key not in earlier.memo, node.back()))
    for later in reversed(new):
        before = later.before
        memory = "none" if before is None else before.memo[key]
        if before is not None and not isinstance(later.step, Guess):
            mover = before.position.to_move
            if mover == player or (isinstance(mover, int) and not later.begun):
                deed = f"{memory} {_seen(before, player)} {later.step if mover == player else ''}"
                memory = _digest(deed.encode(errors="backslashreplace"))
        later.memo[key] = memory
    return node.memo[key]


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
