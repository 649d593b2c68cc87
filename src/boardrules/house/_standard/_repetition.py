"""Rules about a position that comes again."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Self, cast

import attrs

from boardrules import Outcome, Rules, State, Violation
from boardrules.authoring import flag, repr_of_changes, whole
from boardrules.house._rule import HouseRule
from boardrules.house._standard._history import EMPTY, History, can_have_secrets, history_of
from boardrules.house._standard._pie import SWAP


@attrs.frozen(repr=False)
class Repetition(HouseRule[Any, Any]):
    """The game is a draw when the same position has stood several times.

    The reason is `"repetition"`. A game says what the same position is with
    `boardrules.protocols.HasPositionKey`. Without that, it is an equal state with a player to
    move. In a game with secrets, a player's view recalls positions only as that player saw them.

    Attributes:
        times: How often a position must stand.
        forbid: Whether the move that would bring that about is illegal instead. With 2 times,
            that is Go's superko.

    Examples:
        >>> Repetition(2, forbid=True)
        Repetition(times=2, forbid=True)
    """

    times: int = attrs.field(default=3, validator=whole(2))
    forbid: bool = attrs.field(default=False, validator=flag, kw_only=True)
    _seen: Collection[State[Any]] = attrs.field(default=EMPTY, converter=history_of, kw_only=True)

    @property
    def _history(self) -> History:
        return cast(History, self._seen)

    def unused_hooks(self, rules: Rules[Any], /) -> list[str]:
        unused = "outcome" if self.forbid else "forbids_result"
        return [unused] if can_have_secrets(rules.start()) else [unused, "view"]

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        return self if _is_swap(before, move, after) else self._with(self._history.adding(before))

    def outcome(self, state: State[Any], outcome: Outcome | None, /) -> Outcome | None:
        if outcome is None and not self.forbid and self._stood(state) + 1 >= self.times:
            return Outcome(None, (0,) * state.rules.players, "repetition")
        return outcome

    def forbids_result(
        self, before: State[Any], move: object, after: State[Any], /
    ) -> Violation | None:
        history = self._history
        key = history.key(after)
        if key is None or not self.forbid or _is_swap(before, move, after):
            return None
        stood = history.count(key) + (key == history.key(before))
        if stood + 1 < self.times:
            return None
        often = "before" if stood == 1 else f"{stood} times"
        message = f"that would bring back a position that has stood {often}"
        return Violation("repetition", None, message, details={"times": stood})

    def view(self, state: State[Any], player: int | None, /) -> Self:
        return self._with(self._history.view(state, player))

    def planes(self, state: State[Any], player: int, /) -> dict[str, float]:
        return {"repetitions": min(self._stood(state) / (self.times - 1), 1)}

    def _stood(self, state: State[Any]) -> int:
        return self._history.count(self._history.key(state))

    def _with(self, seen: History) -> Self:
        return self if seen is self._seen else attrs.evolve(self, seen=seen)

    def __repr__(self) -> str:
        return repr_of_changes(self)


def _is_swap(before: State[Any], move: object, after: State[Any]) -> bool:
    """Say whether only the seats have changed, so that the position stands on and not again."""
    return isinstance(move, str) and move == SWAP and after == before
