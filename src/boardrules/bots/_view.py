"""The position that a bot thinks about: what its player knows, with the moves that it has."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

import attrs

from boardrules.bots._values import guess
from boardrules.core._chance import CHANCE, Chance
from boardrules.core._checks import check_type
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._protocol import State

if TYPE_CHECKING:
    from boardrules.core._outcome import Outcome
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
    view = state.view(player)
    if view is state:
        return view, player
    moves = tuple(state.legal_moves())
    if view.to_move == player and tuple(view.legal_moves()) == moves:
        return view, player
    # The order of the true moves might tell of a secret, and that of their names cannot.
    blind = _Blind(view, player, tuple(sorted(moves, key=state.format_move)))
    return cast("State[MoveT]", blind), player


@attrs.frozen
class _Blind(Generic[MoveT]):
    """A choice in a view whose secrets chance has yet to decide.

    The player chooses first and chance comes after. The other way round, a search would choose
    a move for each secret, as if it knew them.
    """

    seen: State[MoveT]
    to_move: int
    moves: tuple[MoveT, ...]
    outcome = None

    def legal_moves(self) -> Sequence[MoveT]:
        return self.moves

    def after(self, move: MoveT) -> State[MoveT]:
        return _play_when_due(self.seen, move)

    def view(self, player: int) -> Self:
        return self

    @property
    def rules(self) -> Rules[MoveT]:
        return self.seen.rules

    def format_move(self, move: MoveT) -> str:
        return self.seen.format_move(move)


def _play_when_due(view: State[MoveT], move: MoveT) -> State[MoveT]:
    if view.to_move is CHANCE:
        return cast("State[MoveT]", _Promised(view, move))
    # Chance may have dealt a world in which the move cannot be made. That world is not the true
    # one, so it goes on without the move.
    return view.after(move) if move in view.legal_moves() else view


@attrs.frozen
class _Promised(Generic[MoveT]):
    """A view in which chance is deciding the secrets, and the move that will follow."""

    view: State[MoveT]
    move: MoveT
    to_move = CHANCE
    outcome: Outcome | None = None

    @property
    def rules(self) -> Rules[MoveT]:
        return self.view.rules

    def legal_moves(self) -> Sequence[MoveT]:
        return self.view.legal_moves()

    def chance_outcomes(self) -> Sequence[tuple[MoveT, Fraction]]:
        return self.view.chance_outcomes()

    def sample_chance(self, rng: random.Random) -> MoveT:
        return self.view.sample_chance(rng)

    def after(self, move: MoveT) -> State[Any]:
        return _play_when_due(self.view.after(move), self.move)

    def evaluate(self) -> Sequence[float]:
        return guess(self.view)
