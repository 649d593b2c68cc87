"""The odds of an attack, from what all the players know.

`number` is `Fraction` for the exact odds, and `float` for the quick ones of bots and labels.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any, Final, TypeVar, cast

from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._model._land import NO_CARD, Land
from boardrules.games.conect_go._moves import Condition
from boardrules.games.conect_go._reach import in_range_of
from boardrules.games.conect_go._turn import ATTACKER, challenge, combat
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.games.conect_go.encounters._combat import float_odds

N = TypeVar("N", Fraction, float)
F = TypeVar("F", bound=Callable[..., Any])

_MEMO_SIZE: Final = 30_000
_ROUNDING: Final = 1e-9
"""More than the error of any odds that are worked out in floats."""


def _memoised(function: F) -> F:
    """Keep a function's floats on the board, its first argument, so that they are freed with it."""

    @functools.wraps(function)
    def lookup(board: Board, number: type, /, *arguments: object) -> Any:
        key = function, arguments
        if number is not float:  # Exact odds can be very large.
            return function(board, number, *arguments)
        if (found := board.memo.get(key)) is None:
            if len(board.memo) >= _MEMO_SIZE:
                board.memo.clear()
            found = board.memo[key] = function(board, number, *arguments)
        return found

    return cast("F", lookup)


def passage(board: Board, number: type[N], land: Land, origin: int, target: int) -> N:
    """Return the chance that rule 11 does not stop an attack."""
    if in_range_of(board, 1 << target, closed=1 << target) >> origin & 1:
        return number(1)
    allowed = land.conditions[target].diagonal
    return number(board.rules.plan_table.diagonal if allowed is None else allowed)


def fight_odds(
    board: Board, number: type[N], land: Land, origin: int, target: int, handicap: int, pile: int
) -> N:
    """Return the chance to win a fight at a cell. If it holds no card, one comes from `pile`."""
    known, pile = land.conditions[target], _occupants(board, land, target, pile)
    kind = known.encounter, known.attribute, known.difficulty
    return _mean_odds(board, number, land.cards[origin], pile, *kind, handicap)


def stated_odds(board: Board, land: Land, origin: int, target: int, handicap: int) -> float:
    """Return `fight_odds` as a float that is 0 or 1 exactly when the true odds are."""
    wins = fight_odds(board, float, land, origin, target, handicap, land.pile)
    if _ROUNDING < wins < 1 - _ROUNDING:
        return wins
    winner = ATTACKER if round(wins) else 1 - ATTACKER
    fights = _possible_fights(board, land, origin, target, handicap)
    certain = all(fight.certain_winner() == winner for fight in fights)
    return round(wins) if certain else min(max(wins, _ROUNDING), 1 - _ROUNDING)


def _occupants(board: Board, land: Land, target: int, pile: int) -> int:
    """Return the pile of cards that may defend a cell: its own card, if it holds one."""
    return pile if land.cards[target] == NO_CARD else board.stock.plus(0, land.cards[target])


def _possible_fights(
    board: Board, land: Land, origin: int, target: int, handicap: int
) -> Iterator[CombatState | ChallengeState]:
    known, own, cards = land.conditions[target], land.cards[origin], board.rules.deck.cards
    others = set(board.stock.cards(_occupants(board, land, target, land.pile)))
    kinds, names, levels = (
        [value for value, _ in _faces(board, float, condition, getattr(known, condition))]
        for condition in ("encounter", "attribute", "difficulty")
    )
    if "combat" in kinds:
        yield from (combat(board, own, other) for other in others)
    if "challenge" in kinds:
        for place, level in product(map(board.attributes.__getitem__, names), levels):
            for value in {cards[other].values[place] for other in others}:
                yield challenge(board, cards[own].values[place], value, level, handicap)


@_memoised
def _mean_odds(
    board: Board,
    number: type[N],
    own: int,
    pile: int,
    encounter: str | None,
    attribute: str | None,
    difficulty: int | None,
    handicap: int,
) -> N:
    """Average a card's odds over a pile of occupants, and over the conditions that are `None`."""
    wins = number(0)
    for kind, odds in _faces(board, number, "encounter", encounter):
        if kind == "combat":
            wins += odds * _combats(board, number, own, pile)
            continue
        for name, share in _faces(board, number, "attribute", attribute):
            place = board.attributes[name]
            value = board.rules.deck.cards[own].values[place]
            wins += (
                odds * share * _challenges(board, number, value, pile, place, difficulty, handicap)
            )
    return wins / pile.bit_count()


@_memoised
def _combats(board: Board, number: type[N], own: int, pile: int) -> N:
    """Add up a card's odds in combats against each card of a pile."""
    alike = board.stock.alike
    counts = Counter(map(alike.__getitem__, board.stock.cards(pile)))
    odds = (count * _combat(board, number, alike[own], card) for card, count in counts.items())
    return sum(odds, number(0))


@_memoised
def _combat(board: Board, number: type[N], own: int, occupant: int) -> N:
    start = combat(board, own, occupant)
    return number(float_odds(start) if number is float else start.odds())


@_memoised
def _challenges(
    board: Board,
    number: type[N],
    value: int,
    pile: int,
    place: int,
    difficulty: int | None,
    handicap: int,
) -> N:
    """Add up a value's odds in challenges on one attribute against each card of a pile."""
    cards = board.rules.deck.cards
    counts = Counter([cards[card].values[place] for card in board.stock.cards(pile)])
    odds = (
        count * _challenge(board, number, value, other, difficulty, handicap)
        for other, count in counts.items()
    )
    return sum(odds, number(0))


@_memoised
def _challenge(
    board: Board, number: type[N], own: int, occupant: int, difficulty: int | None, handicap: int
) -> N:
    odds = (
        share * number(challenge(board, own, occupant, level, handicap).odds())
        for level, share in _faces(board, number, "difficulty", difficulty)
    )
    return sum(odds, number(0))


@_memoised
def _faces(
    board: Board, number: type[N], condition: Condition, known: object
) -> list[tuple[Any, N]]:
    """Return the values that a condition may still have, with their odds."""
    if known is not None:
        return [(known, number(1))]
    return [(roll.value, number(odds)) for roll, odds in board.dice[condition].outcomes]
