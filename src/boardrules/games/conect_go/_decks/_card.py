"""One card (rule 2)."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from boardrules.authoring import check_whole
from boardrules.games.conect_go._decks._names import check_name, check_series
from boardrules.games.conect_go.encounters._fighter import HIGHEST, LOWEST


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
