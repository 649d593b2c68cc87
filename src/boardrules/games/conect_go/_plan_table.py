"""The odds with which a cell's conditions are rolled (rule 7)."""

from __future__ import annotations

import functools
import math
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from numbers import Real
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import attrs

from boardrules import FieldError
from boardrules.authoring import check_whole, repr_of_changes
from boardrules.games.conect_go._decks._entry import STAKES
from boardrules.games.conect_go._decks._names import check_series
from boardrules.games.conect_go._moves import Condition, Roll

if TYPE_CHECKING:
    from random import Random

MoveT = TypeVar("MoveT")


def _fraction(value: Fraction | float) -> Fraction:
    """Take a number as the decimal that was typed, so 0.1 is 1/10. `_odds` refuses the rest."""
    if isinstance(value, Real) and not isinstance(value, Fraction | bool) and 0 <= value <= 1:
        return Fraction(str(value))
    return cast("Fraction", value)


def _odds(_: object, field: attrs.Attribute[Fraction], value: object) -> None:
    if type(value) is not Fraction or not 0 <= value <= 1:
        raise FieldError(field.name, "a Fraction or a number from 0 to 1", value)


def _series(values: Sequence[int]) -> tuple[int, ...]:
    """Make a tuple of plain integers, if that can be done. `_weights` refuses the rest."""
    with suppress(FieldError, TypeError):
        return tuple(check_whole("", value) for value in check_series("", values, ""))
    return cast("tuple[int, ...]", values)


def _weights(count: int | None) -> Callable[[object, Any, object], None]:
    """Make a validator for so many weights, or with `None` for any number of them or `None`."""

    def validate(_: object, field: Any, value: object) -> None:
        if value is None and count is None:
            return
        if not (
            isinstance(value, tuple)
            and count in (None, len(value))
            and all(type(weight) is int and weight >= 0 for weight in value)
            and any(value)
        ):
            expected = f"{count or 'a sequence of'} whole numbers of at least 0, not all 0"
            raise FieldError(field.name, expected, value)

    return validate


@attrs.frozen(kw_only=True, repr=False)
class PlanTable:
    """The odds of whatever a written plan leaves to be rolled (rule 7).

    Odds may be given as a `Fraction` or a number. What has odds or a weight of 0 never comes up,
    and what is certain takes no chance move.

    Attributes:
        diagonal: The odds that a cell may be attacked diagonally.
        shown: The odds that its occupant is shown.
        combat: The odds of a combat, and not a challenge.
        attribute_weights: A weight for each of the deck's attributes. `None` is uniform.
        difficulty_weights: Weights for the difficulties 1 to 10.
        stake: The odds that there is a stake.
        stake_weights: Weights for the six kinds of stake, in the order of rule 20.
        amount_weights: Weights for the amounts 1 to 3.

    Examples:
        >>> PlanTable(combat=0.25, stake=0)
        PlanTable(combat=Fraction(1, 4), stake=Fraction(0, 1))
    """

    diagonal: Fraction = attrs.field(default=Fraction(1, 2), converter=_fraction, validator=_odds)
    shown: Fraction = attrs.field(default=Fraction(1, 2), converter=_fraction, validator=_odds)
    combat: Fraction = attrs.field(default=Fraction(1, 2), converter=_fraction, validator=_odds)
    attribute_weights: tuple[int, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(_series), validator=_weights(None)
    )
    difficulty_weights: tuple[int, ...] = attrs.field(
        default=(2, 3, 4, 5, 6, 5, 4, 3, 2, 1), converter=_series, validator=_weights(10)
    )
    stake: Fraction = attrs.field(default=Fraction(1, 3), converter=_fraction, validator=_odds)
    stake_weights: tuple[int, ...] = attrs.field(
        default=(1, 1, 1, 1, 1, 1), converter=_series, validator=_weights(6)
    )
    amount_weights: tuple[int, ...] = attrs.field(
        default=(1, 1, 1), converter=_series, validator=_weights(3)
    )

    def __repr__(self) -> str:
        return repr_of_changes(self, "PlanTable")


class Die(Generic[MoveT]):
    """Some moves of chance with their odds, made quick to draw from."""

    __slots__ = ("_bounds", "moves", "outcomes")

    def __init__(self, outcomes: Iterable[tuple[MoveT, Fraction]]) -> None:
        self.outcomes = tuple((move, odds) for move, odds in outcomes if odds)
        self.moves = tuple(move for move, _ in self.outcomes)
        tickets = math.lcm(*(odds.denominator for _, odds in self.outcomes))
        self._bounds = tuple(accumulate(int(odds * tickets) for _, odds in self.outcomes))

    def sample(self, rng: Random) -> MoveT:
        """Roll it."""
        return self.moves[bisect(self._bounds, rng.randrange(self._bounds[-1]))]


@functools.lru_cache(maxsize=8)
def dice(table: PlanTable, attributes: tuple[str, ...]) -> dict[Condition, Die[Roll]]:
    """Make the die of each condition, for a deck with these attributes."""
    kinds = _shares(STAKES[1:], table.stake_weights)
    faces: dict[Condition, Iterable[tuple[int | str, Fraction]]] = {
        "diagonal": ((True, table.diagonal), (False, 1 - table.diagonal)),
        "shown": ((True, table.shown), (False, 1 - table.shown)),
        "encounter": (("combat", table.combat), ("challenge", 1 - table.combat)),
        "attribute": _shares(attributes, table.attribute_weights or (1,) * len(attributes)),
        "difficulty": _shares(range(1, 11), table.difficulty_weights),
        "stake": [("none", 1 - table.stake), *((kind, table.stake * odds) for kind, odds in kinds)],
        "amount": _shares(range(1, 4), table.amount_weights),
    }
    return {key: Die((Roll(key, value), odds) for value, odds in faces[key]) for key in faces}


def _shares(
    values: Iterable[int | str], weights: tuple[int, ...]
) -> list[tuple[int | str, Fraction]]:
    total = sum(weights)
    return [(value, Fraction(weight, total)) for value, weight in zip(values, weights, strict=True)]
