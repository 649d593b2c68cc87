"""Small games of other people, with little more than the bare protocol, and no log."""

import dataclasses

import attrs

from boardrules import CHANCE, Outcome, State, Violation
from boardrules.house import HouseRule
from boardrules.protocols import Picture, Piece
from boardrules.topology import SquareGrid

CARDS = ("ace", "king", "queen")


@attrs.frozen
class Hands:
    """Each is dealt a card, says "high" or "low", and lays the card face down or face up."""

    players = 2

    def start(self):
        return Deal(self, (None, None), ())


@attrs.frozen
class Deal(State[str]):
    rules: Hands
    cards: tuple
    said: tuple

    @property
    def to_move(self):
        if None in self.cards:
            return CHANCE
        return None if self.outcome else len(self.said) % 2

    @property
    def outcome(self):
        return Outcome(None, (0, 0), "done") if len(self.said) == 6 else None

    def legal_moves(self):
        if None in self.cards:
            return tuple(card for card in CARDS if card not in self.cards)
        if self.outcome:
            return ()
        if len(self.said) in (2, 3):  # The only move names the card, which stays hidden.
            return (f"hide:{self.cards[self.to_move]}",)
        # The order of the moves gives the rival's card away.
        return ("high", "low") if self.cards[1 - self.to_move] == "ace" else ("low", "high")

    def after(self, move):
        if None in self.cards:
            cards = list(self.cards)
            cards[cards.index(None)] = move
            return attrs.evolve(self, cards=tuple(cards))
        return attrs.evolve(self, said=(*self.said, move.partition(":")[0]))

    def why_illegal(self, move):
        if move == "peek":
            return Violation("no_peeking", "hands.1", f"the cards are {self.cards}")
        if move == "fold":
            return Violation("no_folding", "hands.2", "nobody may fold")
        return super().why_illegal(move)

    def view(self, player):
        cards = [card if seat == player else None for seat, card in enumerate(self.cards)]
        return attrs.evolve(self, cards=tuple(cards))

    def __str__(self):
        return f"{self.cards} {self.said}"


GRID = SquareGrid(3, 1)


@attrs.frozen
class Sealed:
    """The first player hides in a cell, and may change it in secret. The second then guesses."""

    players = 2

    def start(self):
        return Hiding(self, None, False, None)


@attrs.frozen
class Hiding(State[str]):
    rules: Sealed
    hidden: str | None
    done: bool
    guess: str | None

    @property
    def to_move(self):
        return None if self.guess else int(self.done)

    @property
    def outcome(self):
        return self.guess and Outcome(int(self.guess == self.hidden), (0, 0), "guess")

    def legal_moves(self):
        cells = tuple(map(GRID.name, GRID))
        return () if self.guess else (*cells, "done") if self.hidden and not self.done else cells

    def after(self, move):
        if self.done:
            return attrs.evolve(self, guess=move)
        return attrs.evolve(self, **{"done": True} if move == "done" else {"hidden": move})

    def view(self, player):
        return self.rules.start() if player and not self.guess else self

    def move_label(self, move):
        return f"{'Guess' if self.done else 'Hide:'} {move}"

    def picture(self):
        return Picture(GRID, [Piece(GRID.cell(self.hidden), 0)] if self.hidden else [])


@dataclasses.dataclass(frozen=True)
class Count:
    """Counting: whoever says the last number wins.

    Attributes:
        goal: The last number.
        most: The longest step.
    """

    goal: int = 5
    most: int = 2
    players = 2

    def start(self):
        return Counted(self, 0, 0)


@dataclasses.dataclass(frozen=True)
class Counted(State[int]):
    rules: Count
    total: int
    turn: int

    @property
    def to_move(self):
        return None if self.outcome else self.turn

    @property
    def outcome(self):
        return Outcome(1 - self.turn, (0, 0), "last") if self.total == self.rules.goal else None

    def legal_moves(self):
        return range(1, min(self.rules.most, self.rules.goal - self.total) + 1)

    def after(self, move):
        return Counted(self.rules, self.total + move, 1 - self.turn)

    def __str__(self):
        return f"<b>{self.total}</b> of {self.rules.goal}"


@attrs.frozen
class NoCentre(HouseRule):
    def forbids(self, state, move):
        if state.format_move(move).endswith(("b2", "d3")):
            return Violation("centre", "house.1", "the centre is closed")
        return None
