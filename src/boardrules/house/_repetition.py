"""Rules about a position that comes again, and the history that they need."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import reduce
from typing import Any, Self, cast

import attrs

from boardrules import CHANCE, BoardRulesError, Outcome, Rules, State, Violation
from boardrules.authoring import flag, repr_of_changes, unchecked_constructor, whole
from boardrules.core._fields import MEMORY
from boardrules.core._games import GameStatus, can_have_secrets, has_secrets
from boardrules.house._rule import HouseRule
from boardrules.house._standard import SWAP, scores_so_far

_FAN = 32


def _unlinked(links: tuple[Any, ...]) -> list[Any]:
    """Return the items of a linked list, which is `()` or `(item, rest)`."""
    items = []
    while links:
        item, links = links
        items.append(item)
    return items


def _counted(log: tuple[Any, ...]) -> Counter[Hashable]:
    return Counter(key for key, _ in _unlinked(log))


@attrs.define(repr=False, unsafe_hash=True, getstate_setstate=False)
class History(Collection[State[Any]]):
    """An immutable list of positions, with a count of each. Their order takes no part in `==`.

    A longer one shares all but a fixed number of bytes with the shorter.

    Args:
        viewer: In a view, the side that is looking. The keys are then what that side saw.
        size: How many positions it has.
        total: The sum of the hashes of their keys.
        table: A hash table in two levels, of which `adding` copies one path. A bucket is a linked
            list of `(hash, key)`. It holds the keys, so it never takes two positions for one.
        log: A linked list of `(key, state)`, the newest first. A view leaves out the states.
        by_side: What each side recalls, once a position has had a secret.
    """

    _viewer: int | None = None
    _size: int = 0
    _total: int = 0
    _table: Any = attrs.field(default=(((),) * _FAN,) * _FAN, eq=False)
    _log: tuple[Any, ...] = attrs.field(default=(), eq=_counted, hash=False)
    _by_side: "tuple[History, ...]" = ()

    def key(self, state: Any) -> Any:
        """Return what stands for a position, or `None` if it is not counted."""
        if state.to_move is None:
            return None
        has_key = hasattr(state, "position_key")
        key = state.position_key() if has_key else None if state.to_move is CHANCE else state
        if key is None or self._viewer is None or (view := state.view(self._viewer)) is state:
            return key
        # A view may go back to before a hidden move, and look like the position that was there.
        seen = view.position_key() if has_key else None
        return state.to_move, view if seen is None else seen

    def count(self, key: Any) -> int:
        """Return how often play has left a position."""
        code = hash((key,))  # A tuple spreads the hashes of small numbers.
        return _unlinked(self._table[code % _FAN][code // _FAN % _FAN]).count((code, key))

    def adding(self, state: State[Any]) -> "History":
        """Return the history with one more position, if that is counted."""
        if (key := self.key(state)) is None:
            return self
        if self._viewer is not None:
            return self._with(key)
        if not self._by_side and not has_secrets(state):
            return self._with(key, state)
        sides = map(self._recalled_by, range(state.rules.players))
        return self._with(key, state, tuple(side.adding(state) for side in sides))

    def _with(self, key: Any, state: Any = None, by_side: "tuple[History, ...]" = ()) -> "History":
        code, table = hash((key,)), list(self._table)
        table[code % _FAN] = row = list(table[code % _FAN])
        row[code // _FAN % _FAN] = (code, key), row[code // _FAN % _FAN]
        log = (key, state), self._log
        return History(self._viewer, self._size + 1, self._total + code, table, log, by_side)

    def view(self, state: State[Any], side: int | None) -> "History":
        """Return what one side recalls. Where there were secrets, an onlooker recalls nothing."""
        if self._viewer is None and not self._by_side and not has_secrets(state):
            return self
        return History() if side is None else self._recalled_by(side)

    def _recalled_by(self, side: int) -> "History":
        if self._viewer is not None:
            return self if side == self._viewer else History(side)
        return self._by_side[side] if self._by_side else attrs.evolve(self, viewer=side)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[State[Any]]:
        if self._viewer is not None:
            raise BoardRulesError("in a player's view, Repetition cannot list the past positions")
        return (state for _, state in reversed(_unlinked(self._log)))

    def __contains__(self, state: Any) -> bool:
        return self.count(self.key(state)) > 0

    def __repr__(self) -> str:
        return f"<{len(self)} position{'s' * (len(self) != 1)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Build it again: the lists are too deep to pickle, and hashes differ by process."""
        if self._viewer is None:
            return history_of, (tuple(self),)
        return _view_of, (self._viewer, [key for key, _ in _unlinked(self._log)])


def history_of(states: Iterable[State[Any]]) -> Collection[State[Any]]:
    """Return the history in which these positions have stood."""
    return states if isinstance(states, History) else reduce(History.adding, states, History())


def _view_of(side: int, keys: Iterable[Hashable]) -> History:
    return reduce(History._with, keys, History(side))


@attrs.frozen(repr=False)
class Repetition(HouseRule[Any, Any]):
    """The game is a draw when the same position has stood several times.

    The draw has the reason `"repetition"` and the scores so far. A game says what the same position
    is with `boardrules.protocols.HasPositionKey`. Without that, it is an equal state with a player
    to move. What other house rules remember is not part of it. In a game with secrets, a player's
    view recalls positions only as that player saw them.

    Attributes:
        times: How often a position must stand.
        forbid: Whether the move that would bring that about is illegal instead. With 2 times,
            that is Go's superko.
        seen: Its memory of the positions that play has left.
        changes_goal: `False`, since a draw leaves the game's evaluation true. See `HouseRule`.

    Examples:
        >>> Repetition(2, forbid=True)
        Repetition(times=2, forbid=True)
    """

    times: int = attrs.field(default=3, validator=whole(2))
    forbid: bool = attrs.field(default=False, validator=flag, kw_only=True)
    seen: Collection[State[Any]] = attrs.field(
        default=History(), converter=history_of, kw_only=True, metadata=MEMORY
    )
    changes_goal = False

    @property
    def _history(self) -> History:
        return cast(History, self.seen)

    def unused_hooks(self, rules: Rules[Any], /) -> list[str]:
        unused = "outcome" if self.forbid else "forbids_result"
        return [unused] if can_have_secrets(rules.start()) else [unused, "view"]

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        return self if _is_swap(before, move, after) else self._with(self._history.adding(before))

    def outcome(self, state: State[Any], outcome: Outcome | None, /) -> Outcome | None:
        if outcome is None and not self.forbid and self._stood(state) + 1 >= self.times:
            return Outcome(None, scores_so_far(state), "repetition")
        return outcome

    def game_status(
        self, state: State[Any], outcome: Outcome | None, status: GameStatus, /
    ) -> GameStatus:
        if outcome is None or outcome.reason != "repetition":
            return status
        return attrs.evolve(status, ending=f"the same position has stood {self.times} times")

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
        if seen is self.seen:
            return self
        if type(self) is Repetition:  # This runs at every move, so it skips the validators.
            return cast(Self, _new_repetition(self.times, forbid=self.forbid, seen=seen))
        return attrs.evolve(self, seen=seen)

    def __repr__(self) -> str:
        return repr_of_changes(self)


_new_repetition = unchecked_constructor(Repetition)


def _is_swap(before: State[Any], move: object, after: State[Any]) -> bool:
    """Say whether only the seats have changed, so that the position stands on and not again."""
    return isinstance(move, str) and move == SWAP and after == before
