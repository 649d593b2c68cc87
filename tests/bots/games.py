"""Small games that stretch a bot, and plain references to hold it against."""

import functools
import random
from fractions import Fraction

import attrs

from boardrules import CHANCE, Outcome, State
from tests.toys import won_by


@attrs.frozen
class Maze:
    """A random game in layers, with shared positions, chance, and movers in any order."""

    seed: int
    players: int
    layers: int = 6
    luck: float = 0.3

    def start(self):
        return Room(self, 0, 0)


@functools.cache
def _room(maze, layer, place):
    rng = random.Random(f"{maze.seed} {layer} {place}")
    guesses = [rng.random() for _ in range(max(maze.players, 2))]
    guess = [part / sum(guesses) for part in guesses][: maze.players]
    if layer >= maze.layers or (layer > 1 and rng.random() < 0.12):
        if maze.players == 1:
            return None, (), (), guess, rng.choice([won_by(0, 1), Outcome(1, [0], "lost")])
        return None, (), (), guess, won_by(rng.choice([None, *range(maze.players)]), maze.players)
    mover = CHANCE if layer and rng.random() < maze.luck else rng.randrange(maze.players)
    doors = [(layer + rng.choice([1, 1, 1, 2]), rng.randrange(5)) for _ in range(rng.randint(2, 4))]
    weights = [rng.randint(1, 97) for _ in doors]
    return mover, doors, [Fraction(weight, sum(weights)) for weight in weights], guess, None


@attrs.frozen
class Room(State[int]):
    rules: Maze
    layer: int
    place: int

    def _part(self, index):
        return _room(self.rules, self.layer, self.place)[index]

    to_move = property(lambda self: self._part(0))
    outcome = property(lambda self: self._part(4))

    def legal_moves(self):
        return range(len(self._part(1)))

    def chance_outcomes(self):
        return tuple(enumerate(self._part(2)))

    def after(self, move):
        return Room(self.rules, *self._part(1)[move])

    def evaluate(self):
        return self._part(3)


@attrs.frozen
class Pig:
    """Throw a 1 or a 2 until you hold. A 1 loses the turn's points, so positions recur."""

    goal: int
    players: int = 2

    def start(self):
        return Sty(self, (0,) * self.players, 0, 0, True)


@attrs.frozen
class Sty(State[str]):
    rules: Pig
    banked: tuple
    turn: int
    points: int
    throwing: bool

    @property
    def outcome(self):
        won = self.banked[self.turn] + self.points >= self.rules.goal
        return won_by(self.turn, self.rules.players) if won else None

    @property
    def to_move(self):
        return None if self.outcome else CHANCE if self.throwing else self.turn

    def legal_moves(self):
        return () if self.outcome else ("1", "2") if self.throwing else ("hold", "throw")

    def after(self, move):
        if move == "throw":
            return attrs.evolve(self, throwing=True)
        if move == "2":
            return attrs.evolve(self, points=self.points + int(move), throwing=False)
        banked = list(self.banked)
        banked[self.turn] += self.points * (move == "hold")
        return Sty(self.rules, tuple(banked), (self.turn + 1) % self.rules.players, 0, True)


def expectimax(state, depth):
    """The value to a depth, with no pruning and no table."""
    if state.outcome:
        return state.outcome.payoffs
    if depth == 0:
        return state.evaluate()
    if state.to_move is CHANCE:
        ways = [
            (odds, expectimax(state.after(m), depth - 1)) for m, odds in state.chance_outcomes()
        ]
        return tuple(
            sum(odds * value[seat] for odds, value in ways) for seat in range(state.rules.players)
        )
    values = [expectimax(state.after(move), depth - 1) for move in state.legal_moves()]
    most = max(value[state.to_move] for value in values)
    best = [value for value in values if value[state.to_move] == most]
    return tuple(sum(seat) / len(best) for seat in zip(*best, strict=True))


def finish(state, bots, seed):
    """Play a game to its end, with every move checked."""
    rng = random.Random(seed)
    while state.outcome is None:
        by_chance = state.to_move is CHANCE
        state = state.play(
            state.sample_chance(rng) if by_chance else bots[state.to_move](state, rng)
        )
    return state
