"""Breakthrough, by Dan Troyka: reach the far row, or take every rival pawn.

A pawn steps forward onto an empty square, straight or diagonally, and captures only diagonally.
"""

from typing import Self, TypeAlias

import attrs

import boardrules
from boardrules import Outcome
from boardrules.authoring import Evolving, Steps, whole
from boardrules.protocols import GameStatus, Picture, Piece
from boardrules.topology import CellSet, Square, SquareGrid

Move: TypeAlias = tuple[Square, Square]
FORWARD = [[Square(x, y) for x in (-1, 0, 1)] for y in (1, -1)]


@attrs.frozen
class Rules:
    width: int = attrs.field(default=8, validator=whole(2, 26))
    height: int = attrs.field(default=8, validator=whole(6, 26))
    players = 2

    def start(self) -> "State":
        grid = SquareGrid(self.width, self.height)
        return State(self, grid.edge("S").grow(), grid.edge("N").grow(), to_move=0, outcome=None)


@attrs.frozen
class State(Evolving, boardrules.State[Move]):
    rules: Rules
    own: CellSet[Square]  # The pawns of the player to move or, at the end, of the loser.
    rival: CellSet[Square]
    to_move: int | None
    outcome: Outcome | None

    def legal_moves(self) -> Steps[Square] | tuple[()]:
        if self.to_move is None:
            return ()
        left, ahead, right = FORWARD[self.to_move]
        not_own = ~self.own
        return Steps(self.own, (left, not_own), (ahead, not_own - self.rival), (right, not_own))

    def after(self, move: Move) -> Self:
        player, (origin, target) = self.to_move or 0, move
        moved, rival = self.own.moved(origin, target), self.rival.without_cell(target)
        if 0 < target.y < self.rules.height - 1 and rival:
            return self.evolve(own=rival, rival=moved, to_move=1 - player)
        outcome = Outcome(player, (1 - player, player), "far_row" if rival else "all_taken")
        return self.evolve(own=rival, rival=moved, to_move=None, outcome=outcome)

    def format_move(self, move: Move) -> str:
        return "-".join(map(self.own.grid.name, move))

    def move_cells(self, move: Move) -> Move:
        return move

    def game_status(self) -> GameStatus:
        if not self.outcome:
            return GameStatus(prompt="Move a pawn forward")
        return GameStatus(
            ending="a pawn is on the far row" if self.own else "the last pawn is taken"
        )

    def picture(self) -> Picture:
        seat = 1 - self.outcome.winners[0] if self.outcome else self.to_move or 0
        pieces = [Piece(cell, seat) for cell in self.own]
        pieces += [Piece(cell, 1 - seat) for cell in self.rival]
        return Picture(self.own.grid, pieces, players=("White", "Black"), style="chequered")
