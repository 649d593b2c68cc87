"""What a worker does: play some rounds of an experiment, and add them up in a tally.

All sums are exact, so that no grouping of the games into batches changes them.
"""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

import attrs

from boardrules.core._errors import BoardRulesError, brief
from boardrules.core._outcome import Outcome, own_payoffs
from boardrules.lab._game import Game, Seating, derive_seed
from boardrules.lab._statistics import Moments, exact_number
from boardrules.lab._text import raised
from boardrules.records import Record

FEW_GAMES = 20
"""Up to this many different games, a run knows how many different ones it played."""

Measure: TypeAlias = Callable[[Record[Any]], SupportsFloat | None]

Sides: TypeAlias = Sequence[int]
"""The side that has each seat. A side is what a report has a row for: a seat, or a duel's bot."""

Sums: TypeAlias = dict[tuple[str, int | str, bool], Moments]
"""By quantity, then by side or measure's name, and then by whether the games were cut off."""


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
    def of(cls, outcome: Outcome | None, sides: Sides) -> Ending:
        """Classify an outcome. `None` is a game that the lab stopped."""
        if outcome is None:
            return cls("max_moves", frozenset(sides), won=False, cut_off=True, paid=False)
        seats = outcome.winners or outcome.tied
        top = frozenset(side for seat, side in enumerate(sides) if seat in seats)
        paid = own_payoffs(outcome) is not None
        return cls(outcome.reason, top, bool(outcome.winners), outcome.truncated, paid)


class Played(NamedTuple):
    """What a tally needs of one game."""

    outcome: Outcome | None
    choices: list[int]
    checksum: int | None
    measured: dict[str, Moments]


