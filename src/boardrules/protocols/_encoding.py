"""How a game describes itself to a learner: numbered actions, and planes over the board."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from operator import index
from typing import Any, Generic, Protocol, TypeAlias, runtime_checkable

from boardrules.core._checks import check_type, check_whole
from boardrules.core._errors import BoardRulesError, FieldError, Violation, brief
from boardrules.core._protocol import MoveT, StateT
from boardrules.protocols._picture import _tuple
from boardrules.topology import Board, Hex, PlaceT, Point, Square

Plane: TypeAlias = (
    float
    | Set[Square]
    | Set[Hex]
    | Set[Point]
    | Mapping[Square, float]
    | Mapping[Hex, float]
    | Mapping[Point, float]
)
"""A number from 0 to 1 for each cell.

One number is the same everywhere. A set of cells is 1 on those, and a mapping gives some cells
their numbers; the other cells are 0.
"""


class Encoding(ABC, Generic[StateT, MoveT]):
    """One variant's actions and observations, for `boardrules.adapters`.

    An action is a number, and a player's move is a sequence of one or more actions. No legal move's
    sequence may equal or begin another's. A subclass writes `actions_for` and `planes`. The other
    methods work by listing the legal moves, and refuse sequences that clash. A game with very many
    moves replaces them.

    Args:
        actions: A distinct name for each action. Its place in this list is its number.
        grid: The board, a grid or a graph. Without one, each plane is a single number.
        chance_moves: Every move that chance might ever make.
        max_length: The most actions that the players can take in one game, or `None` if there is
            no known bound.

    Examples:
        >>> class Takes(Encoding):
        ...     def actions_for(self, state, move):
        ...         return (move - 1,)
        ...
        ...     def planes(self, view, player, begun):
        ...         return {"heap": view.heap / 21}
        >>> Takes(["take 1", "take 2", "take 3"], max_length=21).actions[2]
        'take 3'
    """

    def __init__(
        self,
        actions: Iterable[str],
        *,
        grid: Board[Any] | None = None,
        chance_moves: Iterable[MoveT] = (),
        max_length: int | None = None,
    ) -> None:
        self.actions = _distinct("actions", actions)
        if not self.actions or not all(isinstance(name, str) for name in self.actions):
            raise FieldError("actions", "one or more names", self.actions)
        if not isinstance(grid, Board | None):
            raise FieldError("grid", "a SquareGrid, a HexGrid, a Graph or None", grid)
        self.grid = grid
        self.chance_moves = _distinct("chance_moves", chance_moves)
        self.max_length = None if max_length is None else check_whole("max_length", max_length, 0)

    @abstractmethod
    def actions_for(self, state: StateT, move: MoveT, /) -> tuple[int, ...]:
        """Return the actions that enter a player's legal move."""

    @abstractmethod
    def planes(self, view: StateT, player: int, begun: tuple[int, ...], /) -> Mapping[str, Plane]:
        """Describe what a player sees, always under the same names.

        It is also asked when chance or another player is to move, and when the game is over.

        Args:
            view: `state.view(player)`.
            player: Who is looking.
            begun: The actions of this player's half-entered move, if any.
        """

    def legal_actions(self, state: StateT, begun: tuple[int, ...], /) -> Iterable[int]:
        """Return, in any order, the actions that follow `begun` in some legal move."""
        done = len(begun)
        longer = (actions for actions in _entries(self, state) if len(actions) > done)
        return {actions[done] for actions in longer if actions[:done] == begun}

    def move_for(self, state: StateT, actions: tuple[int, ...], /) -> MoveT | None:
        """Return the move that some legal actions enter, or `None` if it needs more."""
        moves = (m for m in state.legal_moves() if tuple(self.actions_for(state, m)) == actions)
        return next(moves, None)

    def why_illegal(self, state: StateT, actions: tuple[int, ...], /) -> Violation | None:
        """Explain why the last of these actions is illegal. The others are legal.

        With `None`, which is the default, the adapters list the legal actions instead.
        """
        return None


def _entries(encoding: Encoding[StateT, Any], state: StateT) -> Iterable[tuple[int, ...]]:
    """Return the actions of each legal move. Refuse an encoding in which two clash."""

    def clash(first: object, second: object, how: str) -> BoardRulesError:
        return BoardRulesError(
            f"{type(encoding).__qualname__}.actions_for must tell legal moves apart, but the "
            f"actions of {state.format_move(first)} {how} those of {state.format_move(second)}"
        )

    moves: dict[tuple[int, ...], object] = {}
    for move in state.legal_moves():
        given = encoding.actions_for(state, move)
        try:
            actions = tuple(map(index, given))
        except TypeError:
            actions = ()
        if not actions:
            field = f"{type(encoding).__qualname__}.actions_for of {state.format_move(move)}"
            raise FieldError(field, "a tuple of one or more action numbers", given)
        if (other := moves.setdefault(actions, move)) is not move and other != move:
            raise clash(other, move, "are the same as")
    for actions, move in moves.items():
        for length in range(1, len(actions)):
            if actions[:length] in moves:
                raise clash(moves[actions[:length]], move, "are the beginning of")
    return moves


