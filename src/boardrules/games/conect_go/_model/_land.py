"""What is on the board and in the stock (rule 5)."""

from __future__ import annotations

from typing import TypeVar

import attrs

from boardrules.authoring import Evolving
from boardrules.games.conect_go._model._stock import Stock
from boardrules.games.conect_go._plan import Conditions
from boardrules.topology.bits import digest

T = TypeVar("T")

NO_CARD = -1


@attrs.frozen(weakref_slot=False, unsafe_hash=False)
class Land(Evolving):
    """The cells and the cards. Each method returns a changed copy."""

    owned: tuple[int, ...]
    """By player: their field cells, and the base cells that hold their cards."""
    empty: int
    dead: int
    holding: int
    """The cells that hold a card."""
    closed: int
    """The cells known to forbid diagonal attacks."""
    cards: tuple[int, ...]
    """By cell: its card, or `NO_CARD`."""
    conditions: tuple[Conditions, ...]
    """By cell: what all may know of it."""
    pile: int
    """The cards that are not on the board."""
    kept: int
    """Secret: the part of `pile` that is kept out of the stock for a written plan (rule 8)."""

    def __hash__(self) -> int:
        # Hashing a cell's conditions costs a call, so those with no roll yet are left out.
        known = [each for each in self.conditions if each.diagonal is not None]
        return hash((digest(*self.owned, self.dead, self.closed), self.cards, *known))

    @property
    def drawable(self) -> int:
        """The stock."""
        return self.pile & ~self.kept

    def owner(self, cell: int) -> int | None:
        """Return who owns a cell."""
        for player, cells in enumerate(self.owned):
            if cells >> cell & 1:
                return player
        return None

    def given(self, cell: int, player: int | None) -> Land:
        """Make a cell a player's. With `None` it is nobody's, which makes a base cell vacant."""
        bit = 1 << cell
        owned = [*self._without(bit)]
        if player is not None:
            owned[player] |= bit
        return self.evolve(owned=tuple(owned), empty=self.empty & ~bit, dead=self.dead & ~bit)

    def killed(self, cell: int) -> Land:
        """Make a field cell dead. It keeps any card."""
        bit = 1 << cell
        return self.evolve(owned=self._without(bit), empty=self.empty & ~bit, dead=self.dead | bit)

    def _without(self, bit: int) -> tuple[int, ...]:
        """Return `owned` without a cell, which is usually nobody's already."""
        if (self.empty | self.dead) & bit:
            return self.owned
        return tuple([cells & ~bit for cells in self.owned])

    def revealed(self, cell: int, conditions: Conditions) -> Land:
        """Make a cell's conditions known, or some of them."""
        closed = self.closed | 1 << cell if conditions.diagonal is False else self.closed
        return self.evolve(closed=closed, conditions=_with(self.conditions, cell, conditions))

    def dealt(self, stock: Stock, cell: int, card: int) -> Land:
        """Put a card from the stock on a cell that holds none."""
        return self.evolve(
            holding=self.holding | 1 << cell,
            cards=_with(self.cards, cell, card),
            pile=stock.minus(self.pile, card),
        )

    def cleared(self, stock: Stock, cell: int) -> Land:
        """Return a cell's card, if it has one, to the stock."""
        if self.cards[cell] == NO_CARD:
            return self
        return self.evolve(
            holding=self.holding ^ 1 << cell,
            cards=_with(self.cards, cell, NO_CARD),
            pile=stock.plus(self.pile, self.cards[cell]),
        )

    def swapped(self, one: int, other: int) -> Land:
        """Exchange what two cells hold. If only one holds a card, that moves it."""
        cards = list(self.cards)
        cards[one], cards[other] = cards[other], cards[one]
        moved = NO_CARD in (cards[one], cards[other])
        holding = self.holding ^ (1 << one | 1 << other) if moved else self.holding
        return self.evolve(cards=tuple(cards), holding=holding)


def _with(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[place] = value
    return tuple(changed)
