"""Endings that players call. They are entries in a record, and never legal moves."""

from __future__ import annotations

from typing import Protocol, Self, runtime_checkable


@runtime_checkable
class Resignable(Protocol):
    """A state in which a player may give up."""

    def resign(self, player: int) -> Self:
        """Return the state after `player` resigns, or raise `IllegalMove`."""


@runtime_checkable
class SettlesByAgreement(Protocol):
    """A state in which the players may agree to stop."""

    def agree_to_end(self) -> Self:
        """Return the state after all agree to stop, or raise `IllegalMove`."""
