"""Two ways through a game: breadth first, and deep at random."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Protocol, Self, TypeAlias

import attrs

from boardrules.core._chance import CHANCE

MOVES_PER_STATE = 50
"""A breadth-first walk may try this many, on average, for each state of its budget."""

MANY_MOVES = 20_000
"""A position with more legal moves than this is wide. Nothing may list them all."""

_FIRST_MOVES, _SPREAD_MOVES = 100, 10


def listed(moves: Sequence[Any]) -> tuple[Any, ...]:
    """Return all the moves, or of very many the first ones and a few from all over the list."""
    count = len(moves)
    if count <= MANY_MOVES:
        return tuple(moves)
    spread = range(count - 1, _FIRST_MOVES, -(count // _SPREAD_MOVES))
    return (*islice(moves, _FIRST_MOVES), *map(moves.__getitem__, reversed(spread)))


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
class Path:
    """A state, with the moves that led to it. Paths share their earlier parts."""

    state: Any
    move: Any = None
    previous: Path | None = None
    length: int = 0

    def then(self, move: object) -> Path:
        """Go on by one move."""
        return Path(self.state.after(move), move, self, self.length + 1)

    def prefixes(self) -> list[Path]:
        """Return the path of every length from 0 up to this one."""
        paths = [self]
        while paths[-1].previous is not None:
            paths.append(paths[-1].previous)
        return paths[::-1]

    def moves(self) -> list[Any]:
        """Return the moves in order."""
        return [path.move for path in self.prefixes()[1:]]


Advance: TypeAlias = Callable[[Path, Any], Path]


def random_move(state: Any, rng: Random) -> Any:
    """Pick evenly among a player's moves, or one of chance's by its odds."""
    return state.sample_chance(rng) if state.to_move is CHANCE else rng.choice(state.legal_moves())


def notations(start: Any, moves: Iterable[object]) -> tuple[str, ...]:
    """Write moves down, each as the state that it is played in writes it."""
    written = []
    for move in moves:
        written.append(start.format_move(move))
        start = start.after(move)
    return tuple(written)


class BreadthFirst:
    """A breadth-first walk. Iterating it yields a shortest path to each state, once.

    Attributes:
        paths: Those yielded so far.
        places: The index in `paths` of each state.
        successors: For each path that has been expanded, the index that each move leads to.
        complete: Whether every state has been yielded.
        cleared: Every state within this many moves of the start has been yielded.
    """

    def __init__(self, start: Node, max_states: int, advance: Advance = Path.then) -> None:
        self.paths = [Path(start)]
        self.places: dict[object, int] = {}
        self.successors: list[list[int]] = []
        self.complete = False
        self.cleared = 0
        self._max_states = max_states
        self._advance = advance

    def __iter__(self) -> Iterator[Path]:
        return (path for path, first in self.arrivals() if path is first)

    def arrivals(self) -> Iterator[tuple[Path, Path]]:
        """Yield every path tried, with the first path that reached an equal state."""
        paths, moves_left = self.paths, self._max_states * MOVES_PER_STATE
        yield paths[0], paths[0]
        self.places[paths[0].state] = 0
        for path in paths:  # The list is also the queue.
            self.cleared = path.length
            successors = []
            for move in path.state.legal_moves():
                following = self._advance(path, move)
                place = self.places.setdefault(following.state, len(paths))
                moves_left -= 1
                if place == self._max_states or moves_left < 0:
                    self.places.pop(following.state)
                    return
                if place == len(paths):
                    paths.append(following)
                successors.append(place)
                yield following, paths[place]
            self.successors.append(successors)
        self.complete = True


def random_walk(
    path: Path, rng: Random, *, biased: bool, advance: Advance = Path.then
) -> Iterator[Path]:
    """Play at random, and yield the path after each move, for as long as the game lasts.

    If `biased`, each mover mostly picks from one part of the list of moves. Games list related
    moves together, so that builds lines and races, which uniform play on a large board does not.
    """
    favourites: dict[object, tuple[float, int, int]] = {}
    while moves := path.state.legal_moves():
        index = rng.randrange(len(moves))
        if biased:
            mover = path.state.to_move
            if mover not in favourites:
                place = rng.choice((0, -1, index))
                favourites[mover] = rng.choice((0, 0.6, 0.95)), place, rng.choice((1, 2, 8))
            bias, place, spread = favourites[mover]
            if rng.random() < bias:
                offset = rng.randrange(spread)
                index = (place - offset if place < 0 else place + offset) % len(moves)
        path = advance(path, moves[index])
        yield path
