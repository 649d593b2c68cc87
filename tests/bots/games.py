"""Small games that stretch a bot, and plain references to hold it against."""

import functools
import random
from fractions import Fraction

import attrs

from boardrules import CHANCE, Outcome, State


def won_by(winner, players=2):
    return Outcome(winner, [int(seat == winner) for seat in range(players)], "end")


@attrs.frozen
class Graph:
    """A game written out. A node is an `Outcome`, or a mover with the nodes that it can go to.

    A move is the name of the next node. Chance's are pairs of a name and its odds.
    """

    nodes: tuple
    players: int = 2

    def start(self):
        return Node(self, self.nodes[0][0])

    def __hash__(self):
        return len(self.nodes)

    @functools.cached_property
    def by_name(self):
        return dict(self.nodes)


def graph(players=2, **nodes):
    def frozen(node):
        if isinstance(node, Outcome):
            return node
        mover, ways = node
        return mover, tuple(ways.items() if mover is CHANCE else ways.split())

    ends = {f"win{seat}": won_by(seat, players) for seat in range(players)}
    ends["draw"] = won_by(None, players)
    return Graph(tuple((name, frozen(node)) for name, node in (nodes | ends).items()), players)


@attrs.frozen
class Node(State[str]):
    rules: Graph
    name: str

    @property
    def _node(self):
        return self.rules.by_name[self.name]

    @property
    def outcome(self):
        return self._node if isinstance(self._node, Outcome) else None

    @property
    def to_move(self):
        return None if self.outcome else self._node[0]

    def legal_moves(self):
        if self.to_move is CHANCE:
            return tuple(name for name, _ in self._node[1])
        return () if self.outcome else self._node[1]

    def chance_outcomes(self):
        return tuple((name, Fraction(odds)) for name, odds in self._node[1])

    def after(self, move):
        return Node(self.rules, move)


@attrs.frozen
class Misled(Node):
    def view(self, player):
        return Node(self.rules, "seen")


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
class Nim:
    """Take one to `most` counters. Whoever takes the last wins."""

    heap: int
    most: int = 2
    players: int = 2

    def start(self):
        return Heap(self, self.heap, 0)


@attrs.frozen
class Heap(State[int]):
    rules: Nim
    left: int
    turn: int

    @property
    def to_move(self):
        return self.turn if self.left else None

    @property
    def outcome(self):
        players = self.rules.players
        return None if self.left else won_by((self.turn - 1) % players, players)

    def legal_moves(self):
        return range(1, min(self.left, self.rules.most) + 1)

    def after(self, move):
        return Heap(self.rules, self.left - move, (self.turn + 1) % self.rules.players)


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


@attrs.frozen
class Shells:
    """A pea lies under `a` one time in five, and else under `b`. Player 0 must say which."""

    players = 2

    def start(self):
        return Table(self, None, None)


@attrs.frozen
class Table(State[str]):
    rules: Shells
    pea: str | None
    guess: str | None

    @property
    def to_move(self):
        return CHANCE if self.pea is None else None if self.guess else 0

    @property
    def outcome(self):
        return won_by(int(self.guess != self.pea)) if self.guess else None

    def legal_moves(self):
        return () if self.guess else ("a", "b")

    def chance_outcomes(self):
        return ("a", Fraction(1, 5)), ("b", Fraction(4, 5))

    def after(self, move):
        return Table(self.rules, self.pea, move) if self.pea else Table(self.rules, move, None)

    def view(self, player):
        return self if self.guess or player == 1 else self.rules.start()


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
