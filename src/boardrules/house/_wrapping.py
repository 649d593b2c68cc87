"""What amended games and matches share, as games that hold another game.

Both let seats play the sides of the game that they hold: `seats[side]` is the seat that plays a
side. And both have an optional protocol only if that game has it.
"""

from collections.abc import Sequence, Set
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias, TypeVar

import attrs

from boardrules import Outcome, State
from boardrules.core._checks import check_player
from boardrules.core._outcome import Scale, own_payoffs
from boardrules.protocols import Picture

T = TypeVar("T")
Seats: TypeAlias = tuple[int, ...]


def is_swapped(seats: Seats) -> bool:
    """Say whether any seat plays another side than its own."""
    return seats != tuple(range(len(seats)))


def side_of(player: int, seats: Seats) -> int:
    """Return the side that a seat plays, or raise `FieldError` if there is no such seat."""
    return seats.index(check_player(player, len(seats)))


def in_seat_order(values: Sequence[T], seats: Seats) -> tuple[T, ...]:
    """Reorder one value for each side into one for each seat."""
    return tuple(values[seats.index(seat)] for seat in range(len(seats)))


def seated_outcome(outcome: Outcome, seats: Seats) -> Outcome:
    """Turn an outcome that numbers the sides into one that numbers the seats."""
    if not is_swapped(seats):
        return outcome
    payoffs = own_payoffs(outcome)
    return attrs.evolve(
        outcome,
        winner=None,
        scores=in_seat_order(outcome.scores, seats),
        tied=tuple(seats[side] for side in outcome.tied),
        winners=None if outcome.tied else tuple(seats[side] for side in outcome.winners),
        payoffs=payoffs and in_seat_order(payoffs, seats),
    )


def with_payoffs(outcome: Outcome, scale: Scale) -> Outcome:
    """Give an outcome that has no payoffs some on the declared scale, if there is one.

    Winners get as much as the scale allows, and a draw is level.
    """
    least, most, total, declared = scale
    if own_payoffs(outcome) is not None or not declared:
        return outcome
    top, sides = outcome.winners or outcome.tied, range(len(outcome.scores))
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


def seated_picture(picture: Picture, seats: Seats) -> Picture:
    """Give each side's pieces and name to the seat that plays it, and say who plays what."""
    if not is_swapped(seats):
        return picture
    picture, names = picture.reseated(seats), picture.players
    footnote = with_seating(picture.footnote, seats, names)
    if len(names) < len(seats):  # The game's caption would number the sides, and not the seats.
        return attrs.evolve(picture, caption="", players=(), footnote=footnote)
    players = (*in_seat_order(names, seats), *names[len(seats) :])
    return attrs.evolve(picture, players=players, footnote=footnote)


def side_names(state: Any) -> tuple[str, ...]:
    """Return the names of a game's sides, which only its picture gives."""
    return state.picture().players if hasattr(state, "picture") else ()


def with_seating(text: str, seats: Seats, names: Sequence[str]) -> str:
    """Add a line on who plays which side, in place of any such line from an inner game."""
    named = [names[side] if side < len(names) else f"side {side}" for side in range(len(seats))]
    sides = in_seat_order(named, seats)
    if len(seats) == 2:
        opening, rest = "the first player now plays ", f"{sides[0]}, and the second {sides[1]}"
    else:
        opening, rest = "in seat order, the players now play ", ", ".join(sides)
    others = (line for line in text.splitlines() if not line.startswith(opening))
    return "\n".join([*others, opening + rest])


def members_of(optional: type, game: object) -> set[str]:
    """Name the public members of `optional` that a game's rules, or its class of states, write."""
    return {name for name in vars(optional) if name[0] != "_" and _writes(game, name)}


def _writes(owner: object, name: str) -> bool:
    """Say whether it has this method. A field does not count, nor does the default `view`."""
    member = getattr(owner, name, None)
    return callable(member) and member is not getattr(State, name, None)


def offering(kind: type, optional: type, names: Set[str], without: Set[str] = frozenset()) -> Any:
    """Return `kind` with the named members of `optional`, and `without` some of its own.

    Tools find a protocol with `isinstance`, which does not ask `__getattr__`. So each set of
    members needs a subclass of its own. It has the same name.
    """
    return _subclass(written_class(kind), optional, frozenset(names), frozenset(without))


@cache
def _subclass(kind: type, optional: type, names: Set[str], without: Set[str]) -> type:
    members = {name: vars(optional)[name] for name in names if not _writes(kind, name)}
    members |= {name: None for name in without if _writes(kind, name)}
    alike = {"__slots__": (), "__module__": kind.__module__, "__doc__": kind.__doc__}
    made = members | alike | {"_written": kind}
    return type(kind)(kind.__name__, (kind,), made) if members else kind


def written_class(kind: type) -> Any:
    """Return the class that `offering` made this one from, or else this one."""
    return vars(kind).get("_written", kind)
