"""A state of Tortuga, and what a move does to it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, final

import attrs

from boardrules import FieldError, Outcome, Violation, authoring
from boardrules.authoring import CheckedState, check_player, check_whole
from boardrules.games.tortuga import _notation, _positions, _refusals
from boardrules.games.tortuga._board import Board, home
from boardrules.games.tortuga._endings import RESIGNATION, after_chain, ending
from boardrules.games.tortuga._moves import Chain, Continuations, Move, Pass, Step
from boardrules.games.tortuga._positions import Cells
from boardrules.games.tortuga._tools import evaluation, picture, playout, words
from boardrules.games.tortuga._turn import Turn
from boardrules.topology import CellSet, Hex, HexGrid
from boardrules.topology.bits import digest

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.tortuga._rules import Rules
    from boardrules.protocols import GameStatus, Picture

_LONGEST_REPR = 120


class Changes(TypedDict, total=False):
    """The keywords of `State.edit`."""

    turtles: Sequence[Cells] | Mapping[int, Cells]
    overturned: Cells
    to_move: int
    moves_left: int | None
    resigned: int | None


@final
@attrs.frozen(repr=False)
class State(CheckedState[Move]):
    """A position of Tortuga. Get one from `Rules.start`, `set_up` or `parse_position`.

    It has every member of `boardrules.State`.

    Attributes:
        to_move: 0 for South, 1 for North, or `None` when the game is over.
        moves_left: The moves left before `move_limit`, or `None` if there is no limit.
        outcome: `None`, or an outcome whose reason is `"home"`, `"blocked"`, `"move_limit"` or
            `"resignation"`.

    Examples:
        >>> from boardrules.games import tortuga
        >>> tortuga.Rules(side=3).start().play("b1-b2").turtles(0)
        CellSet('c1 d1 b2')
    """

    _board: Board
    _south: int
    _north: int
    _overturned: int
    to_move: int | None
    moves_left: int | None
    outcome: Outcome | None

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._board.rules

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
        return home(self._board.rules.side, check_player(player, 2))

    def legal_moves(self) -> Sequence[Move]:
        """Return the steps, then the chains. Different routes are different moves.

        There may be billions. They are then made only as they are asked for, so `len`, `in` and
        indexing stay quick.
        """
        return self._turn().moves() if self.outcome is None else ()

    def after(self, move: Move) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, overturned = self._board, self._overturned
        if self.to_move:
            rival, mine, theirs = 0, self._north, self._south
        else:
            rival, mine, theirs = 1, self._south, self._north
        if type(move) is Step:
            (base, stride), start, end = board.numbering, move.origin, move.target
            mine ^= 1 << base + start.r * stride + start.q | 1 << base + end.r * stride + end.q
        elif type(move) is Chain:
            mine, theirs, overturned = after_chain(board, move, mine, theirs, overturned)
        elif type(move) is not Pass:
            raise FieldError("move", "one of legal_moves(); play is what takes notation", move)
        left = self.moves_left
        return new_turn(board, rival, theirs, mine, overturned, left and left - 1)

    def refusal(self, move: object) -> Violation | None:
        """Say why a value is not a legal move, or return `None`. `why_illegal` also takes text."""
        return _refusals.refusal(self, move)

    def resign(self, player: int | None = None) -> State:
        """Return the game as it ends when a player gives up: by default, the player to move.

        Raises:
            IllegalMove: If the game is over.

        Examples:
            >>> from boardrules.games import tortuga
            >>> tortuga.Rules().start().resign().outcome
            Outcome(winner=1, scores=(0, 1), reason='resignation')
        """
        _refusals.turn_of(self)
        loser = check_player(self.to_move if player is None else player, 2)
        return attrs.evolve(self, to_move=None, outcome=RESIGNATION[1 - loser])

    def edit(self, **changes: Unpack[Changes]) -> State:
        """Return this position with some changes. It takes the keywords of `Rules.set_up`.

        To change the turtles of one player alone, give a mapping from that player to the cells.
        If a finished game can go on after the changes, the turn is by default the loser's. A drawn
        game does not remember whose turn it was, so give `to_move`.

        Raises:
            PositionError: If `set_up` would refuse the result.

        Examples:
            >>> from boardrules.games import tortuga
            >>> tortuga.Rules(side=3).start().edit(turtles={0: "c2"}, to_move=1).format_position()
            'south=c2 north=b4,c5,d4 turn=north'
        """
        keywords: dict[str, Any] = {
            "overturned": self.overturned(),
            "to_move": self._next_player(),
            "moves_left": self.moves_left,
            "resigned": self._resigned(),
            **changes,
        }
        if isinstance(given := keywords.get("turtles", {}), Mapping):
            keywords["turtles"] = [*{0: self.turtles(0), 1: self.turtles(1), **given}.values()]
        return self.rules.set_up(**keywords)

    def position_key(self) -> Hashable | None:
        """Return what `boardrules.house.Repetition` compares: the turtles and the turn.

        A position that a pass can lead to gives `None`, so that a pass stays legal.
        """
        if self.rules.blocked == "passes" and not self._can_move(1 - self._next_player()):
            return None
        return self._south, self._north, self._overturned, self.to_move

    def continuations(self, begun: Hex | Chain | str) -> Continuations:
        """Return the ways to go on from a turtle or a half-entered chain, for a clicking player.

        Args:
            begun: A turtle's cell, a chain of any number of hops, or the notation of either.

        Raises:
            IllegalMove: If the turtle is not the mover's, or no legal move has these hops.

        Examples:
            >>> from boardrules.games import tortuga
            >>> state = tortuga.Rules().set_up(turtles=["d3", "d6"], overturned="d4")
            >>> [state.format_move(chain) for chain in state.continuations("d3").chains]
            ['d3:d5+', 'd3:d5-']
            >>> state.continuations("d3:d5+").may_stop
            False
        """
        read = (
            _notation.parse_move(self.grid, begun, begun=True) if isinstance(begun, str) else begun
        )
        chain = Chain(read, ()) if isinstance(read, Hex) else read
        if not isinstance(chain, Chain):
            raise FieldError("begun", "a turtle's cell or a chain", begun)
        return picture.continuations(self, chain)

    def continue_move(self, begun: Sequence[object], /) -> tuple[Sequence[Move], Sequence[Hex]]:
        """Return the legal moves on exactly these cells, and the next ones, for `boardrules.ui`.

        Examples:
            >>> from boardrules.games import tortuga
            >>> state = tortuga.Rules().start()
            >>> _, following = state.continue_move([state.grid.cell("b1")])
            >>> [state.grid.name(cell) for cell in following]
            ['a1', 'b2', 'd3']
        """
        return picture.continue_move(self, begun)

    def clicked_move(self, cells: Sequence[object], /) -> Move | None:
        """Return the move, legal or not, that these clicks seem to mean, for `boardrules.ui`."""
        return picture.clicked_move(self, cells)

    def format_move(self, move: Move) -> str:
        """Write a move: `d2-d3`, `d1:d3+:f3` or `pass`."""
        return _notation.format_move(self.grid, move)

    def parse_move(self, text: str) -> Move:
        """Read a move, forgiving letter case and outer spaces. It need not be legal.

        Nothing is guessed: `d1-d3` is a step, even where only a hop would be legal.

        Raises:
            NotationError: If the text is not a move on this board.
        """
        return _notation.parse_move(self.grid, text)

    def format_position(self) -> str:
        """Write the position as one line, which `Rules.parse_position` reads.

        Examples:
            >>> from boardrules.games import tortuga
            >>> tortuga.Rules(side=3).start().format_position()
            'south=b1,c1,d1 north=b4,c5,d4 turn=south'
        """
        return _positions.format_position(self)

    def move_cells(self, move: Move, /) -> Sequence[Hex]:
        """Return where a move starts, and each cell on which it lands."""
        if isinstance(move, Chain):
            return move.origin, *(hop.landing for hop in move.hops)
        return (move.origin, move.target) if isinstance(move, Step) else ()

    def game_status(self) -> GameStatus:
        """Give the task and the ending, for `boardrules.ui`. There is no running score."""
        return words.status(self)

    def move_label(self, move: Move, /) -> str:
        """Word a legal move and what it does, for `boardrules.ui`.

        Examples:
            >>> from boardrules.games import tortuga
            >>> state = tortuga.Rules().set_up(turtles=["d3", "d4 g4"])
            >>> state.move_label(state.legal_moves()[0])
            'Hop from d3 to d5, overturning d4'
        """
        return words.label(self, move, self.after(move))

    def narrate(self, steps: Sequence[tuple[Move, State]], viewer: int | None, /) -> list[str]:
        """Tell a move and what it did, for `boardrules.ui`."""
        return [words.narrate(self, move, after) for move, after in steps]

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`."""
        return picture.picture(self)

    def evaluate(self) -> tuple[float, float]:
        """Guess each player's share of the win, for `boardrules.bots`."""
        return evaluation.evaluate(self)

    def ordered_moves(self) -> Sequence[Move]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        return evaluation.ordered_moves(self)

    def playout(self, rng: Random, limit: int, /) -> Outcome | State | None:
        """Return the outcome of random play, or the state after `limit` moves, for `MCTS`.

        With `capture="any_hop"` or `chain="longest"` there is no shortcut, and it returns `None`.
        """
        end = playout.play_out(self, authoring.check_rng(rng), check_whole("limit", limit, 0))
        return new_turn(self._board, *end) if isinstance(end, tuple) else end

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

    def __str__(self) -> str:
        return picture.diagram(self)

    def __repr__(self) -> str:
        line = self.format_position()
        if len(line) <= _LONGEST_REPR:
            return f"{self.rules!r}.parse_position({line!r})"
        return f"<tortuga.State, side {self.rules.side}: {words.caption(self)}>"


_new_state = authoring.unchecked_constructor(State)


def new_turn(
    board: Board, player: int, mine: int, theirs: int, overturned: int, left: int | None
) -> State:
    """Make the state in which it is this player's turn, unless the game ends."""
    outcome = ending(board, player, mine, theirs, overturned, left)
    to_move = player if outcome is None else None
    if player:
        return _new_state(board, theirs, mine, overturned, to_move, left, outcome)
    return _new_state(board, mine, theirs, overturned, to_move, left, outcome)
