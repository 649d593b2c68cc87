"""A position of Tortuga, and what a move does to it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, final

import attrs

from boardrules import FieldError, Outcome
from boardrules.authoring import CheckedState, check_player, unchecked_constructor
from boardrules.games.tortuga import _layout, _notation, _refusals
from boardrules.games.tortuga._board import Board, board_for
from boardrules.games.tortuga._chains import Turn
from boardrules.games.tortuga._moves import Chain, Continuations, Move, Pass, Step
from boardrules.topology import CellSet, Hex, HexGrid
from boardrules.topology.bits import digest

if TYPE_CHECKING:
    from boardrules import Violation
    from boardrules.games.tortuga._rules import Rules
    from boardrules.protocols import Picture

_HOME = Outcome(0, (1, 0), "home"), Outcome(1, (0, 1), "home")
_RIVAL_BLOCKED = Outcome(0, (1, 0), "blocked"), Outcome(1, (0, 1), "blocked")
_BOTH_BLOCKED = Outcome(None, (0, 0), "blocked")
_MOVE_LIMIT = Outcome(None, (0, 0), "move_limit", truncated=True)
_LONGEST_REPR = 120


@final
@attrs.frozen(repr=False)
class State(CheckedState[Move]):
    """A position of Tortuga. Get one from `Rules.start`, `set_up` or `parse_position`.

    It has every member of `boardrules.State`. On a large board `legal_moves()` can be huge;
    `play`, `why_illegal`, `outcome` and `continuations` never build it.

    Attributes:
        to_move: 0 for South, 1 for North, or `None` when the game is over.
        moves_left: The moves left before `move_limit`, or `None` if there is no limit.
        outcome: `None`, or an outcome whose reason is `"home"`, `"blocked"` or `"move_limit"`.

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
        return self.grid._set_of(self._north if check_player(player, 2) else self._south)

    def overturned(self) -> CellSet[Hex]:
        """Return the cells of the overturned turtles, which are nobody's."""
        return self.grid._set_of(self._overturned)

    def empty(self) -> CellSet[Hex]:
        """Return the cells that hold no turtle."""
        return CellSet.from_bits(self.grid, ~(self._south | self._north | self._overturned))

    def home(self, player: int) -> Hex:
        """Return a player's home, which the rival must reach."""
        return _layout.home(self.rules.side, check_player(player, 2))

    def legal_moves(self) -> Sequence[Move]:
        """Return the steps, then the chains. Different routes are different moves."""
        if self.outcome is not None:
            return ()
        return tuple(Turn(self).moves()) or (Pass(),)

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
        turn = _refusals.turn_of(self)
        leaps, crossable, may_stop = _refusals.follow(self, turn, chain)
        steps = (
            () if chain.hops else turn.steps_from(_refusals.own_turtle(self, turn, chain.origin))
        )
        links = (link for leap in leaps for link in turn.cross(leap, crossable)[1])
        longer = tuple(Chain(chain.origin, chain.hops + link.hops) for link in links)
        return Continuations(steps, longer, may_stop)

    def after(self, move: Move) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, overturned = self._board, self._overturned
        if self.to_move:
            rival, mine, theirs = 0, self._north, self._south
        else:
            rival, mine, theirs = 1, self._south, self._north
        base, stride = board.numbering
        if type(move) is Step:
            origin, target = move.origin, move.target
            mine ^= (
                1 << base + origin.r * stride + origin.q | 1 << base + target.r * stride + target.q
            )
        elif type(move) is Chain:
            at = base + move.origin.r * stride + move.origin.q
            mine ^= 1 << at
            for hop in move.hops:
                landing = base + hop.landing.r * stride + hop.landing.q
                crossed, at = 1 << (at + landing) // 2, landing
                if crossed & theirs:  # Rule 7.
                    theirs, overturned = theirs ^ crossed, overturned | crossed
                elif hop.sign == "+":  # Rule 8.
                    mine, overturned = mine | crossed, overturned ^ crossed
                elif hop.sign == "-":
                    theirs, overturned = theirs | crossed, overturned ^ crossed
            mine |= 1 << at
        elif type(move) is not Pass:
            raise FieldError("move", "one of legal_moves(); play is what takes notation", move)
        left = self.moves_left
        return settle(board, rival, theirs, mine, overturned, left and left - 1)

    def edit(self, **changes: Any) -> State:
        """Return the position with some of the keywords of `Rules.set_up` changed."""
        resigned = self.outcome is not None and self.outcome.reason == "resignation"
        kept: dict[str, Any] = {
            "turtles": [self.turtles(0), self.turtles(1)],
            "overturned": self.overturned(),
            "to_move": self._turn(),
            "moves_left": self.moves_left,
            "resigned": int(not self.outcome.winner) if self.outcome and resigned else None,
        }
        if isinstance(changes.get("turtles"), Mapping):
            both = dict(enumerate(kept["turtles"])) | changes["turtles"]
            changes["turtles"] = list(both.values())
        return self.rules.set_up(**kept | changes)

    def resign(self, player: int | None = None) -> State:
        """Return the game given up by a player: by default the one to move."""
        _refusals.turn_of(self)
        loser = self._turn() if player is None else check_player(player, 2)
        outcome = Outcome(1 - loser, (loser, 1 - loser), "resignation")
        return attrs.evolve(self, to_move=None, outcome=outcome)

    def position_key(self) -> Hashable | None:
        """Say what counts as the same position: the turtles and the turn, without `moves_left`."""
        if self.rules.blocked == "passes" and not self._can_move(1 - self._turn()):
            return None
        return self._south, self._north, self._overturned, self.to_move

    def _turn(self) -> int:
        if self.outcome is None:
            return self.to_move or 0
        loser = int(self.outcome.winner == 0)
        if self.outcome.reason in ("home", "blocked") or self._can_move(loser):
            return loser
        return 1 - loser if self._can_move(1 - loser) else loser

    def _can_move(self, player: int) -> bool:
        board, turtles = self._board, self._south | self._north | self._overturned
        mine = self._north if player else self._south
        return board.sides[player].heading.can_advance(mine, turtles, board.all ^ turtles)

    def refusal(self, move: object) -> Violation | None:
        return _refusals.refusal(self, move)

    def format_move(self, move: Move) -> str:
        """Write a move: `d2-d3`, `d1:d3+:f3` or `pass`."""
        return _notation.format_move(self.grid, move)

    def parse_move(self, text: str) -> Move:
        """Read a move, forgiving letter case and outer spaces. It need not be legal.

        Nothing is guessed: `d1-d3` is a step, even where only a hop would be legal.

        Raises:
            NotationError: If the text is no move on this board.
        """
        return _notation.parse_move(self.grid, text)

    def format_position(self) -> str:
        """Write the position as one line, which `Rules.parse_position` reads.

        Examples:
            >>> from boardrules.games import tortuga
            >>> tortuga.Rules(side=3).start().format_position()
            'south=b1,c1,d1 north=b4,c5,d4 turn=south'
        """
        return _notation.format_position(self)

    def move_cells(self, move: Move, /) -> Sequence[Hex]:
        """Return where a move starts, and each cell on which it lands."""
        if isinstance(move, Chain):
            return move.origin, *(hop.landing for hop in move.hops)
        return (move.origin, move.target) if isinstance(move, Step) else ()

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`."""
        from boardrules.games.tortuga._picture import picture

        return picture(self)

    def evaluate(self) -> tuple[float, float]:
        """Guess each player's share of the win, for `boardrules.bots`."""
        from boardrules.games.tortuga._evaluation import evaluate

        return evaluate(self)

    def ordered_moves(self) -> Sequence[Move]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        from boardrules.games.tortuga._evaluation import ordered_moves

        return ordered_moves(self)

    def __hash__(self) -> int:
        turn = self.to_move or 0, self.moves_left or 0
        return digest(self._south, self._north, self._overturned, *turn)

    def __str__(self) -> str:
        from boardrules.games.tortuga._diagram import diagram

        return diagram(self)

    def __repr__(self) -> str:
        text = self.format_position()
        if len(text) <= _LONGEST_REPR:
            return f"{self.rules!r}.parse_position({text!r})"
        from boardrules.games.tortuga._diagram import caption

        return f"<tortuga.State, side {self.rules.side}: {caption(self)}>"


_new_state = unchecked_constructor(State)


def settle(
    board: Board, player: int, mine: int, theirs: int, overturned: int, left: int | None
) -> State:
    """Make the state in which it is this player's turn, unless rules 11 to 13 end the game."""
    side, turtles = board.sides[player], mine | theirs | overturned
    empty = board.all ^ turtles
    outcome = None
    if theirs & side.home:  # Rule 11.
        outcome = _HOME[1 - player]
    elif not side.heading.can_advance(mine, turtles, empty):  # Rule 12. No duty forbids all moves.
        if board.rules.blocked == "loses":
            outcome = _RIVAL_BLOCKED[1 - player]
        elif not board.sides[1 - player].heading.can_advance(theirs, turtles, empty):
            outcome = _BOTH_BLOCKED
    if left == 0 and outcome is None:  # Rule 13.
        outcome = _MOVE_LIMIT
    to_move = player if outcome is None else None
    if player:
        return _new_state(board, theirs, mine, overturned, to_move, left, outcome)
    return _new_state(board, mine, theirs, overturned, to_move, left, outcome)


def start(rules: Rules) -> State:
    """Rule 2: South moves first."""
    board = board_for(rules)
    return settle(board, 0, *board.starting, 0, rules.move_limit)
