"""A game with a rule that needs history: superko, which `Rules` adds as a house rule."""

from typing import Literal, Self

import attrs

from boardrules import Outcome, Violation
from boardrules.authoring import CheckedState, Evolving, flag, parse_cell, whole
from boardrules.house import AmendedRules, Repetition, amend
from boardrules.protocols import Choices, GameStatus, Picture, Piece, Plane
from boardrules.topology import CellSet, Grid, Square, SquareGrid

Move = Square | Literal["pass"]
Stones = tuple[CellSet[Square], CellSet[Square]]


def Rules(size: int = 9, komi: int = 7, half_point: bool = True) -> AmendedRules["WithoutKo"]:
    return amend(WithoutKo(size, komi, half_point), Repetition(2, forbid=True))


@attrs.frozen
class WithoutKo:
    """Go, with area scoring.

    1. Black and then White put a stone on an empty point, or pass.
    2. Rival groups with no empty neighbour are then taken off. The mover's group must have one.
    3. With superko, no stone may bring back an earlier board.
    4. Two passes in a row end the game. Each player scores their stones, and the empty regions that
       touch only those. White adds the komi.
    5. With `half_point`, a komi of 7 is one of 7.5: if the scores are level, White gets one point
       more and wins. Without it, the game is a draw.
    """

    size: int = attrs.field(default=9, validator=whole(1, 19))
    komi: int = attrs.field(default=7, validator=whole(0))
    half_point: bool = attrs.field(default=True, validator=flag)
    players = 2

    def start(self) -> "State":
        nothing = SquareGrid(self.size, self.size).cell_set()
        return State(self, (nothing, nothing), player=0, passes=0)

    def encoding(self) -> Choices["State", Move]:
        grid = self.start().grid
        return Choices([*grid, "pass"], State.planes, grid=grid)


@attrs.frozen
class State(Evolving, CheckedState[Move]):
    rules: WithoutKo
    stones: Stones
    player: int
    passes: int

    @property
    def grid(self) -> Grid[Square]:
        return self.stones[0].grid

    @property
    def to_move(self) -> int | None:
        return None if self.passes == 2 else self.player

    @property
    def outcome(self) -> Outcome | None:
        if self.passes < 2:
            return None
        empty = ~(self.stones[0] | self.stones[1])
        black, white = (own | (own.grow() & empty).flood(empty) for own in self.stones)
        scores = len(black - white), len(white - black) + self.rules.komi
        if scores[0] != scores[1]:
            return Outcome(scores.index(max(scores)), scores, "passes")
        if self.rules.half_point:
            return Outcome(1, (scores[0], scores[1] + 1), "half_point")
        return Outcome(None, scores, "passes")

    def legal_moves(self) -> tuple[Move, ...]:
        if self.passes == 2:
            return ()
        empty = ~(self.stones[0] | self.stones[1])
        return (*(point for point in empty if not self.is_suicide(point, empty)), "pass")

    def is_suicide(self, point: Square, empty: CellSet[Square]) -> bool:
        if not empty.isdisjoint(self.grid.neighbours(point)):
            return False
        stones = self.after(point).stones
        return point not in alive(stones[self.player], stones[1 - self.player])

    def after(self, move: Move) -> Self:
        if move == "pass":
            return self.evolve(player=1 - self.player, passes=self.passes + 1)
        own = self.stones[self.player].with_cell(move)
        rival = alive(self.stones[1 - self.player], own)
        stones = (rival, own) if self.player else (own, rival)
        return self.evolve(stones=stones, player=1 - self.player, passes=0)

    def position_key(self) -> Stones | None:
        """For superko: only the board counts, and a pass repeats nothing."""
        return None if self.passes else self.stones

    def refusal(self, move: object) -> Violation | None:
        if isinstance(move, Square) and move in self.grid and self.passes < 2:
            empty, name = ~(self.stones[0] | self.stones[1]), self.grid.name(move)
            if move not in empty:
                return Violation("occupied", "go.1", f"{name} has a stone", details={"cell": name})
            if self.is_suicide(move, empty):
                message = f"a stone on {name} would have no liberty"
                return Violation("suicide", "go.2", message, details={"cell": name})
        return super().refusal(move)

    def format_move(self, move: Move) -> str:
        return move if isinstance(move, str) else self.grid.name(move)

    def parse_move(self, text: str) -> Move:
        return "pass" if text.strip().lower() == "pass" else parse_cell(self.grid, text)

    def planes(self, player: int) -> dict[str, Plane]:
        own, rival = self.stones[player], self.stones[1 - player]
        return {"own": own, "rival": rival, "passes": self.passes / 2}

    def game_status(self) -> GameStatus:
        if not (outcome := self.outcome):
            return GameStatus(prompt="Place a stone, or pass")
        black, white = outcome.scores
        ending = f"Black has {black}, and White has {white} with the komi"
        if outcome.reason == "half_point":
            ending = f"both have {black}, and White has the half point too"
        return GameStatus(scores=outcome.scores, ending=ending)

    def picture(self) -> Picture:
        pieces = [Piece(point, player) for player in (0, 1) for point in self.stones[player]]
        return Picture(self.grid, pieces, players=("Black", "White"), style="crossings")


def alive(own: CellSet[Square], rival: CellSet[Square]) -> CellSet[Square]:
    """Return the stones whose group has an empty neighbour."""
    return ((~(own | rival)).grow() & own).flood(own)
