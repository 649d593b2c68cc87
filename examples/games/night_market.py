"""A card game in which players look at each other's hands, and swap them."""

from fractions import Fraction
from typing import Self

import attrs

import boardrules
from boardrules import CHANCE, Chance, Outcome
from boardrules.authoring import Bag, Evolving, Hidden, check_chance, whole
from boardrules.protocols import Area, Card, GameStatus, Picture

DECK = Bag({"lantern": 4, "barter": 3, "tea": 4, "silk": 3, "pearl": 2})
WORTH = {"lantern": 1, "barter": 0, "tea": 2, "silk": 3, "pearl": 5}
EFFECTS = {
    "lantern": "See the next player's hand.",
    "barter": "Swap hands. Not in the last round.",
}


@attrs.frozen
class Rules:
    """Night Market, a card game for two or three.

    1. Each player holds two cards. In turn, draw a card and play one of the three, face up.
    2. A lantern lets you see the next player's hand. With a barter you swap hands with that
       player, unless it is the last round. Other cards do nothing.
    3. After three rounds the hands are shown, and the one that is worth most wins.
    """

    players: int = attrs.field(default=2, validator=whole(2, 3))
    rounds: int = attrs.field(default=3, validator=whole(1, 3))

    def start(self) -> "State":
        return State(self, Hidden[str]([2] * self.players).draw(0), played=())


@attrs.frozen
class State(Evolving, boardrules.State[str]):
    rules: Rules
    hands: Hidden[str]
    played: tuple[str, ...]

    @property
    def seat(self) -> int:
        return len(self.played) % self.rules.players

    @property
    def rounds_left(self) -> int:
        return self.rules.rounds - len(self.played) // self.rules.players

    @property
    def unseen(self) -> Bag[str]:
        """The deck. In a view it also has the cards that the player has not seen."""
        return DECK.without(*self.played, *self.hands.values)

    @property
    def to_move(self) -> int | Chance | None:
        return CHANCE if self.hands.due is not None else self.seat if self.rounds_left else None

    @property
    def outcome(self) -> Outcome | None:
        if self.rounds_left:
            return None
        scores = [sum(WORTH[card] for card in hand) for hand in self.hands.known]
        best = [seat for seat, score in enumerate(scores) if score == max(scores)]
        return Outcome(best[0] if len(best) == 1 else None, scores, "worth", tied=best)

    def legal_moves(self) -> tuple[str, ...]:
        if self.to_move is CHANCE:
            return self.unseen.distinct
        return Bag(self.hands[self.seat]).distinct if self.rounds_left else ()

    def chance_outcomes(self) -> tuple[tuple[str, Fraction], ...]:
        check_chance(self.to_move)
        return self.unseen.odds()

    def after(self, move: str) -> Self:
        if self.to_move is CHANCE:
            return self.evolve(hands=self.hands.add(move))
        hands, rival = self.hands.remove(self.seat, move), (self.seat + 1) % self.rules.players
        if move == "lantern":
            hands = hands.show(rival, *hands[rival], to=self.seat)
        elif move == "barter" and self.rounds_left > 1:
            hands = hands.swap(self.seat, rival)
        state = self.evolve(hands=hands, played=(*self.played, move))
        return state.evolve(hands=hands.draw(rival)) if state.rounds_left else state

    def view(self, player: int) -> Self:
        return self.evolve(hands=self.hands.seen_by(player)) if self.rounds_left else self

    def onlooker_view(self) -> Self:
        return self.evolve(hands=self.hands.seen_by()) if self.rounds_left else self

    def game_status(self) -> GameStatus:
        if outcome := self.outcome:
            ending = f"the best hand is worth {max(outcome.scores)}"
            return GameStatus(scores=outcome.scores, ending=ending)
        return GameStatus(prompt="" if self.to_move is CHANCE else "Play a card")

    def picture(self) -> Picture:
        areas = []
        for seat, size in enumerate(self.hands.sizes):
            cards = [face(card, clickable=seat == self.seat) for card in self.hands[seat]]
            backs = [Card(None)] * (size - len(cards))
            areas.append(Area(f"Player {seat}", cards + backs, player=seat, row=-seat or 1))
        left = len(DECK) - len(self.played) - sum(self.hands.sizes)
        areas.append(Area(f"Deck: {left}", [Card(None)], row=0))
        areas.append(Area("Last played", [face(card) for card in self.played[-1:]], row=0))
        played = f"Rounds left: {self.rounds_left}. Played: {', '.join(self.played) or 'nothing'}."
        return Picture(areas=areas, footnote=played)


def face(card: str, *, clickable: bool = False) -> Card:
    name = card if clickable else ""
    return Card(card.title(), values={"value": WORTH[card]}, note=EFFECTS.get(card, ""), name=name)
