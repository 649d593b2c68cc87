"""A state of Gioco del 6, and what a mark does to it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, final

import attrs

from boardrules import IllegalMove, Outcome, Violation, authoring
from boardrules.authoring import CellList, CheckedState, check_player, check_whole
from boardrules.games.six import _endings, _positions, _refusals
from boardrules.games.six._board import Board
from boardrules.games.six._colouring import Pair, colour
from boardrules.games.six._endings import run_starts
from boardrules.games.six._positions import Cells
from boardrules.games.six._tools import evaluation, picture, playout, words
from boardrules.topology import CellSet, Square, SquareGrid
from boardrules.topology.bits import digest

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.six._rules import Rules
    from boardrules.protocols import GameStatus, Picture

_LONGEST_REPR = 100


class Changes(TypedDict, total=False):
    """The keywords of `State.edit`."""

    marks: Sequence[Cells] | Mapping[int, Cells]
    coloured: Sequence[Cells] | Mapping[int, Cells]
    to_move: int
    marks_left: int | None
    resigned: int | None
    line: Cells


@final
@attrs.frozen(repr=False, getstate_setstate=False)
class State(CheckedState[Square]):
    """A position of Gioco del 6. Get one from `Rules.start`, `set_up` or `parse_position`.

    It has every member of `boardrules.State`. A move is one mark, so a player moves twice in a row.

    Attributes:
        to_move: 0 or 1, or `None` when the game is over.
        marks_left: The marks still to be placed in this turn.
        outcome: `None`, or an outcome whose reason is `"line"`, `"cells"`, `"full_board"` or
            `"resignation"`.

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
    _free_count: int  # `len(self._free)` would cost 5% of a move.
    to_move: int | None
    marks_left: int
    outcome: Outcome | None
    #: Without overlines, the lines that won. The marks alone do not always tell which they are.
    _exact_lines: tuple[int, ...]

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

    def legal_moves(self) -> Sequence[Square]:
        """Return the free cells (rule 4), row by row from `a1`."""
        return self._free if self.outcome is None else ()

    def after(self, move: Square) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, player, coloured = self._board, self.to_move or 0, self._coloured
        base, stride, reach, mask = board.layout
        corner = base + move.y * stride + move.x
        index = corner + reach
        x, o = self._marks
        if player:
            mine = o = o | 1 << index
        else:
            mine = x = x | 1 << index
        marks = x, o
        free, count = self._free.without(move), self._free_count - 1
        patch = mine >> corner & mask

        # Rule 3 gives the order: line, colouring, cells, full board. Rule 11 follows from it.
        if (
            (witnesses := board.lines[patch])
            and (witnesses := mine << reach >> corner & witnesses)
            and run_starts(mine, board.lines.axes(witnesses))
        ):
            exact = () if board.rules.overlines else board.lines.through(mine, index)
            if exact or board.rules.overlines:
                won = _endings.win(board, player, coloured, "line")
                return _new_state(board, marks, coloured, free, count, None, 0, won, exact)
        polygons = board.polygons
        if (
            polygons is not None
            and (shape := polygons[patch])
            and (cells := polygons.closed_by(index, shape, player, marks, coloured))
        ):
            marks, coloured = colour(cells, player, marks, coloured)
            free = free.without_all(CellSet.from_bits(board.grid, cells))
            count = len(free)
            if _endings.has_enough_cells(board, coloured[player]):
                won = _endings.win(board, player, coloured, "cells")
                return _new_state(board, marks, coloured, free, count, None, 0, won, ())
        if not count:
            drawn = _endings.full_board(coloured)
            return _new_state(board, marks, coloured, free, count, None, 0, drawn, ())

        left = self.marks_left - 1
        if not left:  # Rule 2.
            player, left = 1 - player, board.rules.marks_per_turn
        return _new_state(board, marks, coloured, free, count, player, left, None, ())

    def refusal(self, move: object) -> Violation | None:
        """Say why a value is not a legal move, or return `None`. `why_illegal` also takes text."""
        return _refusals.refusal(self, move)

    def resign(self, player: int | None = None) -> State:
        """Return the game as it ends when a player gives up: by default, the player to move.

        The rival wins, and rule 12 gives the scores.

        Raises:
            IllegalMove: If the game is over.

        Examples:
            >>> from boardrules.games import six
            >>> six.Rules().start().play("j10").resign().outcome
            Outcome(winner=0, scores=(6, 0), reason='resignation')
        """
        if self.outcome is not None:
            raise IllegalMove(_refusals.game_over(self.outcome))
        loser = check_player(self.to_move if player is None else player, 2)
        outcome = _endings.win(self._board, 1 - loser, self._coloured, "resignation")
        return attrs.evolve(self, to_move=None, marks_left=0, outcome=outcome)

    def edit(self, **changes: Unpack[Changes]) -> State:
        """Return this position with some changes. It takes the keywords of `Rules.set_up`.

        To change the cells of one player alone, give a mapping from that player to the cells.
        `marks_left` is kept as far as the turn allows, and `None` starts a whole turn. If a
        finished game can go on after the changes, the turn is by default the loser's, or x's
        after a draw.

        Raises:
            PositionError: If `set_up` would refuse the result.

        Examples:
            >>> from boardrules.games import six
            >>> six.Rules().start().play("j10").edit(marks={1: "a1 b1"}).format_position()
            'x=j10 o=a1,b1 turn=o left=2'
        """
        loser = int(self.outcome is not None and self.outcome.winner == 0)
        keywords: dict[str, Any] = {
            "to_move": loser if self.to_move is None else self.to_move,
            "resigned": self._resigned(),
            "line": [cell for line in self.winning_lines() for cell in line],
            **changes,
        }
        for key, kept in ("marks", self.marks), ("coloured", self.coloured):
            if isinstance(given := keywords.get(key, {}), Mapping):
                keywords[key] = [*{0: kept(0), 1: kept(1), **given}.values()]
        state = self.rules.set_up(**keywords)
        if "marks_left" not in changes and 0 < self.marks_left < state.marks_left:
            return attrs.evolve(state, marks_left=self.marks_left)
        return state

    def position_key(self) -> Hashable:
        """Return what `boardrules.house.Repetition` compares: the cells and the turn."""
        return *self._marks, *self._coloured, self.to_move, self.marks_left

    def format_move(self, move: Square) -> str:
        """Write a move as its cell's name."""
        return self._board.grid.name(move)

    def parse_move(self, text: str) -> Square:
        """Read a cell's name, forgiving letter case and outer spaces. The cell need not be free.

        Raises:
            NotationError: If the text does not name a cell of this board.
        """
        return _refusals.parse_move(self._board.grid, text)

    def format_position(self) -> str:
        """Write the position as one line, which `Rules.parse_position` reads.

        Examples:
            >>> from boardrules.games import six
            >>> six.Rules().start().play("j10").format_position()
            'x=j10 turn=o left=2'
        """
        return _positions.format_position(self)

    def game_status(self) -> GameStatus:
        """Give the task, the coloured cells as the score, and the ending, for `boardrules.ui`."""
        return words.status(self)

    def narrate(self, steps: Sequence[tuple[Square, State]], viewer: int | None, /) -> list[str]:
        """Tell a move and what it coloured, for `boardrules.ui`."""
        return [words.narrate(self, move, after) for move, after in steps]

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`."""
        return picture.picture(self)

    def evaluate(self) -> tuple[float, float]:
        """Guess each player's share of the win, for `boardrules.bots`."""
        return evaluation.evaluate(self)

    def ordered_moves(self) -> Sequence[Square]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        return evaluation.ordered_moves(self)

    def playout(self, rng: Random, limit: int, /) -> Outcome | State:
        """Return the outcome of random play, or the state after `limit` moves, for `MCTS`.

        Examples:
            >>> from boardrules.games import six
            >>> from random import Random
            >>> six.Rules().start().playout(Random(0), 3).to_move
            0
        """
        end = playout.play_out(self, authoring.check_rng(rng), check_whole("limit", limit, 0))
        return end if isinstance(end, Outcome) else assemble(self._board, *end)

    def _free_bits(self) -> int:
        (x, o), (x_coloured, o_coloured) = self._marks, self._coloured
        return self._board.grid.bitboard.all ^ (x | o | x_coloured | o_coloured)

    def _resigned(self) -> int | None:
        outcome = self.outcome
        return int(outcome.winner == 0) if outcome and outcome.reason == "resignation" else None

    def __hash__(self) -> int:
        return digest(*self._marks, *self._coloured, self.to_move or 0, self.marks_left)

    def __str__(self) -> str:
        return picture.diagram(self)

    def __repr__(self) -> str:
        line = self.format_position()
        if len(line) <= _LONGEST_REPR:
            return f"{self.rules!r}.parse_position({line!r})"
        return f"<six.State, {sum(self._marks).bit_count()} marks: {words.caption(self)}>"

    def __reduce__(self) -> tuple[object, ...]:
        turn = self.to_move, self.marks_left, self.outcome, self._exact_lines
        return assemble, (self._board, self._marks, self._coloured, *turn)


_new_state = authoring.unchecked_constructor(State)


def assemble(
    board: Board,
    marks: Pair,
    coloured: Pair,
    to_move: int | None,
    marks_left: int,
    outcome: Outcome | None = None,
    exact: tuple[int, ...] = (),
) -> State:
    """Make a state, unchecked, working out its free cells."""
    taken, free = sum(marks + coloured), board.cells
    if taken:
        free = free.without_all(CellSet.from_bits(board.grid, taken))
    return _new_state(board, marks, coloured, free, len(free), to_move, marks_left, outcome, exact)
