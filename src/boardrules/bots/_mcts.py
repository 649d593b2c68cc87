"""Monte Carlo tree search."""

from __future__ import annotations

import random
from typing import TypeVar

import attrs

from boardrules.bots._bot import own_view
from boardrules.core._chance import CHANCE
from boardrules.core._checks import whole
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")


@attrs.frozen
class MCTS:
    """A bot that plays random games."""

    simulations: int = attrs.field(default=1000, validator=whole(1))

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Choose a move."""
        view, player = own_view(state)
        moves = list(view.legal_moves())
        rng.shuffle(moves)
        totals, visits = [0.0] * len(moves), [0] * len(moves)
        for count in range(self.simulations):
            index = count % len(moves)
            end = view.after(moves[index])
            while (outcome := end.outcome) is None:
                by_chance = end.to_move is CHANCE
                end = end.after(
                    end.sample_chance(rng) if by_chance else rng.choice(end.legal_moves())
                )
            totals[index] += outcome.shares[player]
            visits[index] += 1
        return moves[max(range(len(moves)), key=lambda i: totals[i] / (visits[i] or 1))]
