"""A challenge: one throw against one attribute (rule 18)."""

from __future__ import annotations

import functools
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Self, final

import attrs

from boardrules import Outcome, Violation
from boardrules.authoring import repr_of_changes
from boardrules.games.conect_go.encounters._dice import (
    ALL_WAYS,
    ATTACKER,
    DEFENDER,
    WAYS,
    Throw,
    Thrown,
    percent,
)
from boardrules.games.conect_go.encounters._fighter import SCALE, on_the_scale

if TYPE_CHECKING:
    from boardrules.protocols import Pick


@attrs.frozen(repr=False)
class Challenge:
    """One challenge, as a game of one throw (rule 18). Player 0 attacks and player 1 defends.

    The dice are thrown even when the result is certain.

    Attributes:
        own: The attacker's value in the attribute, 1 to 10.
        occupant: The defender's value in it, 1 to 10.
        difficulty: Added to the defender's value, 1 to 10.

    Examples:
        >>> Challenge(own=5, occupant=5, difficulty=7).start().play("8").outcome
        Outcome(winner=0, scores=(13, 12), reason='challenge_met')
    """

    own: int = attrs.field(validator=on_the_scale)
    occupant: int = attrs.field(validator=on_the_scale)
    difficulty: int = attrs.field(validator=on_the_scale)

    @property
    def players(self) -> int:
        """Always 2."""
        return 2

    def start(self) -> ChallengeState:
        """Return the state before the throw."""
        return ChallengeState(self, None)

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build a challenge for `boardrules.testing.variants`."""
        return cls(pick("own", SCALE), pick("occupant", SCALE), pick("difficulty", SCALE))

    def _sums(self, total: int) -> tuple[int, int]:
        """Return the two sums that a throw compares, the attacker's first."""
        return self.own + total, self.occupant + self.difficulty

    def _to_beat(self) -> int:
        """Return the highest throw that fails."""
        return self.occupant + self.difficulty - self.own

    def _is_met(self, total: int) -> bool:
        """Rule 18: tell whether a throw wins."""
        return total > self._to_beat()

    def __repr__(self) -> str:
        return repr_of_changes(self, "conect_go.Challenge")


@final
@attrs.frozen(repr=False)
class ChallengeState(Thrown):
    """A challenge before or after its throw. Get one from `Challenge.start`.

    Attributes:
        rules: The challenge.
        thrown: The total of the dice, or `None` before the throw.
    """

    rules: Challenge
    thrown: int | None

    _RULE: ClassVar[str] = "conect_go.18"

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, or `None`. The scores are the two sums that were compared.

        The reason is `"challenge_met"` or `"challenge_failed"`.
        """
        if self.thrown is None:
            return None
        sums = self.rules._sums(self.thrown)
        if self.rules._is_met(self.thrown):
            return Outcome(ATTACKER, sums, "challenge_met")
        return Outcome(DEFENDER, sums, "challenge_failed")

    def after(self, move: Throw) -> Self:
        """Return the state after the throw, with no check."""
        return type(self)(self.rules, move.total)

    def odds(self) -> Fraction:
        """Return the attacker's exact chance to win from here: 0 or 1 once it is over."""
        if self.thrown is None:
            return _odds_above(self.rules._to_beat())
        return Fraction(self.rules._is_met(self.thrown))

    def _is_over(self) -> bool:
        return self.thrown is not None

    def _too_late(self) -> Violation:
        return Violation("game_over", self._RULE, f"the challenge is over: {self._status()}")

    def _status(self) -> str:
        if self.thrown is None:
            return f"the attacker needs a throw above {self.rules._to_beat()}"
        if self.odds():
            return f"a throw of {self.thrown} is enough, so the attacker wins"
        return f"a throw of {self.thrown} is not enough, so the defender wins"

    def _table(self) -> str:
        rules = self.rules
        return (
            f"attacker: value {rules.own} + 2d6\n"
            f"defender: value {rules.occupant} + difficulty {rules.difficulty}"
        )

    def __str__(self) -> str:
        odds = "" if self._is_over() else f" The attacker's odds are {percent(self.odds())}."
        return f"{self._table()}\n{self._status().capitalize()}.{odds}"

    def __repr__(self) -> str:
        return f"<conect_go.ChallengeState: {self._status()}>"


@functools.lru_cache(maxsize=32)
def _odds_above(to_beat: int) -> Fraction:
    return Fraction(sum(ways for total, ways in WAYS if total > to_beat), ALL_WAYS)


def challenge_odds(own: int, occupant: int, difficulty: int) -> Fraction:
    """Return the exact chance that `own` + 2d6 is above `occupant` + `difficulty` (rule 18).

    Raises:
        FieldError: If an argument is not a whole number from 1 to 10.

    Examples:
        >>> challenge_odds(own=5, occupant=5, difficulty=7)
        Fraction(5, 12)
    """
    return _odds_above(Challenge(own, occupant, difficulty)._to_beat())
