"""The laws on chance's moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from random import Random
from typing import Any

from boardrules.core._chance import CHANCE
from boardrules.core._errors import brief
from boardrules.core._protocol import State
from boardrules.testing._laws._probe import Probe, Problems
from boardrules.testing._laws._statistics import IMPOSSIBLE, surprise

_SAMPLES = 8
_DRAWS = 3000
_STATES_TO_COUNT, _WITH_EQUAL_ODDS = 24, 6


def chance(state: State[Any], probe: Probe) -> Problems:
    """Odds are exact, positive and sum to 1, and only listed moves are drawn."""
    if state.to_move is not CHANCE:
        return
    outcomes, legal = tuple(state.chance_outcomes()), list(state.legal_moves())
    listed = [move for move, _ in outcomes]
    if listed != legal and (len(listed) != len(legal) or any(m not in listed for m in legal)):
        yield f"chance_outcomes() lists {brief(listed)}, but legal_moves() lists {brief(legal)}"
    for move, odds in outcomes:
        if not isinstance(odds, Rational) or odds <= 0:
            yield f"the odds of {state.format_move(move)} are {odds!r}, not a positive Fraction"
    if (total := sum(odds for _, odds in outcomes)) != 1:
        yield f"the odds sum to {total}, not to 1"
    rng, twin = Random(probe.seed), Random(probe.seed)
    for _ in range(_SAMPLES):
        if (move := state.sample_chance(rng)) not in legal:
            yield f"sample_chance gave {brief(move)}, which is not listed"
        if state.sample_chance(twin) != move:
            yield "sample_chance gave different moves from equal generators"
    if len(legal) > 1 and rng.getrandbits(64) == Random(probe.seed).getrandbits(64):
        yield "sample_chance does not draw from the generator that it is given"


def fair_draws(state: State[Any], probe: Probe) -> Problems:
    """A game's own `sample_chance` draws each move about as often as its odds say."""
    counted = probe.budget.counted
    own = getattr(type(state), "sample_chance", None) is not State.sample_chance
    if state.to_move is not CHANCE or not own or len(counted) == _STATES_TO_COUNT:
        return
    outcomes = tuple(state.chance_outcomes())
    listed = tuple(Fraction(odds) for _, odds in outcomes)
    if state in counted or list(counted.values()).count(listed) == _WITH_EQUAL_ODDS:
        return
    counted[state] = listed
    rng = Random(0)  # Not the probe's seed, so that a state gets one verdict however it is reached.
    draws = [state.sample_chance(rng) for _ in range(_DRAWS)]
    try:
        count_of: Callable[[Any], int] = Counter(draws).__getitem__
    except TypeError:  # Moves need not hash.
        count_of = draws.count
    for (move, _), odds in zip(outcomes, listed, strict=True):
        count = count_of(move)
        if surprise(count, _DRAWS, odds) > IMPOSSIBLE:
            yield (
                f"the odds of {state.format_move(move)} are {odds}, but sample_chance drew it "
                f"{count:,} times in {_DRAWS:,}"
            )
