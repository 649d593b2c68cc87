"""A challenge: one throw against one attribute (rule 18)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Self, final

import attrs

from boardrules import Outcome
from boardrules.authoring import PositionFields, check_rng, repr_of_changes
from boardrules.games.conect_go.encounters import _state
from boardrules.games.conect_go.encounters._dice import SCALE, TWO_D6, Dice, Throw, on_the_scale
from boardrules.games.conect_go.encounters._state import ATTACKER, DEFENDER, Blow, some_dice

if TYPE_CHECKING:
    from random import Random

    from boardrules.protocols import Pick


def _dice(dice: Dice) -> Dice:
    """Also take dice as `attrs.asdict` writes them, so that its result rebuilds a challenge."""
    given: object = dice
    return Dice(**given) if isinstance(given, dict) and {*given} == {"count", "sides"} else dice


@attrs.frozen(repr=False)
class Challenge(_state.Encounter):
    """One challenge, as a game of one throw (rule 18). Player 0 attacks and player 1 defends.

    The dice are thrown even when the result is certain.

    Attributes:
        own: The attacker's value in the attribute, 1 to 10.
        occupant: The defender's value in it, 1 to 10.
        difficulty: Added to the defender's value, 1 to 10.
        dice: What the attacker throws (rule 31).

    Examples:
        >>> Challenge(own=5, occupant=5, difficulty=7).start().play("8").outcome
        Outcome(winner=0, scores=(13, 12), reason='challenge_met')
    """

    own: int = attrs.field(validator=on_the_scale)
    occupant: int = attrs.field(validator=on_the_scale)
    difficulty: int = attrs.field(validator=on_the_scale)
    dice: Dice = attrs.field(default=TWO_D6, kw_only=True, converter=_dice, validator=some_dice)

    def start(self) -> "ChallengeState":
        """Return the state before the throw."""
        return ChallengeState(self, None)

    def parse_position(self, text: str) -> "ChallengeState":
        """Read what `ChallengeState.format_position` wrote, or raise `PositionError`.

        Examples:
            >>> Challenge(own=5, occupant=5, difficulty=7).parse_position("thrown=8").odds()
            Fraction(1, 1)
        """
        totals = self.dice.totals
        place = PositionFields(text, ["thrown"]).choice("thrown", ["none", *map(str, totals)])
        return ChallengeState(self, totals[place - 1] if place else None)

    @classmethod
    def draw_variant(cls, pick: "Pick", /) -> Self:
        """Build a challenge for `boardrules.testing.variants`."""
        values = pick("own", SCALE), pick("occupant", SCALE), pick("difficulty", SCALE)
        return cls(*values, dice=Dice._draw(pick))

    def _sums(self, total: int) -> tuple[int, int]:
        """Return the two sums that a throw compares, the attacker's first."""
        return self.own + total, self.occupant + self.difficulty

    def _to_beat(self) -> int:
        """Return the highest throw that fails."""
        return self.occupant + self.difficulty - self.own

    def __repr__(self) -> str:
        return repr_of_changes(self, "conect_go.Challenge")


@final
@attrs.frozen(repr=False)
class ChallengeState(_state.EncounterState):
    """A challenge before or after its throw. Get one from `Challenge.start`.

    Attributes:
        rules: The challenge.
        thrown: The total of the dice, or `None` before the throw.
    """

    rules: Challenge
    thrown: int | None

    _NAME: ClassVar[str] = "challenge"
    _SCORE: ClassVar[str] = "total"
    _RULE: ClassVar[str] = "conect_go.18"

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, or `None`. The scores are the two sums that were compared.

        The reason is `"challenge_met"` or `"challenge_failed"`.
        """
        if self.thrown is None:
            return None
        sums = self.rules._sums(self.thrown)
        if sums[ATTACKER] > sums[DEFENDER]:
            return Outcome(ATTACKER, sums, "challenge_met")
        return Outcome(DEFENDER, sums, "challenge_failed")

    def after(self, move: Throw) -> Self:
        """Return the state after the throw, with no check."""
        return type(self)(self.rules, move.total)

    def odds(self) -> Fraction:
        """Return the attacker's exact chance to win from here: 0 or 1 once it is over."""
        if self.thrown is None:
            return self.rules.dice._throws.odds_above(self.rules._to_beat())
        return Fraction(self.thrown > self.rules._to_beat())

    def certain_winner(self) -> int | None:
        """Return the side that wins whatever is thrown, or `None`.

        Examples:
            >>> Challenge(own=1, occupant=10, difficulty=3).start().certain_winner()
            1
        """
        odds = self.odds()
        return None if odds.denominator > 1 else ATTACKER if odds else DEFENDER

    def sample_winner(self, rng: "Random") -> int:
        """Throw the dice, unless that is done, and return the winner.

        Examples:
            >>> from random import Random
            >>> Challenge(own=5, occupant=5, difficulty=7).start().sample_winner(Random(1))
            1
        """
        check_rng(rng)
        total = self.thrown or self.rules.dice._throws.sample(rng).total
        return ATTACKER if total > self.rules._to_beat() else DEFENDER

    def format_position(self) -> str:
        """Write the throw, if there is one, for `Challenge.parse_position`.

        Examples:
            >>> Challenge(own=5, occupant=5, difficulty=7).start().format_position()
            'thrown=none'
        """
        return f"thrown={self.thrown or 'none'}"

    def _is_over(self) -> bool:
        return self.thrown is not None

    def _scores(self) -> tuple[int, int]:
        return self.rules._sums(self.thrown or 0)

    def _news(self) -> str:
        if self.thrown is None:
            return f"the attacker needs a throw above {self.rules._to_beat()}"
        return f"a throw of {self.thrown} is {'enough' if self.odds() else 'not enough'}"

    def _values(self, side: int) -> Sequence[str]:
        if side == ATTACKER:
            return [f"value {self.rules.own} + {self.rules.dice}"]
        return [f"value {self.rules.occupant} + difficulty {self.rules.difficulty}"]

    def _blow(self, throw: Throw) -> Blow:
        return Blow(ATTACKER, throw.total, *self.rules._sums(throw.total), resistance=None)

    def __repr__(self) -> str:
        return f"<conect_go.ChallengeState: {self._status()}>"


def challenge_odds(own: int, occupant: int, difficulty: int, *, dice: Dice = TWO_D6) -> Fraction:
    """Return the exact chance that `own` + a throw is above `occupant` + `difficulty` (rule 18).

    Raises:
        FieldError: If a value is not a whole number from 1 to 10, or `dice` is not a `Dice`.

    Examples:
        >>> challenge_odds(own=5, occupant=5, difficulty=7)
        Fraction(5, 12)
        >>> challenge_odds(own=5, occupant=5, difficulty=7, dice=Dice(1, 20))
        Fraction(13, 20)
    """
    return Challenge(own, occupant, difficulty, dice=dice).start().odds()
