"""Misère play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from boardrules import FieldError, Outcome, Rules, State
from boardrules.authoring import MoveList
from boardrules.house._rule import HouseRule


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
