"""What a front end asks of a game, so that it needs to know no rule."""

from collections.abc import Sequence
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

from boardrules.core._games import GameStatus
from boardrules.core._protocol import State
from boardrules.protocols._picture import Cell

MoveT_co = TypeVar("MoveT_co", covariant=True)
MoveT_contra = TypeVar("MoveT_contra", contravariant=True)


@runtime_checkable
class HasStatus(Protocol):
    """A state that gives its prompt, its running score and its ending."""

    def game_status(self) -> GameStatus:
        """Say how the game stands. It is also asked of views, so it must not need a secret."""


@runtime_checkable
class ExplainsRules(Protocol):
    """Rules that can quote the rule that a `Violation` cites."""

    def rule_text(self, rule: str, /) -> str | None:
        """Return the plain text of a rule such as `"six.4"`, or `None` if there is no such rule."""


@runtime_checkable
class PlaysSeveralGames(Protocol[MoveT_contra]):
    """A state of a match, in which the move that ends one game also starts the next."""

    @property
    def wins(self) -> tuple[int, ...]:
        """The games that each seat has won so far."""

    def finished_game(self, move: MoveT_contra, /) -> State[Any] | None:
        """Return the last position of the game that a legal move ends, or `None` if it goes on.

        The seats of that position, and of its outcome and its picture, are those of this state.
        """


@runtime_checkable
class LabelsMoves(Protocol[MoveT_contra]):
    """A state that can offer a move in words."""

    def move_label(self, move: MoveT_contra, /) -> str:
        """Word a legal move for a button, with what the player needs to know to choose it.

        It is asked of the view of the player who is to move.
        """


@runtime_checkable
class BadgesMoves(Protocol[MoveT_contra]):
    """A state that has a figure to draw on a move's last cell, such as its odds."""

    def move_badge(self, move: MoveT_contra, /) -> str | None:
        """Return a few characters for a legal move, such as `"73%"`, or `None`.

        It is asked of the view of the player who is to move.
        """


@runtime_checkable
class Narrates(Protocol[MoveT_contra]):
    """A state that can tell what happened, as a player would."""

    def narrate(
        self, steps: Sequence[tuple[MoveT_contra, Self]], viewer: int | None, /
    ) -> Sequence[str]:
        """Tell some moves from this state in whole sentences, or in none if they are not news.

        Args:
            steps: A player's move and the chance moves that follow it, each with the state
                after it. Before the first player's move, they are chance moves alone. The states
                are the true ones, with their secrets, and a house rule may have changed them.
            viewer: The seat that is told, or `None` for an onlooker. The sentences must hold
                only what that one may know.
        """


@runtime_checkable
class HasOnlookerView(Protocol):
    """A state with secrets that can be shown to someone who is not playing."""

    def onlooker_view(self) -> Self:
        """Return a state that holds only what all the players know."""


@runtime_checkable
class ContinuesMoves(Protocol[MoveT_co]):
    """A state with so many moves that a player must enter one cell by cell."""

    def continue_move(self, begun: Sequence[Cell], /) -> tuple[Sequence[MoveT_co], Sequence[Cell]]:
        """Say how a move can go on, without listing all the moves.

        Args:
            begun: The cells so far, in the order of `TracesMoves.move_cells`. It may be empty.

        Returns:
            The legal moves whose cells are exactly these, and each cell that comes next in some
                longer legal move. Both are empty if no legal move begins so.
        """


@runtime_checkable
class ReadsClicks(Protocol[MoveT_co]):
    """A state that can say which move a player meant, so that a refused click has its reason."""

    def clicked_move(self, cells: Sequence[Cell], /) -> MoveT_co | None:
        """Return the move, legal or not, that a player most likely means by clicking these cells.

        If they are only its start, fill in the rest. A move that is a cell needs none of this.
        """


# Endings that players call are entries in a record, and never legal moves.


@runtime_checkable
class Resignable(Protocol):
    """A state in which a player may give up."""

    def resign(self, player: int) -> Self:
        """Return the state after `player` resigns, or raise `IllegalMove`."""


@runtime_checkable
class SettlesByAgreement(Protocol):
    """A state in which the players may agree to stop."""

    def agree_to_end(self) -> Self:
        """Return the state after all agree to stop, or raise `IllegalMove`."""
