"""The laws on what is drawn at random: chance's moves, and a game's shortcut for random play."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from numbers import Rational
from random import Random
from typing import Any

from boardrules import CHANCE, Outcome, State
from boardrules.core._errors import brief
from boardrules.testing._laws._probe import Budget, Probe, Problems, same_moves
from boardrules.testing._walks import random_move

_IMPOSSIBLE = 25
"""By Chernoff's bound, a fair count has a `_surprise` above this at most 2 times in e ** 25.

The sum of two counts' surprises passes it fewer than 2 times in a thousand million.
"""

_SAMPLES = 8
_DRAWS = 3000  # This shows a coin that falls 60 to 40, and not a slight bias.
_STATES_TO_COUNT, _WITH_EQUAL_ODDS = 24, 6

_NO_LIMIT = 100_000
_LONGEST_GAME = 2000  # Odds are compared only where a game ends sooner.
_FIRST_DRAWS = 250  # In one state, this usually shows odds that are 15 percentage points off.
_MORE_DRAWS = (1000, 4000, 16_000)  # Each is drawn only if the sample before it looks wrong.
_EXACT_MOVES = 300  # How far exact odds are worked out.
_LEAST_CREDIT = 2000  # Credit is saved up to this, or only the shortest games would be tried.


def chance(state: State[Any], probe: Probe) -> Problems:
    """Odds are exact, positive and sum to 1, and only listed moves are drawn."""
    outcomes, legal = tuple(state.chance_outcomes()), list(state.legal_moves())
    listed = [move for move, _ in outcomes]
    if not same_moves(legal, listed):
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
    turn = probe.budget.takes_turn
    own = getattr(type(state), "sample_chance", None) is not State.sample_chance
    if not own or not turn(("draws", state)):
        return
    outcomes = tuple(state.chance_outcomes())
    listed = tuple(Fraction(odds) for _, odds in outcomes)
    if not (turn(listed, _WITH_EQUAL_ODDS) and turn("draws", _STATES_TO_COUNT)):
        return
    rng = Random(0)  # Not the probe's seed, so that a state gets one verdict however it is reached.
    draws = [state.sample_chance(rng) for _ in range(_DRAWS)]
    try:
        count_of: Callable[[Any], int] = Counter(draws).__getitem__
    except TypeError:  # Moves need not hash.
        count_of = draws.count
    for (move, _), odds in zip(outcomes, listed, strict=True):
        if _surprise(count := count_of(move), _DRAWS, odds) > _IMPOSSIBLE:
            drawn = f"sample_chance drew it {count:,} times in {_DRAWS:,}"
            yield f"the odds of {state.format_move(move)} are {odds}, but {drawn}"


def playout(state: Any, probe: Probe) -> Problems:
    """`playout` has the odds of real random play, with any limit on the moves.

    Every seed here is fixed, so that a state gets one verdict however it is reached.
    """
    budget, rng = probe.budget, Random(0)
    for limit in (_NO_LIMIT, 1):
        result = state.playout(rng, limit)
        if not isinstance(result, Outcome | None) and getattr(result, "to_move", None) is None:
            said = f"playout(rng, {limit}) returns {brief(result)}"
            yield f"{said}, and not an Outcome, an unfinished state or None"
    if not budget.allows("playout", _LEAST_CREDIT) or ("playout", state) in budget.turns:
        return
    _, length = _play(state, Random(0), _LONGEST_GAME)
    budget.spend("playout", length)
    if length == _LONGEST_GAME or not budget.allows("playout", _FIRST_DRAWS * length):
        return
    budget.takes_turn(("playout", state))
    rng, twin = Random(0), Random(0)
    if any(state.playout(rng, n) != state.playout(twin, n) for n in (_NO_LIMIT, 1) * 10):
        yield "playout gave different results from equal generators"
    # A limit is mostly got wrong by one move, which a small sample shows.
    limits = dict.fromkeys((length, length - 1, length // 2, 1), _FIRST_DRAWS // 5)
    for limit, draws in ({_NO_LIMIT: _FIRST_DRAWS} | limits).items():
        if limit and state.playout(Random(0), limit) is not None:
            problems = _compare_odds(state, limit, draws, budget)
            yield from (f"playout(rng, {limit}) {text}" for text in problems)


def _compare_odds(state: Any, limit: int, first_draws: int, budget: Budget) -> Problems:
    """Compare the shortcut with exact odds if they can be worked out, and else with real play."""
    exact = _exact_odds(state, limit, budget)
    for draws in (first_draws, *_MORE_DRAWS):
        rng, results, played = Random(draws), [], []
        for _ in range(draws):
            result, moves = state.playout(rng, limit), 1
            if result is None:  # The shortcut declined, and a caller would play the moves.
                result, moves = _play(state, rng, limit)
            results.append(result)
            if exact is None:
                result, moves = _play(state, rng, limit)
                played.append(result)
            budget.spend("playout", moves)
        found, expected = _events(Counter(results)), _events(exact or Counter(played))
        scores = {}
        for event in {**found, **expected}:
            count, other = found[event], expected[event]
            if exact is None:
                pooled = Fraction(count + other, 2 * draws)
                scores[event] = _surprise(count, draws, pooled) + _surprise(other, draws, pooled)
            else:
                scores[event] = _surprise(count, draws, Fraction(other))
        worst = max(scores, key=scores.__getitem__)
        if scores[worst] > _IMPOSSIBLE:
            event, other = worst if isinstance(worst, str) else repr(worst), expected[worst]
            truth = f"gave it {other:,} times" if exact is None else f"has odds of {other}"
            said = f"gave {event} {found[worst]:,} times in {draws:,}"
            yield f"{said}, but real random play {truth}"
        if scores[worst] < 1.5 + math.log(len(scores)):
            return


def _play(state: Any, rng: Random, limit: int) -> tuple[object, int]:
    """Play at random. Return the outcome or the unfinished state, and the number of moves."""
    for moves in range(limit):
        if state.to_move is None:
            return state.outcome, moves
        state = state.after(random_move(state, rng))
    return state.outcome or state, limit


def _events(weights: Mapping[object, Any]) -> Counter[object]:
    """Add up the results by kind too, since each single one may be too rare to judge."""
    events = Counter[object]()
    for result, weight in weights.items():
        if isinstance(result, Outcome):
            paid = ", ".join(map(str, result.payoffs))
            scores = [f"player {seat} a score of {n}" for seat, n in enumerate(result.scores)]
            kinds = [f"the payoffs ({paid})", f"the reason {result.reason!r}", *scores]
        else:
            kinds = [f"an unfinished state with to_move {getattr(result, 'to_move', None)}"]
        events.update(dict.fromkeys((*kinds, result), weight))
    return events


def _exact_odds(start: Any, limit: int, budget: Budget) -> Any:
    """Work out the odds of each result of random play, unless that takes too many moves."""
    playing: Any = Counter({start: Fraction(1)})
    results, moves_left = Counter[object](), _EXACT_MOVES
    while playing and limit:
        earlier, playing, limit = playing, Counter(), limit - 1
        for state, odds in earlier.items():
            moves = state.legal_moves()
            if (moves_left := moves_left - len(moves)) < 0:
                return None
            budget.spend("playout", len(moves))
            even = ((move, Fraction(1, len(moves))) for move in moves)
            for move, chance in state.chance_outcomes() if state.to_move is CHANCE else even:
                later = state.after(move)
                (results if later.outcome else playing)[later.outcome or later] += odds * chance
    return results + playing


def _surprise(count: int, draws: int, odds: Fraction) -> float:
    """Return the log-likelihood ratio between how often something was drawn and its odds."""
    sides = [(n, p) for n, p in ((count, odds), (draws - count, 1 - odds)) if n]
    if any(p <= 0 for _, p in sides):
        return math.inf
    # Whole numbers have a logarithm however long they are, where the odds may be 0 as a float.
    return sum(n * (math.log(n * p.denominator) - math.log(draws * p.numerator)) for n, p in sides)
