"""What is on the board, and whose turn it is."""

from __future__ import annotations

import attrs

from boardrules import Outcome
from boardrules.authoring import CheckedState, check_player
from boardrules.games.tortuga import _layout
from boardrules.games.tortuga._board import Board
from boardrules.games.tortuga._moves import Move
from boardrules.games.tortuga._turn import Turn
from boardrules.topology import CellSet, Hex, HexGrid
from boardrules.topology.bits import digest


@attrs.frozen(repr=False)
class Position(CheckedState[Move]):
    """The data of a `State`. The rest of the package reads this, and so need not import that."""

    _board: Board
    _south: int
    _north: int
    _overturned: int
    to_move: int | None
    moves_left: int | None
    outcome: Outcome | None

    @property
    def grid(self) -> HexGrid:
        """The board."""
        return self._board.grid

    def turtles(self, player: int) -> CellSet[Hex]:
        """Return the cells of a player's upright turtles."""
        return CellSet.from_bits(self.grid, self._north if check_player(player, 2) else self._south)

    def overturned(self) -> CellSet[Hex]:
        """Return the cells of the overturned turtles, which are nobody's."""
        return CellSet.from_bits(self.grid, self._overturned)

    def empty(self) -> CellSet[Hex]:
        """Return the cells that hold no turtle.

        Examples:
            >>> from boardrules.games import tortuga
            >>> len(tortuga.Rules().start().empty())
            21
        """
        return CellSet.from_bits(self.grid, ~(self._south | self._north | self._overturned))

    def home(self, player: int) -> Hex:
        """Return a player's home, which the rival must reach."""
        return _layout.home(self._board.rules.side, check_player(player, 2))

    def _turn(self) -> Turn:
        if self.to_move:
            return Turn(self._board, 1, self._north, self._south, self._overturned)
        return Turn(self._board, 0, self._south, self._north, self._overturned)

    def _can_move(self, player: int) -> bool:
        board, turtles = self._board, self._south | self._north | self._overturned
        mine = self._north if player else self._south
        return board.sides[player].can_move(mine, turtles, board.all ^ turtles)

    def _next_player(self) -> int:
        """Return who is to move, or for a finished game, a `to_move` that `set_up` ends alike."""
        if self.outcome is None:
            return self.to_move or 0
        loser = int(self.outcome.winner == 0)
        if self.outcome.reason in ("home", "blocked") or self._can_move(loser):
            return loser
        return 1 - loser

    def _resigned(self) -> int | None:
        outcome = self.outcome
        return int(outcome.winner == 0) if outcome and outcome.reason == "resignation" else None

    def __hash__(self) -> int:
        turn = self.to_move or 0, self.moves_left or 0
        return digest(self._south, self._north, self._overturned, *turn)
