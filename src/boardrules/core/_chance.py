"""The mover that is no player, and drawing its moves with exact odds."""

from __future__ import annotations

import enum
import math
from typing import TYPE_CHECKING, Final, TypeVar

from boardrules.core._errors import BoardRulesError

if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction
    from random import Random

T = TypeVar("T")


class Chance(enum.Enum):
    """The type of `CHANCE`, for annotations such as `int | Chance | None`."""

    CHANCE = "chance"

    def __repr__(self) -> str:
        return "CHANCE"

    __str__ = __repr__


CHANCE: Final = Chance.CHANCE
"""`State.to_move` when a die or a draw decides what happens next. Test for it with `is`."""


def not_chance(to_move: object) -> BoardRulesError:
    """Make the error for asking about chance when it is not chance's move."""
    now = "the game is over" if to_move is None else f"player {to_move} is to move"
    return BoardRulesError(f"chance has no move here: {now}")


def sample(outcomes: Sequence[tuple[T, Fraction]], rng: Random) -> T:
    """Draw one outcome. Whole numbers do the work, so that no rounding bends the odds."""
    tickets = math.lcm(*(odds.denominator for _, odds in outcomes))
    ticket = rng.randrange(tickets)
    for outcome, odds in outcomes:
        ticket -= odds.numerator * (tickets // odds.denominator)
        if ticket < 0:
            return outcome
    raise BoardRulesError(f"the chance odds sum to {sum(odds for _, odds in outcomes)}, not to 1")