def _distinct(field: str, given: Iterable[MoveT]) -> tuple[MoveT, ...]:
    values = _tuple(field, given)
    for value, count in Counter(values).items():
        if count > 1:
            raise FieldError(field, "distinct, each given once", value)
    return values


class Choices(Encoding[StateT, MoveT]):
    """The encoding of a game whose moves can all be listed beforehand: one action for each.

    Args:
        moves: Every move that a player might ever make. A cell of `grid` is named as the grid
            names it, and any other move by `str`.
        planes: Given a player's view and that player, it returns the planes by name. A learner
            needs them. OpenSpiel's tabular algorithms, such as CFR, do not.
        grid: The board, a grid or a graph. Without one, each plane is a single number.
        chance_moves: Every move that chance might ever make.
        max_length: The most moves that the players can make in one game, if that is known.

    Examples:
        >>> def planes(view, player):
        ...     return {f"holds {card}": view.hands[player] == card for card in "JQK"}
        >>> Choices(["pass", "bet"], planes, chance_moves=["J", "Q", "K"]).actions
        ('pass', 'bet')
    """

    _UNLISTED = "is not among the moves that Choices was given: add it"

    def __init__(
        self,
        moves: Iterable[MoveT],
        planes: Callable[[StateT, int], Mapping[str, Plane]] | None = None,
        *,
        grid: Board[Any] | None = None,
        chance_moves: Iterable[MoveT] = (),
        max_length: int | None = None,
    ) -> None:
        if planes is not None and not callable(planes):
            raise FieldError("planes", "a function of a view and a player", planes)
        self._planes = planes
        self._moves: tuple[MoveT, ...] = _distinct("moves", moves)
        self._numbers = {move: number for number, move in enumerate(self._moves)}
        board: Any = grid if isinstance(grid, Board) else ()
        names = (board.name(move) if move in board else str(move) for move in self._moves)
        super().__init__(names, grid=grid, chance_moves=chance_moves, max_length=max_length)

    def actions_for(self, state: StateT, move: MoveT, /) -> tuple[int, ...]:
        """Return the number of the move."""
        return tuple(self._numbered([move]))

    def planes(self, view: StateT, player: int, begun: tuple[int, ...], /) -> Mapping[str, Plane]:
        """Return the planes that the game describes."""
        return {} if self._planes is None else self._planes(view, player)

    def legal_actions(self, state: StateT, begun: tuple[int, ...], /) -> Iterable[int]:
        """Return the numbers of the legal moves."""
        return () if begun else self._numbered(state.legal_moves())

    def move_for(self, state: StateT, actions: tuple[int, ...], /) -> MoveT:
        """Return the move of this number."""
        return self._moves[actions[0]]

    def why_illegal(self, state: StateT, actions: tuple[int, ...], /) -> Violation | None:
        """Return the game's reason for refusing the move."""
        return state.why_illegal(self._moves[actions[0]])

    def _numbered(self, moves: Iterable[MoveT]) -> list[int]:
        try:
            return list(map(self._numbers.__getitem__, moves))
        except KeyError as error:
            raise BoardRulesError(f"the move {brief(error.args[0])} {self._UNLISTED}") from None


class Placements(Choices[StateT, PlaceT]):
    """The encoding of a game in which every move is a cell: an action each, in the grid's order.

    Args:
        grid: The board, a grid or a graph.
        planes: Given a player's view and that player, it returns the planes by name.
        max_length: The most moves in one game. By default, the number of cells.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> def planes(view, player):
        ...     return {"own": view.marks(player), "rival": view.marks(1 - player)}
        >>> Placements(SquareGrid(2, 2), planes).actions
        ('a1', 'b1', 'a2', 'b2')
    """

    _UNLISTED = "is not a cell of the grid, so Placements cannot number it: use Choices instead"

    def __init__(
        self,
        grid: Board[PlaceT],
        planes: Callable[[StateT, int], Mapping[str, Plane]],
        *,
        max_length: int | None = None,
    ) -> None:
        check_type("grid", grid, Board, "a SquareGrid, a HexGrid or a Graph")  # type: ignore[type-abstract]
        length = len(grid) if max_length is None else max_length
        cells: Any = grid
        super().__init__(cells, planes, grid=grid, max_length=length)


@runtime_checkable
class Encodable(Protocol):
    """A rules value that `boardrules.adapters` can turn into an environment."""

    def encoding(self) -> Encoding[Any, Any]:
        """Describe this variant's actions and observations."""
