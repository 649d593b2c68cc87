"""Connect Four, by Howard Wexler and Ned Strongin: drop discs into columns, and line up four."""

from typing import Self

import attrs

import boardrules
from boardrules import Outcome
from boardrules.authoring import Evolving, whole
from boardrules.protocols import GameStatus, Picture, Piece
from boardrules.topology import CellSet, Square, SquareGrid

WINS = Outcome(0, (1, 0), "line"), Outcome(1, (0, 1), "line")
DRAW = Outcome(None, (0, 0), "full_board")


@attrs.frozen
class Rules:
    width: int = attrs.field(default=7, validator=whole(1, 26))
    height: int = attrs.field(default=6, validator=whole(1, 26))
    players = 2

    def start(self) -> "State":
        grid = SquareGrid(self.width, self.height, diagonals=True)
        nothing, cells, columns = grid.cell_set(), tuple(grid), tuple(range(self.width))
        free = tuple([cells[x :: self.width] for x in columns])  # A grid goes row by row.
        return State(self, (nothing, nothing), free, columns, to_move=0, outcome=None)


@attrs.frozen
class State(Evolving, boardrules.State[int]):
    rules: Rules
    discs: tuple[CellSet[Square], CellSet[Square]]
    #: The free cells of each column, from the lowest.
    free: tuple[tuple[Square, ...], ...] = attrs.field(eq=False, repr=False)
    open_columns: tuple[int, ...]
    to_move: int | None
    outcome: Outcome | None

    def legal_moves(self) -> tuple[int, ...]:
        return self.open_columns

    def after(self, move: int) -> Self:
        player, free, columns = self.to_move or 0, list(self.free), self.open_columns
        cell, free[move] = free[move][0], free[move][1:]
        own = self.discs[player].with_cell(cell)
        discs = (self.discs[0], own) if player else (own, self.discs[1])
        if not free[move]:
            columns = tuple([column for column in columns if column != move])
        outcome = WINS[player] if own.has_run(cell, 4) else None if columns else DRAW
        return self.evolve(
            discs=discs,
            free=tuple(free),
            open_columns=() if outcome else columns,
            to_move=None if outcome else 1 - player,
            outcome=outcome,
        )

    def format_move(self, move: int) -> str:
        return chr(ord("a") + move)

    def move_cells(self, move: int) -> tuple[Square]:
        return (Square(move, self.rules.height - 1),)  # Where the disc goes in.

    def game_status(self) -> GameStatus:
        if not self.outcome:
            return GameStatus(prompt="Drop a disc into a column")
        return GameStatus(
            ending="four discs are in a line" if self.outcome.winners else "the board is full"
        )

    def picture(self) -> Picture:
        pieces = [Piece(cell, player) for player in (0, 1) for cell in self.discs[player]]
        return Picture(self.discs[0].grid, pieces, players=("Red", "Yellow"))
