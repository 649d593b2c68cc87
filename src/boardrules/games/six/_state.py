"""A position of Gioco del 6, and what a mark does to it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, final

import attrs

from boardrules import IllegalMove
from boardrules.authoring import CheckedState, check_player, unchecked_constructor
from boardrules.games.six import _endings, _notation, _refusals
from boardrules.games.six._board import Board, board_for
from boardrules.games.six._colouring import Pair, cells_to_colour, colour
from boardrules.games.six._patterns import run_starts
from boardrules.topology import CellSet, Square, SquareGrid
from boardrules.topology.bits import digest

if TYPE_CHECKING:
    from boardrules import Outcome, Violation
    from boardrules.authoring import CellList
    from boardrules.games.six._rules import Rules
    from boardrules.protocols import Picture


@final
@attrs.frozen(repr=False, getstate_setstate=False)
class State(CheckedState[Square]):
    """A position of Gioco del 6. Get one from `Rules.start`, `set_up` or `parse_position`.

    It has every member of `boardrules.State`. A move is one mark, so a player moves twice in a row.

    Attributes:
        to_move: 0 or 1, or `None` when the game is over.
        marks_left: The marks still to be placed in this turn.
        outcome: `None`, or an outcome whose reason is `"line"`, `"cells"` or `"full_board"`.

    Examples:
        >>> from boardrules.games import six
        >>> state = six.Rules().start().play("j10").play("k11")
        >>> state.to_move, state.marks_left, state.marks(1)
        (1, 1, CellSet('k11'))
    """

    _board: Board
    _marks: Pair
    _coloured: Pair
    _free: CellList[Square] = attrs.field(eq=False)
    to_move: int | None
    marks_left: int
    outcome: Outcome | None

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._board.rules

    @property
    def grid(self) -> SquareGrid:
        """The board."""
        return self._board.grid

    def marks(self, player: int) -> CellSet[Square]:
        """Return a player's marks. A mark that has been coloured is gone."""
        return self.grid._set_of(self._marks[check_player(player, 2)])

    def coloured(self, player: int) -> CellSet[Square]:
        """Return the cells in a player's colour."""
        return self.grid._set_of(self._coloured[check_player(player, 2)])

    def winning_lines(self) -> tuple[CellSet[Square], ...]:
        """Return the lines that won the game, each whole. One mark may complete several."""
        lines = self._board.lines
        return tuple(self.grid._set_of(line) for marks in self._marks for line in lines.find(marks))

    def legal_moves(self) -> Sequence[Square]:
        """Return the free cells (rule 4), row by row from `a1`."""
        return self._free if self.outcome is None else ()

    def after(self, move: Square) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, player, coloured = self._board, self.to_move or 0, self._coloured
        base, stride = board.numbering
        reach, mask = board.window
        index = base + move.y * stride + move.x
        x, o = self._marks
        mine = (o if player else x) | 1 << index
        marks = (x, mine) if player else (mine, o)
        free = self._free.without(move)
        patch = mine >> index - reach & mask  # The mover's marks in the 3×3 block round this one.

        # Rule 3 gives the order: line, colouring, cells, full board. Rule 11 follows from it.
        axes, witnesses = board.lines[patch]
        if axes and mine << reach >> index - reach & witnesses and run_starts(mine, axes):
            won = _endings.win(board.rules, player, coloured, "line")
            return _new_state(board, marks, coloured, free, None, 0, won)
        walls = board.polygons
        if walls is not None and walls[patch] and walls.may_have_closed(mine, index, patch):
            cells = cells_to_colour(board, player, marks, coloured)
            marks, coloured = colour(cells, player, marks, coloured)
            free = free.without_all(CellSet.from_bits(board.grid, cells))
            if _endings.has_enough_cells(board.rules, coloured[player]):
                won = _endings.win(board.rules, player, coloured, "cells")
                return _new_state(board, marks, coloured, free, None, 0, won)
        if not free:
            return _new_state(board, marks, coloured, free, None, 0, _endings.full_board(coloured))

        if self.marks_left > 1:  # Rule 2.
            return _new_state(board, marks, coloured, free, player, self.marks_left - 1, None)
        return _new_state(
            board, marks, coloured, free, 1 - player, board.rules.marks_per_turn, None
        )

    def edit(self, **changes: Any) -> State:
        """Return the position with some of the keywords of `Rules.set_up` changed."""
        loser = int(self.outcome is not None and self.outcome.winner == 0)
        resigned = self.outcome is not None and self.outcome.reason == "resignation"
        kept: dict[str, Any] = {
            "marks": [self.marks(0), self.marks(1)],
            "coloured": [self.coloured(0), self.coloured(1)],
            "to_move": loser if self.to_move is None else self.to_move,
            "marks_left": self.marks_left or None,
            "resigned": loser if resigned else None,
        }
        for key in "marks", "coloured":
            if isinstance(changes.get(key), Mapping):
                changes[key] = list((dict(enumerate(kept[key])) | changes[key]).values())
        return self.rules.set_up(**kept | changes)

    def resign(self, player: int | None = None) -> State:
        """Return the game given up by a player: by default the one to move."""
        if self.to_move is None:
            raise IllegalMove(self.refusal(None))  # type: ignore[arg-type]
        return self.edit(resigned=self.to_move if player is None else check_player(player, 2))

    def position_key(self) -> Hashable:
        """Say what counts as the same position: the cells, and the point in the turn."""
        return *self._marks, *self._coloured, self.to_move, self.marks_left

    def refusal(self, move: object) -> Violation | None:
        return _refusals.refusal(self, move)

    def format_move(self, move: Square) -> str:
        """Write a move as its cell's name."""
        return self._board.grid.name(move)

    def parse_move(self, text: str) -> Square:
        """Read a cell's name, forgiving letter case and outer spaces. The cell need not be free.

        Raises:
            NotationError: If the text names no cell of this board.
        """
        return _notation.parse_move(self._board.grid, text)

    def format_position(self) -> str:
        """Write the position as one line, which `Rules.parse_position` reads.

        Examples:
            >>> from boardrules.games import six
            >>> six.Rules().start().play("j10").format_position()
            'x=j10 turn=o left=2'
        """
        return _notation.format_position(self)

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`."""
        from boardrules.games.six._picture import picture

        return picture(self)

    def evaluate(self) -> tuple[float, float]:
        """Guess each player's share of the win, for `boardrules.bots`."""
        from boardrules.games.six._evaluation import evaluate

        return evaluate(self)

    def ordered_moves(self) -> Sequence[Square]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        from boardrules.games.six._evaluation import ordered_moves

        return ordered_moves(self)

    def __hash__(self) -> int:
        return digest(*self._marks, *self._coloured, self.to_move or 0, self.marks_left)

    def __str__(self) -> str:
        from boardrules.games.six._diagram import diagram

        return diagram(self)

    def __repr__(self) -> str:
        text = self.format_position()
        if len(text) <= _LONGEST_REPR:
            return f"{self.rules!r}.parse_position({text!r})"
        from boardrules.games.six._diagram import caption

        return f"<six.State, {sum(map(int.bit_count, self._marks))} marks: {caption(self)}>"

    def __reduce__(self) -> tuple[object, ...]:
        turn = self.to_move, self.marks_left, self.outcome
        return assemble, (self._board, self._marks, self._coloured, *turn)


_LONGEST_REPR = 100
_new_state = unchecked_constructor(State)


def assemble(
    board: Board,
    marks: Pair,
    coloured: Pair,
    to_move: int | None,
    marks_left: int,
    outcome: Outcome | None,
) -> State:
    """Make a state, unchecked, working out its free cells."""
    free = board.cells.without_all(CellSet.from_bits(board.grid, sum(marks + coloured)))
    return _new_state(board, marks, coloured, free, to_move, marks_left, outcome)


def start(rules: Rules) -> State:
    """Rule 2: the board is empty, and the opener places `opening_marks`."""
    board = board_for(rules)
    return _new_state(board, (0, 0), (0, 0), board.cells, 0, rules.opening_marks, None)
