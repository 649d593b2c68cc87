"""What combats and challenges have in common."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Final, Self, cast

import attrs

from boardrules import CHANCE, Chance, NotationError, Violation, authoring
from boardrules.authoring import CheckedState, brief, check_chance, check_rng, instance
from boardrules.games.conect_go.encounters._dice import Dice, Throw
from boardrules.games.conect_go.encounters._race import wound

if TYPE_CHECKING:
    from random import Random

    from boardrules.protocols import GameStatus, Picture


ATTACKER: Final = 0
DEFENDER: Final = 1
SIDES: Final = ("attacker", "defender")

_NAMES: Final = ("Attacker", "Defender")
_COUNTS: Final = ("one die", "two dice", "three dice", "four dice", "five dice", "six dice")

some_dice = instance(Dice, "a Dice(count, sides)")


def percent(odds: float | Fraction, places: int = 0) -> str:
    """Write odds for a reader. Only what is impossible or certain reads 0% or 100%."""
    if odds in (0, 1):
        return f"{100 * int(odds)}%"
    shown, step = round(100 * float(odds), places), 10**-places
    if shown in (0, 100):
        return f"over {100 - step}%" if shown else f"under {step}%"
    return f"{shown:.{places}f}%"


@attrs.frozen
class Blow:
    """One throw of an encounter, and what it did. Printed, it is one line.

    Attributes:
        striker: Who threw: 0 is the attacker and 1 the defender.
        throw: The total of the dice.
        attack: The throw plus the striker's power, or in a challenge its value.
        defence: What the attack had to be above. In a challenge, value + difficulty.
        resistance: What the other card has left, never below 0. `None` in a challenge.
    """

    striker: int
    throw: int
    attack: int
    defence: int
    resistance: int | None

    @property
    def margin(self) -> int:
        """What the attack had above the defence, or 0. In a combat this is the wound."""
        return wound(self.attack, self.defence)

    def __str__(self) -> str:
        text = f"{SIDES[self.striker]} throws {self.throw}: {self.attack} against {self.defence}"
        if self.resistance is None:
            return text
        if not self.margin:
            return f"{text}, no wound"
        return f"{text}, wounds by {self.margin}, leaving {self.resistance}"


class Encounter:
    """The rules of a combat or a challenge."""

    __slots__ = ()

    dice: Dice

    @property
    def players(self) -> int:
        """Always 2."""
        return 2

    def rule_text(self, rule: str, /) -> str | None:
        """Return the text of a rule such as `"conect_go.16"`, or `None` if there is none."""
        return authoring.quote_rule("boardrules.games.conect_go", rule)


class EncounterState(CheckedState[Throw]):
    """A state in which every move is a throw of the dice."""

    __slots__ = ()

    _NAME: ClassVar[str]
    _SCORE: ClassVar[str]
    """What the scores count."""
    _RULE: ClassVar[str]
    """The rule that calls for the dice."""

    @property
    def _dice(self) -> Dice:
        return cast("Encounter", self.rules).dice

    @abstractmethod
    def _is_over(self) -> bool: ...

    @abstractmethod
    def _scores(self) -> tuple[int, int]: ...

    @abstractmethod
    def _news(self) -> str:
        """Say what happens next, or why it is over."""

    @abstractmethod
    def _values(self, side: int) -> Sequence[str]:
        """Say what a side fights with, in a few phrases."""

    @abstractmethod
    def _blow(self, throw: Throw) -> Blow:
        """Say what a throw does from here."""

    @abstractmethod
    def odds(self) -> Fraction:
        """Return the attacker's exact chance to win from here: 0 or 1 once it is over."""

    def _quick_odds(self) -> float:
        """Return `odds()` to within 1e-12, and quickly. Only what is certain is 0 or 1."""
        return float(self.odds())

    def _status(self) -> str:
        outcome = self.outcome
        winner = "" if outcome is None else f", so the {SIDES[outcome.winners[0]]} wins"
        return self._news() + winner

    def _table(self) -> str:
        """Write a line for each side."""
        lines = (f"{name}: {', '.join(self._values(side))}" for side, name in enumerate(SIDES))
        return "\n".join(lines)

    def game_status(self) -> "GameStatus":
        """Give the scores so far, and why the encounter is over. No player ever has a task."""
        from boardrules.protocols import GameStatus  # Encounters load no topology until now.

        return GameStatus(scores=self._scores(), ending=self._news() if self._is_over() else "")

    def picture(self) -> "Picture":
        """Describe the two cards, what they have to beat or have left, and the dice to throw."""
        from boardrules import protocols

        areas = []
        for side, name in enumerate(_NAMES):
            card = protocols.Card(name, note="\n".join(self._values(side)), player=side)
            score = protocols.Token(str(self._scores()[side]), note=self._SCORE, player=side)
            areas.append(protocols.Area(name, [card, score], player=side))
        if not self._is_over():
            dice = [protocols.Die(None, sides=self._dice.sides)] * self._dice.count
            areas.append(protocols.Area("To throw", dice, row=2))
        return protocols.Picture(areas=areas, caption=self._caption(), players=_NAMES)

    def narrate(self, steps: Sequence[tuple[Throw, Self]], viewer: int | None, /) -> Sequence[str]:
        """Tell some throws as `fight` does. The odds are in the caption of `picture`."""
        states = self, *(after for _, after in steps)
        blows = [state._blow(throw) for state, (throw, _) in zip(states, steps, strict=False)]
        return tuple(f"The {blow}." for blow in blows)

    def _odds_sentence(self) -> str:
        return f"The attacker's odds are {percent(self._quick_odds(), 1)}."

    def _caption(self) -> str:
        odds = "" if self._is_over() else f" {self._odds_sentence()}"
        return f"{self._status().capitalize()}.{odds}"

    def _ending_rule(self) -> str:
        return self._RULE

    @property
    def to_move(self) -> Chance | None:
        """`CHANCE`, or `None` when the encounter is over. The players have no choices."""
        return None if self._is_over() else CHANCE

    def legal_moves(self) -> tuple[Throw, ...]:
        """Return the throws from the lowest to the highest, or none when the encounter is over."""
        return () if self._is_over() else self._dice._throws.moves

    def chance_outcomes(self) -> tuple[tuple[Throw, Fraction], ...]:
        """Return each throw with its odds.

        Raises:
            BoardRulesError: If the encounter is over.
        """
        check_chance(self.to_move)
        return self._dice._throws.outcomes

    def sample_chance(self, rng: "Random") -> Throw:
        """Throw the dice. It does not play the throw.

        Raises:
            BoardRulesError: If the encounter is over.
        """
        if self._is_over():
            check_chance(None)
        return self._dice._throws.sample(check_rng(rng))

    def format_move(self, move: Throw) -> str:
        """Write a throw as its total, such as `7`."""
        return str(move.total)

    def parse_move(self, text: str) -> Throw:
        """Read a total, such as `7`. Outer spaces are ignored.

        Raises:
            NotationError: If the text is not a total.
        """
        if isinstance(text, str) and re.fullmatch(r"[0-9]{1,9}", text.strip()):
            return Throw(int(text.strip()))
        dice, example = _COUNTS[self._dice.count - 1], self._example()
        message = f"{brief(text)} is not a throw: write the total of {dice}, such as {example}"
        raise NotationError(self._bad_throw("notation", message, text=brief(text)))

    def refusal(self, move: object) -> Violation | None:
        """Say why a move is illegal, or return `None`. Callers use `why_illegal`."""
        if self._is_over() and (outcome := self.outcome) is not None:
            message = f"the {self._NAME} is over: {self._status()}"
            details = {"winner": outcome.winner, "reason": outcome.reason}
            return Violation("game_over", self._ending_rule(), message, details=details)
        if type(move) is not Throw:
            n = self._example()
            message = f'{brief(move)} is not a throw: give Throw({n}) or "{n}" for a total of {n}'
            return self._bad_throw("not_a_move", message, value=brief(move))
        count, totals = self._dice.count, self._dice.totals
        if move.total not in totals:
            show = f"{_COUNTS[count - 1]} show{'s' if count == 1 else ''}"
            message = f"{show} {totals[0]} to {totals[-1]}, not {brief(move.total)}"
            total = move.total if abs(move.total) < 2**53 else None  # What JSON can carry.
            return self._bad_throw("impossible_throw", message, total=total)
        return None

    def _example(self) -> int:
        totals = self._dice.totals
        return totals[len(totals) // 2]

    def _bad_throw(self, code: str, message: str, **details: object) -> Violation:
        dice = self._dice
        details |= {"dice": str(dice), "lowest": dice.totals[0], "highest": dice.totals[-1]}
        return Violation(code, self._RULE, message, details=details)

    def __str__(self) -> str:
        return f"{self._table()}\n{self._caption()}"
