"""Hex, by Piet Hein and John Nash: Black joins south to north, and White joins west to east."""

from random import Random
from typing import Self

import attrs

import boardrules
from boardrules import Outcome
from boardrules.authoring import CellList, Evolving, whole
from boardrules.protocols import GameStatus, Pick, Picture, Piece, Placements
from boardrules.topology import CellSet, Grid, Hex, HexGrid

WINS = Outcome(0, (1, 0), "connected"), Outcome(1, (0, 1), "connected")
SIDES = "south to north", "west to east"


@attrs.frozen
class Rules:
    size: int = attrs.field(default=11, validator=whole(1, 26))
    players = 2

    def start(self) -> "State":
        grid = HexGrid.rhombus(self.size, self.size, top="pointy")
        goals = (grid.edge("SW"), grid.edge("NE")), (grid.edge("W"), grid.edge("E"))
        nothing = grid.cell_set()
        return State(self, goals, (nothing, nothing), CellList(~nothing), to_move=0, outcome=None)

    def encoding(self) -> Placements["State", Hex]:
        return Placements(self.start().grid, State.planes)

    @classmethod
    def draw_variant(cls, pick: Pick) -> Self:
        return cls(size=pick("size", range(1, 12)))


@attrs.frozen
class State(Evolving, boardrules.State[Hex]):
    rules: Rules
    goals: tuple[tuple[CellSet[Hex], CellSet[Hex]], ...] = attrs.field(eq=False, repr=False)
    stones: tuple[CellSet[Hex], CellSet[Hex]]
    free: CellList[Hex] = attrs.field(eq=False, repr=False)
    to_move: int | None
    outcome: Outcome | None

    @property
    def grid(self) -> Grid[Hex]:
        return self.stones[0].grid

    def legal_moves(self) -> CellList[Hex] | tuple[()]:
        return () if self.outcome else self.free

    def after(self, move: Hex) -> Self:
        player = self.to_move or 0
        own, (one, other) = self.stones[player].with_cell(move), self.goals[player]
        stones = (self.stones[0], own) if player else (own, self.stones[1])
        free = self.free.without(move)
        if own.joins(move, one, other):
            return self.evolve(stones=stones, free=free, to_move=None, outcome=WINS[player])
        return self.evolve(stones=stones, free=free, to_move=1 - player)

    def playout(self, rng: Random, limit: int) -> Outcome | None:
        """Filling the board changes no winner, so deal Black's share of the free cells at once."""
        free = ~(self.stones[0] | self.stones[1])
        if limit < len(free):
            return None
        black = self.stones[0] | free.sample((len(free) + (self.to_move == 0)) // 2, rng)
        south, north = self.goals[0]
        return WINS[south.flood(black).isdisjoint(north)]

    def format_move(self, move: Hex) -> str:
        return self.grid.name(move)

    def planes(self, player: int) -> dict[str, CellSet[Hex]]:
        return {"own": self.stones[player], "rival": self.stones[1 - player]}

    def game_status(self) -> GameStatus:
        if self.outcome:
            return GameStatus(ending=f"a chain joins {SIDES[self.outcome.winners[0]]}")
        return GameStatus(prompt=f"Place a stone, to join {SIDES[self.to_move or 0]}")

    def picture(self) -> Picture:
        pieces = [Piece(cell, player) for player in (0, 1) for cell in self.stones[player]]
        goals = "Black joins south to north, and White west to east."
        return Picture(self.grid, pieces, players=("Black", "White"), footnote=goals)
