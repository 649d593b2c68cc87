"""How a game says what its players play for."""

from __future__ import annotations

from fractions import Fraction
from typing import Protocol, runtime_checkable


@runtime_checkable
class HasPayoffs(Protocol):
    """A rules value whose outcomes have `payoffs` on a scale of their own.

    Without it, payoffs lie from 0 to 1 and, with two or more players, sum to 1. So a game in
    which all can lose needs it too. The two members may be class attributes.
    """

    @property
    def payoff_range(self) -> tuple[int | Fraction, int | Fraction]:
        """The least and the most that one player can get."""

    @property
    def payoff_sum(self) -> int | Fraction | None:
        """What the payoffs of every outcome add up to, or `None` if that varies."""
