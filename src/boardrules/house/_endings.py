"""How an amended game ends. Outcomes number the game's sides until `by_seat` turns them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from boardrules.core._errors import BoardRulesError
from boardrules.core._outcome import Outcome, Scale, payoff_scale
from boardrules.house._hooks import name, wrong

if TYPE_CHECKING:
    from boardrules import State
    from boardrules.house._rules import AmendedRules

T = TypeVar("T")


def checked_outcome(rules: AmendedRules[Any], rule: object, base: State[Any], given: Any) -> Any:
    """Return what an `outcome` hook gave, with payoffs on the game's scale."""
    if given is None:
        if base.outcome is not None:
            raise BoardRulesError(
                f"{name(rule)}.outcome returned None, but the game is over ({base.outcome.reason})."
                " To keep the ending, return the outcome that the hook is given. To undo it, write"
                " an `after` hook that returns a state that is not finished"
            )
        return None
    if not isinstance(given, Outcome):
        raise wrong(rule, "outcome", "an Outcome or None", given)
    sides = range(rules.players)
    if len(given.scores) != len(sides) or any(side not in sides for side in given._top):
        expected = f"an Outcome for players 0 to {sides[-1]}, with a score for each"
        raise wrong(rule, "outcome", expected, given)
    own = base.outcome
    plays_for_shares = own is not None and own._payoffs is None and rules._hooks.payoffs is None
    outcome = given if plays_for_shares else with_payoffs(rules, given)
    if outcome._payoffs is not None and not _fits(outcome.payoffs, payoff_scale(rules)):
        least, most, total, _ = payoff_scale(rules)
        raise BoardRulesError(
            f"{name(rule)}.outcome gives the payoffs {', '.join(map(str, outcome.payoffs))}, but "
            f"they must be from {least} to {most}{'' if total is None else f' and sum to {total}'}."
            f" To change that, give {name(rule)} the attributes payoff_range and payoff_sum"
        )
    return outcome


def _fits(payoffs: Sequence[int | Fraction], scale: Scale) -> bool:
    in_range = scale.least <= min(payoffs) and max(payoffs) <= scale.most
    return in_range and scale.total in (None, sum(payoffs))


def no_moves(rules: AmendedRules[Any], loser: int) -> Outcome:
    """Return the ending in which a player has no move left, and all the others win."""
    others = tuple(side for side in range(rules.players) if side != loser)
    return with_payoffs(rules, Outcome(None, (0,) * rules.players, "no_moves", winners=others))


def with_payoffs(rules: AmendedRules[Any], outcome: Outcome) -> Outcome:
    """Give an outcome that has no payoffs some on the declared scale, if there is one.

    Winners get as much as the scale allows, and a draw is level.
    """
    if outcome._payoffs is not None or not hasattr(rules, "payoff_range"):
        return outcome
    least, most, total, _ = payoff_scale(rules)
    top, sides = outcome._top, range(rules.players)
    others = len(sides) - len(top)
    high: int | Fraction
    low: int | Fraction
    if total is None:
        high, low = Fraction(least + most, 2) if outcome.tied else most, least
    elif not top or not others:
        high = low = Fraction(total, len(sides))
    else:
        high = min(most, Fraction(total - least * others, len(top)))
        low = Fraction(total - high * len(top), others)
    payoffs = (high if side in top else low for side in sides)
    plain = tuple(int(payoff) if payoff.denominator == 1 else payoff for payoff in payoffs)
    return attrs.evolve(outcome, payoffs=plain)


def in_seat_order(values: Sequence[T], seats: tuple[int, ...]) -> tuple[T, ...]:
    """Reorder one value for each side into one for each seat."""
    return tuple(values[seats.index(seat)] for seat in range(len(seats)))


def by_seat(rules: AmendedRules[Any], outcome: Outcome, seats: tuple[int, ...]) -> Outcome:
    """Return an outcome as the amended game reports it."""
    if rules._hooks.payoffs is not None:
        outcome = with_payoffs(rules, outcome)
    if not is_swapped(seats):
        return outcome
    return attrs.evolve(
        outcome,
        winner=None if outcome.winner is None else seats[outcome.winner],
        scores=in_seat_order(outcome.scores, seats),
        tied=tuple(seats[side] for side in outcome.tied),
        winners=outcome._winners and tuple(seats[side] for side in outcome._winners),
        payoffs=outcome._payoffs and in_seat_order(outcome._payoffs, seats),
    )


def is_swapped(seats: tuple[int, ...]) -> bool:
    """Say whether any seat plays another side than its own."""
    return seats != tuple(range(len(seats)))
