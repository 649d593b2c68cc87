"""What is kept of many games. All sums are exact, so that no grouping of the games changes them."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

import attrs

from boardrules.core._outcome import Outcome
from boardrules.lab._statistics import Moments

FEW_GAMES = 20
"""Up to this many different games, a run knows how many different ones it played."""

Quantity: TypeAlias = Literal["share", "payoff", "score", "measure"]

Sums: TypeAlias = dict[tuple[Quantity, int | str, bool], Moments]
"""By quantity, then by seat, bot or measure's name, and then by whether the games were cut off."""


class Ending(NamedTuple):
    """An outcome without its numbers.

    Attributes:
        top: The winners, or those who share a draw. It is empty if all lose.
        won: Whether `top` holds winners.
        paid: Whether the outcome has payoffs of its own.
    """

    reason: str
    top: tuple[int, ...]
    won: bool
    cut_off: bool
    paid: bool

    @classmethod
    def of(cls, outcome: Outcome | None, players: int) -> Ending:
        """Classify an outcome. `None` is a game that the lab stopped."""
        if outcome is None:
            outcome = Outcome(None, (0,) * players, "max_moves", truncated=True)
        paid = outcome._payoffs is not None
        return cls(outcome.reason, outcome._top, bool(outcome.winners), outcome.truncated, paid)

    def share(self, seat: int) -> Fraction:
        """Return a seat's share of the win."""
        return Fraction(1, len(self.top)) if seat in self.top else Fraction()


@attrs.frozen
class Tally:
    """The games of one seating. Nothing changes a tally once it is made.

    Attributes:
        endings: How many games had each ending.
        lengths: How many games had each number of decisions.
        choices: How many decisions had each number of legal moves.
        examples: The number of the first game that ended for each reason.
        different: A checksum of each different game, or `None` if there are more than a few.
        sums: Each seat's scores and payoffs, and the measures.
    """

    endings: Counter[Ending] = attrs.field(hash=False)
    lengths: Counter[int] = attrs.field(hash=False)
    choices: Counter[int] = attrs.field(hash=False)
    examples: dict[str, int] = attrs.field(hash=False)
    different: frozenset[int] | None
    sums: Sums = attrs.field(hash=False)

    def __add__(self, later: Tally) -> Tally:
        different = None
        if self.different is not None and later.different is not None:
            different = if_few(self.different | later.different)
        return Tally(
            self.endings + later.endings,
            self.lengths + later.lengths,
            self.choices + later.choices,
            later.examples | self.examples,
            different,
            _merged(self.sums, later.sums),
        )


@attrs.frozen
class Totals:
    """Some rounds of an experiment. A round is one game in each seating.

    Attributes:
        tallies: One for each seating.
        sums: In a duel, each bot's results and the measures, with one value for each round.
    """

    tallies: tuple[Tally, ...]
    sums: Sums = attrs.field(hash=False)

    @property
    def rounds(self) -> int:
        """How many rounds were played."""
        return self.tallies[0].endings.total()

    def __add__(self, later: Totals) -> Totals:
        pairs = zip(self.tallies, later.tallies, strict=True)
        return Totals(tuple(old + new for old, new in pairs), _merged(self.sums, later.sums))


def moments_of(sums: Sums, quantity: Quantity, which: int | str, include_cut_off: bool) -> Moments:
    """Look up one quantity."""
    finished = sums.get((quantity, which, False), Moments())
    return (
        finished.plus(sums.get((quantity, which, True), Moments())) if include_cut_off else finished
    )


def _merged(old: Sums, new: Sums) -> Sums:
    return old | {key: old.get(key, Moments()).plus(moments) for key, moments in new.items()}


def if_few(checksums: frozenset[int]) -> frozenset[int] | None:
    """Forget the checksums once there are too many to be worth a warning."""
    return checksums if len(checksums) <= FEW_GAMES else None
