"""Plain UCT: the tree, its exact values for finished subtrees, and random playouts."""

import functools
import inspect
import itertools
import math
import random
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any, Generic

from boardrules import CHANCE, BoardRulesError, Outcome, State
from boardrules.bots import _limits
from boardrules.bots._bot import Root
from boardrules.bots._limits import promising_moves
from boardrules.core._asking import note_guess
from boardrules.core._errors import brief
from boardrules.core._protocol import MoveT, offers
from boardrules.core._values import Values

if TYPE_CHECKING:
    from boardrules.bots._mcts import MCTS


_ROUNDING = 1e-9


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
        count: How many moves there are.
        untried: How many of them have not been taken.
        rates_all: Whether to go on with the other moves once a good one is solved.
    """

    __slots__ = (
        "_best_solved", "_heaps", "_moves", "_tried", "_unsolved",
        "children", "count", "player", "rates_all", "untried",
    )  # fmt: skip

    def __init__(self, player: int, moves: Sequence[MoveT]) -> None:
        self.player, self._moves, self.rates_all = player, moves, False
        self.count = self.untried = self._unsolved = len(moves)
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


class TreeSearch(Generic[MoveT]):
    """The search for one move.

    Attributes:
        first: The children of the root.
    """

    def __init__(self, bot: "MCTS", root: Root[MoveT], *, rates_all: bool) -> None:
        self._bot, self._root = bot, root
        self._payoffs, self._rng, self._deadline = root.payoffs, root.rng, root.deadline
        self._tree = Node(root.state)
        moves = root.moves(bot.width) if bot.width else root.state.legal_moves()
        self._tree.branches = self.first = self._choices(root.player, moves)
        self.first.rates_all = rates_all

    def run(self) -> MoveT:
        """Simulate until a limit is reached or the root is solved, and return the best move."""
        simulations = self._bot.simulations
        with suppress(_limits.OutOfTime):
            for _ in itertools.count() if simulations is None else range(simulations):
                if self._tree.exact is not None or _limits.now() > self._deadline:
                    break
                self._simulate()
        return self._best_move()

    def _simulate(self) -> None:
        """Walk down to a new or a solved node, find its value, and update the nodes on the way."""
        path, node = [], self._tree
        while True:
            branches = node.branches or self._expand(node)
            path.append((node, branches))
            node = self._step(node, branches)
            if not node.visits or node.exact is not None:
                break
        values = self._value(node)
        newly_solved = node.exact is not None and not node.visits
        node.visits += 1
        for parent, branches in reversed(path):
            parent.visits += 1
            if isinstance(branches, Choices):
                node.total += values[branches.player]
                if node.exact is None:
                    branches.put(node)
            newly_solved = newly_solved and branches.solve(parent, node)
            node = parent

    def _expand(self, node: Node[MoveT]) -> Choices[MoveT] | Chances[MoveT]:
        state, width = node.state, self._bot.width
        if not isinstance(mover := state.to_move, int):
            node.branches = Chances()
        elif width:
            moves = promising_moves(state, mover, width, self._payoffs, self._deadline)
            node.branches = self._choices(mover, moves)
        else:
            node.branches = self._choices(mover, state.legal_moves())
        return node.branches

    def _choices(self, player: int, moves: Sequence[MoveT]) -> Choices[MoveT]:
        return Choices(player, moves)

    def _step(self, node: Node[MoveT], branches: Choices[MoveT] | Chances[MoveT]) -> Node[MoveT]:
        if isinstance(branches, Chances):
            move = node.state.sample_chance(self._rng)
            child = branches.children.get(move)
            if child is None:
                child = branches.children[move] = self._child(node, move, 0)
            return child
        if not branches.untried:
            return branches.select(node.visits, self._bot.exploration)
        # Drawing each move as it is needed is cheaper than a shuffle: most nodes need few.
        move = branches.take(0 if self._bot.width else int(self._rng.random() * branches.untried))
        child = self._child(node, move, len(branches.children))
        branches.children.append(child)
        return child

    def _child(self, node: Node[MoveT], move: MoveT, order: int) -> Node[MoveT]:
        child = Node(node.state.after(move), order)
        child.move = move
        if (outcome := child.state.outcome) is not None:
            child.exact, child.winners = self._payoffs.final(outcome), outcome.winners
        return child

    def _value(self, node: Node[MoveT]) -> Values:
        """Value a leaf by random play, by the game's own shortcut if it has one."""
        if node.exact is not None:
            return node.exact
        state, limit = node.state, self._bot.playout_limit
        kind: type = type(state)
        shortcut = _shortcut_of(kind) if limit else None
        result = None if shortcut is None else shortcut(state, self._rng, limit)
        if isinstance(result, Outcome):
            return self._payoffs.final(result)
        if result is None:
            result = _play(state, limit, self._rng, self._deadline)
        elif not hasattr(result, "to_move"):
            raise BoardRulesError(
                f"{kind.__name__}.playout() must return an Outcome, a state or None, "
                f"got {brief(result)} at {brief(state)}"
            )
        return self._guess(result)

    def _guess(self, end: State[MoveT]) -> Values:
        """Value the state where a playout stopped."""
        if end.to_move is not None and offers(end, "evaluate"):
            note_guess("evaluation")
        return self._payoffs.guess(end)

    def _best_move(self) -> MoveT:
        """Return the move most visited, unless a solved one is known to be as good."""
        player, children = self._root.player, self.first.children
        solved = (node for node in children if node.exact is not None)
        known = max(solved, key=lambda node: node.merit(player), default=None)
        unsolved = (node for node in children if node.exact is None)
        visited = max(unsolved, key=self._rank, default=None)
        hope = visited.merit(player)[0] if visited and visited.visits else 0.0
        if known is not None:
            only_one = visited is None and len(children) == self.first.count
            # A mean of shared wins, such as thirds, may round to more than one of them.
            slack = _ROUNDING if player in known.winners else 0.0
            if only_one or 0 < known.merit(player)[0] >= hope - slack:
                return known.move
        return self._untried_move() if visited is None else visited.move

    def _rank(self, child: Node[MoveT]) -> tuple[int, float]:
        return child.visits, child.total

    def _untried_move(self) -> MoveT:
        return self.first.take(0)


@functools.lru_cache(maxsize=16)
def _shortcut_of(kind: type) -> Callable[[Any, random.Random, int], Any] | None:
    """Find the method of `PlaysOut`.

    It is looked up on the class, because a wrapper that changes the rules and forwards all else
    to a game must not get that game's shortcut.
    """
    method: Any = getattr(kind, "playout", None)
    try:
        inspect.signature(method).bind("self", "rng", "limit")
    except TypeError:  # There is none, or the name is used for something else.
        return None
    except ValueError:  # A method written in C may have no signature to read.
        pass
    return method if callable(method) else None


def _play(state: State[Any], limit: int, rng: random.Random, deadline: float) -> State[Any]:
    uniform, timed = rng.random, deadline < math.inf
    for _ in range(limit):
        mover = state.to_move
        if mover is CHANCE:
            state = state.after(state.sample_chance(rng))
        elif mover is None:
            break
        else:
            moves = state.legal_moves()
            state = state.after(moves[int(uniform() * len(moves))])
        if timed and _limits.now() > deadline:
            raise _limits.OutOfTime
    return state
