"""The mover that is not a player, and drawing its moves with exact odds."""

from __future__ import annotations

import enum
import math
from typing import TYPE_CHECKING, Final, TypeVar

from boardrules.core._errors import BoardRulesError, FieldError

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


def check_chance(to_move: int | Chance | None) -> None:
    """Raise what `chance_outcomes` and `sample_chance` promise, unless chance is to move.

    Examples:
        >>> check_chance(0)
        Traceback (most recent call last):
        boardrules.BoardRulesError: chance has no move here: player 0 is to move
    """
    if to_move is not CHANCE:
        now = "the game is over" if to_move is None else f"player {to_move} is to move"
        raise BoardRulesError(f"chance has no move here: {now}")


def check_rng(rng: Random) -> Random:
    """Return `rng` if it draws as a `random.Random` does, or raise `FieldError`.

    Examples:
        >>> check_rng(7)
        Traceback (most recent call last):
        boardrules.FieldError: rng must be a random.Random, ...
    """
    if not hasattr(rng, "randrange"):
        numpy = "; from NumPy's generator, make random.Random(rng.bytes(16))"
        hint = numpy if hasattr(rng, "bytes") else ""
        raise FieldError("rng", f"a random.Random, such as random.Random(0){hint}", rng)
    return rng


def draw(outcomes: Sequence[tuple[T, Fraction]], rng: Random) -> T:
    """Draw one outcome with exactly its odds. Whole numbers do the work, so nothing is rounded.

    Examples:
        >>> import random
        >>> from fractions import Fraction
        >>> draw([("hit", Fraction(1, 3)), ("miss", Fraction(2, 3))], random.Random(0))
        'miss'
    """
    tickets = math.lcm(*(odds.denominator for _, odds in outcomes))
    ticket = check_rng(rng).randrange(tickets)
    for outcome, odds in outcomes:
        ticket -= odds.numerator * (tickets // odds.denominator)
        if ticket < 0:
            return outcome
    raise BoardRulesError(f"the chance odds sum to {sum(odds for _, odds in outcomes)}, not to 1")
