"""How a game ended."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from fractions import Fraction

import attrs

from boardrules.core._errors import FieldError


def _scores(scores: Iterable[int]) -> tuple[int, ...]:
    if isinstance(scores, str | Mapping | Set) or not isinstance(scores, Iterable):
        raise FieldError("scores", "a number for each player, in seat order", scores)
    return tuple(scores)


def _ints(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(values)


@attrs.frozen(repr=False)
class Outcome:
    """How a game ended.

    Attributes:
        winner: The player who won, or `None` in a draw. In a game of one player, `None` is a loss.
        scores: Each player's points, in whole numbers. The winner need not have most.
        reason: A stable word for the ending, such as `"line"`.
        truncated: Whether a move or turn limit cut the game off.
        tied: The players who share a draw: all of them, unless given. Empty if someone won,
            or a lone player lost.

    Examples:
        >>> Outcome(None, (9, 4, 9), "passes", tied=(0, 2)).shares
        (Fraction(1, 2), Fraction(0, 1), Fraction(1, 2))
    """

    winner: int | None
    scores: tuple[int, ...] = attrs.field(converter=_scores)
    reason: str
    truncated: bool = attrs.field(default=False, kw_only=True)
    tied: tuple[int, ...] = attrs.field(default=(), converter=_ints, kw_only=True)

    def __attrs_post_init__(self) -> None:
        # One spelling for each result, so that equal endings are equal, after `evolve` too.
        drawn = self.winner is None and len(self.scores) != 1
        tied = sorted(set(self.tied or range(len(self.scores)))) if drawn else ()
        object.__setattr__(self, "tied", tuple(tied))

    @property
    def shares(self) -> tuple[Fraction, ...]:
        """Each player's share of the win: 1 for a winner, and a draw split evenly."""
        top = self._top
        return tuple(
            Fraction(1, len(top)) if player in top else Fraction()
            for player in range(len(self.scores))
        )

    @property
    def _top(self) -> tuple[int, ...]:
        """The winner, or those who share a draw."""
        return self.tied if self.winner is None else (self.winner,)

    def __repr__(self) -> str:
        text = f"Outcome(winner={self.winner!r}, scores={self.scores!r}, reason={self.reason!r}"
        if self.truncated:
            text += ", truncated=True"
        if self.tied and self.tied != tuple(range(len(self.scores))):
            text += f", tied={self.tied!r}"
        return text + ")"