@attrs.frozen
class Tally:
    """What is kept of many rounds. Nothing changes a tally once it is made.

    Attributes:
        endings: How many games had each ending.
        lengths: How many games had each number of decisions.
        choices: How many decisions had each number of legal moves.
        examples: The number of the first round with a game that ended for each reason.
        different: A checksum of each different game, or `None` if there are more than a few.
        sums: The sides' results and the measures. A round gives one value of each, since its games
            are not independent.
        seatings: If a round has several games, a tally of each one's alone, by seat.
    """

    endings: Counter[Ending] = attrs.field(hash=False)
    lengths: Counter[int] = attrs.field(hash=False)
    choices: Counter[int] = attrs.field(hash=False)
    examples: dict[str, int] = attrs.field(hash=False)
    different: frozenset[int] | None
    sums: Sums = attrs.field(hash=False)
    seatings: tuple[Tally, ...]

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.endings.total()

    def moments(self, quantity: str, which: int | str, include_cut_off: bool = False) -> Moments:
        """Look up one quantity."""
        keys = ((quantity, which, cut_off) for cut_off in {False, bool(include_cut_off)})
        return Moments.sum(self.sums[key] for key in keys if key in self.sums)

    def __add__(self, later: Tally) -> Tally:
        different = None
        if self.different is not None and later.different is not None:
            different = _if_few(self.different | later.different)
        added = {key: self.sums.get(key, Moments()).plus(new) for key, new in later.sums.items()}
        return Tally(
            self.endings + later.endings,
            self.lengths + later.lengths,
            self.choices + later.choices,
            later.examples | self.examples,
            different,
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
    """

    seatings: tuple[Seating[Any], ...]
    sides: tuple[Sides, ...]
    rounds: int
    seed: int
    measures: tuple[tuple[str, Measure], ...]
    variant: str | None = attrs.field(default=None, eq=False)

    @property
    def games(self) -> int:
        """How many games to play."""
        return self.rounds * len(self.seatings)

    def alone(self, index: int) -> Experiment:
        """Return the experiment of one seating, whose sides are its seats."""
        seating = self.seatings[index]
        return attrs.evolve(self, seatings=(seating,), sides=(range(len(seating.bots)),))

    def round_seed(self, number: int) -> int:
        """Return the seed of one round. It depends on nothing else, so any worker may play it."""
        return derive_seed(self.seed, f"game {number}")

    def play(self, numbers: range, before_move: Callable[[], None]) -> Iterator[list[Played]]:
        """Play these rounds, and yield the games of each."""
        seen: list[set[int]] = [set() for _ in self.seatings]
        for number in numbers:
            seed, games = self.round_seed(number), []
            for seating, checksums in zip(self.seatings, seen, strict=True):
                game, checksum = seating.play(seed, before_move), None
                if len(checksums) <= FEW_GAMES:
                    checksums.add(checksum := _checksum(game))
                games.append(
                    Played(game.state.outcome, game.choices, checksum, self._measure(game))
                )
            yield games

    def tally(self, rounds: Sequence[Sequence[Played]] = (), first: int = 0) -> Tally:
        """Add up consecutive rounds, which begin with number `first`."""
        games = [game for games in rounds for game in games]
        results = [tuple(game.outcome for game in games) for games in rounds]
        endings: Counter[Ending] = Counter()
        examples: dict[str, int] = {}
        sums: Sums = defaultdict(Moments)
        for outcomes, times in Counter(results).items():
            for ending in map(Ending.of, outcomes, self.sides):
                endings[ending] += times
                if ending.reason not in examples:
                    examples[ending.reason] = first + results.index(outcomes)
            for key, values in self._values(outcomes).items():
                sums[key] = sums[key].plus(values.as_one(times))
        for name, _ in self.measures:
            by_round = (Moments.sum(game.measured[name] for game in games) for games in rounds)
            sums["measure", name, False] = Moments.sum(values.as_one() for values in by_round)
        apart = range(len(self.seatings)) if len(self.seatings) > 1 else ()
        return Tally(
            endings,
            Counter(len(game.choices) for game in games),
            Counter(count for game in games for count in game.choices),
            examples,
            _if_few(frozenset(game.checksum for game in games if game.checksum is not None)),
            dict(sums),
            tuple(self.alone(at).tally([[games[at]] for games in rounds], first) for at in apart),
        )

    def _values(self, outcomes: Sequence[Outcome | None]) -> Sums:
        """Collect what each side got in one round. A game that the lab stopped has only shares."""
        cut_off = any(outcome is None or outcome.truncated for outcome in outcomes)
        values: Sums = defaultdict(Moments)
        for outcome, sides in zip(outcomes, self.sides, strict=True):
            top = Ending.of(outcome, range(len(sides))).top
            # A side's share is that of all its seats, and each side has as many over a round.
            share = Fraction(len(sides), len(set(sides)) * max(1, len(top)))
            shares = [share if seat in top else 0 for seat in range(len(sides))]
            given: dict[str, Sequence[object]] = {"share": shares}
            if outcome and None not in outcomes:
                given |= {"payoff": outcome.payoffs, "score": outcome.scores}
            for quantity, by_seat in given.items():
                for side, number in zip(sides, map(exact_number, by_seat), strict=False):
                    if number is not None:  # Its sign turns a bool into an int.
                        key = quantity, side, cut_off
                        values[key] = values[key].plus(Moments.of(+number))
        return values

    def _measure(self, game: Game[Any]) -> dict[str, Moments]:
        """Take every measure of one game. A result is empty if its measure leaves the game out."""
        if not self.measures:
            return {}
        record, measured = game.record(), {}
        for name, measure in self.measures:
            place = f"the game with seed {game.seed}: the measure {name!r}"
            try:
                value = measure(record)
            except Exception as error:
                raise MeasureError(f"{place} {raised(error)}") from error
            number = exact_number(value)
            if number is None and value is not None:
                raise MeasureError(
                    f"{place} must return a finite number, a bool, or None to leave the game out, "
                    f"got {brief(value)}"
                )
            measured[name] = Moments() if number is None else Moments.of(number)
        return measured


def _checksum(game: Game[Any]) -> int:
    # Notation is the only form of a move that is sure to be the same in every process.
    return zlib.crc32(ascii(game.record().notations).encode())


def _if_few(checksums: frozenset[int]) -> frozenset[int] | None:
    """Forget the checksums once there are too many to be worth a warning."""
    return checksums if len(checksums) <= FEW_GAMES else None
