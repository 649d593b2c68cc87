"""A cell's conditions, and the order in which they are rolled (rules 6 and 7)."""

from __future__ import annotations

import functools
from typing import Any, Final, Literal, TypeAlias, get_args

import attrs

from boardrules.authoring import flag, instance, one_of, repr_of_changes, whole
from boardrules.games.conect_go._decks._entry import ENCOUNTERS, STAKES, EncounterName, StakeName

Condition: TypeAlias = Literal[
    "diagonal", "shown", "encounter", "attribute", "difficulty", "stake", "amount"
]
CONDITIONS: Final[tuple[Condition, ...]] = get_args(Condition)


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Conditions:
    """What is known of a field cell's entry in the plan. `None` is unknown, or does not apply.

    Attributes:
        diagonal: Whether it may be attacked diagonally.
        shown: Whether its occupant is turned up in time to withdraw.
        encounter: `"combat"` or `"challenge"`.
        attribute: What a challenge there compares.
        difficulty: That of a challenge there, 1 to 10.
        stake: The kind of its prize and penalty (rule 20), or `"none"`.
        amount: The size of a `"difficulty"` stake, 1 to 3.
        contestable: Whether it may be attacked while a rival owns it. Never secret.
        remote: Whether it may be attacked from anywhere. Never secret.

    Examples:
        >>> print(Conditions(diagonal=False, shown=True, encounter="combat", stake="turn"))
        no diagonals, shown, combat, turn stake
    """

    diagonal: bool | None = attrs.field(default=None, validator=one_of(None, True, False))
    shown: bool | None = attrs.field(default=None, validator=one_of(None, True, False))
    encounter: EncounterName | None = attrs.field(default=None, validator=one_of(None, *ENCOUNTERS))
    attribute: str | None = attrs.field(
        default=None, validator=attrs.validators.optional(instance(str, "an attribute's name"))
    )
    difficulty: int | None = attrs.field(default=None, validator=whole(1, 10, optional=True))
    stake: StakeName | None = attrs.field(default=None, validator=one_of(None, *STAKES))
    amount: int | None = attrs.field(default=None, validator=whole(1, 3, optional=True))
    contestable: bool = attrs.field(default=False, validator=flag)
    remote: bool = attrs.field(default=False, validator=flag)

    def __repr__(self) -> str:
        return repr_of_changes(self, "Conditions")

    def __str__(self) -> str:
        phrases = (
            (self.contestable, "contestable"),
            (self.remote, "remote"),
            (self.diagonal is not None, "diagonals" if self.diagonal else "no diagonals"),
            (self.shown is not None, "shown" if self.shown else "not shown"),
            (self.encounter, self.encounter),
            (self.attribute, self.attribute),
            (self.difficulty, f"difficulty {self.difficulty}"),
            (self.stake, "no stake" if self.stake == "none" else f"{self.stake} stake"),
            (self.amount, f"amount {self.amount}"),
        )
        return ", ".join(str(phrase) for known, phrase in phrases if known) or "not yet known"


UNKNOWN: Final = Conditions()


def unrolled(known: Conditions) -> Condition | None:
    """Return the condition that rule 7 rolls next, or `None` if all are settled."""
    if known.diagonal is None:
        return "diagonal"
    if known.shown is None:
        return "shown"
    if known.encounter is None:
        return "encounter"
    if known.encounter == "challenge":
        if known.attribute is None:
            return "attribute"
        if known.difficulty is None:
            return "difficulty"
    if known.stake is None:
        return "stake"
    return "amount" if known.stake == "difficulty" and known.amount is None else None


@functools.lru_cache(maxsize=4096)  # It also lets all states share their equal conditions.
def with_roll(known: Conditions, condition: Condition, value: bool | int | str) -> Conditions:
    """Settle one condition, and forget the written ones that it makes idle."""
    changes: dict[str, Any] = {condition: value}
    if condition == "encounter" and value == "combat":
        changes.update(attribute=None, difficulty=None)
    if condition == "stake" and value != "difficulty":
        changes.update(amount=None)
    return attrs.evolve(known, **changes)
