"""What a worker does: play some rounds of an experiment, and add them up in a tally.

All sums are exact, so that no grouping of the games into batches changes them.
"""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, cycle, starmap
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

import attrs

from boardrules.core._asking import Guess
from boardrules.core._errors import BoardRulesError, brief
from boardrules.core._outcome import Outcome, own_payoffs
from boardrules.lab._game import Game, Seating, derive_seed
from boardrules.lab._statistics import Moments, Number, exact_number
from boardrules.lab._text import raised
from boardrules.records import Record

SAMPLE = 1_000
"""The games of this many rounds are kept one by one. Of later ones, only sums are kept."""

Measure: TypeAlias = Callable[[Record[Any]], SupportsFloat | None]

Sides: TypeAlias = Sequence[int]
"""The side that has each seat. A side is what a report has a row for: a seat, or a duel's bot."""

Key: TypeAlias = tuple[str, int | str, bool]
"""A quantity, a side or a measure's name, and whether the games were cut off."""


class MeasureError(BoardRulesError):
    """A measure raised an exception, or returned something that is not a number."""


class Ending(NamedTuple):
    """An outcome without its numbers.

    Attributes:
        top: The sides that won, or that share a draw. It is empty if all lose.
        won: Whether `top` holds winners.
        paid: Whether the outcome has payoffs of its own.
    """

    reason: str
    top: frozenset[int]
    won: bool
    cut_off: bool
    paid: bool

    @classmethod
    def of(cls, outcome: Outcome | None, sides: Sides) -> "Ending":
        """Classify an outcome. `None` is a game that the lab stopped."""
        if outcome is None:
            return cls("max_moves", frozenset(sides), won=False, cut_off=True, paid=False)
        seats = outcome.winners or outcome.tied
        top = frozenset(side for seat, side in enumerate(sides) if seat in seats)
        paid = own_payoffs(outcome) is not None
        return cls(outcome.reason, top, bool(outcome.winners), outcome.truncated, paid)


class Summary(NamedTuple):
    """What the sample keeps of one game.

    Attributes:
        measured: The value of each measure, or `None` where it leaves the game out.
        checksum: That of the moves.
        odds: The chance that random players would make the same choices.
        idle: The names of the house rules that changed nothing.
    """

    outcome: Outcome | None
    measured: tuple[Number | None, ...]
    checksum: int
    odds: float
    idle: tuple[str, ...]


Round: TypeAlias = Sequence[tuple[Game[Any], tuple[Number | None, ...]]]
"""A game in each seating, with its measures."""


@attrs.frozen
class Tally:
    """What is kept of many rounds. Nothing changes a tally once it is made.

    Attributes:
        endings: How many games had each ending.
        lengths: How many games had each number of decisions.
        choices: How many decisions had each number of legal moves.
        examples: The number of the first round with a game that ended for each reason.
        guesses: What the bots' choices rested on, each with its side.
        sample: The first games, in order.
        sums: The sides' results and the measures. A round gives one value of each, since its games
            are not independent.
        seatings: If a round has several games, a tally of each one's alone, by seat.
    """

    endings: Counter[Ending] = attrs.field(hash=False)
    lengths: Counter[int] = attrs.field(hash=False)
    choices: Counter[int] = attrs.field(hash=False)
    examples: dict[str, int] = attrs.field(hash=False)
    guesses: frozenset[tuple[int, Guess]]
    sample: tuple[Summary, ...]
    sums: dict[Key, Moments] = attrs.field(hash=False)
    seatings: "tuple[Tally, ...]"

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.endings.total()

    def moments(self, quantity: str, which: int | str, include_cut_off: bool = False) -> Moments:
        """Look up one quantity."""
        keys = ((quantity, which, cut_off) for cut_off in {False, bool(include_cut_off)})
        return Moments.sum(self.sums[key] for key in keys if key in self.sums)

    def __add__(self, later: "Tally") -> "Tally":
        added = {key: self.sums.get(key, Moments()).plus(new) for key, new in later.sums.items()}
        return Tally(
            self.endings + later.endings,
            self.lengths + later.lengths,
            self.choices + later.choices,
            later.examples | self.examples,
            self.guesses | later.guesses,
            self.sample + later.sample,
            self.sums | added,
            tuple(old + new for old, new in zip(self.seatings, later.seatings, strict=True)),
        )


