"""Two ways through a game, breadth first and deep at random, and whether games end."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any, TypeAlias

import attrs

from boardrules.core._protocol import CHANCE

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


@attrs.frozen(eq=False, repr=False)
class Path:
    """A state, with the moves that led to it. Paths share their earlier parts.

    Of a state, a walk needs only `to_move`, `legal_moves` and `after`.
    """

    state: Any
    move: Any = None
    previous: "Path | None" = None
    length: int = 0

    def then(self, move: object) -> "Path":
        """Go on by one move."""
        return Path(self.state.after(move), move, self, self.length + 1)

    def prefixes(self) -> "list[Path]":
        """Return the path of every length from 0 up to this one."""
        paths = [self]
        while paths[-1].previous is not None:
            paths.append(paths[-1].previous)
        return paths[::-1]

    def moves(self) -> list[Any]:
        """Return the moves in order."""
        return [path.move for path in self.prefixes()[1:]]

    def notations(self) -> list[str]:
        """Write the moves down, each as the state that it is played in writes it."""
        return [before.state.format_move(after.move) for before, after in pairwise(self.prefixes())]

    def text(self) -> str:
        """Write the moves down in one string."""
        return " ".join(self.notations())


Advance: TypeAlias = Callable[[Path, Any], Path]


Viewer: TypeAlias = int | None
"""A seat, or `None` for an onlooker."""


def view_of(state: Any, viewer: Viewer) -> Any:
    """Return what a player or an onlooker sees."""
    return state.onlooker_view() if viewer is None else state.view(viewer)


def view_name(viewer: Viewer) -> str:
    """Write the call that gives a view."""
    return "onlooker_view()" if viewer is None else f"view({viewer})"


def random_move(state: Any, rng: Random) -> Any:
    """Pick evenly among a player's moves, or one of chance's by its odds."""
    return state.sample_chance(rng) if state.to_move is CHANCE else rng.choice(state.legal_moves())


class BreadthFirst:
    """A breadth-first walk. Iterating it yields a shortest path to each state, once.

    Attributes:
        paths: Those yielded so far.
        places: The index in `paths` of each state.
        successors: For each path that has been expanded, the index that each move leads to.
        complete: Whether every state has been yielded.
        cleared: Every state within this many moves of the start has been yielded.
    """

    def __init__(self, start: object, max_states: int, advance: Advance = Path.then) -> None:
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

    def first_trap(self) -> Path | None:
        """Return the shortest path to a state from which no moves lead to an end."""
        predecessors = self._predecessors()
        pending = [place for place, following in enumerate(self.successors) if not following]
        pending += range(len(self.successors), len(self.paths))  # Not explored, so they may end.
        can_end = set(pending)
        for place in pending:
            pending += (earlier := set(predecessors[place]) - can_end)
            can_end |= earlier
        return next((path for place, path in enumerate(self.paths) if place not in can_end), None)

    def overlong_game(self, max_moves: int) -> Path | None:
        """Return a game that is not over after `max_moves`, if any. The walk must be complete."""
        successors, predecessors = self.successors, self._predecessors()
        # The most moves that can follow each state. It stays infinite where a loop is in reach.
        longest = [math.inf] * len(successors)
        unknown = [len(following) for following in successors]
        ready = [place for place, count in enumerate(unknown) if not count]
        for place in ready:
            longest[place] = max((longest[later] + 1 for later in successors[place]), default=0)
            for earlier in predecessors[place]:
                unknown[earlier] -= 1
                if not unknown[earlier]:
                    ready.append(earlier)
        if longest[0] <= max_moves:
            return None
        path, place = self.paths[0], 0
        for _ in range(max_moves):
            following = max(successors[place], key=longest.__getitem__)
            path = path.then(path.state.legal_moves()[successors[place].index(following)])
            place = following
        return path

    def _predecessors(self) -> list[list[int]]:
        predecessors: list[list[int]] = [[] for _ in self.paths]
        for place, following in enumerate(self.successors):
            for later in following:
                predecessors[later].append(place)
        return predecessors


def trap_on(path: Path, max_states: int) -> Path | None:
    """Return the first prefix of an endless game from which provably no end can be reached."""

    def is_trapped(prefix: Path) -> bool:
        walk = BreadthFirst(prefix.state, max_states)
        return all(later.state.to_move is not None for later in walk) and walk.complete

    if not is_trapped(path):
        return None
    prefixes = path.prefixes()
    return prefixes[bisect_left(prefixes, True, key=is_trapped)]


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


def moves_near(states: Sequence[Any], length: int, each: int) -> dict[str, Any]:
    """Collect moves by notation: up to `each` from these states, and random play after them."""
    games = (islice(random_walk(Path(one), Random(0), biased=False), length) for one in states)
    met = (*states, *(path.state for game in games for path in game))
    return {str(one.format_move(m)): m for one in met for m in islice(one.legal_moves(), each)}
