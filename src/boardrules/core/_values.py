"""What a position is worth to each player."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from boardrules.core._errors import BoardRulesError, brief
from boardrules.core._outcome import Outcome, own_payoffs, payoff_scale
from boardrules.core._protocol import Rules, State

Values: TypeAlias = Sequence[float]
"""Each player's payoff by seat, scaled so that the least is 0 and the most is 1."""

ExactValues: TypeAlias = tuple[Fraction, ...]
"""Each player's payoff by seat, on the game's own scale."""

_ROUNDING = 1e-6
_MOST_CACHED = 4_096


class Payoffs:
    """Reads the payoffs of one game, and checks them against what its rules declare.

    Attributes:
        least: The lowest payoff that a player can get, given the range and any fixed sum.
        most: The highest.
        even: The value, from 0 to 1, of a player who is neither ahead nor behind.
        opposed: Whether there are two players, and one's gain is always the other's loss.
        winner_takes_all: Whether a player who gets `most` leaves `least` to all the others.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules, self._scale = rules, payoff_scale(rules)
        self.players = players = rules.players
        least, most, total, _ = self._scale
        if total is not None:
            rest = players - 1
            least, most = max(least, total - rest * most), min(most, total - rest * least)
        self.least, self.most = least, most
        self._low, self._span = float(least), float(most - least) or 1.0
        if total is not None:
            self.even = self._scaled(float(total) / players)
        else:
            # Payoffs from 0 to 1 may be shares, and then a win for all is worth only 1 / players.
            self.even = 0.5 / players if (least, most) == (0, 1) else 0.5
        self.opposed = players == 2 and total is not None and least < most
        self.winner_takes_all = players == 1 or total == most + (players - 1) * least
        self._cache: dict[Hashable, tuple[ExactValues, Values]] = {}

    def exact(self, outcome: Outcome) -> ExactValues:
        """Return an outcome's payoffs."""
        return self._read(outcome)[0]

    def final(self, outcome: Outcome) -> Values:
        """Return an outcome's payoffs, scaled."""
        return self._read(outcome)[1]

    def guess(self, state: State[Any]) -> Values:
        """Return a finished game's values, or the game's own guess at them, or even ones."""
        outcome = state.outcome
        if outcome is not None:
            return self._read(outcome)[1]
        # On Python 3.11, `isinstance` with a protocol takes longer than most evaluations do.
        evaluate = getattr(state, "evaluate", None)
        if evaluate is None:
            return (self.even,) * self.players
        guessed = evaluate()
        try:
            parts = [float(guessed[seat]) for seat in range(len(guessed))]
        except (TypeError, ValueError, LookupError):
            parts = []
        if not self._fit(parts, _ROUNDING * self._span):
            raise BoardRulesError(
                f"{type(state).__name__}.evaluate() must return a sequence of {self._expected()}, "
                f"got {brief(guessed)} at {brief(state)}"
            )
        return list(map(self._scaled, parts)) if self._scale.declared else parts

    def unscaled(self, value: float) -> float:
        """Turn a value from 0 to 1 back into a payoff."""
        return self._low + value * self._span

    def _scaled(self, payoff: float) -> float:
        return (payoff - self._low) / self._span

    def _read(self, outcome: Outcome) -> tuple[ExactValues, Values]:
        key = outcome.winner, outcome.tied, outcome.winners, own_payoffs(outcome)
        known = self._cache.get(key)
        if known is None:
            exact = tuple(map(Fraction, outcome.payoffs))
            if not self._fit(exact, 0):
                raise BoardRulesError(
                    f"{outcome!r} has the payoffs {', '.join(map(str, exact))}, and not "
                    f"{self._expected()}. Give {type(self._rules).__name__} a payoff_range and a "
                    "payoff_sum that fit every outcome: see boardrules.protocols.HasPayoffs"
                )
            span = self.most - self.least or 1
            known = exact, tuple(float((payoff - self.least) / span) for payoff in exact)
            if len(self._cache) < _MOST_CACHED:
                self._cache[key] = known
        return known

    def _fit(self, payoffs: Sequence[Any], slack: float) -> bool:
        """Say whether payoffs are on the game's scale. Others would mislead a search in silence."""
        least, most, total, _ = self._scale
        if len(payoffs) != self.players:
            return False
        added = sum(payoffs)  # It is NaN if any of them is, and then equals nothing.
        return (
            least - slack <= min(payoffs)
            and max(payoffs) <= most + slack
            and abs(added - (added if total is None else total)) <= slack
        )

    def _expected(self) -> str:
        least, most, total, declared = self._scale
        noun = ("payoff" if declared else "share") + "s" * (self.players > 1)
        added = "" if total is None else f" that sum to {total}"
        return f"{self.players} {noun} from {least} to {most}{added}"
