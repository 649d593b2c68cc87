"""What is on the board and in the stock (rules 3 and 5).

Inside this package a cell is its index in the grid's bitboard, and a set of cells is an integer.
A card is its place in the deck.
"""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

import attrs

from boardrules.authoring import Evolving
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._moves import Draw
from boardrules.games.conect_go._plans.conditions import Conditions, copies_in_stock
from boardrules.games.conect_go.encounters import Fighter
from boardrules.topology.bits import digest, indices, nth_index

if TYPE_CHECKING:
    from random import Random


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


class Stock:
    """The operations on piles of cards, for one deck and one size of board.

    A pile is an integer with one bit for each copy of each card. A card's copies fill its bits from
    the lowest, so that equal piles are equal integers. `pile & ~part` takes a part away.
    """

    def __init__(self, deck: Deck, size: int) -> None:
        self.copies = copies_in_stock(deck, size)
        self.full = (1 << self.copies * len(deck.cards)) - 1
        self.numbers = {card.name: number for number, card in enumerate(deck.cards)}
        self.draws = tuple(map(Draw, self.numbers))
        self.fighters = tuple(map(deck.fighter, deck.cards))
        self.strengths = [fighter.power + fighter.defence for fighter in self.fighters]
        first: dict[Fighter, int] = {}
        #: For each card, the first one with the same values in a combat.
        self.alike = [first.setdefault(each, card) for card, each in enumerate(self.fighters)]
        #: A few cards from all through the deck, for guesses about one that is still unseen.
        spaced = range(len(deck.cards) // 16, len(deck.cards), max(1, len(deck.cards) // 8))
        self.typical = sum(1 << card * self.copies for card in spaced)
        self._one_card = (1 << self.copies) - 1

    def count(self, pile: int, card: int) -> int:
        """Count a card's copies in a pile."""
        return (pile >> card * self.copies & self._one_card).bit_count()

    def plus(self, pile: int, card: int) -> int:
        """Add a copy of a card."""
        return pile | 1 << card * self.copies + self.count(pile, card)

    def minus(self, pile: int, card: int) -> int:
        """Take out a copy of a card that the pile holds."""
        return pile ^ 1 << card * self.copies + self.count(pile, card) - 1

    def cards(self, pile: int) -> list[int]:
        """List a pile in the deck's order, with each copy."""
        return [bit // self.copies for bit in indices(pile)]

    def odds(self, pile: int) -> tuple[tuple[Draw, Fraction], ...]:
        """Return each draw from a pile, with its odds."""
        counts = Counter(self.cards(pile))
        shares = {count: Fraction(count, pile.bit_count()) for count in set(counts.values())}
        return tuple([(self.draws[card], shares[count]) for card, count in counts.items()])

    def sample(self, pile: int, rng: Random) -> Draw:
        """Draw from a pile."""
        return self.draws[nth_index(pile, rng.randrange(pile.bit_count())) // self.copies]
