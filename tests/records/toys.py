"""Games that a stranger might write, and a way to play any game out."""

import random

import attrs

from boardrules import CHANCE, IllegalMove, Outcome, Violation
from boardrules.games import six
from boardrules.house import HouseRule
from boardrules.records import Record
from boardrules.topology import CellSet, Square
from tests.toys import Endless, Tally


def random_record(rules, seed, most=10_000):
    rng, record = random.Random(seed), Record(rules)
    for _ in range(most):
        state = record.final
        if state.outcome:
            break
        chance = state.to_move is CHANCE
        record = record.play(
            state.sample_chance(rng) if chance else rng.choice(state.legal_moves())
        )
    return record


@attrs.frozen
class Parley(Endless):
    """Its moves are text that looks like calls, and it takes the real calls too."""

    choices = ("resign", "player0resigns", "agree")

    def start(self):
        return Talks(self, 0, None)


class Talks(Tally):
    def resign(self, player):
        return self._end(Outcome(1 - player, (0, 0), "resignation"))

    def agree_to_end(self):
        return self._end(Outcome(None, (0, 0), "agreement"))

    def _end(self, outcome):
        if self.outcome:
            raise IllegalMove(Violation("game_over", None, "the game is over"))
        return attrs.evolve(self, outcome=outcome)


@attrs.frozen
class Barred(HouseRule[six.State, six.Move]):
    """Nobody may mark these cells. It also remembers the state before the last move."""

    cells: CellSet[Square]
    before: six.State | None = None

    def forbids(self, state, move):
        if move in self.cells:
            return Violation("barred", "house.1", "that cell is barred")
        return None

    def remember(self, before, move, after):
        return attrs.evolve(self, before=before)


@attrs.frozen
class Idle(HouseRule):
    """It changes nothing."""
