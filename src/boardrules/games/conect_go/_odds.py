"""The odds of an attack, from what all the players know."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from boardrules.games.conect_go._attacks import adjusted, combat, needs_diagonal
from boardrules.games.conect_go._land import NO_CARD
from boardrules.games.conect_go._long_odds import printable
from boardrules.games.conect_go._phases import Attacking, Fighting, Rolling
from boardrules.games.conect_go.encounters import challenge_odds

if TYPE_CHECKING:
    from collections.abc import Sequence

    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._conditions import Condition, Conditions
    from boardrules.games.conect_go._land import Land


def odds_under_way(board: Board, land: Land, phase: Attacking) -> Fraction:
    """Return the chance that the attack under way wins its cell."""
    if isinstance(phase, Fighting):
        return phase.encounter.odds()
    handicap = phase.turn.handicaps[phase.turn.player]
    return attack_odds(board, land, phase.origin, phase.target, known_in(land, phase), handicap)


def known_in(land: Land, phase: Attacking) -> Conditions:
    """Return what is known so far of the cell under attack."""
    return phase.known if isinstance(phase, Rolling) else land.conditions[phase.target]


def attack_odds(
    board: Board, land: Land, origin: int, target: int, known: Conditions, handicap: int
) -> Fraction:
    """Return the chance that an attack wins its cell, if the player does not withdraw."""
    occupant = land.cards[target]
    # The whole pile, and not only the stock: what is kept out of that is secret.
    occupants = board.stock.cards(land.pile) if occupant == NO_CARD else [occupant]
    wins = encounter_odds(board, land.cards[origin], occupants, known, handicap)
    return printable(wins * passage(board, origin, target, known))


def passage(board: Board, origin: int, target: int, known: Conditions) -> Fraction | int:
    """Return the chance that rule 11 does not stop an attack."""
    if not needs_diagonal(board, origin, target):
        return 1
    return board.rules.plan_table.diagonal if known.diagonal is None else known.diagonal


def encounter_odds(
    board: Board, own: int, occupants: Sequence[int], known: Conditions, handicap: int
) -> Fraction:
    """Average a card's odds over some occupants, and over the conditions still unknown."""
    wins = Fraction(0)
    for encounter, odds in _faces(board, known, "encounter"):
        if encounter == "combat":
            wins += odds * _combats(board, own, occupants)
        else:
            wins += odds * _challenges(board, own, occupants, known, handicap)
    return wins / len(occupants)


def _combats(board: Board, own: int, occupants: Sequence[int]) -> Fraction:
    fighters = board.stock.fighters
    alike = Counter(fighters[card] for card in occupants)
    samples = {fighters[card]: card for card in occupants}
    return sum(
        (alike[kind] * combat(board, own, card).odds() for kind, card in samples.items()),
        Fraction(0),
    )


def _challenges(
    board: Board, own: int, occupants: Sequence[int], known: Conditions, handicap: int
) -> Fraction:
    cards = board.rules.deck.cards
    pairs: Counter[tuple[int, int, Fraction]] = Counter()
    for attribute, odds in _faces(board, known, "attribute"):
        place = board.attributes[attribute]
        pairs.update(
            (cards[own].values[place], cards[card].values[place], odds) for card in occupants
        )
    difficulties = _faces(board, known, "difficulty")
    return sum(
        (
            count * odds * share * challenge_odds(value, other, adjusted(difficulty, handicap))
            for (value, other, odds), count in pairs.items()
            for difficulty, share in difficulties
        ),
        Fraction(0),
    )


def _faces(board: Board, known: Conditions, condition: Condition) -> list[tuple[Any, Fraction]]:
    """Return the values that a condition may still have, with their odds."""
    value = getattr(known, condition)
    if value is not None:
        return [(value, Fraction(1))]
    return [(roll.value, odds) for roll, odds in board.dice[condition].outcomes]
