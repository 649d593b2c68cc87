"""What a law is given, apart from the state: the budget, moves to try, and what laws share."""

import io
import math
import pickle
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from time import monotonic
from typing import Any, TypeAlias

import attrs

from boardrules import CHANCE, BoardRulesError, FieldError, Rules, State
from boardrules.core._checks import check_type
from boardrules.core._outcome import Scale, payoff_scale
from boardrules.core._protocol import offers
from boardrules.protocols import Picture
from boardrules.testing._walks import Path, Viewer, listed, view_name

Problems: TypeAlias = Iterator[str]
"""A sentence for each way in which a law is broken."""


NONSENSE = ("", "?!", "no such move")

_CREDIT_PER_STATE = 10
_STATES_PER_SECOND = 2000  # A rough speed, to scale the expensive laws to a time limit.


class Budget:
    """What a check may spend: states, seconds, and the moves that its expensive laws play.

    Each such law starts with some credit, and earns more for every state that is checked. It is
    tried only while it has credit. So its work is spread over the whole game.

    Attributes:
        expected: How many of the states there may be time for.
        timed_out: Whether the time limit has cut anything short.
        turns: What `takes_turn` has counted.
    """

    def __init__(self, states: int, seconds: float = math.inf) -> None:
        self.states, self.seconds, self._started = states, seconds, monotonic()
        self.expected = int(max(0, min(states, seconds * _STATES_PER_SECOND)))
        self.timed_out = False
        self.turns = Counter[object]()
        self._credit, self._spent = _CREDIT_PER_STATE * self.expected, Counter[str]()

    def seconds_left(self) -> float:
        """Return how much of the time is left."""
        return self._started + self.seconds - monotonic()

    def is_late(self, part: float = 1) -> bool:
        """Say whether this part of the time has passed. The caller then stops a stage."""
        late = monotonic() - self._started > part * self.seconds
        self.timed_out |= late
        return late

    def earn(self) -> None:
        """Give each law its credit for one more state."""
        self._credit += _CREDIT_PER_STATE

    def allows(self, law: str, moves: int = 1) -> bool:
        """Say whether a law has this much credit."""
        return self._spent[law] + moves <= self._credit

    def spend(self, law: str, moves: int) -> None:
        """Charge a law for its work."""
        self._spent[law] += moves

    def takes_turn(self, job: object, most: int = 1) -> bool:
        """Say whether a job may be done once more, if it may be done `most` times in all."""
        self.turns[job] += 1
        return self.turns[job] <= most


@attrs.define(slots=False)
class Variant:
    """The rules under test, and what the laws remember about them from one state to the next.

    Attributes:
        local_classes: Those met so far that `pickle` cannot find by name.
        viewed: For each viewer and view, the first game that led to it.
    """

    rules: Rules[Any]
    local_classes: list[type] = attrs.field(factory=list)
    viewed: dict[tuple[Viewer, State[Any]], Path] = attrs.field(factory=dict)

    @cached_property
    def scale(self) -> Scale:
        """The range and the sum of the payoffs."""
        return payoff_scale(self.rules)

    @cached_property
    def encoding(self) -> Any:
        """What `rules.encoding()` returns."""
        return encoding_of(self.rules)

    @cached_property
    def plane_names(self) -> set[str]:
        """The names of the encoding's planes at the start."""
        return set(self.encoding.planes(self.rules.start().view(0), 0, ()))


