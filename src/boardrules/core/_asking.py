"""Asking a bot for a move: the view that it is handed, and the check of what comes back."""

import random
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, cast

import attrs

from boardrules.core._errors import BoardRulesError, IllegalMove, Violation
from boardrules.core._games import can_have_secrets, check_state
from boardrules.core._protocol import CHANCE, Chance, MoveT, Rules, State, StateT, check_rng

Guess: TypeAlias = Literal["evaluation", "order", "no_evaluation"]
"""What a search may rest on: `evaluate()`, `ordered_moves()`, or calling an open game even."""

_MOVES_TO_COMPARE = 10_000

# A bot returns only a move, and may be wrapped in a user's function, so its guesses go by here.
_guesses: ContextVar[set[Guess]] = ContextVar("guesses")


class Answer(NamedTuple, Generic[StateT]):
    """A bot's legal move or its notation, the state after it, and what the choice rested on."""

    move: Any
    after: StateT
    guesses: frozenset[Guess]


class IllegalChoice(BoardRulesError):
    """A bot chose an illegal move. The message leaves out why, since that could tell a secret."""

    def __init__(self, seat: int, move: object, violation: Violation) -> None:
        super().__init__(seat, move, violation)
        self.seat, self.move, self.violation = seat, move, violation

    def __str__(self) -> str:
        return f"the bot in seat {self.seat} chose an illegal move"


def ask_bot(
    bot: Callable[[Any, random.Random], object], state: StateT, rng: random.Random
) -> Answer[StateT]:
    """Let a bot choose from the mover's view, and play its move. Every tool calls bots by this.

    A player must be to move.

    Raises:
        IllegalChoice: If the move is illegal. An exception of the bot's own passes through.
    """
    seat = cast(int, state.to_move)
    view = view_to_move_in(state, seat)
    guesses: set[Guess] = set()
    token = _guesses.set(guesses)
    try:
        move = bot(view, rng)
    finally:
        _guesses.reset(token)
    try:
        return Answer(move, state.play(move), frozenset(guesses))
    except IllegalMove as error:
        raise IllegalChoice(seat, move, error.violation) from None


def note_guess(guess: Guess) -> None:
    """Tell `ask_bot`, if it is the caller, what the move that is being chosen rests on."""
    _guesses.get(set()).add(guess)


def own_view(state: State[MoveT], rng: random.Random) -> tuple[State[MoveT], int]:
    """Check a bot's arguments, and return the position to think about and the player to move.

    That player is to move in it, and its legal moves are those of `state`. Nothing else is read
    from `state`: players know what they may do, whatever else is hidden.
    """
    player = check_state("state", state).to_move
    check_rng(rng)
    if player is None:
        raise BoardRulesError("a bot has no move here: the game is over")
    if player is CHANCE:
        raise BoardRulesError(
            "a bot has no move here: chance is to move, so play state.sample_chance(rng)"
        )
    return view_to_move_in(state, player), player


def view_to_move_in(state: State[MoveT], player: int) -> State[MoveT]:
    """Return the mover's view, or a stand-in for it if it does not offer the moves they have."""
    if not can_have_secrets(state):
        return state
    view = state.view(player)
    if view is state or view == state:
        return view
    moves = state.legal_moves()
    if view.to_move == player and _summary(view.legal_moves()) == _summary(moves):
        return view
    # The order of the true moves might tell of a secret, and that of their names cannot.
    return _ChoiceFirst(view, player, tuple(sorted(moves, key=state.format_move)))


def _summary(moves: Sequence[MoveT]) -> tuple[int, list[MoveT]]:
    """Return enough of a list of moves to compare it by. There may be millions."""
    return len(moves), list(islice(moves, _MOVES_TO_COMPARE))


@attrs.frozen
class _StandIn(State[MoveT]):
    """A view in which the order of play is changed. All else is read from the view itself."""

    _view: State[MoveT]

    @property
    def rules(self) -> Rules[MoveT]:
        return self._view.rules

    @property
    def outcome(self) -> None:
        return None

    def format_move(self, move: MoveT) -> str:
        return self._view.format_move(move)

    def __getattr__(self, name: str) -> Any:
        # The view would order other moves, and play out without the move that is pending.
        if name.startswith("_") or name in ("ordered_moves", "playout"):
            raise AttributeError(name)
        return getattr(self._view, name)

    def __str__(self) -> str:
        return str(self._view)


@attrs.frozen
class _ChoiceFirst(_StandIn[MoveT]):
    """A choice in a view that goes back to before a secret: a draw, or a rival's hidden move.

    The player chooses first and the secret comes after. The other way round, a search would choose
    a move for each secret, as if it knew them.
    """

    _player: int
    _moves: tuple[MoveT, ...]

    @property
    def to_move(self) -> int:
        return self._player

    def legal_moves(self) -> Sequence[MoveT]:
        return self._moves

    def after(self, move: MoveT) -> Any:
        return _play_in_turn(self._view, self._player, move)


def _play_in_turn(view: State[MoveT], player: int, move: MoveT) -> State[MoveT]:
    if view.to_move not in (player, None):
        return _PendingMove(view, player, move)
    # The secrets may have come out so that the move cannot be made. Those are not the true
    # secrets, so that game goes on without the move.
    return view.after(move) if move in view.legal_moves() else view


@attrs.frozen
class _PendingMove(_StandIn[MoveT]):
    """A view in which the secrets are being decided, and the player's move that will follow.

    A rival's hidden move is made by chance too, with all of its choices equally likely.
    """

    _player: int
    _move: MoveT

    @property
    def to_move(self) -> Chance:
        return CHANCE

    def legal_moves(self) -> Sequence[MoveT]:
        return self._view.legal_moves()

    def chance_outcomes(self) -> Sequence[tuple[MoveT, Fraction]]:
        if self._view.to_move is CHANCE:
            return self._view.chance_outcomes()
        return State.chance_outcomes(self)

    def sample_chance(self, rng: random.Random) -> MoveT:
        if self._view.to_move is CHANCE:
            return self._view.sample_chance(rng)
        return rng.choice(self._view.legal_moves())

    def after(self, move: MoveT) -> Any:
        return _play_in_turn(self._view.after(move), self._player, self._move)
