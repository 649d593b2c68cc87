"""Small games of other people, with little more than the bare protocol, and no log."""

from collections import Counter

import attrs

from boardrules import CHANCE, Outcome, State, Violation
from boardrules.games import conect_go
from boardrules.house import HouseRule
from boardrules.protocols import Area, Card, Picture, Piece
from boardrules.topology import SquareGrid
from boardrules.ui import Table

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


@attrs.frozen
class Shed:
    """Each holds a 1 and two 2s, and lays them one by one. There is no board."""

    players = 2

    def start(self):
        return Shedding(self, ())


@attrs.frozen
class Shedding(State[int]):
    rules: Shed
    laid: tuple

    @property
    def to_move(self):
        return None if self.outcome else len(self.laid) % 2

    @property
    def outcome(self):
        return Outcome(None, (0, 0), "done") if len(self.laid) == 6 else None

    def hand(self):
        return list((Counter([1, 2, 2]) - Counter(self.laid[len(self.laid) % 2 :: 2])).elements())

    def legal_moves(self):
        return tuple(dict.fromkeys(self.hand()))

    def after(self, move):
        return Shedding(self.rules, (*self.laid, move))

    def picture(self):
        cards = [Card(str(rank), values={"worth": rank}, name=str(rank)) for rank in self.hand()]
        return Picture(areas=[Area("Hand", cards)])


def first_move(state, rng):
    return state.legal_moves()[0]


def with_stake(stake, *, won):
    """Return a record of Conect-Go in which Blue's first attack has led to this stake's choice."""
    plan = conect_go.Plan([conect_go.PlanEntry("b1", stake=stake, shown=False)])
    rules = conect_go.Rules(size=3, plan=plan)
    tables = (Table(rules, [None, None], seed=seed).play(0, "south2-b1") for seed in range(100))
    return next(table.record for table in tables if table.snapshot(0)["scores"] == [won, 0])


@attrs.frozen
class NoCentre(HouseRule):
    def forbids(self, state, move):
        if state.format_move(move).endswith(("b2", "d3")):
            return Violation("centre", "house.1", "the centre is closed")
        return None
