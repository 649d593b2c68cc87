"""The odds of an attack, from what all the players know."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from operator import methodcaller
from typing import TYPE_CHECKING, Any, Final, TypeVar

from boardrules import BoardRulesError, FieldError, IllegalMove
from boardrules.games.conect_go import _moves, _notation, _phases, _refusals
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._land import NO_CARD, Land
from boardrules.games.conect_go._plans.conditions import Condition
from boardrules.games.conect_go._territory import in_range_of
from boardrules.games.conect_go._turn import challenge, combat
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.games.conect_go.encounters._race import printable
from boardrules.games.conect_go.encounters._state import ATTACKER, DEFENDER

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State


N = TypeVar("N", Fraction, float)

_MEMO_SIZE: Final = 8192
_ROUNDING: Final = 1e-9
"""More than the error of any odds that are worked out in floats."""
_in_floats: Final = methodcaller("_quick_odds")


def passage(board: Board, land: Land, origin: int, target: int) -> Fraction | bool:
    """Return the chance that rule 11 does not stop an attack."""
    if in_range_of(board, 1 << target, closed=1 << target) >> origin & 1:
        return True
    allowed = land.conditions[target].diagonal
    return board.rules.plan_table.diagonal if allowed is None else allowed


def attack_odds(state: State, attack: _moves.Attack | str | None) -> Fraction:
    """Return the exact chance that an attack is let through, and wins."""
    board, land, phase = state._board, state._land, state._phase
    move = _notation.parse_move(board, attack) if isinstance(attack, str) else attack
    move = state.attack if attack is None else move
    if not isinstance(move, _moves.Attack):
        if attack is None:
            raise BoardRulesError("no attack is under way: name one, such as 'south3-c1'")
        raise FieldError("attack", "an Attack or its notation", attack)
    origin, target = board.layout.place(move.origin), board.layout.place(move.target)
    player = phase.turn.player if (owner := land.owner(origin)) is None else owner
    if move != state.attack:
        if violation := _refusals.attack_refusal(board, land, player, origin, target):
            raise IllegalMove(violation)
    elif isinstance(phase, _phases.Fighting):
        return phase.encounter.odds()
    mean = _averager(board, Fraction, lambda fight: fight.odds())  # Too large to keep.
    wins = mean(land, origin, target, state.handicaps[player], state._unseen())
    return printable(wins * passage(board, land, origin, target))


def quick_odds(
    board: Board, land: Land, origin: int, target: int, handicap: int, pile: int
) -> float:
    """Return the chance to win a fight at a cell. If it holds no card, one comes from `pile`."""
    mean = board.cached(_averager)(float, _in_floats)
    return float(mean(land, origin, target, handicap, pile))


def stated_odds(board: Board, land: Land, origin: int, target: int, handicap: int) -> float:
    """Return `quick_odds` as a float that is 0 or 1 exactly when the true odds are."""
    wins = quick_odds(board, land, origin, target, handicap, land.pile)
    if _ROUNDING < wins < 1 - _ROUNDING:
        return wins
    # With an open fight taken as even, the mean is whole only if all fights are sure, and alike.
    by_winner = {ATTACKER: Fraction(1), DEFENDER: Fraction(0), None: Fraction(1, 2)}
    mean = _averager(board, Fraction, lambda fight: by_winner[fight.certain_winner()])
    sure = mean(land, origin, target, handicap, land.pile)
    return float(sure) if sure in (0, 1) else min(max(wins, _ROUNDING), 1 - _ROUNDING)


def _averager(
    board: Board, number: type[N], odds: Callable[[CombatState | ChallengeState], N]
) -> Callable[[Land, int, int, int, int], N]:
    """Make a function that averages a fight's `odds` over all that is unknown, and remembers."""
    stock, cards, memoised = board.stock, board.rules.deck.cards, functools.lru_cache(_MEMO_SIZE)

    @memoised
    def faces(condition: Condition, known: object) -> list[tuple[Any, N]]:
        """Return the values that a condition may still have, with their odds."""
        rolled = [(roll.value, number(share)) for roll, share in board.dice[condition].outcomes]
        return rolled if known is None else [(known, number(1))]

    @memoised
    def in_combat(own: int, occupant: int) -> N:
        return odds(combat(board, own, occupant))

    @memoised
    def in_combats(own: int, pile: int) -> N:
        counts = Counter(map(stock.alike.__getitem__, stock.cards(pile)))
        return sum((n * in_combat(stock.alike[own], card) for card, n in counts.items()), number(0))

    @memoised
    def in_challenge(own: int, occupant: int, difficulty: int | None, handicap: int) -> N:
        levels = faces("difficulty", difficulty)
        each = (p * odds(challenge(board, own, occupant, level, handicap)) for level, p in levels)
        return sum(each, number(0))

    @memoised
    def in_challenges(own: int, pile: int, place: int, *terms: Any) -> N:
        counts = Counter([cards[card].values[place] for card in stock.cards(pile)])
        return sum((n * in_challenge(own, other, *terms) for other, n in counts.items()), number(0))

    @memoised
    def in_all(own: int, pile: int, encounter: str | None, attribute: str | None, *terms: Any) -> N:
        wins = number(0)
        for kind, chance in faces("encounter", encounter):
            if kind == "combat":
                wins += chance * in_combats(own, pile)
                continue
            for name, share in faces("attribute", attribute):
                value = cards[own].values[place := board.attributes[name]]
                wins += chance * share * in_challenges(value, pile, place, *terms)
        return wins / pile.bit_count()

    def mean(land: Land, origin: int, target: int, handicap: int, pile: int) -> N:
        known, own, occupant = land.conditions[target], land.cards[origin], land.cards[target]
        pile = pile if occupant == NO_CARD else stock.plus(0, occupant)
        return in_all(own, pile, known.encounter, known.attribute, known.difficulty, handicap)

    return mean
