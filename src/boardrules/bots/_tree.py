"""The tree of a Monte Carlo search: UCT, with exact values for finished subtrees."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Generic, TypeVar

from boardrules.bots._values import Values
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")


class Node(Generic[MoveT]):
    """A position in the tree.

    Attributes:
        move: The move that led here. The root has none.
        order: How many children its parent had before it. The earlier child wins a tie.
        total: The sum, over the visits, of the value for the player who moved here.
        exact: The values under best play, once they are known. The node is then solved.
        length: How many moves that play lasts.
        winners: Who wins at the end of that play, if chance has no part in it.
        branches: The children. Most nodes are visited once, and never need them.
    """

    __slots__ = (
        "branches", "exact", "length", "move", "order", "state", "total", "visits", "winners",
    )  # fmt: skip
    move: MoveT

    def __init__(self, state: State[MoveT], order: int = 0) -> None:
        self.state, self.order = state, order
        self.branches: Choices[MoveT] | Chances[MoveT] | None = None
        self.exact: Values | None = None
        self.winners: tuple[int, ...] = ()
        self.total = 0.0
        self.visits = self.length = 0

    def merit(self, player: int) -> tuple[float, int]:
        """Rank a node for the player who moved here: a win the sooner, all else the later."""
        if self.exact is None:
            return self.total / self.visits, 0
        wins = self.exact[player] == 1 or player in self.winners
        return self.exact[player], -self.length if wins else self.length


class Choices(Generic[MoveT]):
    """The children of a node where a player is to move.

    Among children with equal visits, the one with the greatest total has the highest upper bound.
    So unsolved children wait in one heap for each number of visits, and a choice compares only
    the tops of the heaps.

    Attributes:
        untried: How many moves have no child yet.
        rates_all: Whether to go on with the other moves once a good one is solved.
    """

    __slots__ = (
        "_best_solved", "_heaps", "_moves", "_tried", "_unsolved",
        "children", "player", "rates_all", "untried",
    )  # fmt: skip

    def __init__(self, player: int, moves: Sequence[MoveT], *, rates_all: bool = False) -> None:
        self.player, self._moves, self.rates_all = player, moves, rates_all
        self.untried = self._unsolved = len(moves)
        self.children: list[Node[MoveT]] = []
        self._tried: list[int] = []  # Places in `_moves`, in ascending order.
        self._heaps: dict[int, list[tuple[float, int, Node[MoveT]]]] = {}
        self._best_solved: tuple[float, int, Node[MoveT]] | None = None

    def take(self, number: int) -> MoveT:
        """Remove and return the untried move with this number. The moves are never listed."""
        tried = self._tried
        # The tried move at `tried[i]` has `tried[i] - i` untried moves before it.
        before = bisect_right(range(len(tried)), number, key=lambda i: tried[i] - i)
        tried.insert(before, number + before)
        self.untried -= 1
        return self._moves[number + before]

    def select(self, visits: int, exploration: float) -> Node[MoveT]:
        """Return the child with the highest upper bound. Unless it is solved, `put` it back."""
        sqrt, heaps = math.sqrt, self._heaps
        bonus = exploration * sqrt(math.log(visits))
        highest, order, best = self._best_solved or (-math.inf, 0, self.children[0])
        for count, heap in heaps.items():
            top = heap[0]
            bound = bonus / sqrt(count) - top[0] / count
            if bound > highest or (bound == highest and top[1] < order):
                highest, order, best = bound, top[1], top[2]
        if best.exact is None:
            heap = heaps[best.visits]
            heappop(heap)
            if not heap:
                del heaps[best.visits]
        return best

    def put(self, child: Node[MoveT]) -> None:
        """Let an unsolved child be selected, with its present visits and total."""
        heappush(self._heaps.setdefault(child.visits, []), (-child.total, child.order, child))

    def solve(self, node: Node[MoveT], child: Node[MoveT]) -> bool:
        """Note a newly solved child, and solve `node` too if that was all that it needed."""
        player, value = self.player, child.merit(self.player)[0]
        self._unsolved -= 1
        if self._unsolved and self.rates_all:
            return False
        if self._unsolved and value < 1:
            bound = value or -1.0  # A certain loss is never worth another visit.
            best = self._best_solved
            if best is None or (bound, -child.order) > (best[0], -best[1]):
                self._best_solved = bound, child.order, child
            return False
        if value < 1:
            child = max(self.children, key=lambda child: child.merit(player))
        node.exact, node.length, node.winners = child.exact, child.length + 1, child.winners
        return True


class Chances(Generic[MoveT]):
    """The children of a node where chance is to move."""

    __slots__ = ("_unsolved", "children")

    def __init__(self) -> None:
        self.children: dict[MoveT, Node[MoveT]] = {}
        self._unsolved: int | None = None

    def solve(self, node: Node[MoveT], child: Node[MoveT]) -> bool:
        """Note a newly solved child, and solve `node` too if that was the last of them."""
        self._unsolved = (self._unsolved or len(node.state.chance_outcomes())) - 1
        if self._unsolved:
            return False
        children, outcomes = self.children, node.state.chance_outcomes()
        parts = [[odds * x for x in children[move].exact or ()] for move, odds in outcomes]
        node.exact = [math.fsum(seat) for seat in zip(*parts, strict=True)]
        node.length = max(child.length for child in children.values()) + 1
        return True
