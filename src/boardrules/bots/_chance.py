"""Where chance may lead: everywhere, or a fair sample of a run of chance moves."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from boardrules.core._chance import CHANCE
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")

# A run of throws may have no end, and a search looks at its clock only between runs.
_LONGEST_RUN = 100


def every_outcome(state: State[MoveT]) -> Iterator[tuple[State[MoveT], float]]:
    """Yield the state after each of chance's moves, with its odds."""
    for move, odds in state.chance_outcomes():
        yield state.after(move), float(odds)


def sampled_runs(
    state: State[MoveT], samples: int, seed: int
) -> Iterator[tuple[State[MoveT], float]]:
    """Yield about `samples` ends of the run of chance moves from here, with weights that sum to 1.

    Where there are samples enough for every outcome, they are dealt out by the odds, and the
    weights are exact. Only where there are not is anything drawn. No outcome is favoured.
    """
    pending = [(state, 1.0, samples, 0)]
    rng = random.Random(seed)
    while pending:
        state, weight, samples, length = pending.pop()
        if state.to_move is not CHANCE or length == _LONGEST_RUN:
            yield state, weight
            continue
        if samples == 1:
            parts = [(state.sample_chance(rng), 1.0, 1)]
        elif len(state.legal_moves()) <= samples:
            odds = [(move, float(odds)) for move, odds in state.chance_outcomes()]
            parts = [(move, part, max(1, int(samples * part))) for move, part in odds]
        else:
            drawn = Counter(state.sample_chance(rng) for _ in range(samples))
            parts = [(move, count / samples, count) for move, count in drawn.items()]
        pending += [(state.after(move), weight * part, n, length + 1) for move, part, n in parts]