@attrs.define(slots=False)
class Probe:
    """What the laws try on one state.

    Attributes:
        path: The game that led to the state.
        moves: Legal moves.
        other_moves: Moves from elsewhere in the game.
        texts: Notations from elsewhere in the game, and nonsense.
        seed: For any random choice.
        wide: Whether the state has too many moves to list.
        tried: The last move or text handed out by `each`, which a problem is blamed on.
    """

    variant: Variant
    budget: Budget
    path: Path
    moves: Sequence[Any] = ()
    other_moves: Sequence[Any] = ()
    texts: Sequence[str] = ()
    seed: int = 0
    wide: bool = False
    tried: tuple[Any, ...] = ()
    _following: dict[int, State[Any]] = attrs.field(factory=dict, init=False)

    @property
    def players(self) -> int:
        """How many play."""
        return self.variant.rules.players

    @cached_property
    def copy(self) -> Any:
        """The state's copy from a pickle."""
        return _round_trip(self.path.state, self.variant.local_classes)

    @cached_property
    def views(self) -> list[tuple[Viewer, State[Any]]]:
        """Each player's view, and an onlooker's if the game has one."""
        state = self.path.state
        views: list[tuple[Viewer, State[Any]]] = [(n, state.view(n)) for n in range(self.players)]
        with suppress(Exception):  # The game has none, or the law on it says what is wrong.
            if offers(public := state.onlooker_view(), "legal_moves"):
                views.append((None, public))
        return views

    @cached_property
    def versions(self) -> list[tuple[str, Any]]:
        """The state and each view that is not equal to it, with words that say which it is."""
        versions = [("", self.path.state)]
        for viewer, view in self.views:
            if not any(view is other or view == other for _, other in versions):
                versions.append((f"in {view_name(viewer)}, ", view))
        return versions

    @cached_property
    def picture(self) -> Picture | None:
        """The state's picture, if it has one. If that is faulty, the law on pictures says so."""
        with suppress(Exception):
            return check_type("picture", self.path.state.picture(), Picture, "a Picture")
        return None

    def after(self, move: object) -> Any:
        """Return the state after one of `moves`, which is played once for all the laws."""
        if id(move) not in self._following:  # Moves need not hash.
            self._following[id(move)] = self.path.state.after(move)
        return self._following[id(move)]

    def each(self, moves: Sequence[Any]) -> Iterator[Any]:
        """Hand out moves one by one."""
        for move in moves:
            self.tried = (move,)
            yield move
        self.tried = ()


def encoding_of(rules: Any) -> Any:
    """Return `rules.encoding()`, or `None` if the rules have none or say that they cannot."""
    try:
        return rules.encoding() if offers(rules, "encoding") else None
    except FieldError:
        raise
    except BoardRulesError:
        return None


def difference(a: State[Any], b: State[Any]) -> str | None:
    """Name a member in which two states differ."""
    if a.to_move != b.to_move:
        return "to_move"
    if a.outcome != b.outcome:
        return "outcome"
    return "legal_moves()" if listed(a.legal_moves()) != listed(b.legal_moves()) else None


def same_moves(first: Sequence[Any], second: Sequence[Any]) -> bool:
    """Say whether two lists have the same moves, in any order. The first has none twice."""
    if len(first) != len(second):
        return False
    try:
        return set(first) == set(second)
    except TypeError:  # Moves need not hash.
        return all(move in second for move in first)


def is_players_turn(state: State[Any]) -> bool:
    """Say whether a player is to move, and not chance or nobody."""
    return state.to_move not in (None, CHANCE)


def importable(thing: object) -> bool:
    """Say whether a class or a function can be found again by its module and name."""
    module = sys.modules.get(getattr(thing, "__module__", ""))
    names = getattr(thing, "__qualname__", "").split(".")
    return reduce(lambda owner, name: getattr(owner, name, None), names, module) is thing


def _round_trip(state: State[Any], local_classes: list[type]) -> Any:
    """Pickle a state and load it. Classes with no importable name go by `local_classes` instead."""
    with suppress(pickle.PicklingError, AttributeError):
        return pickle.loads(pickle.dumps(state))

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            if not isinstance(obj, type) or importable(obj):
                return None
            if obj not in local_classes:
                local_classes.append(obj)
            return local_classes.index(obj)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> type:
            return local_classes[pid]

    Pickler(file := io.BytesIO()).dump(state)
    return Unpickler(io.BytesIO(file.getvalue())).load()
