"""What the states of a combat and of a challenge have in common."""

from __future__ import annotations

import re
from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Final

from boardrules import CHANCE, Chance, NotationError, Violation
from boardrules.authoring import CheckedState, brief, check_chance, check_rng
from boardrules.games.conect_go.encounters._dice import Dice, Throw

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

    from boardrules.protocols import GameStatus

ATTACKER: Final = 0
DEFENDER: Final = 1
SIDES: Final = ("attacker", "defender")

_COUNTS: Final = ("one die", "two dice", "three dice", "four dice", "five dice", "six dice")


def percent(odds: Fraction) -> str:
    """Write odds for a reader. Only what is impossible or certain reads 0% or 100%."""
    if odds.denominator == 1:
        return f"{100 * odds.numerator}%"
    text = f"{float(odds):.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(text, text)


class EncounterState(CheckedState[Throw]):
    """A state in which every move is a throw of the dice."""

    __slots__ = ()

    _NAME: ClassVar[str]
    _RULE: ClassVar[str]
    """The rule that calls for the dice."""

    @property
    @abstractmethod
    def _dice(self) -> Dice: ...

    @abstractmethod
    def _is_over(self) -> bool: ...

    @abstractmethod
    def _scores(self) -> tuple[int, int]: ...

    @abstractmethod
    def _news(self) -> str:
        """Say what happens next, or why it is over."""

    @abstractmethod
    def _table(self) -> str:
        """Write a line for each side."""

    @abstractmethod
    def odds(self) -> Fraction:
        """Return the attacker's exact chance to win from here: 0 or 1 once it is over."""

    def _status(self) -> str:
        winner = SIDES[ATTACKER if self._is_over() and self.odds() else DEFENDER]
        return f"{self._news()}, so the {winner} wins" if self._is_over() else self._news()

    def game_status(self) -> GameStatus:
        """Give the scores so far, and why the encounter is over. No player ever has a task."""
        from boardrules.protocols import GameStatus  # Encounters load no topology until now.

        return GameStatus(scores=self._scores(), ending=self._news() if self._is_over() else "")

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

    def sample_chance(self, rng: Random) -> Throw:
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
            NotationError: If the text is no total.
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
        odds = "" if self._is_over() else f" The attacker's odds are {percent(self.odds())}."
        return f"{self._table()}\n{self._status().capitalize()}.{odds}"
