"""The pie rule."""

from __future__ import annotations

from typing import Any, Final, Self

import attrs

from boardrules import CHANCE, FieldError, Rules, State
from boardrules.authoring import one_of, repr_of_changes
from boardrules.house._rule import HouseRule

SWAP: Final = "swap"


@attrs.frozen(kw_only=True, repr=False)
class PieRule(HouseRule[Any, Any]):
    """After the first turn the second player may swap sides, and the opener then moves again.

    It is for two players, and makes the opener choose a fair first turn. The move is `swap`. The
    first turn lasts, with all its moves and dice, until the other player is to move. If a player
    can move within the rival's turn, the game's state should have an attribute `whose_turn`.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> from boardrules.house import amend
        >>> state = replay(amend(six.Rules.gomoku(), PieRule()).start(), "h8 swap")
        >>> state.to_move, state.seats
        (0, (1, 0))
    """

    # The side that opened, until the other has chosen; then whether it chose to swap.
    _opener: int | None = attrs.field(default=None, validator=one_of(None, 0, 1))
    _swapped: bool | None = attrs.field(default=None, validator=one_of(None, False, True))

    def check_rules(self, rules: Rules[Any], /) -> None:
        if rules.players != 2:
            raise FieldError("players", "2 for PieRule", rules.players)

    def extra_moves(self, state: State[Any], /) -> dict[str, State[Any]]:
        return {SWAP: state} if self._opener is not None and self._may_swap(state) else {}

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        if self._swapped is not None or before.to_move is CHANCE:
            return self
        if self._opener is None:
            return attrs.evolve(self, opener=_whose_turn(before))
        if self._may_swap(before):
            return attrs.evolve(self, opener=None, swapped=isinstance(move, str) and move == SWAP)
        return self

    def _may_swap(self, state: State[Any]) -> bool:
        return self._opener is not None and state.to_move == _whose_turn(state) == 1 - self._opener

    def seats(self, seats: tuple[int, ...], /) -> tuple[int, ...]:
        return seats[::-1] if self._swapped else seats

    def is_spent(self) -> bool:
        return self._swapped is not None

    def move_label(self, state: State[Any], move: object, label: str, /) -> str:
        return "Swap sides" if label == SWAP and self._may_swap(state) else label

    def all_extra_moves(self, rules: Rules[Any], /) -> tuple[str]:
        return (SWAP,)

    def planes(self, state: State[Any], player: int, /) -> dict[str, float]:
        return {"swap to come": self._swapped is None, "swapped": bool(self._swapped)}

    def max_length(self, length: int | None, /) -> int | None:
        return None if length is None else length + 1

    def __repr__(self) -> str:
        return repr_of_changes(self)


def _whose_turn(state: State[Any]) -> Any:
    return getattr(state, "whose_turn", state.to_move)
