"""A co-operative game, in which all win or all lose."""

from typing import Self

import attrs

import boardrules
from boardrules import CHANCE, Chance, Outcome
from boardrules.authoring import Evolving, whole
from boardrules.protocols import Area, Die, GameStatus, Picture, Token


@attrs.frozen
class Rules:
    """Causeway, a co-operative dice game.

    1. Each player is 8 steps from the shore. The tide comes in after 6 turns, taken in order.
    2. A turn is one roll of a die. Walk that many steps, or pull a partner along by one step fewer.
    3. All win as soon as everyone is ashore. If the tide comes first, all lose.
    """

    players: int = attrs.field(default=2, validator=whole(2, 4))
    steps: int = attrs.field(default=8, validator=whole(1, 99))
    turns: int = attrs.field(default=6, validator=whole(1, 99))
    payoff_range = (0, 1)
    payoff_sum = None  # It is 0 if all lose, so it is not fixed.

    def start(self) -> "State":
        return State(self, to_go=(self.steps,) * self.players, turn=0, roll=None)


@attrs.frozen
class State(Evolving, boardrules.State[int]):
    """Chance's move is a face of the die. A player's move is the seat that gets the steps."""

    rules: Rules
    to_go: tuple[int, ...]
    turn: int
    roll: int | None

    @property
    def outcome(self) -> Outcome | None:
        seats = range(self.rules.players)
        walked = tuple(self.rules.steps - steps for steps in self.to_go)
        if not any(self.to_go):
            return Outcome(None, walked, "ashore", winners=seats, payoffs=[1] * len(seats))
        if self.turn == self.rules.turns:
            return Outcome(None, walked, "tide", winners=())
        return None

    @property
    def to_move(self) -> int | Chance | None:
        if not any(self.to_go) or self.turn == self.rules.turns:
            return None
        return CHANCE if self.roll is None else self.turn % self.rules.players

    def legal_moves(self) -> tuple[int, ...]:
        if self.roll is None:
            return () if self.to_move is None else (1, 2, 3, 4, 5, 6)
        return tuple(seat for seat, steps in enumerate(self.to_go) if steps)

    def after(self, move: int) -> Self:
        if self.roll is None:
            return self.evolve(roll=move)
        to_go = list(self.to_go)
        to_go[move] = max(0, to_go[move] - (self.roll if move == self.to_move else self.roll - 1))
        return self.evolve(to_go=tuple(to_go), turn=self.turn + 1, roll=None)

    def format_move(self, move: int) -> str:
        if self.roll is None:
            return f"roll:{move}"
        return "walk" if move == self.to_move else f"pull:{move}"

    def game_status(self) -> GameStatus:
        if outcome := self.outcome:
            return GameStatus(
                ending="everyone is ashore" if outcome.winners else "the tide has come in"
            )
        return GameStatus(prompt="Choose who gets the steps" if self.roll else "")

    def move_label(self, move: int) -> str:
        steps = self.roll or 0
        return f"Walk {steps}" if move == self.to_move else f"Pull player {move} by {steps - 1}"

    def picture(self) -> Picture:
        tide = Token(str(self.rules.turns - self.turn), note="turns left")
        areas = [Area("Roll", [Die(self.roll)], row=0), Area("Tide", [tide], row=0)]
        for seat, steps in enumerate(self.to_go):
            # A click on a thing is the move that has its name.
            walker = Token(
                str(steps), note="to go" if steps else "ashore", player=seat, name=str(seat)
            )
            areas.append(Area(f"Player {seat}", [walker], player=seat))
        return Picture(areas=areas)

    def __str__(self) -> str:
        rows = [f"player {seat}: shore|{'.' * steps}o" for seat, steps in enumerate(self.to_go)]
        roll = f", rolled {self.roll}" if self.roll else ""
        return "\n".join([*rows, f"turns left: {self.rules.turns - self.turn}{roll}"])
