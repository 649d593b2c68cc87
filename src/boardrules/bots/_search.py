"""Depth-first search that deepens by steps."""

import functools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, Generic

import attrs

from boardrules import CHANCE, FieldError, State
from boardrules.bots import _limits
from boardrules.bots._bot import MoveValue, Root, Searcher, seconds
from boardrules.bots._limits import promising_moves
from boardrules.core._asking import note_guess
from boardrules.core._checks import whole
from boardrules.core._protocol import MoveT, offers
from boardrules.core._values import Payoffs, Values

# Each move of depth takes two frames of Python's stack.
_DEEPEST = 300
_TABLE_SIZE = 100_000
# A run of throws may have no end, and a search looks at its clock only between runs.
_LONGEST_RUN = 100
# An ending's distance from even grows by this part for each move of depth that it leaves unused,
# so that a win is better the sooner it comes, and a loss the later.
_DEPTH_BONUS = 1e-12
# No value lies outside these.
_LEAST, _MOST = -_DEPTH_BONUS * (_DEEPEST + 1), 1 + _DEPTH_BONUS * (_DEEPEST + 1)
_UNBOUNDED = (-math.inf, math.inf), (math.inf, -math.inf), False


@attrs.frozen(repr=False)
class Search(Searcher):
    """A bot that looks one move ahead, then two, and so on, with a table of positions.

    Each player is taken to want the greatest payoff, and chance is averaged by its odds. With two
    players whose payoffs have a fixed sum, it prunes by alpha-beta. Where it stops looking it asks
    the state's `evaluate()`, or else calls the game even. It takes a win in one, prefers a quicker
    win and a later loss, and leaves other ties to `rng`.

    With no `time_limit`, `width` or `samples`, the move is a best one to the full depth.

    Attributes:
        depth: How many moves to look ahead, up to 300. As in `perft`, chance's moves count, and
            so does each move of a turn. `None` deepens until the time limit.
        time_limit: The most seconds to think. With one, the move depends on the machine's speed.
        width: Consider only this many of a player's moves: the first of the state's
            `ordered_moves()`, or else those that lead to the best evaluations.
        samples: Count a whole run of chance moves as one, and follow it to about this many ends.
            Where that is enough for all of a throw's outcomes they are weighed exactly, and
            elsewhere they are drawn by their odds.

    Examples:
        >>> import random
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> state = replay(six.Rules.tic_tac_toe().start(), "a1")
        >>> state.format_move(Search(8)(state, random.Random(0)))
        'b2'
    """

    depth: int | None = attrs.field(default=None, validator=whole(1, _DEEPEST, optional=True))
    time_limit: float | None = attrs.field(default=None, validator=seconds, kw_only=True)
    width: int | None = attrs.field(default=None, validator=whole(1, optional=True), kw_only=True)
    samples: int | None = attrs.field(default=None, validator=whole(1, optional=True), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.depth is None and self.time_limit is None:
            raise FieldError("depth", "a whole number unless there is a time_limit", None)

    def _choose(self, root: Root[MoveT]) -> MoveT:
        moves, search = self._begin(root)
        choice = moves[0]  # The game's own first choice stands until one step is complete.
        root.rng.shuffle(moves)
        with suppress(_limits.OutOfTime):
            for depth in range(1, (self.depth or _DEEPEST) + 1):
                search.deepen()
                best = -math.inf
                for place, move in enumerate(list(moves)):
                    value = search.value_for(root.state.after(move), depth - 1, root.player, best)
                    if value > best:
                        best = value
                        moves.insert(0, moves.pop(place))
                        # The last step's best went first, so a step cut short can still better it.
                        choice = move if depth > 1 else choice
                choice = moves[0]
                if len(moves) == 1 or not search.guessed or search.is_forced(best):
                    return choice
        _note_horizon(root.state)
        return choice

    def _analyse(self, root: Root[MoveT]) -> list[MoveValue[MoveT]]:
        moves, search = self._begin(root)
        rated: list[tuple[float, MoveValue[MoveT]]] = []
        with suppress(_limits.OutOfTime):
            for depth in range(1, (self.depth or _DEEPEST) + 1):
                search.deepen()
                # Only the first step counts if it is cut short, so that all have one depth.
                step, guessed = [] if rated else rated, False
                for move in moves:
                    after, search.guessed = root.state.after(move), False
                    value = search.value_for(after, depth - 1, root.player, -math.inf)
                    guessed |= search.guessed
                    solved = search.is_forced(value) or not search.guessed
                    exact = after.to_move is None or (solved and not (self.width or self.samples))
                    shown = round(value, 9)  # Without the bonus for depth.
                    step.append((value, root.rate(move, shown, exact, depth)))
                rated = step
                if not guessed:
                    break
        if not (rated and all(rating.exact for _, rating in rated)):
            _note_horizon(root.state)
        rated.sort(key=lambda pair: -pair[0])
        return [rating for _, rating in rated] or [root.rate_unsearched(moves[0])]

    def _begin(self, root: Root[MoveT]) -> "tuple[list[MoveT], _Lookahead[MoveT]]":
        moves = list(_limits.until(root.early_deadline, root.moves(self.width)))
        return moves, _Lookahead(self, root.payoffs, root.rng.getrandbits(64), root.deadline)


def _note_horizon(state: State[MoveT]) -> None:
    """Note that a search stopped short of the end of the game."""
    note_guess("evaluation" if offers(state, "evaluate") else "no_evaluation")


class _Lookahead(Generic[MoveT]):
    """The search for one move.

    A window `low`, `high` bounds seat 0's value: a value at or beyond either end is only a
    bound. It narrows only between two players who are opposed.

    Attributes:
        guessed: Whether the search has stopped anywhere short of the game's end since this was
            last set to false.
    """

    def __init__(self, bot: Search, payoffs: Payoffs, seed: int, deadline: float) -> None:
        self.guessed = False
        self._width, self._samples = bot.width, bot.samples
        self._payoffs, self._opposed = payoffs, payoffs.opposed
        self._seed, self._deadline = seed, deadline
        # The least and the most that a position is worth to seat 0. Both are kept, or else two
        # windows that meet at its value would each undo the other's work. The flag says whether
        # they rest on a guess.
        self._bounds: dict[tuple[State[MoveT], int], tuple[Values, Values, bool]] = {}
        self._best_moves: dict[State[MoveT], MoveT] = {}
        self._guess: Callable[[Any], Values] = functools.lru_cache(_TABLE_SIZE)(payoffs.guess)

    def deepen(self) -> None:
        """Begin a step. The last one's best moves are kept, to be tried first."""
        self.guessed = False
        self._bounds.clear()

    def is_forced(self, value: float) -> bool:
        """Say whether a value is a win or a loss that no deeper search can change.

        Another player who is not simply opposed may have chosen that ending only because of a
        guess at the other moves.
        """
        return not 0 <= value <= 1 and (self._opposed or self._payoffs.players == 1)

    def value_for(self, state: State[MoveT], depth: int, player: int, to_beat: float) -> float:
        """Return a player's value, or anything up to `to_beat` if it is no more than that."""
        if not self._opposed:
            return self._value(state, depth, -math.inf, math.inf)[player]
        if player == 0:
            return self._value(state, depth, to_beat, math.inf)[0]
        rival = self._value(state, depth, -math.inf, 1 - to_beat)[0]
        return 1 - rival if rival < 1 - to_beat else to_beat

    def _value(self, state: State[MoveT], depth: int, low: float, high: float) -> Values:
        if _limits.now() > self._deadline:
            raise _limits.OutOfTime
        mover = state.to_move
        if mover is None:
            even, final = self._payoffs.even, self._payoffs.guess(state)
            return [x + (x - even) * _DEPTH_BONUS * (depth + 1) for x in final]
        if depth == 0:
            self.guessed = True
            return self._guess(state)
        key = state, depth
        least, most, guessed = self._bounds.get(key, _UNBOUNDED)
        guessed_before = self.guessed = self.guessed or guessed
        if least[0] >= high or least[0] == most[0]:
            return least
        if most[0] <= low:
            return most
        self.guessed = guessed
        if mover is CHANCE:
            value = self._average(state, depth, low, high)
        else:
            value = self._maximise(state, mover, depth, low, high)
        if len(self._bounds) < _TABLE_SIZE:
            self._bounds[key] = (
                value if value[0] > low else least,
                value if value[0] < high else most,
                self.guessed,
            )
        self.guessed |= guessed_before
        return value

    def _maximise(
        self, state: State[MoveT], mover: int, depth: int, low: float, high: float
    ) -> Values:
        moves: Iterable[MoveT]
        moves = promising_moves(state, mover, self._width, self._payoffs, self._deadline)
        if state in self._best_moves:
            first = self._best_moves[state]
            moves = chain([first], (move for move in moves if move != first))
        seat, sign = (0, -1) if self._opposed and mover == 1 else (mover, 1)
        win_at_once = 1 + (1 - self._payoffs.even) * _DEPTH_BONUS * depth
        best: Values = ()
        highest = -math.inf
        for move in moves:
            value = self._value(state.after(move), depth - 1, low, high)
            if sign * value[seat] <= highest:
                continue
            best, best_move, highest = value, move, sign * value[seat]
            if self._opposed:
                low, high = (low, min(high, value[0])) if mover else (max(low, value[0]), high)
            if low >= high or value[mover] >= win_at_once:
                break
        if len(self._best_moves) < _TABLE_SIZE:
            self._best_moves[state] = best_move
        return best

    def _average(self, state: State[MoveT], depth: int, low: float, high: float) -> Values:
        """Weigh what chance may do, until what is left cannot bring the sum into the window."""
        outcomes: Iterator[tuple[State[MoveT], float]]
        if self._samples is None:
            outcomes = ((state.after(move), float(odds)) for move, odds in state.chance_outcomes())
        else:
            # Rival moves get the same draws, so that less of the gap between them is noise.
            outcomes = sampled_runs(state, self._samples, self._seed + depth)
        total, left = [0.0] * state.rules.players, 1.0
        for later, odds in outcomes:
            if not odds:  # Too small for a float.
                continue
            left -= odds
            least, most = total[0] + left * _LEAST, total[0] + left * _MOST
            floor, ceiling = (low - most) / odds, (high - least) / odds
            value = self._value(later, depth - 1, floor, ceiling)
            if value[0] <= floor:
                return low, 1 - low
            if value[0] >= ceiling:
                return high, 1 - high
            total = [so_far + odds * x for so_far, x in zip(total, value, strict=True)]
        return total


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
