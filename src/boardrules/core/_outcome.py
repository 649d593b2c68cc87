"""How a game ended: the outcome, the scale of its payoffs, and its words."""

from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

import attrs

from boardrules.core._checks import as_int, check_whole
from boardrules.core._errors import FieldError

T = TypeVar("T")
Payoffs = tuple[int | Fraction, ...]


def _plain(value: T) -> T | int:
    """Turn NumPy's integers into plain ones. The testing kit judges any other value."""
    number = None if value is None else as_int(value)
    return value if number is None else number


def _by_seat(field: str, values: Iterable[T]) -> tuple[T | int, ...]:
    if type(values) is not tuple and (
        not isinstance(values, Iterable) or isinstance(values, str | Mapping | Set)
    ):
        raise FieldError(field, "a number for each player, in seat order", values)
    return tuple([value if type(value) is int else _plain(value) for value in values])


def _seats(winners: Iterable[int] | None) -> tuple[int, ...] | None:
    if winners is None:
        return None
    if not isinstance(winners, Iterable):
        raise FieldError("winners", "a tuple of seats", winners)
    return tuple(sorted({check_whole("each of the winners", seat, 0) for seat in winners}))


def _number(value: object) -> int | Fraction | None:
    return value if isinstance(value, Fraction) else as_int(value)


def _exact(payoffs: Iterable[int | Fraction] | None, players: int) -> Payoffs | None:
    if payoffs is None:
        return None
    payoffs = _by_seat("payoffs", payoffs)
    for payoff in payoffs:
        if _number(payoff) is None:
            raise FieldError("each of the payoffs", "a whole number or a Fraction", payoff)
    if len(payoffs) != players:
        raise FieldError("payoffs", f"{players} numbers, as the scores are", payoffs)
    return payoffs


