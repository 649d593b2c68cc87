"""A card as a combat sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import attrs

from boardrules.authoring import whole

if TYPE_CHECKING:
    from boardrules.protocols import Pick

LOWEST: Final = 1
HIGHEST: Final = 10
"""Attributes (rule 2) and difficulties (rule 18) share one scale."""

SCALE: Final = range(LOWEST, HIGHEST + 1)
on_the_scale = whole(LOWEST, HIGHEST)


@attrs.frozen
class Fighter:
    """The three attributes that a combat uses, each from 1 to 10 (rule 15).

    Attributes:
        power: Added to each throw of its own, to make its attack.
        body: One part of its defence.
        agility: The other part, and by default the source of its resistance.

    Examples:
        >>> Fighter(power=7, body=4, agility=6).defence
        10
        >>> Fighter(11, 4, 6)
        Traceback (most recent call last):
        boardrules.FieldError: power must be a whole number from 1 to 10, got 11
    """

    power: int = attrs.field(validator=on_the_scale)
    body: int = attrs.field(validator=on_the_scale)
    agility: int = attrs.field(validator=on_the_scale)

    @property
    def defence(self) -> int:
        """Body + agility: an attack wounds by what it has above this."""
        return self.body + self.agility


def draw_fighter(pick: Pick, field: str) -> Fighter:
    """Pick a fighter by its parts, unless the caller has fixed the whole `field`."""
    drawn = Fighter(*(pick(f"{field}.{part.name}", SCALE) for part in attrs.fields(Fighter)))
    return pick(field, (drawn,))
