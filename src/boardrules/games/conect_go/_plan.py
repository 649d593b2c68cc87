"""The plan: a cell's conditions, and the order in which they are rolled (rules 6 to 8, and 28)."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any, Final

import attrs

from boardrules.authoring import flag, instance, one_of, repr_of_changes, whole
from boardrules.games.conect_go._decks import Deck, Plan, PlanEntry
from boardrules.games.conect_go._decks._deck import attribute_place
from boardrules.games.conect_go._decks._entry import ENCOUNTERS, STAKES, EncounterName, StakeName
from boardrules.games.conect_go._moves import CONDITIONS, Condition, Roll
from boardrules.games.conect_go._plan_table import Die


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


def applies(known: Conditions, condition: Condition) -> bool:
    """Tell whether a cell has a condition, or may yet turn out to have it."""
    if condition in ("attribute", "difficulty"):
        return known.encounter != "combat"
    return condition != "amount" or known.stake in (None, "difficulty")


@functools.lru_cache(maxsize=4096)
def unrolled(known: Conditions) -> Condition | None:
    """Rule 7: return the condition that is rolled next, or `None` if all are settled."""
    missing = (name for name in CONDITIONS if getattr(known, name) is None)
    return next((name for name in missing if applies(known, name)), None)


@functools.lru_cache(maxsize=4096)  # It also lets all states share their equal conditions.
def with_roll(known: Conditions, condition: Condition, value: bool | int | str) -> Conditions:
    """Settle one condition, and drop the written ones that then do not apply."""
    changes: dict[str, Any] = {condition: value}
    known = attrs.evolve(known, **changes)
    changes = {
        name: None for name in CONDITIONS if getattr(known, name) and not applies(known, name)
    }
    return attrs.evolve(known, **changes) if changes else known


def settled(
    dice: Mapping[Condition, Die[Roll]], known: Conditions
) -> tuple[Conditions, Condition | None]:
    """Make the next rolls while they are certain. Return the result, and the next real roll."""
    while (condition := unrolled(known)) is not None and len(rolls := dice[condition].moves) == 1:
        known = with_roll(known, condition, rolls[0].value)
    return known, condition


def written(entry: PlanEntry, deck: Deck) -> Conditions:
    """Rule 8: return the conditions that an entry fixes."""
    values = {name: getattr(entry, name) for name in (*CONDITIONS, "contestable", "remote")}
    if entry.attribute is not None:
        values["attribute"] = deck.attributes[attribute_place(deck, entry.attribute)]
    return Conditions(**values)


def with_certainties(dice: Mapping[Condition, Die[Roll]], known: Conditions) -> Conditions:
    """Rule 28: add every condition that the plan table makes certain."""
    for condition, die in dice.items():
        if len(die.moves) == 1 and getattr(known, condition) is None:
            known = with_roll(known, condition, die.moves[0].value)
    return known


def public_part(plan: Plan, *, is_open: bool) -> Plan:
    """Rules 8 and 28: return what all may know of a written plan from the start."""
    if is_open:
        return Plan(attrs.evolve(entry, card=None) for entry in plan.entries)
    return Plan(
        PlanEntry(entry.cell, contestable=entry.contestable, remote=entry.remote)
        for entry in plan.entries
    )
