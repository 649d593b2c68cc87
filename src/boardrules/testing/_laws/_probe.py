"""What a law is given, apart from the state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import attrs

from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._outcome import Outcome, Scale, payoff_scale
from boardrules.core._protocol import Rules, State
from boardrules.testing._pickling import round_trip
from boardrules.testing._walks import Path, listed

Problems: TypeAlias = Iterator[str]
"""A sentence for each way in which a law is broken."""

Viewer: TypeAlias = int | None
"""A seat, or `None` for an onlooker."""

NONSENSE = ("", "?!", "no such move")

_CREDIT_PER_STATE = 10


class Budget:
    """Keeps the cost of the expensive laws in proportion to the check, counted in moves played.

    Each such law starts with some credit, and earns more for every state that is checked. It is
    tried only while it has credit. So its work is spread over the whole game.

    Args:
        size: The starting credit, as a number of states.

    Attributes:
        states: That number, and those that have been checked.
        counted: The states whose draws `fair_draws` has counted, with their odds.
        played_out: The states whose playouts have been counted.
    """

    def __init__(self, size: int) -> None:
        self.states = size
        self.counted: dict[State[Any], tuple[Fraction, ...]] = {}
        self.played_out: set[State[Any]] = set()
        self._spent: dict[str, int] = {}

    def allows(self, law: str, moves: int = 1) -> bool:
        """Say whether a law has this much credit."""
        return self._spent.get(law, 0) + moves <= _CREDIT_PER_STATE * self.states

    def spend(self, law: str, moves: int) -> None:
        """Charge a law for its work."""
        self._spent[law] = self._spent.get(law, 0) + moves


@attrs.define(slots=False)
class Variant:
    """The rules under test, and what the laws remember about them from one state to the next.

    Attributes:
        local_classes: Those met so far that `pickle` cannot find by name.
        viewed: For each viewer and view, the first game that led to it.
        well_paid: The outcomes whose payoffs have been found to fit the scale.
    """

    rules: Rules[Any]
    local_classes: list[type]
    viewed: dict[tuple[Viewer, State[Any]], Path] = attrs.field(factory=dict)
    well_paid: set[Outcome] = attrs.field(factory=set)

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
        tried: The last move or text handed out by `each`, which a problem is blamed on.
    """

    variant: Variant
    budget: Budget
    path: Path
    moves: Sequence[Any] = ()
    other_moves: Sequence[Any] = ()
    texts: Sequence[str] = ()
    seed: int = 0
    tried: tuple[Any, ...] = ()
    _following: dict[int, State[Any]] = attrs.field(factory=dict, init=False)

    @property
    def players(self) -> int:
        """How many play."""
        return self.variant.rules.players

    @cached_property
    def copy(self) -> State[Any]:
        """The state's copy from a pickle."""
        state: State[Any] = self.path.state
        return round_trip(state, self.variant.local_classes)

    @cached_property
    def views(self) -> list[tuple[Viewer, State[Any]]]:
        """Each player's view, and an onlooker's if the game has one."""
        state = self.path.state
        views: list[tuple[Viewer, State[Any]]] = [(n, state.view(n)) for n in range(self.players)]
        if hasattr(state, "onlooker_view"):
            with suppress(Exception):  # The law on it says what is wrong.
                if hasattr(public := state.onlooker_view(), "legal_moves"):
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
    def picture(self) -> Any:
        """What the state's `picture()` returns."""
        return self.path.state.picture()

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


def view_of(state: Any, viewer: Viewer) -> State[Any]:
    """Return what a player or an onlooker sees."""
    view: State[Any] = state.onlooker_view() if viewer is None else state.view(viewer)
    return view


def view_name(viewer: Viewer) -> str:
    """Write the call that gives a view."""
    return "onlooker_view()" if viewer is None else f"view({viewer})"


def encoding_of(rules: Any) -> Any:
    """Return `rules.encoding()`, or `None` if the rules have none or say that they cannot."""
    try:
        return rules.encoding() if hasattr(rules, "encoding") else None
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
