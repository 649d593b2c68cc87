"""A game with hidden hands, played for points."""

from typing import Self

import attrs

import boardrules
from boardrules import CHANCE, Chance, Outcome
from boardrules.authoring import Evolving, Hidden
from boardrules.protocols import Area, Card, Choices, GameStatus, Picture, Plane, Token

CARDS = ("J", "Q", "K")
BETS = ("pass", "bet")


@attrs.frozen
class Rules:
    """Kuhn poker, by Harold Kuhn.

    1. Each player stakes 1, and is dealt one of three cards.
    2. In turn they pass or bet 1 more. A player who passes after a bet folds, and loses the stake.
    3. After two passes or two bets, the cards are shown and the higher one wins.
    """

    players = 2
    payoff_range = (-2, 2)
    payoff_sum = 0

    def start(self) -> "State":
        return State(self, Hidden([1, 1]), bets=())

    def encoding(self) -> Choices["State", str]:
        return Choices(BETS, State.planes, chance_moves=CARDS, max_length=3)


@attrs.frozen
class State(Evolving, boardrules.State[str]):
    rules: Rules
    cards: Hidden[str]
    bets: tuple[str, ...]

    @property
    def showdown(self) -> bool:
        return self.bets[-2:] in (("pass", "pass"), ("bet", "bet"))

    @property
    def outcome(self) -> Outcome | None:
        if self.showdown:
            first, second = map(CARDS.index, self.cards.values)
            winner, gain, reason = int(second > first), 2 if "bet" in self.bets else 1, "showdown"
        elif self.bets[-2:] == ("bet", "pass"):
            winner, gain, reason = len(self.bets) % 2, 1, "fold"
        else:
            return None
        chips = (-gain, gain) if winner else (gain, -gain)
        return Outcome(winner, chips, reason, payoffs=chips)

    @property
    def to_move(self) -> int | Chance | None:
        if self.outcome:
            return None
        return len(self.bets) % 2 if self.cards.due is None else CHANCE

    def legal_moves(self) -> tuple[str, ...]:
        if self.to_move is CHANCE:
            return tuple(card for card in CARDS if card not in self.cards)
        return () if self.outcome else BETS

    def after(self, move: str) -> Self:
        if move in CARDS:
            return self.evolve(cards=self.cards.add(move))
        return self.evolve(bets=(*self.bets, move))

    def view(self, player: int) -> Self:
        return self if self.showdown else self.evolve(cards=self.cards.seen_by(player))

    def onlooker_view(self) -> Self:
        return self if self.showdown else self.evolve(cards=self.cards.seen_by())

    def planes(self, player: int) -> dict[str, Plane]:
        turns = {f"{bet} {n}": self.bets[n : n + 1] == (bet,) for n in range(3) for bet in BETS}
        return {**{card: card in self.cards[player] for card in CARDS}, **turns}

    def move_label(self, move: str) -> str:
        return (("Fold", "Call") if "bet" in self.bets else ("Check", "Bet 1"))[move == "bet"]

    def game_status(self) -> GameStatus:
        if outcome := self.outcome:
            ending = "the cards are shown" if self.showdown else "the bet is not called"
            return GameStatus(scores=outcome.scores, ending=ending)
        choice = "Call or fold" if "bet" in self.bets else "Check or bet"
        return GameStatus(prompt="" if self.to_move is CHANCE else choice)

    def picture(self) -> Picture:
        areas = []
        for seat, hand in enumerate(self.cards.known):
            card = Card(hand[0] if hand else None)
            stake = Token(str(1 + self.bets[seat::2].count("bet")), note="staked", player=seat)
            areas.append(Area(f"Player {seat}", [card, stake], player=seat))
        return Picture(areas=areas)

    def __str__(self) -> str:
        cards = " ".join("".join(hand) or "?" for hand in self.cards.known)
        return f"cards: {cards}, bets: {' '.join(self.bets) or 'none'}"