@attrs.frozen(init=False, repr=False)
class Outcome:
    """How a game ended.

    Args:
        winners: The seats of a team that wins, with `winner=None`. `()` says that all lose.
        payoffs: What each player gets, as whole numbers or fractions, in a game that is played
            for points. Its rules then follow `boardrules.protocols.HasPayoffs`.

    Attributes:
        winner: The player who won alone. It is `None` in a draw, when several win, and when all
            lose. So in a game of one player, `None` is a loss.
        scores: Each player's points, in whole numbers. The winner need not have most.
        reason: A stable word for the ending, such as `"line"`.
        truncated: Whether a move or turn limit cut the game off.
        tied: The players who share a draw: all of them, unless given. Empty unless it is a draw.

    Examples:
        >>> Outcome(None, (9, 4, 9), "passes", tied=(0, 2)).shares
        (Fraction(1, 2), Fraction(0, 1), Fraction(1, 2))
        >>> Outcome(None, (7, 6, 7, 6), "tricks", winners=(0, 2)).winners
        (0, 2)
        >>> Outcome(1, (0, 0), "fold", payoffs=(-2, 2)).payoffs
        (-2, 2)
    """

    winner: int | None
    scores: tuple[int, ...]
    reason: str
    truncated: bool = attrs.field(default=False, kw_only=True)
    tied: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    # Only what was given is stored, so that `attrs.evolve` works out the rest again.
    _winners: tuple[int, ...] | None = attrs.field(default=None, kw_only=True, alias="winners")
    _payoffs: Payoffs | None = attrs.field(default=None, kw_only=True, alias="payoffs")

    def __init__(
        self,
        winner: int | None,
        scores: Iterable[int],
        reason: str,
        *,
        truncated: bool = False,
        tied: Iterable[int] = (),
        winners: Iterable[int] | None = None,
        payoffs: Iterable[int | Fraction] | None = None,
        # `attrs.asdict` gives the last two under these names, and its result must rebuild this.
        _winners: Iterable[int] | None = None,
        _payoffs: Iterable[int | Fraction] | None = None,
    ) -> None:
        winner, scores = _plain(winner), _by_seat("scores", scores)
        players = len(scores)
        winners = _seats(_winners if winners is None else winners)
        payoffs = _exact(_payoffs if payoffs is None else payoffs, players)
        # One spelling for each result, so that equal endings are equal, after `evolve` too.
        drawn = winner is None and winners is None and players != 1
        tied = tuple(sorted(set(map(_plain, tied)) or range(players))) if drawn else ()
        if winners is not None:
            if winners and winners[-1] >= players:
                raise FieldError("winners", f"seats from 0 to {players - 1}", winners)
            if winner is not None and winners != (winner,):
                raise FieldError("winner", f"None, since winners={winners} is given", winner)
            if len(winners) == 1 or players == 1:
                winner, winners = (winners[0] if winners else None), None
        self.__attrs_init__(
            winner, scores, reason, truncated=truncated, tied=tied, winners=winners, payoffs=payoffs
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """All who won: one player, a team or the whole table. Empty in a draw, or if all lose."""
        return (self._winners or ()) if self.winner is None else (self.winner,)

    @property
    def shares(self) -> tuple[Fraction, ...]:
        """Each player's share of the win: 1, split among the winners or those who draw."""
        top, seats = self._top, range(len(self.scores))
        return tuple(Fraction(1, len(top)) if seat in top else Fraction() for seat in seats)

    @property
    def payoffs(self) -> tuple[int | Fraction, ...]:
        """What each player plays for: the `shares`, unless the game gives its own."""
        return self.shares if self._payoffs is None else self._payoffs

    @property
    def _top(self) -> tuple[int, ...]:
        """The winners, or those who share a draw."""
        return self.winners or self.tied

    def __repr__(self) -> str:
        text = f"Outcome(winner={self.winner!r}, scores={self.scores!r}, reason={self.reason!r}"
        if self.truncated:
            text += ", truncated=True"
        if self.tied and self.tied != tuple(range(len(self.scores))):
            text += f", tied={self.tied!r}"
        if self._winners is not None:
            text += f", winners={self._winners!r}"
        if self._payoffs is not None:
            text += f", payoffs={self._payoffs!r}"
        return text + ")"


def own_payoffs(outcome: Outcome) -> Payoffs | None:
    """Return the payoffs that the game gave, or `None` if they are only the shares of the win."""
    return outcome._payoffs


class Scale(NamedTuple):
    """The least and the most payoff of one player, and the sum of all if that is fixed."""

    least: int | Fraction
    most: int | Fraction
    total: int | Fraction | None
    declared: bool


def payoff_scale(rules: Any) -> Scale:
    """Read and check what `protocols.HasPayoffs` describes."""
    name = type(rules).__qualname__
    given = [hasattr(rules, member) for member in ("payoff_range", "payoff_sum")]
    if not any(given):
        return Scale(0, 1, 1 if rules.players > 1 else None, declared=False)
    if not all(given):
        raise FieldError(name, "given both payoff_range and payoff_sum, or neither", rules)
    span, total = rules.payoff_range, rules.payoff_sum
    ends = [_number(end) for end in span] if isinstance(span, tuple | list) else []
    match ends:
        case [int() | Fraction() as least, int() | Fraction() as most] if least <= most:
            if total is not None and _number(total) is None:
                raise FieldError(f"{name}.payoff_sum", "a whole number, a Fraction or None", total)
            return Scale(least, most, _number(total), declared=True)
    raise FieldError(f"{name}.payoff_range", "(least, most), in whole numbers or Fractions", span)


def seat_names(names: Sequence[str], players: int) -> list[str]:
    """Name every seat: as given, or else by its number."""
    return [*names[:players], *(f"Player {seat}" for seat in range(len(names), players))]


def describe_result(outcome: Outcome, names: Sequence[str] = (), *, you: int | None = None) -> str:
    """Say who won, with no reason and no full stop. The seat `you` is spoken to."""
    names = seat_names(names, len(outcome.scores))
    top = ["You"] * (you in outcome._top) + [names[seat] for seat in outcome._top if seat != you]
    if not top:
        return "All lose" if names[1:] else "You lose" if you == 0 else f"{names[0]} loses"
    if len(top) == 1 and outcome.winners:
        return "You win" if you in outcome.winners else f"{top[0]} wins"
    if len(top) == len(names):
        return "All win" if outcome.winners else "A draw"
    if outcome.tied and you in outcome.tied:
        top[0] = "you"
    several = " and ".join(filter(None, (", ".join(top[:-1]), top[-1])))
    return f"{several} win" if outcome.winners else f"A draw between {several}"
