"""A position of Conect-Go."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, cast, final

import attrs

from boardrules import Chance, IllegalMove, NotationError, Outcome, PositionError, Violation
from boardrules.authoring import CheckedState, check_rng, unchecked_constructor
from boardrules.games.conect_go import _end, _play, _set_up
from boardrules.games.conect_go._board import Board, board_for
from boardrules.games.conect_go._decks import Card
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._phases import Acting, Over, Phase
from boardrules.games.conect_go._moves import Attack, Choose, Move, Relocate
from boardrules.games.conect_go._options import Options
from boardrules.games.conect_go._plan import Conditions
from boardrules.games.conect_go._queries import Queries
from boardrules.games.conect_go._text import _notation, _refusals, _words
from boardrules.protocols import GameStatus
from boardrules.topology import Square

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.conect_go._rules import Rules
    from boardrules.protocols import Picture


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
    _stored: Land
    _phase: Phase

    @property
    def rules(self) -> Rules:
        """The rules in force, with the whole of any written plan."""
        return cast("Rules", self._board.rules)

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
        return _play.moves(self._board, self._stored, self._phase)

    def after(self, move: Move) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, phase = self._board, self._phase
        land, phase = _play.AFTER[type(phase)](board, self._stored, phase, move)
        return _new_state(board, land, phase)

    def chance_outcomes(self) -> tuple[tuple[Move, Fraction], ...]:
        """Return chance's moves with their exact odds.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return _play.odds(self._board, self._stored, self._phase)

    def sample_chance(self, rng: Random) -> Move:
        """Draw one of chance's moves with exactly its odds. It does not play the move.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return _play.sample(self._board, self._stored, self._phase, check_rng(rng))

    def view(self, player: int) -> State:
        """Return this position without what a written plan still keeps secret (rule 8).

        The view's plan has only the flags `contestable` and `remote`, or with `open_plan` all but
        the cards. The cards that were kept for it are back in the stock. All players know the same.
        """
        self._seat(player)
        return self.onlooker_view()

    def onlooker_view(self) -> State:
        """Return what an onlooker may know, which is what each player does."""
        public = self._board.public
        return self if public is None else State(public, self._land.evolve(kept=0), self._phase)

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
        board, land, phase = self._board, self._land, self._phase
        if isinstance(phase, Over):
            raise IllegalMove(_refusals.game_over(board, land, phase))
        return State(board, land, _end.finish(board, land, phase.turn, reason, resigned))

    def edit(
        self,
        *,
        owned: Sequence[Iterable[Square | str]] | None = None,
        cards: Mapping[Square, Card | str] | Mapping[str, Card | str] | None = None,
        dead: Iterable[Square | str] | None = None,
        conditions: Mapping[Square, Conditions] | Mapping[str, Conditions] | None = None,
        to_move: int | None = None,
        turns_played: int | None = None,
        passed: Iterable[int] | None = None,
        missing_turn: Iterable[int] | None = None,
        handicaps: Sequence[int] | None = None,
    ) -> State:
        """Replace some parts of the position, as `Rules.set_up` takes them, and keep the rest.

        The tests of rule 25 run again, so a finished game may go on, with the player who would
        have been next. One that ended by resignation or agreement stays so, and is counted again.

        Raises:
            PositionError: If the phase is not `"turn"` or `"over"`, or the position breaks a rule.

        Examples:
            >>> from boardrules.games.conect_go import Rules
            >>> state = Rules(size=3).parse_position("blue=a1 red=c3 cards=a1:Thor,c3:Loki")
            >>> state.edit(dead="b2", to_move=1).format_position()
            'blue=a1 red=c3 dead=b2 cards=a1:Thor,c3:Loki turn=red'
        """
        board, old, phase = self._board, self._land, self._phase
        if not isinstance(phase, Acting | Over):
            raise PositionError(
                f"edit works only between turns, but the game waits for {self.waiting_for}"
            )
        land = _set_up.land(
            board,
            [*map(self._set, old.owned)] if owned is None else owned,
            _set_up.cards_of(board, old) if cards is None else cards,
            self.dead() if dead is None else dead,
            _set_up.conditions_of(board, old) if conditions is None else conditions,
            before=old,
        )
        turn = _set_up.turn(
            board,
            phase.turn.player if to_move is None else to_move,
            self.turns_played if turns_played is None else turns_played,
            self.passed if passed is None else passed,
            self.missing_turn if missing_turn is None else missing_turn,
            self.handicaps if handicaps is None else handicaps,
        )
        return State(board, *_set_up.resumed(board, old, phase, land, turn))

    def format_position(self) -> str:
        """Write the position on one line, for `Rules.parse_position`. It holds no secret."""
        from boardrules.games.conect_go._text._position import format_position

        return format_position(self._board, self._land, self._phase)

    def position_key(self) -> Hashable | None:
        """Return what a rule about repetition compares: all but the count of turns.

        It is `None` within a turn and after a pass, and is the same in a view.
        """
        phase = self._phase
        if not isinstance(phase, Acting) or phase.turn.passed:
            return None
        return self._land.evolve(kept=0), phase.turn._replace(played=0)

    def refusal(self, move: object) -> Violation | None:
        """Say why a move is illegal, or return `None`. Callers use `why_illegal`."""
        return _refusals.refusal(self._board, self._stored, self._phase, move)

    def format_move(self, move: Move) -> str:
        """Write a move, such as `south3-c1`. Each move class shows its own notation."""
        return _notation.format_move(self._board, move)

    def parse_move(self, text: str) -> Move:
        """Read a move, in any letter case and with any outer spaces. It need not be legal.

        Raises:
            NotationError: If the text is no move, or names a cell or a card that there is not.
        """
        move = _notation.parse_move(self._board, text)
        if move is None:
            examples = map(self.format_move, self.onlooker_view().legal_moves())
            raise NotationError(
                _refusals.no_move(self._board, self._land, self._phase, text, examples)
            )
        return move

    def move_cells(self, move: Move, /) -> tuple[Square, ...]:
        """Return the cells that a move names, from its start to its end."""
        if isinstance(move, Attack | Relocate):
            return move.origin, move.target
        return (move.cell,) if isinstance(move, Choose) else ()

    def game_status(self) -> GameStatus:
        """Give the task of the player to move, the `scores()`, and why the game is over."""
        board, land, phase = self._board, self._land, self._phase
        task = _words.task(board, land, phase)
        ending = _words.why_over(board, land, phase) if isinstance(phase, Over) else ""
        return GameStatus(prompt=task[:1].upper() + task[1:], scores=self.scores(), ending=ending)

    def move_label(self, move: Move, /) -> str:
        """Word a legal move for a button. An attack or a fight comes with its `attack_odds`."""
        from boardrules.games.conect_go._text._narration import move_label

        return move_label(self, move)

    def narrate(self, steps: Sequence[tuple[Move, State]], viewer: int | None, /) -> Sequence[str]:
        """Tell some moves from here, each given with the state after it. All are told the same."""
        from boardrules.games.conect_go._text._narration import narrate

        return tuple(narrate(self, steps))

    def continue_move(self, begun: Sequence[Square], /) -> tuple[Sequence[Move], Sequence[Square]]:
        """Return the legal moves on exactly these cells, and the cells that may come next."""
        from boardrules.games.conect_go._tools._clicks import continue_move

        return continue_move(self, begun)

    def clicked_move(self, cells: Sequence[Square], /) -> Move | None:
        """Return the move, legal or not, that a player means by clicking these cells."""
        from boardrules.games.conect_go._tools._clicks import clicked_move

        return clicked_move(self, cells)

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`."""
        from boardrules.games.conect_go._tools._picture import picture

        return picture(self)

    def evaluate(self) -> tuple[float, ...]:
        """Guess each player's share of the win, for `boardrules.bots`."""
        from boardrules.games.conect_go._tools._evaluation import evaluate

        return evaluate(self._board, self._land, self._phase)

    def ordered_moves(self) -> Sequence[Move]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        from boardrules.games.conect_go._tools._evaluation import ordered_moves

        return ordered_moves(self._board, self._land, self._phase)

    def _value(self) -> tuple[object, ...]:
        phase = self._phase
        if isinstance(phase, Over):  # Who would have been next makes no difference to the game.
            phase = phase._replace(turn=phase.turn._replace(player=0))
        return type(phase).__name__, phase, self._land, self._board.rules

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __str__(self) -> str:
        from boardrules.games.conect_go._text._diagram import diagram

        return diagram(self)

    def __repr__(self) -> str:
        return f"<conect_go.State, scores {self.scores()}: {self.waiting_for}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.rules, self._land, self._phase)


_new_state = unchecked_constructor(State)


def _unpickled(rules: Options, land: Land, phase: Phase) -> State:
    return State(board_for(rules), land, phase)
