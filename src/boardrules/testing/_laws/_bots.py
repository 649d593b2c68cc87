"""The laws on what a game offers a bot."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from boardrules.core._chance import CHANCE
from boardrules.core._errors import brief
from boardrules.core._outcome import Outcome
from boardrules.testing._laws._probe import Probe, Problems, same_moves
from boardrules.testing._laws._statistics import IMPOSSIBLE, surprise
from boardrules.testing._walks import random_move

_ROUNDING = 1e-6

_NO_LIMIT = 100_000
_LONGEST_GAME = 2000  # Odds are compared only where a game ends sooner.
_FIRST_DRAWS = 250
_MORE_DRAWS = (1000, 4000, 16_000)  # Each is drawn only if the sample before it looks wrong.
_EXACT_MOVES, _EXACT_DEPTH = 300, 100  # How far exact odds are worked out.
_LEAST_CREDIT = 2000  # Credit is saved up to this, or only the shortest games would be tried.


def evaluate(state: Any, probe: Probe) -> Problems:
    """An evaluation has a number for each player, on the scale of the payoffs."""
    if state.to_move is None:
        return
    least, most, total, _ = probe.variant.scale
    slack = _ROUNDING * (float(most) - float(least))
    low, high = float(least) - slack, float(most) + slack
    for where, version in probe.versions:
        guess = version.evaluate()
        try:
            values = [float(guess[seat]) for seat in range(len(guess))]
        except (TypeError, ValueError, LookupError):
            values = []
        if len(values) != probe.players:
            problem = f"and not a number for each of {probe.players} players"
        elif not all(low <= value <= high for value in values):
            problem = f"but each number must be from {least} to {most}"
        elif total is not None and abs(sum(values) - float(total)) > slack:
            problem = f"but the numbers must sum to {total}"
        elif list(map(float, again := version.evaluate())) != values:
            problem = f"and then {brief(again)}"
        else:
            continue
        yield f"{where}evaluate() returns {brief(guess)}, {problem}"


def ordered_moves(state: Any, probe: Probe) -> Problems:
    """`ordered_moves()` has each legal move once, in the same order each time."""
    for where, version in probe.versions:
        if version.to_move in (None, CHANCE):
            continue
        legal, ordered = version.legal_moves(), version.ordered_moves()
        if not isinstance(ordered, Sequence) or not same_moves(legal, ordered):
            problem = f"and not a sequence of the legal moves, {brief(tuple(legal))}"
        elif tuple(again := version.ordered_moves()) != tuple(ordered):
            problem = f"and then {brief(again)}"
        else:
            continue
        yield f"{where}ordered_moves() returns {brief(ordered)}, {problem}"


def playout(state: Any, probe: Probe) -> Problems:
    """`playout` has the odds of real random play, with any limit on the moves.

    Every seed here is fixed, so that a state gets one verdict however it is reached.
    """
    if state.to_move is None:
        return
    budget, rng = probe.budget, Random(0)
    for limit in (_NO_LIMIT, 1):
        result = state.playout(rng, limit)
        if not isinstance(result, Outcome | None) and getattr(result, "to_move", None) is None:
            said = f"playout(rng, {limit}) returns {brief(result)}"
            yield f"{said}, and not an Outcome, an unfinished state or None"
    if not budget.allows("playout", _LEAST_CREDIT) or state in budget.played_out:
        return
    _, length = _play(state, Random(0), _LONGEST_GAME)
    budget.spend("playout", length)
    if length == _LONGEST_GAME or not budget.allows("playout", _FIRST_DRAWS * length):
        return
    budget.played_out.add(state)
    rng, twin = Random(0), Random(0)
    if any(state.playout(rng, n) != state.playout(twin, n) for n in (_NO_LIMIT, 1) * 10):
        yield "playout gave different results from equal generators"
    # A limit is mostly got wrong by one move, which a small sample shows.
    limits = dict.fromkeys((length, length - 1, length // 2, 1), _FIRST_DRAWS // 5)
    for limit, draws in ({_NO_LIMIT: _FIRST_DRAWS} | limits).items():
        if limit and state.playout(Random(0), limit) is not None:
            problems = _compare_odds(state, limit, draws, probe)
            yield from (f"playout(rng, {limit}) {text}" for text in problems)


def _compare_odds(state: Any, limit: int, first_draws: int, probe: Probe) -> Problems:
    """Compare the shortcut with exact odds if they can be worked out, and else with real play."""
    exact = _Exact(probe).odds(state, limit)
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
            probe.budget.spend("playout", moves)
        found, expected = _events(Counter(results)), _events(exact or Counter(played))
        scores = {}
        for event in found | expected:
            count, other = found.get(event, 0), expected.get(event, 0)
            if exact is None:
                pooled = Fraction(count + other, 2 * draws)
                scores[event] = surprise(count, draws, pooled) + surprise(other, draws, pooled)
            else:
                scores[event] = surprise(count, draws, Fraction(other))
        worst = max(scores, key=scores.__getitem__)
        if scores[worst] > IMPOSSIBLE:
            other = expected.get(worst, 0)
            truth = f"gave it {other:,} times" if exact is None else f"has odds of {other}"
            yield (
                f"gave {_words(*worst)} {found.get(worst, 0):,} times in {draws:,}, but real "
                f"random play {truth}"
            )
        if scores[worst] < 1.5 + math.log(len(scores)):
            return


def _play(state: Any, rng: Random, limit: int) -> tuple[object, int]:
    """Play at random. Return the outcome or the unfinished state, and the number of moves."""
    for moves in range(limit):
        if state.to_move is None:
            return state.outcome, moves
        state = state.after(random_move(state, rng))
    return state.outcome or state, limit


def _events(weights: Mapping[object, Any]) -> dict[tuple[str, object], Any]:
    """Add up the results by kind too, since each single one may be too rare to judge."""
    events: dict[tuple[str, object], Any] = {}
    for result, weight in weights.items():
        kinds: Iterable[tuple[str, object]]
        if isinstance(result, Outcome):
            paid = ", ".join(map(str, result.payoffs))
            scores = [(f"player {seat} a score of", n) for seat, n in enumerate(result.scores)]
            kinds = ("the payoffs", f"({paid})"), ("the reason", repr(result.reason)), *scores
        else:
            kinds = [("an unfinished state with to_move", getattr(result, "to_move", None))]
        for event in (*kinds, ("", result)):
            events[event] = events.get(event, 0) + weight
    return events


def _words(kind: str, value: object) -> str:
    return f"{kind} {value}" if kind else repr(value)


class _Exact:
    """Works out the odds of each result of random play, unless that takes too many moves."""

    def __init__(self, probe: Probe) -> None:
        self._known: dict[tuple[object, int], dict[object, Fraction]] = {}
        self._budget, self._moves_left = probe.budget, _EXACT_MOVES

    def odds(self, state: Any, limit: int, depth: int = 0) -> dict[object, Fraction] | None:
        if state.to_move is None or not limit:
            return {state.outcome or state: Fraction(1)}
        if (state, limit) in self._known:
            return self._known[state, limit]
        moves = state.legal_moves()
        self._moves_left -= len(moves)
        if self._moves_left < 0 or depth == _EXACT_DEPTH:
            return None
        self._budget.spend("playout", len(moves))
        even = ((move, Fraction(1, len(moves))) for move in moves)
        total: dict[object, Fraction] = {}
        for move, chance in state.chance_outcomes() if state.to_move is CHANCE else even:
            if (later := self.odds(state.after(move), limit - 1, depth + 1)) is None:
                return None
            for result, odds in later.items():
                total[result] = total.get(result, 0) + chance * odds
        self._known[state, limit] = total
        return total
