"""What each player is paid at the end of a game."""

from __future__ import annotations

import warnings
from fractions import Fraction
from typing import Any

from boardrules.core._outcome import Outcome, payoff_scale
from boardrules.core._protocol import Rules


class Rewards:
    """The payoffs, if the rules declare them. Otherwise the shares, rescaled to sum to 0.

    Attributes:
        least: The lowest reward.
        most: The highest reward.
        total: The sum of all the players' rewards, or `None` if it varies.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._players = rules.players
        self.least, self.most, self.total, self._declared = payoff_scale(rules)
        if not self._declared:
            self.least, self.most = self._rescaled(0), self._rescaled(1)
            self.total = 0 if self._players > 1 else None

    def of(self, outcome: Outcome | None) -> list[float]:
        """Return each player's reward, which is 0 while the game goes on."""
        if outcome is None:
            return [0.0] * self._players
        paid = outcome.payoffs if self._declared else tuple(map(self._rescaled, outcome.shares))
        if min(paid) < self.least or max(paid) > self.most or self.total not in (None, sum(paid)):
            warnings.warn(
                f"{outcome!r} does not fit the game's scale of payoffs, so algorithms that rely on "
                "it will go wrong: give the rules a payoff_range and a payoff_sum that it fits",
                stacklevel=2,
            )
        return list(map(float, paid))

    def _rescaled(self, share: int | Fraction) -> int | Fraction:
        """Make a win worth 1 and a draw of all worth 0. A lone player keeps the share."""
        players = self._players
        return Fraction(players * share - 1, players - 1) if players > 1 else share
