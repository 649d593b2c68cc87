"""A tree search that learns which moves tend to win, and steers its tree and playouts by that."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from boardrules.bots import _limits
from boardrules.bots._bot import Root
from boardrules.bots._limits import FEW_MOVES, legal_among, put_first, until
from boardrules.bots._tree import Chances, Choices, Node, TreeSearch
from boardrules.bots._values import Values
from boardrules.core._chance import CHANCE
from boardrules.core._protocol import State

if TYPE_CHECKING:
    from boardrules.bots._mcts import MCTS

MoveT = TypeVar("MoveT")

_TABLE_WEIGHT = 30  # In the tree, the table counts as much as this many visits.
_EXPLORATION = 0.43  # The table explores too, so the tree needs only this part of the constant.
_DOUBT = 5  # A move begins with this many results of no advantage.
_WIN_BONUS = 1.5  # What the move that wins a game gets besides.
_LEAST_RANDOM = 0.25  # The part of a playout's moves that stay random however much is known.
_WARM_UP = 2  # Half are random until there have been this many simulations for each legal move.
_KILLERS = 3  # How many of each player's latest winning moves are tried in a new position.
_SHORT_LIST = 48  # A playout compares all the moves of a list up to this length.
_SAMPLE = 8  # In a longer one it tries this many.
_POOL = 32  # The tree compares this many untried moves at a time, if there are very many.
_LAST_LOOK = 0.04  # The part of a time limit that is kept for checking the best move.
_LARGEST_TABLE = 100_000
_NOISE = 1e-6  # It breaks ties, which would otherwise favour the first move of every list.


class _Results:
    """How a move has fared, and in `again` how it fared when one simulation played it again."""

    __slots__ = ("again", "count", "total")

    def __init__(self) -> None:
        self.total, self.count = 0.0, _DOUBT
        self.again: _Results | None = None


class MoveTable(Generic[MoveT]):
    """Each move's mean result above its mover's average, for all positions and players together.

    The second use of a move in one simulation is kept apart from the first, and so on. So a column
    of Connect Four stands for each of its cells in turn.

    Attributes:
        worth: The mean for each move's next use in the present simulation.
        average: Each player's mean result.
    """

    def __init__(self, players: int, even: float, rng: random.Random) -> None:
        self._uniform = uniform = rng.random
        self.worth = defaultdict[MoveT, float](lambda: uniform() * _NOISE)
        self.average = [even] * players
        self._simulations = 0
        self._first_uses = defaultdict[MoveT, _Results](_Results)
        self._ranking: list[MoveT] = []
        # Of the present simulation: its moves, each one's latest use, and how far down the
        # ranking each player has got.
        self._played: list[tuple[int, _Results]] = []
        self._latest: dict[MoveT, _Results] = {}
        self._places: dict[int, Iterator[MoveT]] = {}

    def note(self, player: int, move: MoveT) -> None:
        """Add a move to the present simulation."""
        before = self._latest.get(move)
        if before is None:
            results = self._first_uses[move]
        else:
            results = before.again = before.again or _Results()
        self._latest[move] = results
        self._played.append((player, results))
        if again := results.again:
            self.worth[move] = again.total / again.count + self._uniform() * _NOISE

    def choose(self, player: int, moves: Sequence[MoveT]) -> MoveT:
        """Choose a move for a playout: at random at first, and more often the best as it learns."""
        count, uniform = len(moves), self._uniform
        draw, warm_up = uniform(), _WARM_UP * min(count, FEW_MOVES)
        if draw < _LEAST_RANDOM or draw * (warm_up + self._simulations) < warm_up:
            return moves[int(uniform() * count)]
        if count > _SHORT_LIST:
            # Most long lists are of free cells, so the best move not yet played is mostly legal.
            if count <= FEW_MOVES:
                for move in islice(self._unplayed(player), _SAMPLE):
                    if legal := legal_among((move,), moves):
                        return legal[0]
            moves = [moves[int(uniform() * count)] for _ in range(_SAMPLE)]
        return max(moves, key=self.worth.__getitem__)

    def _unplayed(self, player: int) -> Iterator[MoveT]:
        """Go on down the moves, the best first, without those that this simulation has played."""
        if player not in self._places:
            # A large table is sorted less often, so that it costs each simulation no more.
            if not self._places and not self._simulations % (1 + len(self.worth) // FEW_MOVES):
                self._ranking = sorted(self.worth, key=self.worth.__getitem__, reverse=True)
            self._places[player] = (move for move in self._ranking if move not in self._latest)
        return self._places[player]

    def learn(self, values: Values, winners: Sequence[int]) -> None:
        """End the present simulation. `winners` are those who won by its last move."""
        self._simulations += 1
        gains = [value - average for value, average in zip(values, self.average, strict=True)]
        for player, gain in enumerate(gains):
            self.average[player] += gain / (self._simulations + 2)
        for player, results in self._played:
            results.total += gains[player]
            results.count += 1
        if player in winners:
            results.total += _WIN_BONUS
        worth, first_uses, uniform = self.worth, self._first_uses, self._uniform
        for move in self._latest:
            results = first_uses[move]
            worth[move] = results.total / results.count + uniform() * _NOISE
        self._played, self._latest, self._places = [], {}, {}
        if len(worth) > _LARGEST_TABLE:  # Moves hardly recur in such a game, so little is lost.
            worth.clear()
            first_uses.clear()


class _Steered(Choices[MoveT]):
    """Children whose bounds begin from the table, so that not every move need be tried.

    Attributes:
        pool: The moves that were taken to be compared, and have no child yet.
    """

    __slots__ = ("pool",)

    def __init__(self, player: int, moves: Sequence[MoveT]) -> None:
        super().__init__(player, moves)
        self.pool: list[MoveT] = []
        if self.untried <= FEW_MOVES:
            self.pool, self.untried = list(moves), 0

    def put(self, child: Node[MoveT]) -> None:
        """Do nothing: every simulation changes the table, so no order of the children lasts."""

    def steer(self, table: MoveTable[MoveT], bonus: float) -> Node[MoveT] | None:
        """Return the child with the highest bound, or `None` if the best of the pool is higher."""
        worth, average, sqrt = table.worth, table.average[self.player], math.sqrt
        highest, _, best = self._best_solved or (-math.inf, 0, None)
        if self.pool:
            bound = average + max(map(worth.__getitem__, self.pool)) + bonus
            if bound > highest:
                highest, best = bound, None
        for child in self.children:
            if child.exact is None:
                visits = child.visits
                total = child.total + _TABLE_WEIGHT * (average + worth[child.move])
                bound = total / (visits + _TABLE_WEIGHT) + bonus / sqrt(visits + 1)
                if bound > highest:
                    highest, best = bound, child
        return best


class LearningSearch(TreeSearch[MoveT]):
    """The search for one move, with one `MoveTable` behind its tree and its playouts."""

    first: _Steered[MoveT]

    def __init__(self, bot: MCTS, root: Root[MoveT], *, rates_all: bool) -> None:
        super().__init__(bot, root, rates_all=rates_all)
        self._table = MoveTable[MoveT](root.payoffs.players, root.payoffs.even, root.rng)
        self._killers: list[list[MoveT]] = [[] for _ in range(root.payoffs.players)]
        self._deadline = root.share_of_time(1 - _LAST_LOOK)
        self._last: tuple[int, MoveT] | None = None

    def _choices(self, player: int, moves: Sequence[MoveT]) -> Choices[MoveT]:
        return _Steered(player, moves)

    def _step(self, node: Node[MoveT], branches: Choices[MoveT] | Chances[MoveT]) -> Node[MoveT]:
        if not isinstance(branches, _Steered):
            self._last = None
            return super()._step(node, branches)
        table, pool = self._table, branches.pool
        while branches.untried and len(pool) < _POOL:
            pool.append(branches.take(int(self._rng.random() * branches.untried)))
        bonus = _EXPLORATION * self._bot.exploration * math.sqrt(math.log(node.visits + 2))
        child = branches.steer(table, bonus)
        if child is None:
            move = max(pool, key=table.worth.__getitem__)
            pool.remove(move)
            child = self._child(node, move, len(branches.children))
            branches.children.append(child)
        table.note(branches.player, child.move)
        self._last = branches.player, child.move
        return child

    def _value(self, node: Node[MoveT]) -> Values:
        end, last = node.state, self._last
        if node.exact is None:
            if win := self._settle(node, self._killers_in(node.state)):
                last, end = (cast(int, end.to_move), win[0]), end.after(win[0])
                self._table.note(*last)
            else:
                end, last = self._play(node)
        values = node.exact or self._guess(end)
        outcome = end.outcome
        winners = outcome.winners if outcome and last else ()
        if last and last[0] in winners:
            put_first(self._killers[last[0]], last[1], _KILLERS)
        self._table.learn(values, winners)
        return values

    def _play(self, node: Node[MoveT]) -> tuple[State[MoveT], tuple[int, MoveT] | None]:
        state, last = node.state, None
        choose, note = self._table.choose, self._table.note
        rng, deadline = self._rng, self._deadline
        timed = deadline < math.inf
        for length in range(self._bot.playout_limit):
            mover = state.to_move
            if mover is None:
                if length == 1 and last:
                    self._settle(node, last[1:])
                break
            if mover is CHANCE:
                move, last = state.sample_chance(rng), None
            else:
                move = choose(mover, state.legal_moves())
                note(mover, move)
                last = mover, move
            state = state.after(move)
            if timed and _limits.now() > deadline:
                raise _limits.OutOfTime
        return state, last

    def _killers_in(self, state: State[MoveT]) -> list[MoveT]:
        mover = state.to_move
        if not (isinstance(mover, int) and self._killers[mover]):
            return []
        return legal_among(self._killers[mover], state.legal_moves())

    def _settle(self, node: Node[MoveT], moves: Iterable[MoveT]) -> tuple[MoveT, ...]:
        """Solve a node if one of these moves gives the mover the most at once, and return it."""
        state = node.state
        mover = cast(int, state.to_move)
        for move in moves:
            outcome = state.after(move).outcome
            if outcome is not None and (values := self._payoffs.final(outcome))[mover] == 1:
                node.exact, node.length, node.winners = values, 1, outcome.winners
                put_first(self._killers[mover], move, _KILLERS)
                return (move,)
        return ()

    def _best_move(self) -> MoveT:
        """Look at every reply to the best move, since no playout may have met the one that wins."""
        if self._tree.exact is None:
            unsolved = [child for child in self.first.children if child.exact is None]
            for child in sorted(unsolved, key=lambda node: (node.visits, node.total), reverse=True):
                if not self._is_won_at_once(child):
                    break
        return super()._best_move()

    def _untried_move(self) -> MoveT:
        moves = sorted(self.first.pool, key=self._table.worth.__getitem__, reverse=True)
        for move in moves:
            child = self._child(self._tree, move, 0)
            self._is_won_at_once(child)
            if child.exact is None or child.exact[self._root.player] > 0:
                return move
        return moves[0] if moves else super()._untried_move()

    def _is_won_at_once(self, node: Node[MoveT]) -> bool:
        """Solve a node if its mover can win at once. Once time is up, try only the killers."""
        state, deadline = node.state, self._root.deadline
        if not isinstance(state.to_move, int):
            return False
        others = until(deadline, state.legal_moves()) if _limits.now() <= deadline else ()
        return bool(self._settle(node, chain(self._killers_in(state), others)))
