"""The pie rule, a move limit and misère play."""

from collections.abc import Sequence
from typing import Any, Final, Self

import attrs

from boardrules import CHANCE, FieldError, Outcome, Rules, State
from boardrules.authoring import MoveList, one_of, repr_of_changes, unchecked_constructor, whole
from boardrules.core._fields import MEMORY
from boardrules.core._games import GameStatus, status_of
from boardrules.house._rule import HouseRule

SWAP: Final = "swap"


@attrs.frozen(kw_only=True, repr=False)
class PieRule(HouseRule[Any, Any]):
    """After the first turn the second player may swap sides, and the opener then moves again.

    It is for two players, and makes the opener choose a fair first turn. The move is `swap`. The
    first turn lasts, with all its moves and dice, until the other player is to move. If a player
    can move within the rival's turn, the game's state should have an attribute `whose_turn`.

    Attributes:
        opener: Its memory of the side that opened, until the other has chosen.
        swapped: Its memory of that choice.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> from boardrules.house import amend
        >>> state = replay(amend(six.Rules.gomoku(), PieRule()).start(), "h8 swap")
        >>> state.to_move, state.seats
        (0, (1, 0))
    """

    opener: int | None = attrs.field(default=None, validator=one_of(None, 0, 1), metadata=MEMORY)
    swapped: bool | None = attrs.field(
        default=None, validator=one_of(None, False, True), metadata=MEMORY
    )

    def check_rules(self, rules: Rules[Any], /) -> None:
        if rules.players != 2:
            raise FieldError("players", "2 for PieRule", rules.players)

    def extra_moves(self, state: State[Any], /) -> dict[str, State[Any]]:
        return {SWAP: state} if self.opener is not None and self._may_swap(state) else {}

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        if self.swapped is not None or before.to_move is CHANCE:
            return self
        if self.opener is None:
            return attrs.evolve(self, opener=_whose_turn(before))
        if self._may_swap(before):
            return attrs.evolve(self, opener=None, swapped=isinstance(move, str) and move == SWAP)
        return self

    def _may_swap(self, state: State[Any]) -> bool:
        return self.opener is not None and state.to_move == _whose_turn(state) == 1 - self.opener

    def seats(self, seats: tuple[int, ...], /) -> tuple[int, ...]:
        return seats[::-1] if self.swapped else seats

    def is_spent(self) -> bool:
        return self.swapped is not None

    def move_label(self, state: State[Any], move: object, label: str, /) -> str:
        is_swap = label == SWAP and self._may_swap(state)
        return "Swap sides, and take over the opening" if is_swap else label

    def game_status(
        self, state: State[Any], outcome: Outcome | None, status: GameStatus, /
    ) -> GameStatus:
        if not self._may_swap(state):
            return status
        swap = "swap sides: the opening becomes yours, and your rival moves next"
        return attrs.evolve(status, prompt=f"{status.prompt or 'Move'}, or {swap}")

    def all_extra_moves(self, rules: Rules[Any], /) -> tuple[str]:
        return (SWAP,)

    def planes(self, state: State[Any], player: int, /) -> dict[str, float]:
        return {"swap to come": self.swapped is None, "swapped": bool(self.swapped)}

    def max_length(self, length: int | None, /) -> int | None:
        return None if length is None else length + 1

    def __repr__(self) -> str:
        return repr_of_changes(self)


def _whose_turn(state: State[Any]) -> Any:
    return getattr(state, "whose_turn", state.to_move)


