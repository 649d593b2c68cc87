"""What a written plan says of one cell (rules 6 to 8)."""

from __future__ import annotations

from typing import Literal, TypeAlias, get_args

import attrs

from boardrules import FieldError
from boardrules.authoring import flag, one_of, repr_of_changes, whole
from boardrules.games.conect_go._decks._names import check_name

EncounterName: TypeAlias = Literal["combat", "challenge"]
StakeName: TypeAlias = Literal["none", "card", "cell", "capture", "swap", "difficulty", "turn"]
ENCOUNTERS: tuple[EncounterName, ...] = get_args(EncounterName)
STAKES: tuple[StakeName, ...] = get_args(StakeName)

MIN_SIZE, MAX_SIZE = 3, 26


#: The field's cells, named as the board does. Decks and plans load no board and no topology.
COORDINATES = {
    f"{chr(ord('a') + x)}{y + 1}": (x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE)
}


def _cell(cell: str) -> str:
    if isinstance(cell, str) and (name := cell.strip().lower()) in COORDINATES:
        return name
    raise FieldError("cell", "the name of a field cell, from a1 to z26", cell)


def _card(name: str | None) -> str | None:
    return None if name is None else check_name("card", name)


def _attribute(name: str | None) -> str | None:
    return None if name is None else check_name("attribute", name)


@attrs.frozen(repr=False)
class PlanEntry:
    """What a plan fixes for one field cell. Whatever is `None` is rolled (rule 7).

    Attributes:
        cell: The cell's name, such as `"c4"`.
        card: The name of its occupant.
        diagonal: Whether it may be attacked diagonally.
        shown: Whether the attacker sees the occupant in time to withdraw.
        encounter: How it is fought for.
        attribute: The name of the attribute that a challenge here compares.
        difficulty: That of a challenge here, 1 to 10.
        stake: The kind of its prize and penalty (rule 20), or `"none"`.
        amount: The size of a `"difficulty"` stake, 1 to 3.
        contestable: Whether it may be attacked while a rival owns it.
        remote: Whether it may be attacked from anywhere.

    Examples:
        >>> PlanEntry("C4", encounter="challenge", attribute="magic")
        PlanEntry(cell='c4', encounter='challenge', attribute='magic')
    """

    cell: str = attrs.field(converter=_cell)
    card: str | None = attrs.field(default=None, kw_only=True, converter=_card)
    diagonal: bool | None = attrs.field(
        default=None, kw_only=True, validator=one_of(True, False, None)
    )
    shown: bool | None = attrs.field(
        default=None, kw_only=True, validator=one_of(True, False, None)
    )
    encounter: EncounterName | None = attrs.field(
        default=None, kw_only=True, validator=one_of(*ENCOUNTERS, None)
    )
    attribute: str | None = attrs.field(default=None, kw_only=True, converter=_attribute)
    difficulty: int | None = attrs.field(
        default=None, kw_only=True, validator=whole(1, 10, optional=True)
    )
    stake: StakeName | None = attrs.field(
        default=None, kw_only=True, validator=one_of(*STAKES, None)
    )
    amount: int | None = attrs.field(
        default=None, kw_only=True, validator=whole(1, 3, optional=True)
    )
    contestable: bool = attrs.field(default=False, kw_only=True, validator=flag)
    remote: bool = attrs.field(default=False, kw_only=True, validator=flag)

    def __attrs_post_init__(self) -> None:
        for field, value in ("attribute", self.attribute), ("difficulty", self.difficulty):
            if value is not None and self.encounter == "combat":
                raise FieldError(field, "left out when the encounter is a combat", value)
        if self.amount is not None and self.stake not in (None, "difficulty"):
            raise FieldError("amount", f"left out when the stake is {self.stake!r}", self.amount)

    def __repr__(self) -> str:
        return repr_of_changes(self, "PlanEntry")
