"""Freestyle gomoku: 1. Players take turns to put a stone on a free point. 2. Five in a row win."""

from typing import Self

import attrs

from boardrules import Outcome, Violation
from boardrules.authoring import CellList, CheckedState, Evolving, parse_cell, whole
from boardrules.protocols import GameStatus, Picture, Piece
from boardrules.topology import CellSet, Grid, Square, SquareGrid


@attrs.frozen
class Rules:
    size: int = attrs.field(default=15, validator=whole(1, 26))
    line_length: int = attrs.field(default=5, validator=whole(1, 26))
    players = 2

    def start(self) -> "State":
        nothing = SquareGrid(self.size, self.size, diagonals=True).cell_set()
        return State(self, (nothing, nothing), CellList(~nothing), to_move=0, outcome=None)


@attrs.frozen
class State(Evolving, CheckedState[Square]):
    rules: Rules
    stones: tuple[CellSet[Square], CellSet[Square]]
    free: CellList[Square] = attrs.field(eq=False, repr=False)
    to_move: int | None
    outcome: Outcome | None

    @property
    def grid(self) -> Grid[Square]:
        return self.stones[0].grid

    def legal_moves(self) -> CellList[Square] | tuple[()]:
        return () if self.outcome else self.free

    def after(self, move: Square) -> Self:
        player = self.to_move or 0
        own = self.stones[player].with_cell(move)
        stones = (self.stones[0], own) if player else (own, self.stones[1])
        free = self.free.without(move)
        if own.has_run(move, self.rules.line_length):
            outcome = Outcome(player, (1 - player, player), "line")
        elif free:
            return self.evolve(stones=stones, free=free, to_move=1 - player)
        else:
            outcome = Outcome(None, (0, 0), "full_board")
        return self.evolve(stones=stones, free=free, to_move=None, outcome=outcome)

    def refusal(self, move: object) -> Violation | None:
        if (
            isinstance(move, Square)
            and not self.outcome
            and move in self.stones[0] | self.stones[1]
        ):
            name = self.grid.name(move)
            return Violation("occupied", "gomoku.1", f"{name} has a stone", details={"cell": name})
        return super().refusal(move)

    def format_move(self, move: Square) -> str:
        return self.grid.name(move)

    def parse_move(self, text: str) -> Square:
        return parse_cell(self.grid, text, rule="gomoku.1")

    def game_status(self) -> GameStatus:
        if not self.outcome:
            return GameStatus(prompt="Place a stone")
        in_a_row = f"{self.rules.line_length} stones are in a row"
        return GameStatus(ending=in_a_row if self.outcome.winners else "the board is full")

    def picture(self) -> Picture:
        pieces = [Piece(cell, player) for player in (0, 1) for cell in self.stones[player]]
        return Picture(self.grid, pieces, players=("Black", "White"), style="crossings")
