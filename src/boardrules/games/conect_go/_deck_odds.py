"""The odds of every encounter between two cards of a deck, summed up."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TypeAlias

import attrs

from boardrules.games.conect_go._decks import Deck
from boardrules.games.conect_go._plan_table import PlanTable
from boardrules.games.conect_go.encounters import Combat, Dice, Fighter, challenge_odds
from boardrules.games.conect_go.encounters._combat import float_odds
from boardrules.games.conect_go.encounters._fighter import SCALE

#: Each card's mean chance, and what share of all encounters leave the underdog each chance.
Results: TypeAlias = tuple[tuple[float, ...], tuple[tuple[float, float], ...]]


def combats(fighters: list[Fighter], model: Combat, advance: Callable[[int], object]) -> Results:
    """Work out all combats, under the options of `model`."""
    alike, size = Counter(fighters), len(fighters)
    kinds = [
        (f, f.power, f.defence, getattr(f, model.resistance_from), n) for f, n in alike.items()
    ]
    known: dict[tuple[int, ...], tuple[float, float]] = {}
    means, underdogs = {}, defaultdict[float, float](float)
    for attacker, power, defence, stamina, count in kinds:
        wins = 0.0
        for defender, other_power, other_defence, other_stamina, copies in kinds:
            # These four settle the odds, and many pairs of cards share them.
            case = power - other_defence, other_power - defence, stamina, other_stamina
            if case not in known:
                start = attrs.evolve(model, attacker=attacker, defender=defender).start()
                odds = float_odds(start)
                least = 0.0 if start.certain_winner() is not None else math.ulp(0)
                known[case] = odds, max(least, min(odds, 1 - odds))
            odds, underdog = known[case]
            wins += copies * odds
            underdogs[underdog] += count * copies / size**2
        means[attacker] = wins / size
        advance(count)
    return tuple(map(means.__getitem__, fighters)), tuple(underdogs.items())


def challenges(deck: Deck, dice: Dice, table: PlanTable) -> Results:
    """Work out all challenges, weighted as the plan table rolls them."""
    weights = table.attribute_weights or (1,) * len(deck.attributes)
    difficulties = [
        (difficulty, weight / sum(table.difficulty_weights))
        for difficulty, weight in zip(SCALE, table.difficulty_weights, strict=True)
    ]
    cases = {
        (own, other): [(challenge_odds(own, other, d, dice=dice), s) for d, s in difficulties]
        for own in SCALE
        for other in SCALE
    }
    mean = {pair: sum(float(odds) * share for odds, share in cases[pair]) for pair in cases}
    means, met = [0.0] * len(deck.cards), defaultdict[tuple[int, int], float](float)
    columns = zip(*(card.values for card in deck.cards), strict=True)
    for weight, column in zip(weights, columns, strict=True):
        chosen = weight / sum(weights)
        shares = {value: count / len(column) for value, count in Counter(column).items()}
        wins = {own: sum(mean[own, other] * s for other, s in shares.items()) for own in shares}
        means = [so_far + chosen * wins[own] for so_far, own in zip(means, column, strict=True)]
        for own, other in cases:
            met[own, other] += chosen * shares.get(own, 0) * shares.get(other, 0)
    underdogs = (
        (float(min(odds, 1 - odds)), met[pair] * share)
        for pair in cases
        for odds, share in cases[pair]
    )
    return tuple(means), tuple(underdogs)
