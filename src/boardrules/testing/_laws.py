"""The laws on a state as a whole. Each yields a sentence for every way in which it is broken."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from fractions import Fraction
from numbers import Rational
from random import Random
from typing import Any, TypeAlias

import attrs

from boardrules.core._chance import CHANCE
from boardrules.core._errors import brief
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State
from boardrules.testing._pickling import round_trip

Complaints: TypeAlias = Iterator[str]

_SAMPLES = 8
_DRAWS = 3000
_STATES_TO_WEIGH, _WITH_LIKE_ODDS = 24, 6
_SURPRISE = 25  # By Chernoff's bound, a fair count is this far out at most 2 times in e ** 25.
_MOVES_FROM_A_VIEW = 6


@attrs.define
class Probe:
    """What the laws try on one state.

    Attributes:
        players: How many play.
        local_classes: Those met so far that `pickle` cannot find by name.
        moves: Legal moves.
        strangers: Moves from elsewhere in the game.
        texts: Notations from elsewhere in the game, and nonsense.
        seed: For any random choice.
        weighed: The states whose draws have been counted, with their odds.
        tried: The last move or text handed out by `each`, which is to blame for a complaint.
    """

    players: int
    local_classes: list[type]
    moves: Sequence[Any] = ()
    strangers: Sequence[Any] = ()
    texts: Sequence[str] = ()
    seed: int = 0
    weighed: dict[State[Any], tuple[Fraction, ...]] = attrs.field(factory=dict)
    tried: tuple[Any, ...] = ()
    _copy: State[Any] | None = None

    def copy(self, state: State[Any]) -> State[Any]:
        """Return the state's copy from a pickle, which is made only once."""
        if self._copy is None:
            self._copy = round_trip(state, self.local_classes)
        return self._copy

    def each(self, moves: Sequence[Any]) -> Iterator[Any]:
        """Hand out moves one by one."""
        for move in moves:
            self.tried = (move,)
            yield move
        self.tried = ()


def unlike(a: State[Any], b: State[Any]) -> str | None:
    """Name a way in which two states do not behave alike."""
    if a.to_move != b.to_move:
        return "to_move"
    if a.outcome != b.outcome:
        return "outcome"
    return "legal_moves()" if tuple(a.legal_moves()) != tuple(b.legal_moves()) else None


def move_list(state: State[Any], probe: Probe) -> Complaints:
    """The legal moves are a sequence."""
    moves: object = state.legal_moves()
    if not isinstance(moves, Sequence):
        yield f"legal_moves() returns a {type(moves).__name__}, and not a sequence such as a tuple"


def game_over(state: State[Any], probe: Probe) -> Complaints:
    """No legal moves, an outcome and no mover go together."""
    count, outcome, mover = len(state.legal_moves()), state.outcome, state.to_move
    if not (count == 0) == (outcome is not None) == (mover is None):
        yield (
            f"to_move is {mover}, outcome is {outcome} and legal_moves() has {count}. A game that "
            "is over has no mover, an outcome and no moves; any other has the opposite of all three"
        )


def players(state: State[Any], probe: Probe) -> Complaints:
    """The mover, the winner and the scores fit the number of players."""
    count = probe.players

    def is_seat(value: object) -> bool:
        return isinstance(value, int) and not isinstance(value, bool) and 0 <= value < count

    if not isinstance(count, int) or count < 1:
        yield f"players is {brief(count)}, and not a whole number of at least 1"
    if not (state.to_move is None or state.to_move is CHANCE or is_seat(state.to_move)):
        yield f"to_move is {brief(state.to_move)}, but the players are 0 to {count - 1}"
    outcome: object = state.outcome
    if isinstance(outcome, Outcome):
        if len(outcome.scores) != count:
            yield f"{outcome} does not have one score for each of {count} players"
        if not all(map(is_seat, outcome.winners + outcome.tied)):
            yield f"the players are 0 to {count - 1}, but the outcome is {outcome}"
    elif outcome is not None:
        yield f"outcome is {brief(outcome)}, and not an Outcome or None"


def hashing(state: State[Any], probe: Probe) -> Complaints:
    """A state hashes."""
    try:
        hash(state)
    except TypeError as error:
        yield f"the state does not hash ({error}). Freeze its class, and keep tuples for lists"


