"""A game's state under house rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import attrs

from boardrules.core._chance import CHANCE, check_chance, draw
from boardrules.core._errors import IllegalMove
from boardrules.core._protocol import State
from boardrules.house import _endings, _mistakes, _moves, _refusals, _words
from boardrules.house._hooks import Memory, replaced, seats_of

if TYPE_CHECKING:
    from collections.abc import Hashable
    from fractions import Fraction
    from random import Random

    from boardrules import Chance, Outcome, Violation
    from boardrules.house._rule import HouseRule
    from boardrules.house._rules import AmendedRules
    from boardrules.protocols import Picture

StateT_co = TypeVar("StateT_co", bound=State[Any], covariant=True)
MoveT = TypeVar("MoveT")

_keep = object.__setattr__
_NONE_LEFT = object()


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class AmendedState(State[Any], Generic[StateT_co]):
    """A position under amended rules. Get one from their `start`.

    It has every member of `boardrules.State`, and each optional protocol that `base` has. Its
    moves are the game's own, and then the house rules' extra moves, which are strings.

    Attributes:
        rules: The amended rules.
        base: The game's own state. It numbers the players by side, and knows nothing of an ending
            that a house rule made.
        house_rules: The house rules, with what they remember now.
        seats: The seat that plays each of the game's sides: `(0, 1)`, or `(1, 0)` after a swap.
        to_move: A seat, `CHANCE`, or `None` when the game is over.
        outcome: How the game ended, by seat, or `None`.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.house import PieRule, amend
        >>> state = amend(six.Rules.gomoku(), PieRule()).start().play("h8").play("swap")
        >>> state.to_move, state.seats, state.base.to_move, state.base.marks(0)
        (0, (1, 0), 1, CellSet('h8'))
    """

    rules: AmendedRules[Any]
    base: StateT_co
    house_rules: tuple[HouseRule[Any, Any], ...]
    seats: tuple[int, ...]
    to_move: int | Chance | None
    outcome: Outcome | None
    # A view may go back to before a deal or a hidden move. The house rules have seen those moves
    # once, so they are not shown any until this side, or chance, is to move again.
    _resumes: int | Chance | None
    _listed: Sequence[Any] | None  # A cache, as is the next.
    _extras: Mapping[str, Any] | None

    def legal_moves(self: AmendedState[State[MoveT]]) -> Sequence[MoveT | str]:
        """Return the game's moves that no rule forbids, and then the extra moves."""
        if self._listed is not None:
            return self._listed
        hooks, mover = self.rules._hooks, self.to_move
        moves: Sequence[Any]
        if mover is None:
            return ()
        if mover is CHANCE:
            if not hooks.chance_outcomes:
                return self.base.legal_moves()
            moves = tuple(move for move, _ in _moves.odds(self))
        elif hooks.can_forbid:
            moves = tuple(_moves.allowed(self))
        elif hooks.extra_moves and (extras := self._extra_moves()):
            moves = _moves.Joined(self.base.legal_moves(), tuple(extras))
        else:
            return self.base.legal_moves()
        _keep(self, "_listed", moves)
        return moves

    def _extra_moves(self) -> Mapping[str, Any]:
        if self._extras is not None:
            return self._extras
        if self.to_move is None or self.to_move is CHANCE:
            return _moves.NO_EXTRAS
        if extras := _moves.extra_moves(self):
            _keep(self, "_extras", extras)
        return extras

    def after(self, move: Any) -> Self:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        rules, before, memory, seats = self.rules, self.base, self.house_rules, self.seats
        hooks = rules._hooks
        state: Self
        if isinstance(move, str) and move in (extras := self._extra_moves()):
            base = extras[move]
        else:
            base = before.after(move)
        if self._resumes is not None:
            resumes = None if base.to_move in (None, self._resumes) else self._resumes
            state = settle(rules, base, memory, seats, resumes, ask=resumes is None)
            return state
        if hooks.after:
            base = _moves.changed(self, move, base)
        for at in hooks.remember:
            old = memory[at]
            if (new := old.remember(before, move, base)) is not old:
                memory = replaced(memory, at, "remember", new)
                if at in hooks.seats:
                    seats = seats_of(hooks, memory, len(seats))
        state = settle(rules, base, memory, seats)
        if hooks.unfrozen:
            for at in hooks.unfrozen:
                _mistakes.check_unchanged(memory[at])
        return state

    def play(self, move: Any) -> Self:
        """Return the next state after a move or its notation, checked.

        Raises:
            IllegalMove: With the game's own violation, or else that of a house rule.
        """
        return self.after(_refusals.legal_move(self, move))

    def why_illegal(self, move: object) -> Violation | None:
        """Say why `play` would refuse a move or its notation, or return `None`."""
        try:
            _refusals.legal_move(self, move)
        except IllegalMove as error:
            return error.violation
        return None

    def format_move(self, move: Any) -> str:
        """Write a move's notation. An extra move is its own notation."""
        return str(move) if _moves.is_extra(self, move) else self.base.format_move(move)

    def parse_move(self: AmendedState[State[MoveT]], text: str) -> MoveT | str:
        """Read a move's notation, forgiving letter case and outer spaces.

        Raises:
            NotationError: If the text is neither an extra move nor one of the game's.
        """
        move: MoveT | str = _refusals.parse(self, text)
        return move

    def chance_outcomes(self: AmendedState[State[MoveT]]) -> Sequence[tuple[MoveT, Fraction]]:
        """Return chance's moves with their odds, as the house rules have changed them.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        check_chance(self.to_move)
        return _moves.odds(self)

    def sample_chance(self: AmendedState[State[MoveT]], rng: Random) -> MoveT:
        """Draw one of chance's moves with exactly its odds. It does not play the move.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        check_chance(self.to_move)
        if self.rules._hooks.chance_outcomes:
            return draw(self.chance_outcomes(), rng)
        return self.base.sample_chance(rng)

    if TYPE_CHECKING:  # A state has each of these only if its `base` does.

        def evaluate(self) -> Sequence[float]:
            """Guess the payoffs by seat, as the game and the house rules do together."""

        def ordered_moves(self: AmendedState[State[MoveT]]) -> Sequence[MoveT | str]:
            """Return the legal moves, with the most promising first."""

        def picture(self) -> Picture:
            """Describe the position, with what the house rules add."""

        def resign(self, player: int | None = None) -> Self:
            """Return the state after a seat resigns: by default, the one to move."""

        def agree_to_end(self) -> Self:
            """Return the state after all agree to stop."""

        def onlooker_view(self) -> Self:
            """Return a state that holds only what all the players know."""

        def position_key(self) -> Hashable | None:
            """Return what counts as the same position."""

        def format_position(self) -> str:
            """Write the position as one line, unless a house rule has a memory."""

    def _value(self) -> tuple[Any, ...]:
        return self.rules, self.base, self.house_rules, self.seats, self._resumes, self.outcome

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        try:
            return hash((self.base, self.house_rules))
        except TypeError:
            for fault in filter(None, map(_mistakes.hash_fault, self.house_rules)):
                raise TypeError(fault) from None
            raise

    def __str__(self) -> str:
        return _words.diagram(self)

    def __repr__(self) -> str:
        under = f" under {_words.memory(self)}" if self.house_rules else ""
        return f"<AmendedState {self.base!r}{under}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis and IPython to the short `repr`, and out of the private fields."""
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, self._value()


