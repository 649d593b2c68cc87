"""What a worker does: play some rounds of an experiment, and add them up."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

from boardrules.core._outcome import Outcome
from boardrules.lab._game import Played, Seating, derive_seed
from boardrules.lab._measuring import Measures, take_measure
from boardrules.lab._statistics import Moments, exact_number
from boardrules.lab._totals import FEW_GAMES, Ending, Quantity, Sums, Tally, Totals, if_few
from boardrules.records import Record


class Game(NamedTuple):
    """What the totals need of one game."""

    outcome: Outcome | None
    choices: list[int]
    checksum: int | None
    measured: tuple[Moments, ...]


@attrs.frozen
class Experiment:
    """Independent rounds, each of one game in every seating.

    Attributes:
        seatings: The games of a round. They all have the round's seed.
        rounds: How many rounds to play.
        seed: Where the rounds' seeds come from.
        measures: What to measure in each game.
        sides: In a duel, for each seating, which of the two bots has each seat.
        variant: Its name among several variants, for errors.
    """

    seatings: tuple[Seating[Any], ...]
    rounds: int
    seed: int
    measures: Measures
    sides: tuple[tuple[int, ...], ...] = ()
    variant: str | None = None

    def play(
        self, numbers: range, into: list[tuple[Game, ...]], before_move: Callable[[], None]
    ) -> None:
        """Play these rounds. Each joins `into` whole, so that an interrupt leaves it usable."""
        seen: list[set[int]] = [set() for _ in self.seatings]
        for number in numbers:
            seed = game_seed(self.seed, number)
            games = []
            for seating, checksums in zip(self.seatings, seen, strict=True):
                played = seating.play(seed, before_move)
                checksum = None
                if len(checksums) <= FEW_GAMES:
                    checksums.add(checksum := _checksum(seating, played))
                measured: tuple[Moments, ...] = ()
                if self.measures:
                    record = Record(seating.rules, played.moves)
                    measured = tuple(take_measure(*named, record, seed) for named in self.measures)
                games.append(Game(played.outcome, played.choices, checksum, measured))
            into.append(tuple(games))

    def totals(self, rounds: Sequence[tuple[Game, ...]] = (), first: int = 0) -> Totals:
        """Add up consecutive rounds, which begin with number `first`."""
        tallies = tuple(
            self._tally([games[index] for games in rounds], first, len(seating.bots))
            for index, seating in enumerate(self.seatings)
        )
        return Totals(tallies, self._sums_by_round(rounds) if self.sides else {})

    def _tally(self, games: Sequence[Game], first: int, players: int) -> Tally:
        endings: Counter[Ending] = Counter()
        examples: dict[str, int] = {}
        outcomes = [game.outcome for game in games]
        sums = self._measure_sums(game.measured for game in games)
        for outcome, times in Counter(outcomes).items():
            ending = Ending.of(outcome, players)
            endings[ending] += times
            if ending.reason not in examples:
                examples[ending.reason] = first + outcomes.index(outcome)
            for quantity, seat, value in _results(outcome, players):
                # Shares follow from the endings, and so do payoffs that are only shares.
                if quantity == "score" or (quantity == "payoff" and ending.paid):
                    _add(sums, (quantity, seat, ending.cut_off), Moments.of(value, times))
        return Tally(
            endings,
            Counter(len(game.choices) for game in games),
            Counter(count for game in games for count in game.choices),
            examples,
            if_few(frozenset(game.checksum for game in games if game.checksum is not None)),
            sums,
        )

    def _sums_by_round(self, rounds: Sequence[tuple[Game, ...]]) -> Sums:
        """The games of a round are not independent, so each round gives one value of each kind."""
        sums = self._measure_sums(
            [Moments.sum(each).as_one() for each in zip(*(g.measured for g in games), strict=True)]
            for games in rounds
        )
        for outcomes, times in Counter(tuple(g.outcome for g in games) for games in rounds).items():
            cut_off = any(outcome is None or outcome.truncated for outcome in outcomes)
            in_round: Sums = {}
            for outcome, bots in zip(outcomes, self.sides, strict=True):
                for quantity, seat, value in _results(outcome, len(bots)):
                    if quantity == "share":  # That of all the bot's seats, which are half of them.
                        value *= Fraction(len(bots), 2)
                    elif None in outcomes:
                        continue
                    _add(in_round, (quantity, bots[seat], cut_off), Moments.of(value))
            for key, moments in in_round.items():
                _add(sums, key, moments.as_one(times))
        return sums

    def _measure_sums(self, measured: Iterable[Sequence[Moments]]) -> Sums:
        columns = zip(self.measures, zip(*measured, strict=True), strict=False)
        return {("measure", name, False): Moments.sum(column) for (name, _), column in columns}


def game_seed(seed: int, number: int) -> int:
    """Return the seed of one round. It depends on nothing else, so any worker may play it."""
    return derive_seed(seed, f"game {number}")


def _results(
    outcome: Outcome | None, players: int
) -> Iterator[tuple[Quantity, int, Fraction | int]]:
    """Yield what each seat got. A game that the lab stopped has only shares."""
    ending = Ending.of(outcome, players)
    for seat in range(players):
        yield "share", seat, ending.share(seat)
    if outcome is not None:
        given: dict[Quantity, Sequence[object]] = {
            "payoff": outcome.payoffs,
            "score": outcome.scores,
        }
        for quantity, values in given.items():
            for seat, value in enumerate(values[:players]):
                if (number := exact_number(value)) is not None:
                    yield quantity, seat, +number  # The sign turns a bool into an int.


def _add(sums: Sums, key: tuple[Quantity, int | str, bool], moments: Moments) -> None:
    sums[key] = sums.get(key, Moments()).plus(moments)


def _checksum(seating: Seating[Any], played: Played) -> int:
    # Notation is the only form of a move that is sure to be the same in every process.
    state, names = seating.rules.start(), []
    for given in played.moves:
        names.append(given if isinstance(given, str) else state.format_move(given))
        state = state.play(given)
    return zlib.crc32(ascii(names).encode())
