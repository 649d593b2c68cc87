"""One card, and what the cards of a deck share (rules 2, 3 and 15)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from boardrules.authoring import check_whole
from boardrules.games.conect_go._decks._names import check_name, check_series, key
from boardrules.games.conect_go.encounters._fighter import HIGHEST, LOWEST

ROLES = ("power", "body", "agility")
MAX_CARDS = 20_000
MIN_ATTRIBUTES, MAX_ATTRIBUTES = 3, 200


def usual_combat(attributes: Sequence[str]) -> Sequence[str]:
    """Rule 15: return the attributes that fight when none are chosen."""
    named = [name for role in ROLES for name in attributes if key(name) == role]
    return named if len(named) == len(ROLES) else attributes[: len(ROLES)]


def _name(name: str) -> str:
    return check_name("name", name)


def _suit(suit: str) -> str:
    return check_name("suit", suit, optional=True)


def _values(values: Iterable[int]) -> tuple[int, ...]:
    series = check_series("values", values, "a sequence of whole numbers")
    return tuple(check_whole("each value", value, LOWEST, HIGHEST) for value in series)


@attrs.frozen(repr=False)
class Card:
    """A card: a name, and a value for each attribute of its deck.

    Attributes:
        name: Up to 200 characters. Outer spaces are removed, and each inner run of spaces or line
            breaks becomes one space.
        values: Whole numbers from 1 to 10, in the order of the deck's attributes.
        suit: The themed group that it belongs to, if any. It has no effect on play.

    Examples:
        >>> Card("Boar", [8, 9, 3], suit="Forest")
        Card('Boar', (8, 9, 3), suit='Forest')
    """

    name: str = attrs.field(converter=_name)
    values: tuple[int, ...] = attrs.field(converter=_values)
    suit: str = attrs.field(default="", converter=_suit, kw_only=True)

    def __repr__(self) -> str:
        suit = f", suit={self.suit!r}" if self.suit else ""
        return f"Card({self.name!r}, {self.values!r}{suit})"
