"""Whether games end, worked out exactly from a breadth-first walk."""

from __future__ import annotations

import math
from bisect import bisect_left

from boardrules.testing._walks import BreadthFirst, Path


def first_trap(walk: BreadthFirst) -> Path | None:
    """Return the shortest path to a state from which no moves lead to an end."""
    predecessors = _predecessors(walk)
    pending = [place for place, following in enumerate(walk.successors) if not following]
    pending += range(len(walk.successors), len(walk.paths))  # Not explored, so they may end.
    can_end = set(pending)
    for place in pending:
        for earlier in predecessors[place]:
            if earlier not in can_end:
                can_end.add(earlier)
                pending.append(earlier)
    return next((path for place, path in enumerate(walk.paths) if place not in can_end), None)


def overlong_game(walk: BreadthFirst, max_moves: int) -> Path | None:
    """Return a game that is not over after `max_moves`, if there is one. Needs a complete walk."""
    successors, predecessors = walk.successors, _predecessors(walk)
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
    path, place = walk.paths[0], 0
    for _ in range(max_moves):
        following = max(successors[place], key=longest.__getitem__)
        path = path.then(path.state.legal_moves()[successors[place].index(following)])
        place = following
    return path


def trap_on(path: Path, max_states: int) -> Path | None:
    """Return the first prefix of an endless game from which provably no end can be reached."""

    def is_trapped(prefix: Path) -> bool:
        walk = BreadthFirst(prefix.state, max_states)
        return all(later.state.to_move is not None for later in walk) and walk.complete

    if not is_trapped(path):
        return None
    prefixes = path.prefixes()
    return prefixes[bisect_left(prefixes, True, key=is_trapped)]


def _predecessors(walk: BreadthFirst) -> list[list[int]]:
    predecessors: list[list[int]] = [[] for _ in walk.paths]
    for place, following in enumerate(walk.successors):
        for later in following:
            predecessors[later].append(place)
    return predecessors
