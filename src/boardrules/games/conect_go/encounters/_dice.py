"""Two dice, and what the states that wait for them have in common."""

from __future__ import annotations

import re
from abc import abstractmethod
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from boardrules import CHANCE, Chance, FieldError, NotationError, Violation
from boardrules.authoring import CheckedState, brief
from boardrules.core._chance import not_chance

if TYPE_CHECKING:
    from random import Random

ATTACKER: Final = 0
DEFENDER: Final = 1
SIDES: Final = ("attacker", "defender")

WAYS: Final = tuple((total, 6 - abs(total - 7)) for total in range(2, 13))
"""Each total of two dice, with the number of ways to throw it."""
ALL_WAYS: Final = 36
BEST_THROW: Final = 12


@attrs.frozen(repr=False)
class Throw:
    """A throw of two dice: chance's move in a combat or a challenge. It is written `7`.

    Attributes:
        total: Their sum. A state refuses any but 2 to 12.
    """

    total: int = attrs.field()

    @total.validator
    def _check_total(self, _: object, total: object) -> None:
        if type(total) is not int:
            raise FieldError("total", "a whole number", total)

    def __repr__(self) -> str:
        return f"Throw({self.total})"


_OUTCOMES: Final = tuple((Throw(total), Fraction(ways, ALL_WAYS)) for total, ways in WAYS)
_THROWS: Final = tuple(throw for throw, _ in _OUTCOMES)
_TICKETS: Final = tuple(Throw(total) for total, ways in WAYS for _ in range(ways))


def percent(odds: Fraction) -> str:
    """Write odds for a reader. Only what is impossible or certain reads 0% or 100%."""
    if odds.denominator == 1:
        return f"{100 * odds.numerator}%"
    text = f"{float(odds):.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(text, text)


class Thrown(CheckedState[Throw]):
    """A state in which every move is a throw of two dice."""

    __slots__ = ()

    _RULE: ClassVar[str]
    """The rule that calls for the dice."""

    @abstractmethod
    def _is_over(self) -> bool: ...

    @abstractmethod
    def _too_late(self) -> Violation:
        """Refuse a throw once the encounter is over."""

    @property
    def to_move(self) -> Chance | None:
        """`CHANCE`, or `None` when the encounter is over. The players have no choices."""
        return None if self._is_over() else CHANCE

    def legal_moves(self) -> tuple[Throw, ...]:
        """Return the throws from 2 to 12, or none when the encounter is over."""
        return () if self._is_over() else _THROWS

    def chance_outcomes(self) -> tuple[tuple[Throw, Fraction], ...]:
        """Return each throw with its odds.

        Raises:
            BoardRulesError: If the encounter is over.
        """
        if self._is_over():
            raise not_chance(None)
        return _OUTCOMES

    def sample_chance(self, rng: Random) -> Throw:
        """Throw two dice. It does not play the throw.

        Raises:
            BoardRulesError: If the encounter is over.
        """
        if self._is_over():
            raise not_chance(None)
        return _TICKETS[rng.randrange(ALL_WAYS)]

    def format_move(self, move: Throw) -> str:
        """Write a throw as its total, such as `7`."""
        return str(move.total)

    def parse_move(self, text: str) -> Throw:
        """Read a total, such as `7`, forgiving outer spaces.

        Raises:
            NotationError: If the text is no total.
        """
        if isinstance(text, str) and re.fullmatch(r"[0-9]{1,9}", text.strip()):
            return Throw(int(text.strip()))
        message = f"{brief(text)} is not a throw: write the total of two dice, such as 7"
        raise NotationError(Violation("notation", self._RULE, message))

    def refusal(self, move: object) -> Violation | None:
        if self._is_over():
            return self._too_late()
        if type(move) is not Throw:
            message = f'{brief(move)} is not a throw: give Throw(7) or "7" for a total of 7'
            return Violation("not_a_move", self._RULE, message)
        if move not in _THROWS:
            message = f"two dice show 2 to 12, not {brief(move.total)}"
            return Violation("impossible_throw", self._RULE, message)
        return None
