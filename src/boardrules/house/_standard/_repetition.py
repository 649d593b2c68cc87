"""Rules about a position that comes again."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, Self

import attrs

from boardrules import CHANCE, Outcome, Rules, State, Violation
from boardrules.authoring import flag, repr_of_changes, whole
from boardrules.house._rule import HouseRule
from boardrules.house._standard._pie import SWAP
from boardrules.house._standard._tally import Tally

_NOTHING = Tally()


def _tally(keys: Iterable[Hashable]) -> Tally:
    return keys if isinstance(keys, Tally) else Tally(keys)


def _tallies(each: Iterable[Iterable[Hashable]]) -> tuple[Tally, ...]:
    return tuple(map(_tally, each))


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
    # The positions that play has left behind.
    _seen: Tally = attrs.field(default=_NOTHING, converter=_tally, kw_only=True)
    # The same as each side saw them, once one of them has had a secret.
    _seen_by: tuple[Tally, ...] = attrs.field(default=(), converter=_tallies, kw_only=True)
    # In a view, the side whose sight of the positions `_seen` holds.
    _viewer: int | None = attrs.field(default=None, validator=whole(0, optional=True), kw_only=True)

    def unused_hooks(self, rules: Rules[Any], /) -> list[str]:
        unused = "outcome" if self.forbid else "forbids_result"
        return [unused] if _can_have_secrets(rules.start()) else [unused, "view"]

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        key = _key(before, self._viewer)
        if key is None or _is_swap(before, move, after):
            return self
        seen_by = self._seen_by
        if self._viewer is None and (seen_by or _has_secret(before)):
            seen_by = tuple(
                tally.adding(_key(before, side))
                for side, tally in enumerate(seen_by or [self._seen] * before.rules.players)
            )
        return attrs.evolve(self, seen=self._seen.adding(key), seen_by=seen_by)

    def outcome(self, state: State[Any], outcome: Outcome | None, /) -> Outcome | None:
        if outcome is not None or self.forbid:
            return outcome
        key = _key(state, self._viewer)
        if key is None or self._seen.count(key) + 1 < self.times:
            return None
        return Outcome(None, (0,) * state.rules.players, "repetition")

    def forbids_result(
        self, before: State[Any], move: object, after: State[Any], /
    ) -> Violation | None:
        key = _key(after, self._viewer) if self.forbid else None
        if key is None or _is_swap(before, move, after):
            return None
        stood = self._seen.count(key)
        if stood + 2 == self.times and key == _key(before, self._viewer):
            stood += 1
        if stood + 1 < self.times:
            return None
        often = "before" if stood == 1 else f"{stood} times"
        message = f"that would bring back a position that has stood {often}"
        return Violation("repetition", None, message, details={"times": stood})

    def view(self, state: State[Any], player: int | None, /) -> Self:
        if self._viewer is None and not self._seen_by and not _has_secret(state):
            return self
        if player is None or self._viewer not in (None, player):
            return attrs.evolve(self, seen=_NOTHING, seen_by=(), viewer=player)
        seen = self._seen_by[player] if self._seen_by else self._seen
        return attrs.evolve(self, seen=seen, seen_by=(), viewer=player)

    def planes(self, state: State[Any], player: int, /) -> dict[str, float]:
        stood = self._seen.count(_key(state, self._viewer))
        return {"repetitions": min(stood / (self.times - 1), 1)}

    def __repr__(self) -> str:
        return repr_of_changes(self)


def _key(state: State[Any], viewer: int | None) -> Any:
    """Return what stands for a position, or `None` if it is not counted."""
    if state.to_move is None:
        return None
    key = _own_key(state) if hasattr(state, "position_key") or state.to_move is not CHANCE else None
    if key is None or viewer is None or (view := state.view(viewer)) is state:
        return key
    # A view may go back to before a hidden move, and look like the position that was there.
    seen = _own_key(view)
    return state.to_move, view if seen is None else seen


def _own_key(state: Any) -> Any:
    return state.position_key() if hasattr(state, "position_key") else state


def _can_have_secrets(state: State[Any]) -> bool:
    return type(state).view is not State.view


def _has_secret(state: State[Any]) -> bool:
    sides = range(state.rules.players) if _can_have_secrets(state) else ()
    return any(state.view(side) is not state for side in sides)


def _is_swap(before: State[Any], move: object, after: State[Any]) -> bool:
    """Say whether only the seats have changed, so that the position stands on and not again."""
    return isinstance(move, str) and move == SWAP and after == before