def settle(
    rules: AmendedRules[Any],
    base: State[Any],
    memory: Memory,
    seats: tuple[int, ...],
    resumes: int | Chance | None = None,
    ask: bool = True,
) -> Any:
    """Make a state, and decide whether the game is over. `ask` is for the `outcome` hooks."""
    hooks, outcome, side = rules._hooks, base.outcome, base.to_move
    if ask and (outcome is None or outcome.reason != "resignation"):
        for at in hooks.outcome:
            if (given := memory[at].outcome(base, outcome)) is not outcome:
                outcome = _endings.checked_outcome(rules, memory[at], base, given)
    new = rules._constructors.get(type(base)) or rules._constructor(base)
    if outcome is None:
        if side is CHANCE or side is None:
            return new(rules, base, memory, seats, side, None, resumes, None, None)
        state = new(rules, base, memory, seats, seats[side], None, resumes, None, None)
        if not hooks.can_forbid or next(_moves.allowed(state), _NONE_LEFT) is not _NONE_LEFT:
            return state
        outcome = _endings.no_moves(rules, side)
    outcome = _endings.by_seat(rules, outcome, seats)
    return new(rules, base, memory, seats, None, outcome, None, None, None)


def assemble(
    rules: AmendedRules[Any],
    base: State[Any],
    memory: Memory,
    seats: tuple[int, ...],
    resumes: int | Chance | None,
    outcome: Outcome | None,
) -> AmendedState[Any]:
    """Make a state whose outcome is already known."""
    side = base.to_move if outcome is None else None
    mover = side if side is None or side is CHANCE else seats[side]
    new = rules._constructor(base)
    state: AmendedState[Any] = new(rules, base, memory, seats, mover, outcome, resumes, None, None)
    return state
