"""The cards that are not on the board (rule 3).

A pile of cards is an integer with one bit for each copy of each card. A card's copies fill its bits
from the lowest, so that equal piles are equal integers. A pile less a part of it is `pile & ~part`.
"""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING

from boardrules.games.conect_go._decks._plan import copies_in_stock
from boardrules.games.conect_go._moves import Draw
from boardrules.topology.bits import indices, nth_index

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.conect_go._decks import Deck
    from boardrules.games.conect_go.encounters import Fighter


class Stock:
    """The operations on piles, for one deck and one size of board."""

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
