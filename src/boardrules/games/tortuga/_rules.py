"""The options of Tortuga."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Self, TypeAlias, get_args

import attrs

from boardrules.authoring import one_of, quote_rule, repr_of_changes, whole
from boardrules.games.tortuga import _positions
from boardrules.games.tortuga._board import board_for, check_layout, draw_layout, tidy_layout
from boardrules.games.tortuga._moves import Move
from boardrules.games.tortuga._positions import Cells
from boardrules.games.tortuga._state import State, new_turn

if TYPE_CHECKING:
    from boardrules.protocols import Encoding, Pick

Capture: TypeAlias = Literal["first_hop", "any_hop", "optional"]
Chaining: TypeAlias = Literal["complete", "free", "longest"]
Blocked: TypeAlias = Literal["loses", "passes"]


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """Tortuga, or a variant of it.

    A game by Vincent Everaert. You win by bringing a turtle to your rival's home, or by leaving
    your rival with no move. A turtle only goes forward: it steps to an empty cell, or hops over a
    turtle to the empty cell behind, and then must hop on while it can. One chain of hops may cross
    your turtles or your rival's but not both, and if a move can begin with a hop over a rival,
    yours must. A rival that you hop is overturned, and belongs to nobody. Whoever hops it next
    chooses which side it joins.

    Attributes:
        side: The cells along an edge, 3 to 10.
        layout: South's starting cells by name; North's are their half-turn image. `None` is a
            rhombus on the home cell, less its front tip, which is our inference (rule 3).
        capture: The duty to cross a rival: if a chain can begin so (`"first_hop"`), if any chain
            crosses one (`"any_hop"`), or never (`"optional"`).
        chain: Whether a chain goes on while it can (`"complete"`), may stop after any hop
            (`"free"`), or must be one of that turtle's longest (`"longest"`).
        blocked: Whether a player with no step or hop `"loses"` or `"passes"`.
        move_limit: The moves, of both players, after which the game is drawn. `None` for no limit.

    Examples:
        >>> Rules(side=3).start().turtles(0)
        CellSet('c1 d1 b1')
    """

    side: int = attrs.field(default=4, validator=whole(3, 10))
    layout: tuple[str, ...] | None = attrs.field(
        default=None,
        converter=tidy_layout,
        validator=attrs.validators.optional(attrs.validators.min_len(1)),  # For the schema.
    )
    capture: Capture = attrs.field(default="first_hop", validator=one_of(*get_args(Capture)))
    chain: Chaining = attrs.field(default="complete", validator=one_of(*get_args(Chaining)))
    blocked: Blocked = attrs.field(default="loses", validator=one_of(*get_args(Blocked)))
    move_limit: int | None = attrs.field(default=None, validator=whole(1, optional=True))

    def __attrs_post_init__(self) -> None:
        if self.layout is not None:
            check_layout(self.side, self.layout)

    @classmethod
    def relaxed(cls) -> Self:
        """Return the game with no duties: no capture is forced, and a chain may stop anywhere."""
        return cls(capture="optional", chain="free")

    @property
    def players(self) -> int:
        """Always 2. Player 0 is South, who moves first; player 1 is North."""
        return 2

    def start(self) -> State:
        """Return the starting position."""
        board = board_for(self)
        return new_turn(board, 0, *board.starting, 0, self.move_limit)  # Rule 2.

    def set_up(
        self,
        *,
        turtles: Sequence[Cells],
        overturned: Cells = (),
        to_move: int = 0,
        moves_left: int | None = None,
        resigned: int | None = None,
    ) -> State:
        """Make a position from sets of cells. One in which play cannot go on comes back finished.

        As in a puzzle, it may hold fewer turtles than the game starts with.

        Args:
            turtles: South's turtles and North's: cells, names, or one string of names.
            overturned: The overturned turtles, likewise.
            to_move: Whose turn it is. If a turtle has reached a home, that is the loser's.
            moves_left: The moves left before `move_limit`. By default all of them.
            resigned: The player who has resigned, if one has.

        Raises:
            PositionError: If the position breaks a rule, with the reason.

        Examples:
            >>> state = Rules().set_up(turtles=["d3", "d6"], overturned="d4")
            >>> [state.format_move(move) for move in state.legal_moves()]
            ['d3-c3', 'd3-e3', 'd3:d5+:d7', 'd3:d5-:d7']
        """
        board = board_for(self)
        parts = _positions.check(board, turtles, overturned, to_move, moves_left, resigned)
        state = new_turn(board, *parts)
        return state if resigned is None else state.resign(resigned)

    def parse_position(self, text: str) -> State:
        """Read what `State.format_position` writes, and check it as `set_up` does.

        Raises:
            PositionError: If the text is not a position, or the position breaks a rule.
        """
        return self.set_up(**_positions.read_position(text))

    def rule_text(self, rule: str, /) -> str | None:
        """Quote a rule that a `Violation` cites, such as `"tortuga.9"`, or return `None`."""
        return quote_rule("boardrules.games.tortuga", rule)

    def encoding(self) -> "Encoding[State, Move]":
        """Describe the actions and the observations, for `boardrules.adapters`."""
        from boardrules.games.tortuga._tools.encoding import HopByHop

        return HopByHop(board_for(self))

    @classmethod
    def draw_variant(cls, pick: "Pick", /) -> Self:
        """Build a variant for `boardrules.testing.variants`, on a side of up to 5."""
        side = pick("side", (3, 4, 5))
        return cls(
            side=side,
            layout=pick("layout", [draw_layout(side, pick)]),
            capture=pick("capture", get_args(Capture)),
            chain=pick("chain", get_args(Chaining)),
            blocked=pick("blocked", get_args(Blocked)),
            move_limit=pick("move_limit", (None, 40, 10, 3, 1)),
        )

    def __repr__(self) -> str:
        return repr_of_changes(self, "tortuga.Rules")
