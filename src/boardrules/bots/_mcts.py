"""Monte Carlo tree search: UCT, with the values of finished subtrees worked out exactly."""

from __future__ import annotations

import itertools
import math
import random
from contextlib import suppress
from typing import Any, Generic, TypeVar

import attrs

from boardrules.bots._searcher import OutOfTime, Thinker, clock, is_number, seconds
from boardrules.bots._values import Shares, guess, promising_moves, shares
from boardrules.core._chance import CHANCE
from boardrules.core._checks import whole
from boardrules.core._errors import FieldError
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")

_MOVES_BETWEEN_CLOCKS = 128


def _not_negative(_: object, field: attrs.Attribute[Any], value: object) -> None:
    if not (is_number(value) and 0 <= value < math.inf):
        raise FieldError(field.name, "a number of at least 0", value)


@attrs.frozen(repr=False)
class MCTS(Thinker):
    """A bot that plays many random games, and steers them towards the moves that do well.

    It needs no knowledge of the game. Each player is taken to want the greatest share of the
    win. It always takes a win in one, and stops early once it has seen every line that matters.

    Attributes:
        simulations: How many games to play for each move. `None` plays until the time limit.
        time_limit: The most seconds to think. With one, the move depends on the machine's speed.
        width: Consider only this many of a player's most promising moves, as `Search` does.
        playout_limit: Stop a random game after this many moves, and use the state's `evaluate()`
            or else call it even. A low limit suits a long game that has an evaluation.
        exploration: The UCT constant, for shares from 0 to 1. More spreads the games wider.

    Examples:
        >>> import random
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> state = replay(six.Rules.tic_tac_toe().start(), "a1 b2 a2")
        >>> state.format_move(MCTS(200)(state, random.Random(0)))
        'a3'
    """

    simulations: int | None = attrs.field(default=None, validator=whole(1, optional=True))
    time_limit: float | None = attrs.field(default=None, validator=seconds, kw_only=True)
    width: int | None = attrs.field(default=None, validator=whole(1, optional=True), kw_only=True)
    playout_limit: int = attrs.field(default=10_000, validator=whole(0), kw_only=True)
    exploration: float = attrs.field(default=0.7, validator=_not_negative, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.simulations is None and self.time_limit is None:
            raise FieldError("simulations", "a whole number unless there is a time_limit", None)

    def _think(self, root: State[MoveT], player: int, rng: random.Random, deadline: float) -> MoveT:
        tree = _Node(root)
        tree.untried = self._moves_to_try(root, player)
        with suppress(OutOfTime):
            for _ in itertools.count() if self.simulations is None else range(self.simulations):
                if tree.exact is not None or clock() > deadline:
                    break
                self._simulate(tree, rng, deadline)
        return tree.best_move(player)

    def _simulate(self, tree: _Node[MoveT], rng: random.Random, deadline: float) -> None:
        """Walk down to a new or a solved node, find its value, and tell the nodes on the way."""
        path = [tree]
        while (node := self._step(path[-1], rng)).visits and node.exact is None:
            path.append(node)
        value = node.exact or _playout(node.state, self.playout_limit, rng, deadline)
        node.visits += 1
        for parent in reversed(path):
            parent.visits += 1
            mover = parent.state.to_move
            if isinstance(mover, int):
                node.total += value[mover]
            if node.exact is not None:
                parent.settle(node)
            node = parent

    def _step(self, node: _Node[MoveT], rng: random.Random) -> _Node[MoveT]:
        mover = node.state.to_move
        if not isinstance(mover, int):
            return node.child(node.state.sample_chance(rng))
        if node.untried is None:
            node.untried = self._moves_to_try(node.state, mover)
        if not node.untried:
            return node.most_urgent(mover, self.exploration)
        # Drawing each move as it is needed is cheaper than a shuffle: most nodes need few.
        index = 0 if self.width else int(rng.random() * len(node.untried))
        return node.child(node.untried.pop(index))

    def _moves_to_try(self, state: State[MoveT], player: int) -> list[MoveT]:
        if self.width is None:
            return list(state.legal_moves())
        return list(promising_moves(state, player, self.width))


class _Node(Generic[MoveT]):
    """A position in the tree.

    Attributes:
        total: The sum, over the visits, of the share of the player who moved here.
        exact: The shares under best play, once they are known.
        length: How many moves that play lasts.
        untried: A player's moves that have no child yet. `None` until they are needed.
    """

    __slots__ = ("children", "exact", "length", "state", "total", "untried", "visits")

    def __init__(self, state: State[MoveT]) -> None:
        outcome = state.outcome
        self.state = state
        self.children: dict[MoveT, _Node[MoveT]] = {}
        self.untried: list[MoveT] | None = None
        self.exact = None if outcome is None else shares(outcome)
        self.total = 0.0
        self.visits = self.length = 0

    def child(self, move: MoveT) -> _Node[MoveT]:
        child = self.children.get(move)
        if child is None:
            child = self.children[move] = _Node(self.state.after(move))
        return child

    def most_urgent(self, mover: int, exploration: float) -> _Node[MoveT]:
        """Return the child with the highest upper bound. A solved one leaves no doubt to add."""
        sqrt = math.sqrt
        doubt = exploration * sqrt(math.log(self.visits))
        best, highest = self, -math.inf
        for child in self.children.values():
            if child.exact is None:
                bound = child.total / child.visits + doubt / sqrt(child.visits)
            else:
                bound = child.exact[mover] or -1.0
            if bound > highest:
                best, highest = child, bound
        return best

    def settle(self, solved: _Node[MoveT]) -> None:
        """Work out this node's exact value, if the child just solved was the last one needed."""
        mover, children = self.state.to_move, self.children.values()
        if isinstance(mover, int) and solved.merit(mover)[0] == 1:
            self.exact, self.length = solved.exact, solved.length + 1
        elif self.untried or any(child.exact is None for child in children):
            return
        elif isinstance(mover, int):
            best = max(children, key=lambda child: child.merit(mover))
            self.exact, self.length = best.exact, best.length + 1
        elif len(children) == len(outcomes := self.state.chance_outcomes()):
            parts = [[odds * x for x in self.children[move].exact or ()] for move, odds in outcomes]
            self.exact = [math.fsum(seat) for seat in zip(*parts, strict=True)]
            self.length = max(child.length for child in children) + 1

    def merit(self, player: int) -> tuple[float, int]:
        """Rank a node for the player who moved here: a win the sooner, all else the later."""
        if self.exact is None:
            return self.total / self.visits, 0
        return self.exact[player], -self.length if self.exact[player] == 1 else self.length

    def best_move(self, player: int) -> MoveT:
        """Return the move most visited, unless a solved one is known to be as good."""
        nodes = self.children
        unsolved = [move for move, node in nodes.items() if node.exact is None and node.visits]
        solved = [move for move, node in nodes.items() if node.exact is not None]
        if unsolved:
            choice = max(unsolved, key=lambda move: (nodes[move].visits, nodes[move].total))
            hope = nodes[choice].merit(player)[0]
        elif others := [move for move in nodes if move not in solved] + (self.untried or []):
            choice, hope = others[0], 0.0
        else:
            return max(solved, key=lambda move: nodes[move].merit(player))
        known = [move for move in solved if 0 < nodes[move].merit(player)[0] >= hope]
        return max(known, key=lambda move: nodes[move].merit(player), default=choice)


def _playout(state: State[MoveT], limit: int, rng: random.Random, deadline: float) -> Shares:
    """Play at most `limit` random moves, and return the value of where they lead."""
    uniform = rng.random
    for left in range(limit, 0, -_MOVES_BETWEEN_CLOCKS):
        for _ in range(min(left, _MOVES_BETWEEN_CLOCKS)):
            mover = state.to_move
            if mover is CHANCE:
                state = state.after(state.sample_chance(rng))
            elif mover is None:
                return guess(state)
            else:
                moves = state.legal_moves()
                state = state.after(moves[int(uniform() * len(moves))])
        if clock() > deadline:
            raise OutOfTime
    return guess(state)
