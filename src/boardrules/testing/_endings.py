"""Whether games end, worked out exactly from a survey."""

from __future__ import annotations

import math
from bisect import bisect_left

from boardrules.testing._explore import Survey, Trail


def first_trap(survey: Survey) -> Trail | None:
    """Return the shortest trail to a state from which no moves lead to an end."""
    predecessors = _predecessors(survey)
    pending = [place for place, onward in enumerate(survey.successors) if not onward]
    pending += range(len(survey.successors), len(survey.trails))  # Not explored, so they may end.
    can_end = set(pending)
    for place in pending:
        for earlier in predecessors[place]:
            if earlier not in can_end:
                can_end.add(earlier)
                pending.append(earlier)
    return next((trail for place, trail in enumerate(survey.trails) if place not in can_end), None)


def overlong_game(survey: Survey, max_moves: int) -> Trail | None:
    """Return a game that is not over after `max_moves`, if there is one. Needs a whole survey."""
    successors, predecessors = survey.successors, _predecessors(survey)
    # The most moves that can follow each state. It stays infinite where a loop is in reach.
    longest = [math.inf] * len(successors)
    unknown = [len(onward) for onward in successors]
    ready = [place for place, count in enumerate(unknown) if not count]
    for place in ready:
        longest[place] = max((longest[later] + 1 for later in successors[place]), default=0)
        for earlier in predecessors[place]:
            unknown[earlier] -= 1
            if not unknown[earlier]:
                ready.append(earlier)
    if longest[0] <= max_moves:
        return None
    trail, place = survey.trails[0], 0
    for _ in range(max_moves):
        onward = max(successors[place], key=longest.__getitem__)
        trail = trail.then(trail.state.legal_moves()[successors[place].index(onward)])
        place = onward
    return trail


def trap_on(trail: Trail, max_states: int) -> Trail | None:
    """Return the first beginning of an endless game from which provably no end can be reached."""

    def is_trapped(beginning: Trail) -> bool:
        survey = Survey(beginning.state, max_states)
        return all(later.state.to_move is not None for later in survey) and survey.complete

    if not is_trapped(trail):
        return None
    beginnings = trail.beginnings()
    return beginnings[bisect_left(beginnings, True, key=is_trapped)]


def _predecessors(survey: Survey) -> list[list[int]]:
    predecessors: list[list[int]] = [[] for _ in survey.trails]
    for place, onward in enumerate(survey.successors):
        for later in onward:
            predecessors[later].append(place)
    return predecessors