@attrs.frozen(repr=False)
class MoveLimit(HouseRule[Any, Any]):
    """The game is a draw after a number of moves.

    The draw is `truncated`, with the reason `"move_limit"` and the scores so far. Extra moves
    count, and chance's do not. The game stops at once, before any dice that the last move calls
    for. If that move ends the game, its ending stands.

    Attributes:
        moves: How many moves the players may make in all.
        played: Its memory of how many they have made.
        changes_goal: `False`, since a draw leaves the game's evaluation true. See `HouseRule`.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> from boardrules.house import amend
        >>> replay(amend(six.Rules(), MoveLimit(2)).start(), "a1 b1").outcome
        Outcome(winner=None, scores=(0, 0), reason='move_limit', truncated=True)
    """

    moves: int = attrs.field(validator=whole(1))
    played: int = attrs.field(default=0, validator=whole(0), kw_only=True, metadata=MEMORY)
    changes_goal = False

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        if before.to_move is CHANCE:
            return self
        if type(self) is MoveLimit:
            return _new_limit(self.moves, played=self.played + 1)  # type: ignore[return-value]
        return attrs.evolve(self, played=self.played + 1)

    def outcome(self, state: State[Any], outcome: Outcome | None, /) -> Outcome | None:
        if outcome is None and self.played >= self.moves:
            return Outcome(None, scores_so_far(state), "move_limit", truncated=True)
        return outcome

    def game_status(
        self, state: State[Any], outcome: Outcome | None, status: GameStatus, /
    ) -> GameStatus:
        if outcome is None or outcome.reason != "move_limit":
            return status
        limit = f"{self.moves} move{'s' * (self.moves != 1)}"
        return attrs.evolve(status, ending=f"the limit of {limit} is reached")

    def planes(self, state: State[Any], player: int, /) -> dict[str, float]:
        return {"moves to the limit": max(self.moves - self.played, 0) / self.moves}

    def __repr__(self) -> str:
        return repr_of_changes(self)


_new_limit = unchecked_constructor(MoveLimit)


def scores_so_far(state: State[Any]) -> tuple[int, ...]:
    """Return the scores of a game that is cut off. They are 0 if it keeps none."""
    return status_of(state).scores or (0,) * state.rules.players


@attrs.frozen
class Misere(HouseRule[Any, Any]):
    """The winner loses.

    It is for two players. The scores and the reason stay as the game gave them, and a draw is
    still a draw. The players exchange their payoffs; if the sum of those varies, each is mirrored
    in the game's range instead. A player who resigns, or is left with no move by a house rule,
    still loses. Put it after any rule whose endings it should reverse.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> from boardrules.house import amend
        >>> replay(amend(six.Rules.tic_tac_toe(), Misere()).start(), "a1 b1 a2 b2 a3").outcome
        Outcome(winner=1, scores=(6, 0), reason='line')
    """

    def check_rules(self, rules: Rules[Any], /) -> None:
        if rules.players != 2:
            raise FieldError("players", "2 for Misere", rules.players)

    def outcome(self, state: State[Any], outcome: Outcome | None, /) -> Outcome | None:
        if outcome is None:
            return None
        changes: dict[str, Any] = {}
        if hasattr(state.rules, "payoff_sum") or outcome.payoffs != outcome.shares:
            changes["payoffs"] = _reversed(state.rules, outcome.payoffs)
        if outcome.winner is not None:
            changes["winner"] = 1 - outcome.winner
        elif not outcome.tied and _sum_varies(state.rules):  # Both have won, or both have lost.
            changes["winners"] = () if outcome.winners else (0, 1)
        return attrs.evolve(outcome, **changes)

    def game_status(
        self, state: State[Any], outcome: Outcome | None, status: GameStatus, /
    ) -> GameStatus:
        if outcome is None:
            return status
        ending = status.ending or outcome.reason.replace("_", " ")
        return attrs.evolve(status, ending=f"{ending}, and misère play reverses the result")

    def evaluate(self, state: State[Any], guess: Sequence[float], /) -> Sequence[float]:
        return _reversed(state.rules, guess)

    def ordered_moves(self, state: State[Any], moves: Sequence[Any], /) -> Sequence[Any]:
        return moves[::-1] if isinstance(moves, tuple | list) else _Backwards(moves)


class _Backwards(MoveList[Any]):
    """A lazy list of moves from its end. It may be too long to copy."""

    __slots__ = ("_moves",)

    def __init__(self, moves: Sequence[Any]) -> None:
        self._moves = moves

    def __len__(self) -> int:
        return len(self._moves)

    def __getitem__(self, at: Any) -> Any:
        places = range(len(self))[::-1][at]
        if isinstance(places, range):
            return tuple(self._moves[place] for place in places)
        return self._moves[places]


def _sum_varies(rules: Any) -> bool:
    return getattr(rules, "payoff_sum", 1) is None


def _reversed(rules: Any, payoffs: Sequence[Any]) -> tuple[Any, ...]:
    if _sum_varies(rules):
        return tuple(sum(rules.payoff_range) - payoff for payoff in payoffs)
    return payoffs[1], payoffs[0]
