"""What `Repetition` remembers: the positions that play has left behind."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from typing import Any

from boardrules import CHANCE, BoardRulesError, State
from boardrules.house._standard._tally import Tally


class History(Collection[State[Any]]):
    """An immutable list of positions, with a count of each. Their order takes no part in `==`.

    Args:
        counts: How often each position has stood.
        by_side: The same as each side saw them, once one of them has had a secret.
        viewer: In a view, the side that is looking. `counts` are then as that side saw them.
        chain: The states as nested pairs, so that a record can save them. A view has none.
    """

    __slots__ = ("_by_side", "_chain", "_counts", "_viewer")

    def __init__(
        self,
        counts: Tally,
        by_side: tuple[Tally, ...] = (),
        viewer: int | None = None,
        chain: tuple[Any, ...] = (),
    ) -> None:
        self._counts, self._by_side, self._viewer, self._chain = counts, by_side, viewer, chain

    def key(self, state: State[Any]) -> Any:
        """Return what stands for a position, or `None` if it is not counted."""
        return _key(state, self._viewer)

    def count(self, key: Any) -> int:
        """Return how often play has left a position."""
        return self._counts.count(key)

    def adding(self, state: State[Any]) -> History:
        """Return the history with one more position, if that is counted."""
        if (key := self.key(state)) is None:
            return self
        if self._viewer is not None:
            return History(self._counts.adding(key), viewer=self._viewer)
        by_side = self._by_side
        if by_side or _has_secret(state):
            tallies = by_side or [self._counts] * state.rules.players
            by_side = tuple(tally.adding(_key(state, side)) for side, tally in enumerate(tallies))
        return History(self._counts.adding(key), by_side, None, (self._chain, state))

    def view(self, state: State[Any], side: int | None) -> History:
        """Return what one side recalls. Where there were secrets, an onlooker recalls nothing."""
        if self._viewer is None and not self._by_side and not _has_secret(state):
            return self
        if side is None:
            return EMPTY
        if self._viewer is not None:
            return self if side == self._viewer else History(Tally(), viewer=side)
        return History(self._by_side[side] if self._by_side else self._counts, viewer=side)

    def __len__(self) -> int:
        return len(self._counts)

    def __iter__(self) -> Iterator[State[Any]]:
        if self._viewer is not None:
            raise BoardRulesError("in a player's view, Repetition cannot list the past positions")
        states: list[State[Any]] = []
        chain = self._chain
        while chain:
            chain, state = chain
            states.append(state)
        return iter(states[::-1])

    def __contains__(self, state: Any) -> bool:
        return self.count(self.key(state)) > 0

    def _value(self) -> tuple[Any, ...]:
        return self._counts, self._by_side, self._viewer

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, History) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._counts)

    def __repr__(self) -> str:
        return f"<{len(self)} position{'s' * (len(self) != 1)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._viewer is not None:
            return History, self._value()
        return history_of, (tuple(self),)  # The chain is too deep to pickle.


EMPTY = History(Tally())


def history_of(states: Iterable[State[Any]]) -> Collection[State[Any]]:
    """Return the history in which these positions have stood."""
    return states if isinstance(states, History) else reduce(History.adding, states, EMPTY)


def can_have_secrets(state: State[Any]) -> bool:
    """Say whether a game writes its own `view`."""
    return type(state).view is not State.view


def _has_secret(state: State[Any]) -> bool:
    sides = range(state.rules.players) if can_have_secrets(state) else ()
    return any(state.view(side) is not state for side in sides)


def _key(state: Any, viewer: int | None) -> Any:
    if state.to_move is None:
        return None
    has_key = hasattr(state, "position_key")
    key = state.position_key() if has_key else None if state.to_move is CHANCE else state
    if key is None or viewer is None or (view := state.view(viewer)) is state:
        return key
    # A view may go back to before a hidden move, and look like the position that was there.
    seen = view.position_key() if has_key else None
    return state.to_move, view if seen is None else seen
