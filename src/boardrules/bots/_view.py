"""The position that a bot thinks about: what its player knows, with the moves that it has."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from boardrules.core._chance import CHANCE, Chance
from boardrules.core._checks import check_type
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._protocol import State

if TYPE_CHECKING:
    from boardrules.core._protocol import Rules

MoveT = TypeVar("MoveT")


def mover_of(state: State[MoveT]) -> int | Chance | None:
    """Return who is to move in what a user passed as a state, which may well be the rules."""
    if not hasattr(state, "to_move"):
        raise FieldError("state", "a state, such as rules.start()", state)
    return state.to_move


def own_view(state: State[MoveT], rng: random.Random) -> tuple[State[MoveT], int]:
    """Check a bot's arguments, and return the position to think about and the player to move.

    That player is to move in it, and its legal moves are those of `state`. Nothing else is read
    from `state`: players know what they may do, whatever else is hidden.
    """
    player = mover_of(state)
    check_type("rng", rng, random.Random, "a random.Random")
    if player is None:
        raise BoardRulesError("a bot has no move here: the game is over")
    if player is CHANCE:
        raise BoardRulesError(
            "a bot has no move here: chance is to move, so play state.sample_chance(rng)"
        )
    return view_to_move_in(state, player), player


def view_to_move_in(state: State[MoveT], player: int) -> State[MoveT]:
    """Return the mover's view, or a stand-in for it if it does not offer the moves they have."""
    view = state.view(player)
    if view is state:
        return view
    moves = tuple(state.legal_moves())
    if view.to_move == player and tuple(view.legal_moves()) == moves:
        return view
    # The order of the true moves might tell of a secret, and that of their names cannot.
    return _Blind(view, player, tuple(sorted(moves, key=state.format_move)))


@attrs.frozen
class _StandIn(State[MoveT]):
    """A view in which the order of play is changed. All else is read from the view itself."""

    _seen: State[MoveT]

    @property
    def rules(self) -> Rules[MoveT]:
        return self._seen.rules

    @property
    def outcome(self) -> None:
        return None

    def format_move(self, move: MoveT) -> str:
        return self._seen.format_move(move)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "ordered_moves":  # The view would order other moves.
            raise AttributeError(name)
        return getattr(self._seen, name)

    def __str__(self) -> str:
        return str(self._seen)


@attrs.frozen
class _Blind(_StandIn[MoveT]):
    """A choice in a view whose secrets chance has yet to decide.

    The player chooses first and chance comes after. The other way round, a search would choose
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
        return _play_when_due(self._seen, move)


def _play_when_due(view: State[MoveT], move: MoveT) -> State[MoveT]:
    if view.to_move is CHANCE:
        return _Promised(view, move)
    # Chance may have dealt a world in which the move cannot be made. That world is not the true
    # one, so it goes on without the move.
    return view.after(move) if move in view.legal_moves() else view


@attrs.frozen
class _Promised(_StandIn[MoveT]):
    """A view in which chance is deciding the secrets, and the move that will follow."""

    _move: MoveT

    @property
    def to_move(self) -> Chance:
        return CHANCE

    def legal_moves(self) -> Sequence[MoveT]:
        return self._seen.legal_moves()

    def chance_outcomes(self) -> Sequence[tuple[MoveT, Fraction]]:
        return self._seen.chance_outcomes()

    def sample_chance(self, rng: random.Random) -> MoveT:
        return self._seen.sample_chance(rng)

    def after(self, move: MoveT) -> Any:
        return _play_when_due(self._seen.after(move), self._move)
