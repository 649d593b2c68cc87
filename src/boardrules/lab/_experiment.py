"""What a worker does: play some rounds of an experiment, and add them up."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

from boardrules.lab._game import Played, Seating, derive_seed
from boardrules.lab._totals import FEW_GAMES, Ending, Tally, Totals, if_few


class Game(NamedTuple):
    """What the totals need of one game."""

    ending: Ending
    choices: list[int]
    checksum: int | None


@attrs.frozen
class Experiment:
    """Independent rounds, each of one game in every seating.

    Attributes:
        seatings: The games of a round. They all have the round's seed.
        studied: For each seating, the seats whose shares make up the share of the round.
        rounds: How many rounds to play.
        seed: Where the rounds' seeds come from.
    """

    seatings: tuple[Seating[Any], ...]
    studied: tuple[tuple[int, ...], ...]
    rounds: int
    seed: int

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
                ending = Ending.of(played.outcome, len(seating.bots))
                games.append(Game(ending, played.choices, checksum))
            into.append(tuple(games))

    def totals(self, rounds: Sequence[tuple[Game, ...]] = (), first: int = 0) -> Totals:
        """Add up consecutive rounds, which begin with number `first`."""
        shares: Counter[tuple[Fraction, bool]] = Counter()
        for endings, times in Counter(tuple(g.ending for g in games) for games in rounds).items():
            pairs = zip(endings, self.studied, strict=True)
            total = sum((end.share(seat) for end, seats in pairs for seat in seats), Fraction())
            shares[total / len(endings), any(end.cut_off for end in endings)] += times
        columns = ([games[index] for games in rounds] for index in range(len(self.seatings)))
        return Totals(tuple(_tally(column, first) for column in columns), shares)


def game_seed(seed: int, number: int) -> int:
    """Return the seed of one round. It depends on nothing else, so any worker may play it."""
    return derive_seed(seed, f"game {number}")


def _checksum(seating: Seating[Any], played: Played) -> int:
    # Notation is the only form of a move that is sure to be the same in every process.
    state, names = seating.rules.start(), []
    for given in played.moves:
        names.append(given if isinstance(given, str) else state.format_move(given))
        state = state.play(given)
    return zlib.crc32(ascii(names).encode())


def _tally(games: Sequence[Game], first: int) -> Tally:
    examples: dict[str, int] = {}
    for number, game in enumerate(games, first):
        examples.setdefault(game.ending.reason, number)
    return Tally(
        Counter(game.ending for game in games),
        Counter(len(game.choices) for game in games),
        Counter(count for game in games for count in game.choices),
        examples,
        if_few(frozenset(game.checksum for game in games if game.checksum is not None)),
    )
