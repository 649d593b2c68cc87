"""What is kept of many games. All counts are whole, so that no grouping changes their sum."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import attrs

from boardrules.core._outcome import Outcome

FEW_GAMES = 20
"""Up to this many different games, a run knows how many different ones it played."""


class Ending(NamedTuple):
    """An outcome without its scores. `top` holds the winner, or those who share a draw."""

    reason: str
    top: tuple[int, ...]
    drawn: bool
    cut_off: bool

    @classmethod
    def of(cls, outcome: Outcome | None, players: int) -> Ending:
        """Classify an outcome. `None` is a game that the lab stopped."""
        if outcome is None:
            outcome = Outcome(None, (0,) * players, "max_moves", truncated=True)
        return cls(outcome.reason, outcome._top, outcome.winner is None, outcome.truncated)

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
    """

    endings: Counter[Ending] = attrs.field(factory=Counter, hash=False)
    lengths: Counter[int] = attrs.field(factory=Counter, hash=False)
    choices: Counter[int] = attrs.field(factory=Counter, hash=False)
    examples: dict[str, int] = attrs.field(factory=dict, hash=False)
    different: frozenset[int] | None = frozenset()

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
        )


@attrs.frozen
class Totals:
    """Some rounds of an experiment. A round is one game in each seating.

    Attributes:
        tallies: One for each seating.
        rounds: How many rounds gave each share to the seats under study, and whether any game of
            the round was cut off.
    """

    tallies: tuple[Tally, ...]
    rounds: Counter[tuple[Fraction, bool]] = attrs.field(factory=Counter, hash=False)

    def __add__(self, later: Totals) -> Totals:
        pairs = zip(self.tallies, later.tallies, strict=True)
        return Totals(tuple(old + new for old, new in pairs), self.rounds + later.rounds)


def if_few(checksums: frozenset[int]) -> frozenset[int] | None:
    """Forget the checksums once there are too many to be worth a warning."""
    return checksums if len(checksums) <= FEW_GAMES else None
