"""Seeded variants, and games in them that are long enough to meet every rule."""

import functools
import random

import attrs

from boardrules import CHANCE
from boardrules.games.conect_go import Dice, Pass, PlanTable, Relocate, Rules


def variant(seed):
    """Draw a variant. Most get room for a long game, and many get plenty of stakes."""
    rng = random.Random(seed)
    rules = Rules.draw_variant(lambda field, options: rng.choice(options))
    if seed % 4:
        rules = attrs.evolve(
            rules, turn_limit=60, size=max(rules.size, 4) if seed % 3 else rules.size
        )
        rules = attrs.evolve(rules, dice=rng.choice([Dice(2, 6), Dice(1, 12), Dice(3, 4)]))
    if seed % 2:
        easy = PlanTable(stake=0.7, combat=0.3, difficulty_weights=[2, 2, 1, 1, 1, 1, 1, 0, 0, 1])
        rules = attrs.evolve(rules, plan_table=easy, end_when_surrounded="all")
    return rules


def game(seed, most=400):
    """List the moves of a game, each with the state after it. The first move is `None`."""
    rng, state = random.Random(seed), variant(seed).start()
    steps = [(None, state)]
    while state.outcome is None and len(steps) < most:
        if state.to_move is CHANCE:
            move = state.sample_chance(rng)
        else:  # Few passes, and many relocations.
            tried = rng.choices(state.legal_moves(), k=2)
            move = max(tried, key=lambda m: isinstance(m, Relocate) - isinstance(m, Pass))
        steps.append((move, state := state.after(move)))
    return steps


@functools.cache
def games():
    return [game(seed) for seed in range(60)]


@functools.cache
def states():
    """Return a few states of each phase from each game."""
    found = {
        (seed, state.phase, state.picked_cell is None, number // 150): state
        for seed, steps in enumerate(games())
        for number, (_, state) in enumerate(steps)
    }
    return list(found.values())
