"""The options of Gioco del 6."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Self, TypeAlias, get_args

import attrs

from boardrules import PositionError
from boardrules.authoring import flag, one_of, quote_rule, repr_of_changes, whole
from boardrules.games.six import _positions
from boardrules.games.six._board import board_for
from boardrules.games.six._positions import Cells
from boardrules.games.six._state import State, assemble
from boardrules.games.six._tools.picture import planes
from boardrules.topology import Square

if TYPE_CHECKING:
    from boardrules.protocols import Encoding, Pick

Fill: TypeAlias = Literal["all", "not_own", "empty", "none"]


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """Gioco del 6, or a variant of it.

    A game by fabpozzi. Two players take turns to mark free cells: the first turn is one mark, and
    every later turn is two. You win with six marks in a row, a column or a diagonal. If your marks
    close a ring, in which they may touch at the corners, every cell inside takes your colour, and
    any mark there is lost. You also win when six cells have your colour.

    Attributes:
        width: The number of columns, 1 to 100.
        height: The number of rows, 1 to 100.
        opening_marks: The marks in the first turn.
        marks_per_turn: The marks in every later turn.
        line_length: The marks in a winning line.
        cells_to_win: The coloured cells that win.
        fill: Which cells inside a polygon are coloured: `"all"`; `"not_own"`, which spares the
            mover's marks; `"empty"`, which spares all marks; or `"none"`.
        diagonal_links: Whether a polygon's marks link diagonally. Diagonal lines win either way.
        win_points: The winner's score, at least 0.
        overlines: Whether a line longer than `line_length` wins. In standard gomoku it does not.

    Examples:
        >>> len(Rules(width=9, height=9).start().legal_moves())
        81
    """

    width: int = attrs.field(default=19, validator=whole(1, 100))
    height: int = attrs.field(default=19, validator=whole(1, 100))
    opening_marks: int = attrs.field(default=1, validator=whole(1))
    marks_per_turn: int = attrs.field(default=2, validator=whole(1))
    line_length: int = attrs.field(default=6, validator=whole(1))
    cells_to_win: int = attrs.field(default=6, validator=whole(1))
    fill: Fill = attrs.field(default="all", validator=one_of(*get_args(Fill)))
    diagonal_links: bool = attrs.field(default=True, validator=flag)
    win_points: int = attrs.field(default=6, validator=whole(0))
    overlines: bool = attrs.field(default=True, validator=flag)

    @classmethod
    def connect6(cls) -> Self:
        """Return Connect6, by I-Chen Wu: the same game with no colouring."""
        return cls(fill="none")

    @classmethod
    def gomoku(cls) -> Self:
        """Return freestyle gomoku: 15×15, one mark a turn, five or more in a line."""
        return cls(width=15, height=15, marks_per_turn=1, line_length=5, fill="none")

    @classmethod
    def tic_tac_toe(cls) -> Self:
        """Return tic-tac-toe."""
        return cls(width=3, height=3, marks_per_turn=1, line_length=3, fill="none")

    @property
    def players(self) -> int:
        """Always 2. Player 0 opens and is shown as `x`; player 1 is `o`."""
        return 2

    def start(self) -> State:
        """Return the empty board."""
        return assemble(board_for(self), (0, 0), (0, 0), 0, self.opening_marks)  # Rule 2.

    def set_up(
        self,
        *,
        marks: Sequence[Cells] = ((), ()),
        coloured: Sequence[Cells] = ((), ()),
        to_move: int = 0,
        marks_left: int | None = None,
        resigned: int | None = None,
        line: Cells = (),
    ) -> State:
        """Make a position from sets of cells. A position that is won or full comes back finished.

        As in a puzzle, the players need not have had equally many turns.

        Args:
            marks: Each player's marks: cells, names, or one string of names.
            coloured: Each player's coloured cells, likewise.
            to_move: Whose turn it is.
            marks_left: The marks left in this turn. By default all of them.
            resigned: The player who has resigned, if one has.
            line: The cells of a line that has won. It matters only with `overlines=False`, for a
                line that ends at a coloured cell. Unless it is given here, such a line is taken
                to be what is left of a longer one.

        Raises:
            PositionError: If the position breaks a rule, with the reason.

        Examples:
            >>> Rules.tic_tac_toe().set_up(marks=["a1 b2", "a2 a3"]).play("c3").outcome.winner
            0
        """
        board = board_for(self)
        parts = _positions.check(board, marks, coloured, to_move, marks_left, resigned, line)
        return assemble(board, *parts)

    def parse_position(self, text: str) -> State:
        """Read what `State.format_position` writes, and check it as `set_up` does.

        Raises:
            PositionError: If the text is not a position, or the position breaks a rule.
        """
        keywords = _positions.read_position(text)
        to_move = keywords.pop("to_move")
        state = self.set_up(**keywords, to_move=to_move or 0)
        if to_move is None and state.outcome is None:
            raise PositionError("the game is not over, so the position needs turn=x or turn=o")
        if set(state.grid.cell_set(keywords["line"])).difference(*state.winning_lines()):
            raise PositionError("line= names a cell that is not in a winning line")
        return state

    def rule_text(self, rule: str, /) -> str | None:
        """Quote a rule that a `Violation` cites, such as `"six.4"`, or return `None`."""
        return quote_rule("boardrules.games.six", rule)

    def encoding(self) -> "Encoding[State, Square]":
        """Describe the actions and the observations, for `boardrules.adapters`."""
        from boardrules.protocols import Placements

        return Placements(self.start().grid, planes)  # No cell is ever free again (rule 8).

    @classmethod
    def draw_variant(cls, pick: "Pick", /) -> Self:
        """Build a variant for `boardrules.testing.variants`, on a board of up to 9×9."""
        return cls(
            width=pick("width", range(1, 10)),
            height=pick("height", range(1, 10)),
            opening_marks=pick("opening_marks", (1, 2, 3)),
            marks_per_turn=pick("marks_per_turn", (2, 1, 3, 4)),
            line_length=pick("line_length", (6, 5, 4, 3, 2, 1, 7, 10)),
            cells_to_win=pick("cells_to_win", (6, 3, 2, 1, 20)),
            fill=pick("fill", get_args(Fill)),
            diagonal_links=pick("diagonal_links", (True, False)),
            win_points=pick("win_points", (6, 1, 0)),
            overlines=pick("overlines", (True, False)),
        )

    def __repr__(self) -> str:
        return repr_of_changes(self, "six.Rules")
