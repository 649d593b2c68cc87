"""A position of Conect-Go."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

import attrs

from boardrules import IllegalMove, NotationError
from boardrules.authoring import CheckedState, unchecked_constructor
from boardrules.games.conect_go import _notation, _play, _refusals
from boardrules.games.conect_go._board import Board, board_for
from boardrules.games.conect_go._endings import finish
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._moves import Attack, Choose, Move, Relocate
from boardrules.games.conect_go._phases import Over, Phase
from boardrules.games.conect_go._queries import Queries

if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction
    from random import Random

    from boardrules import Chance, Outcome, Violation
    from boardrules.games.conect_go._rules import Rules
    from boardrules.protocols import Picture
    from boardrules.topology import Square


@final
@attrs.frozen(eq=False, repr=False, weakref_slot=False, getstate_setstate=False)
class State(Queries, CheckedState[Move]):
    """A position of Conect-Go. Get one from `Rules.start` or `Rules.set_up`.

    It has every member of `boardrules.State`. Every draw and every die is a move of `CHANCE`,
    from the deal on. A written plan's secrets show only in `rules` and in chance's moves, and
    `view` takes them out of those.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import conect_go
        >>> start = conect_go.Rules(size=3, base_cards=1).start()
        >>> state = replay(start, "draw:Thor draw:Loki south2-b1 diagonal:no shown:yes")
        >>> state.waiting_for
        'chance to roll whether b1 is a combat or a challenge'
        >>> state = replay(state, "encounter:combat stake:none draw:Odin")
        >>> state.waiting_for
        'Blue to fight Odin at b1 or withdraw'
        >>> replay(state, "fight won").scores()
        (1, 0)
    """

    _board: Board
    _land: Land
    _phase: Phase

    @property
    def rules(self) -> Rules:
        """The rules in force, with the whole of any written plan."""
        return self._board.rules

    @property
    def to_move(self) -> int | Chance | None:
        """A player from 0, `CHANCE`, or `None` when the game is over."""
        return self._phase.mover

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None`. The scores are field cells, after enclosure.

        The reason is `"no_targets"`, `"surrounded"`, `"passes"`, `"turn_limit"` (which is
        `truncated`), `"resignation"` or `"agreement"`.
        """
        phase = self._phase
        return phase.outcome if type(phase) is Over else None

    def legal_moves(self) -> Sequence[Move]:
        """Return the moves of this phase. In a turn: attacks, relocations, and last a pass."""
        return _play.moves(self._board, self._land, self._phase)

    def after(self, move: Move) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, phase = self._board, self._phase
        land, phase = _play.AFTER[type(phase)](board, self._land, phase, move)
        return _new_state(board, land, phase)

    def chance_outcomes(self) -> tuple[tuple[Move, Fraction], ...]:
        """Return chance's moves with their exact odds.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return _play.odds(self._board, self._land, self._phase)

    def sample_chance(self, rng: Random) -> Move:
        """Draw one of chance's moves with exactly its odds. It does not play the move.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return _play.sample(self._board, self._land, self._phase, rng)

    def view(self, player: int) -> State:
        """Return this position without what a written plan still keeps secret (rule 8).

        The view's plan has only the flags `contestable` and `remote`, and the cards that were
        kept for it are back in the stock. All the players know the same.
        """
        self._seat(player)
        public = self._board.public
        if public is None:
            return self
        return State(public, self._land._replace(planned=0, kept=0), self._phase)

    def resign(self, player: int) -> State:
        """End the game, in any phase, so that the best of the other players wins (rule 27).

        Raises:
            IllegalMove: If the game is already over.
        """
        return self._called("resignation", self._seat(player))

    def agree_to_end(self) -> State:
        """End the game, in any phase, and count it as it stands (rule 27).

        Raises:
            IllegalMove: If the game is already over.
        """
        return self._called("agreement", None)

    def _called(self, reason: str, resigned: int | None) -> State:
        board, land, phase = self._board, self._known_land(), self._phase
        if isinstance(phase, Over):
            raise IllegalMove(_refusals.game_over(board, land, phase))
        return State(board, land, finish(board, land, phase.turn, reason, resigned))

    def refusal(self, move: object) -> Violation | None:
        return _refusals.refusal(self._board, self._land, self._phase, move)

    def format_move(self, move: Move) -> str:
        """Write a move, such as `south3-c1`. Each move class shows its own notation."""
        return _notation.format_move(self._board, move)

    def parse_move(self, text: str) -> Move:
        """Read a move, forgiving letter case and outer spaces. It need not be legal.

        Raises:
            NotationError: If the text is no move, or names a cell or a card that there is not.
        """
        move = _notation.parse_move(self._board, text)
        if move is None:
            examples = map(self.format_move, self.legal_moves())
            raise NotationError(
                _refusals.no_move(self._board, self._land, self._phase, text, examples)
            )
        return move

    def move_cells(self, move: Move, /) -> tuple[Square, ...]:
        """Return the cells that a move names, from its start to its end."""
        if isinstance(move, Attack | Relocate):
            return move.origin, move.target
        return (move.cell,) if isinstance(move, Choose) else ()

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`."""
        from boardrules.games.conect_go._picture import picture

        return picture(self)

    def evaluate(self) -> tuple[float, ...]:
        """Guess each player's share of the win, for `boardrules.bots`."""
        from boardrules.games.conect_go._evaluation import evaluate

        return evaluate(self._board, self._land, self._phase)

    def ordered_moves(self) -> Sequence[Move]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        from boardrules.games.conect_go._evaluation import ordered_moves

        return ordered_moves(self._board, self._land, self._phase)

    def _value(self) -> tuple[object, ...]:
        return type(self._phase).__name__, self._phase, self._land, self._board.rules

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __str__(self) -> str:
        from boardrules.games.conect_go._diagram import diagram

        return diagram(self)

    def __repr__(self) -> str:
        return f"<conect_go.State, scores {self.scores()}: {self.waiting_for}>"

    def __reduce__(self) -> tuple[object, ...]:
        return assemble, (self.rules, self._land, self._phase)


_new_state = unchecked_constructor(State)


def assemble(rules: Rules, land: Land, phase: Phase) -> State:
    """Make a state, unchecked."""
    return State(board_for(rules), land, phase)


def start(rules: Rules) -> State:
    """Rule 4: the board is bare, and the deal comes first."""
    board = board_for(rules)
    return State(board, *_play.start(board))
