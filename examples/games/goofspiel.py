"""A game with simultaneous moves."""

from collections.abc import Sequence
from typing import Self

import attrs

import boardrules
from boardrules import CHANCE, Chance, Outcome
from boardrules.authoring import Evolving, Hidden, flag, whole
from boardrules.protocols import Area, Card, Choices, GameStatus, Picture, Plane, Token
from boardrules.topology import Point


@attrs.frozen
class Rules:
    """Goofspiel, by Merrill Flood.

    1. Each player holds the cards from 1 to 13. Another such suit is shuffled, as the prizes.
    2. A prize is turned up, and all bid a card at the same time. The highest bid wins the prize's
       points. If it is tied, nobody does. The cards that were bid are gone.
    3. When the prizes have run out, the most points win.
    """

    cards: int = attrs.field(default=13, validator=whole(1, 13))
    players: int = attrs.field(default=2, validator=whole(2, 4))
    #: Without a shuffle, the prizes come from the highest down.
    shuffled: bool = attrs.field(default=True, validator=flag)

    @property
    def suit(self) -> tuple[int, ...]:
        return tuple(range(1, self.cards + 1))

    def start(self) -> "State":
        hands, no_bids = (self.suit,) * self.players, Hidden[int]([1] * self.players)
        return State(self, self.suit, None, hands, no_bids, points=(0,) * self.players)

    def encoding(self) -> Choices["State", int]:
        length = self.cards * self.players
        return Choices(self.suit, State.planes, chance_moves=self.suit, max_length=length)


@attrs.frozen
class State(Evolving, boardrules.State[int]):
    rules: Rules
    pile: tuple[int, ...]
    prize: int | None
    hands: tuple[tuple[int, ...], ...]
    #: The seats bid one after another. None sees an earlier bid, so it is as if all bid at once.
    bids: Hidden[int]
    points: tuple[int, ...]

    @property
    def to_move(self) -> int | Chance | None:
        return self.bids.due if self.prize else CHANCE if self.pile else None

    @property
    def outcome(self) -> Outcome | None:
        if self.to_move is not None:
            return None
        top = highest(self.points)
        return Outcome(top[0] if len(top) == 1 else None, self.points, "points", tied=top)

    def legal_moves(self) -> tuple[int, ...]:
        if isinstance(self.to_move, int):
            return self.hands[self.to_move]
        return self.pile if self.rules.shuffled else self.pile[-1:]

    def after(self, move: int) -> Self:
        if self.prize is None:
            return self.evolve(prize=move, pile=without(self.pile, move))
        bids = self.bids.add(move)
        if bids.due is not None:
            return self.evolve(bids=bids)
        top, points = highest(bids.values), list(self.points)
        points[top[0]] += self.prize if len(top) == 1 else 0
        hands = tuple(map(without, self.hands, bids.values))
        return self.evolve(prize=None, hands=hands, bids=Hidden(bids.sizes), points=tuple(points))

    def view(self, player: int) -> Self:
        return self.evolve(bids=self.bids.seen_by(player))

    def onlooker_view(self) -> Self:
        return self.evolve(bids=self.bids.seen_by())

    def narrate(self, steps: Sequence[tuple[int, Self]], viewer: int | None) -> list[str]:
        told = []
        if self.prize and (bids := self.bids.add(steps[0][0])).due is None:
            told.append(f"The bids are {' and '.join(map(str, bids.values))}.")
        if (prize := steps[-1][1].prize) not in (None, self.prize):
            told.append(f"The next prize is {prize}.")
        return told

    def planes(self, player: int) -> dict[str, Plane]:
        suit = self.rules.suit
        places = {"pile": self.pile, "prize": (self.prize,), "bid": self.bids[player]}
        places |= {f"hand {seat}": hand for seat, hand in enumerate(self.hands)}
        points = {f"points {seat}": won / sum(suit) for seat, won in enumerate(self.points)}
        cards = {f"{n} in {name}": n in held for name, held in places.items() for n in suit}
        return {**cards, **points}

    def game_status(self) -> GameStatus:
        prompt = f"Bid a card for the prize of {self.prize}" if self.prize else ""
        ending = "the prizes have run out" if self.outcome else ""
        return GameStatus(prompt=prompt, scores=self.points, ending=ending)

    def move_cells(self, move: int) -> tuple[Point, ...]:
        return (Point(f"{self.to_move}:{move}"),) if self.prize else ()

    def picture(self) -> Picture:
        areas = [
            Area(f"To come: {len(self.pile)}", [Card(None)] if self.pile else [], row=0),
            Area("Prize", [Card(str(self.prize))] if self.prize else [], row=0),
        ]
        for seat, hand in enumerate(self.hands):
            cards = [Card(str(n), name=f"{seat}:{n}") for n in hand if n not in self.bids[seat]]
            points = Token(str(self.points[seat]), note="points", player=seat)
            areas.append(Area(f"Player {seat}", [*cards, points], player=seat, row=-seat or 1))
            areas += [Area("Bid", [Card(str(n), player=seat)], row=0) for n in self.bids[seat]]
        return Picture(areas=areas)

    def __str__(self) -> str:
        seats = (
            f"player {seat}: points {self.points[seat]}, cards {list(hand)}"
            + "".join(f", bids {bid}" for bid in self.bids[seat])
            for seat, hand in enumerate(self.hands)
        )
        return "\n".join([f"prize {self.prize or 'none'}, to come {list(self.pile)}", *seats])


def highest(values: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, value in enumerate(values) if value == max(values))


def without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    return tuple(other for other in cards if other != card)