def pickling(state: State[Any], probe: Probe) -> Complaints:
    """A state comes back from a pickle as an equal."""
    try:
        copy = probe.copy(state)
    except Exception as error:
        yield f"the state cannot be pickled and loaded: {error}"
        return
    if copy != state:
        yield "the state is not equal to its copy from a pickle"
    elif hash(copy) != hash(state):
        yield "the state and its copy from a pickle have different hashes"
    elif member := unlike(state, copy):
        yield f"the state and its copy from a pickle differ in {member}"


def distinct_moves(state: State[Any], probe: Probe) -> Complaints:
    """No move is listed twice."""
    moves = list(state.legal_moves())
    try:
        if len(set(moves)) == len(moves):
            return
    except TypeError:
        pass  # Moves need not hash.
    for index, move in enumerate(moves):
        if move in moves[:index]:
            yield f"{state.format_move(move)} is listed twice"


def stable_order(state: State[Any], probe: Probe) -> Complaints:
    """The moves come in the same order each time, whatever a caller did with the last list."""
    moves = state.legal_moves()
    first = tuple(moves)
    if isinstance(moves, MutableSequence) and moves is state.legal_moves():
        yield "legal_moves() hands out the state's own list, which a caller could change"
    # Two moves that are shuffled keep their order half the time, so one more look is too few.
    for _ in range(_SAMPLES if len(first) < 5 else 2):
        if (again := tuple(state.legal_moves())) != first:
            yield f"legal_moves() gave {brief(first)} and then {brief(again)}"


def chance(state: State[Any], probe: Probe) -> Complaints:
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


def fair_draws(state: State[Any], probe: Probe) -> Complaints:
    """A game's own `sample_chance` draws each move about as often as its odds say."""
    own = getattr(type(state), "sample_chance", None) is not State.sample_chance
    if state.to_move is not CHANCE or not own or len(probe.weighed) == _STATES_TO_WEIGH:
        return
    outcomes = tuple(state.chance_outcomes())
    listed = tuple(Fraction(odds) for _, odds in outcomes)
    if state in probe.weighed or list(probe.weighed.values()).count(listed) == _WITH_LIKE_ODDS:
        return
    probe.weighed[state] = listed
    rng = Random(0)  # Not the probe's seed, so that a state gets one verdict however it is reached.
    draws = [state.sample_chance(rng) for _ in range(_DRAWS)]
    try:
        count_of: Callable[[Any], int] = Counter(draws).__getitem__
    except TypeError:  # Moves need not hash.
        count_of = draws.count
    for (move, _), odds in zip(outcomes, listed, strict=True):
        count = count_of(move)
        if _surprise(count, odds) + _surprise(_DRAWS - count, 1 - odds) > _SURPRISE:
            yield (
                f"the odds of {state.format_move(move)} are {odds}, but sample_chance drew it "
                f"{count:,} times in {_DRAWS:,}"
            )


def _surprise(count: int, odds: Fraction) -> float:
    """Return one count's term of the log-likelihood ratio between the draws and the odds."""
    if not count or odds <= 0:
        return math.inf if count else 0
    # Whole numbers have a logarithm however long they are, where the odds may be 0 as a float.
    return count * (math.log(count * odds.denominator) - math.log(_DRAWS * odds.numerator))


def view(state: State[Any], probe: Probe) -> Complaints:
    """A view is a playable state, and a view of a view is the same."""
    for player in range(probe.players):
        seen = state.view(player)
        if seen is state:
            continue
        if not callable(getattr(seen, "legal_moves", None)):
            yield f"view({player}) is {brief(seen)}, and not a state"
        if seen.view(player) != seen:
            yield f"view({player}) of view({player}) is not equal to view({player})"
        if seen.to_move is None and state.to_move is not None:
            yield f"the game is over in view({player}), though it goes on"
        rng = Random(probe.seed)
        for _ in range(_MOVES_FROM_A_VIEW):
            for law in (move_list, game_over, players, hashing):
                yield from (f"in play from view({player}), {text}" for text in law(seen, probe))
            if moves := seen.legal_moves():
                seen = seen.after(rng.choice(moves))
