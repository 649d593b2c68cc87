"""Two ways through a game: breadth first, and deep at random."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, Protocol, Self, TypeAlias

import attrs

_MOVES_PER_STATE = 50  # A survey may try this many, on average, for each state of its budget.


class Node(Protocol):
    """The part of `State` that a walk needs."""

    @property
    def to_move(self) -> object:
        """Who moves."""

    def legal_moves(self) -> Sequence[Any]:
        """Return the moves."""

    def after(self, move: Any, /) -> Self:
        """Return the next node."""


@attrs.frozen(eq=False, repr=False)
class Trail:
    """A state, with the moves that led to it. Trails share their beginnings."""

    state: Any
    move: Any = None
    previous: Trail | None = None
    length: int = 0

    def then(self, move: object) -> Trail:
        """Go on by one move."""
        return Trail(self.state.after(move), move, self, self.length + 1)

    def beginnings(self) -> list[Trail]:
        """Return the trail of every length from 0 up to this one."""
        trails = [self]
        while trails[-1].previous is not None:
            trails.append(trails[-1].previous)
        return trails[::-1]

    def moves(self) -> list[Any]:
        """Return the moves in order."""
        return [trail.move for trail in self.beginnings()[1:]]


Advance: TypeAlias = Callable[[Trail, Any], Trail]


def notations(start: Any, moves: Iterable[object]) -> tuple[str, ...]:
    """Write moves down, each as the state that it is played in writes it."""
    written = []
    for move in moves:
        written.append(start.format_move(move))
        start = start.after(move)
    return tuple(written)


class Survey:
    """A breadth-first walk. Iterating it yields a shortest trail to each state, once.

    Attributes:
        trails: Those yielded so far.
        places: The index in `trails` of each state.
        successors: For each trail that has been expanded, the index that each move leads to.
        complete: Whether every state has been yielded.
        cleared: Every state within this many moves of the start has been yielded.
    """

    def __init__(self, start: Node, max_states: int, advance: Advance = Trail.then) -> None:
        self.trails = [Trail(start)]
        self.places: dict[object, int] = {}
        self.successors: list[list[int]] = []
        self.complete = False
        self.cleared = 0
        self._max_states = max_states
        self._advance = advance

    def __iter__(self) -> Iterator[Trail]:
        return (trail for trail, first in self.arrivals() if trail is first)

    def arrivals(self) -> Iterator[tuple[Trail, Trail]]:
        """Yield every trail tried, with the first trail that reached an equal state."""
        trails, moves_left = self.trails, self._max_states * _MOVES_PER_STATE
        yield trails[0], trails[0]
        self.places[trails[0].state] = 0
        for trail in trails:  # The list is also the queue.
            self.cleared = trail.length
            successors = []
            for move in trail.state.legal_moves():
                onward = self._advance(trail, move)
                place = self.places.setdefault(onward.state, len(trails))
                moves_left -= 1
                if place == self._max_states or moves_left < 0:
                    self.places.pop(onward.state)
                    return
                if place == len(trails):
                    trails.append(onward)
                successors.append(place)
                yield onward, trails[place]
            self.successors.append(successors)
        self.complete = True


def wander(
    trail: Trail, rng: Random, *, habits: bool, advance: Advance = Trail.then
) -> Iterator[Trail]:
    """Play at random, and yield the trail after each move, for as long as the game lasts.

    With `habits`, each mover mostly keeps to one place in the list of moves. Games list related
    moves together, so that builds the lines and races which even play on a large board never does.
    """
    favourites: dict[object, tuple[float, int, int]] = {}
    while moves := trail.state.legal_moves():
        index = rng.randrange(len(moves))
        if habits:
            mover = trail.state.to_move
            if mover not in favourites:
                place = rng.choice((0, -1, index))
                favourites[mover] = rng.choice((0, 0.6, 0.95)), place, rng.choice((1, 2, 8))
            loyalty, place, spread = favourites[mover]
            if rng.random() < loyalty:
                stray = rng.randrange(spread)
                index = (place - stray if place < 0 else place + stray) % len(moves)
        trail = advance(trail, moves[index])
        yield trail
