"""What is on the board, and whose turn it is."""

from __future__ import annotations

import attrs

from boardrules import Outcome
from boardrules.authoring import CellList, CheckedState, check_player
from boardrules.games.six._board import Board
from boardrules.games.six._colouring import Pair
from boardrules.topology import CellSet, Square, SquareGrid
from boardrules.topology.bits import digest

NAMES = "x", "o"


@attrs.frozen(repr=False, getstate_setstate=False)
class Position(CheckedState[Square]):
    """The data of a `State`. The rest of the package reads this, and so need not import that."""

    _board: Board
    _marks: Pair
    _coloured: Pair
    _free: CellList[Square] = attrs.field(eq=False)
    _free_count: int  # `len(self._free)` would cost 5% of a move.
    to_move: int | None
    marks_left: int
    outcome: Outcome | None
    #: Without overlines, the lines that won. The marks alone do not always tell which they are.
    _exact_lines: tuple[int, ...]

    @property
    def grid(self) -> SquareGrid:
        """The board."""
        return self._board.grid

    def marks(self, player: int) -> CellSet[Square]:
        """Return a player's marks. A mark that has been coloured is gone."""
        return CellSet.from_bits(self.grid, self._marks[check_player(player, 2)])

    def coloured(self, player: int) -> CellSet[Square]:
        """Return the cells in a player's colour."""
        return CellSet.from_bits(self.grid, self._coloured[check_player(player, 2)])

    def winning_lines(self) -> tuple[CellSet[Square], ...]:
        """Return the lines that won the game, each whole. One mark may complete several."""
        board, lines = self._board, self._exact_lines
        if board.rules.overlines:
            lines = tuple(line for marks in self._marks for line, _ in board.lines.find(marks))
        return tuple(CellSet.from_bits(self.grid, line) for line in dict.fromkeys(lines))

    def _free_bits(self) -> int:
        (x, o), (x_coloured, o_coloured) = self._marks, self._coloured
        return self._board.grid.bitboard.all ^ (x | o | x_coloured | o_coloured)

    def _resigned(self) -> int | None:
        outcome = self.outcome
        return int(outcome.winner == 0) if outcome and outcome.reason == "resignation" else None

    def __hash__(self) -> int:
        return digest(*self._marks, *self._coloured, self.to_move or 0, self.marks_left)