@attrs.frozen
class Experiment:
    """Independent rounds, each of one game in every seating.

    Attributes:
        seatings: The games of a round. They all have the round's seed.
        sides: Those of each seating.
        rounds: How many rounds to play.
        seed: Where the rounds' seeds come from.
        measures: What to measure in each game, by name.
        variant: Its name among several variants, for errors.
        first: The round to begin at, where the earlier ones have been played.
        include_cut_off: Whether the report's table counts games that were cut off.
    """

    seatings: tuple[Seating[Any], ...]
    sides: tuple[Sides, ...]
    rounds: int
    seed: int
    measures: tuple[tuple[str, Measure], ...]
    variant: str | None = attrs.field(default=None, eq=False)
    first: int = 0
    include_cut_off: bool = False

    @property
    def games(self) -> int:
        """How many games to play."""
        return (self.rounds - self.first) * len(self.seatings)

    def alone(self, index: int) -> "Experiment":
        """Return the experiment of one seating, whose sides are its seats."""
        seating = self.seatings[index]
        return attrs.evolve(self, seatings=(seating,), sides=(range(len(seating.bots)),))

    def round_seed(self, number: int) -> int:
        """Return the seed of one round. It depends on nothing else, so any worker may play it."""
        return derive_seed(self.seed, f"game {number}")

    def play(self, number: int, before_move: Callable[[], None]) -> Round:
        """Play one round."""
        seed, traced = self.round_seed(number), number < SAMPLE
        games = (Game(seating, seed, traced, before_move) for seating in self.seatings)
        return [(game, self._measure(game)) for game in games]

    def tally(self, rounds: Sequence[Round] = (), first: int = 0) -> Tally:
        """Add up consecutive rounds, which begin with number `first`."""
        games = [game for played in rounds for game, _ in played]
        results = [tuple(game.outcome for game, _ in played) for played in rounds]
        endings: Counter[Ending] = Counter()
        examples: dict[str, int] = {}
        values: Counter[tuple[Key, tuple[Number, ...]]] = Counter()
        for outcomes, times in Counter(results).items():
            for ending in map(Ending.of, outcomes, self.sides):
                endings[ending] += times
                if ending.reason not in examples:
                    examples[ending.reason] = first + results.index(outcomes)
            for key, numbers in self._values(outcomes).items():
                values[key, tuple(numbers)] += times
        sums: dict[Key, Moments] = {}
        for (key, same), times in values.items():
            sums[key] = sums.get(key, Moments()).plus(Moments.of_mean(same, times))
        for at, (name, _) in enumerate(self.measures):
            by_round = ([measured[at] for _, measured in played] for played in rounds)
            sums["measure", name, False] = Moments.sum(map(Moments.of_mean, by_round))
        seated = zip(games, cycle(self.sides))
        sample = chain.from_iterable(rounds[: max(0, SAMPLE - first)])
        apart = range(len(self.seatings)) if len(self.seatings) > 1 else ()
        return Tally(
            endings,
            Counter(len(game.choices) for game in games),
            Counter(count for game in games for count in game.choices),
            examples,
            frozenset((sides[at], guess) for game, sides in seated for at, guess in game.guesses),
            tuple(starmap(_summary, sample)),
            sums,
            tuple(self.alone(at).tally([[each[at]] for each in rounds], first) for at in apart),
        )

    def _values(self, outcomes: Sequence[Outcome | None]) -> dict[Key, list[Number]]:
        """Collect what each side got in one round. A game that the lab stopped has only shares.

        A seat's *lead* is how far its payoff is above the mean of all seats. The *stake* is the gap
        between the best payoff and the worst, if there is one. It is kept under side 0.
        """
        cut_off = any(outcome is None or outcome.truncated for outcome in outcomes)
        values: dict[Key, list[Number]] = defaultdict(list)
        for outcome, sides in zip(outcomes, self.sides, strict=True):
            top = Ending.of(outcome, seats := range(len(sides))).top
            shares = [Fraction(seat in top, len(top) or 1) for seat in seats]
            # A side's share is that of all its seats, and each side has as many over a round.
            seats_each = Fraction(len(seats), len(set(sides)))
            given: dict[str, Iterable[Number | None]] = {"share": [x * seats_each for x in shares]}
            if outcome and None not in outcomes:
                given["payoff"] = payoffs = own_payoffs(outcome) or shares
                mean = Fraction(sum(payoffs), len(payoffs))
                given["lead"] = [payoff - mean for payoff in payoffs]
                given["stake"] = [max(payoffs) - min(payoffs) or None]
                given["score"] = map(exact_number, outcome.scores)
            for quantity, by_seat in given.items():
                for side, number in zip(sides, by_seat, strict=False):
                    if number is not None:
                        values[quantity, side, cut_off].append(+number)  # A bool becomes an int.
        return values

    def _measure(self, game: Game[Any]) -> tuple[Number | None, ...]:
        """Take every measure of one game. `None` leaves the game out of one."""
        if not self.measures:
            return ()
        record, measured = game.record(), []
        for name, measure in self.measures:
            place = f"the game with seed {game.seed}: the measure {name!r}"
            try:
                value = measure(record)
            except Exception as error:
                raise MeasureError(f"{place} {raised(error)}") from error
            measured.append(exact_number(value))
            if measured[-1] is None and value is not None:
                raise MeasureError(
                    f"{place} must return a finite number, a bool, or None to leave the game out, "
                    f"got {brief(value)}"
                )
        return tuple(measured)


def _summary(game: Game[Any], measured: tuple[Number | None, ...]) -> Summary:
    checksum, odds = zlib.crc32(ascii(game.notations).encode()), 1 / math.prod(game.choices)
    return Summary(game.outcome, measured, checksum, odds, tuple(sorted(game.idle)))
