"""A tree search that learns which moves tend to win, and steers its tree and playouts by that."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, cast

from boardrules import CHANCE, State
from boardrules.bots import _limits
from boardrules.bots._bot import Root
from boardrules.bots._limits import FEW_MOVES, legal_among, put_first, until
from boardrules.bots._tree import Chances, Choices, Node, TreeSearch
from boardrules.core._protocol import MoveT
from boardrules.core._values import Values

if TYPE_CHECKING:
    from boardrules.bots._mcts import MCTS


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

_worth = attrgetter("worth")


class _Results:
    """How a move has fared, and in `again` how it fared when one simulation played it again."""

    __slots__ = ("again", "count", "total")

    def __init__(self) -> None:
        self.total, self.count = 0.0, _DOUBT
        self.again: _Results | None = None


class _Entry(Generic[MoveT]):
    """What is known of one move. The search holds on to these, since moves are slow to hash.

    Attributes:
        worth: The mean result of the move's next use in the present simulation.
        latest: The results of its latest use in that simulation, if it has had one.
    """

    __slots__ = ("first", "latest", "move", "worth")

    def __init__(self, move: MoveT, worth: float) -> None:
        self.move, self.worth, self.first = move, worth, _Results()
        self.latest: _Results | None = None


class _MoveTable(dict[MoveT, _Entry[MoveT]]):
    """Each move's mean result above its mover's average, for all positions and players together.

    The second use of a move in one simulation is kept apart from the first, and so on. So a column
    of Connect Four stands for each of its cells in turn.

    Attributes:
        average: Each player's mean result.
    """

    def __init__(self, players: int, even: float, rng: random.Random) -> None:
        self.average = [even] * players
        self._uniform, self._simulations = rng.random, 0
        self._ranking: list[_Entry[MoveT]] = []
        # Of the present simulation: its moves, and how far down the ranking each player has got.
        self._played: list[tuple[int, _Entry[MoveT], _Results]] = []
        self._places: dict[int, Iterator[_Entry[MoveT]]] = {}

    def __missing__(self, move: MoveT) -> _Entry[MoveT]:
        return self.setdefault(move, _Entry(move, self._uniform() * _NOISE))

    def note(self, player: int, entry: _Entry[MoveT]) -> None:
        """Add a move to the present simulation."""
        if (before := entry.latest) is None:
            results = entry.first
        else:
            results = before.again = before.again or _Results()
        entry.latest = results
        self._played.append((player, entry, results))
        if again := results.again:
            entry.worth = again.total / again.count + self._uniform() * _NOISE

    def choose(self, player: int, moves: Sequence[MoveT]) -> MoveT:
        """Choose and note a playout's move: at random at first, and later more often the best."""
        count, uniform = len(moves), self._uniform
        draw, warm_up = uniform(), _WARM_UP * count
        if draw < _LEAST_RANDOM or draw * (warm_up + self._simulations) < warm_up:
            move = moves[int(uniform() * count)]
            self.note(player, self[move])
            return move
        if count > _SHORT_LIST:
            # Most long lists are of free cells, so the best move not yet played is mostly legal.
            for entry in islice(self._unplayed(player), _SAMPLE):
                if legal := legal_among((entry.move,), moves):
                    self.note(player, entry)
                    return legal[0]
            moves = [moves[int(uniform() * count)] for _ in range(_SAMPLE)]
        entries = list(map(self.__getitem__, moves))
        self.note(player, best := max(entries, key=_worth))
        return moves[entries.index(best)]

    def _unplayed(self, player: int) -> Iterator[_Entry[MoveT]]:
        """Go on down the moves, the best first, without those that this simulation has played."""
        if player not in self._places:
            # A large table is sorted less often, so that it costs each simulation no more.
            if not self._places and not self._simulations % (1 + len(self) // FEW_MOVES):
                self._ranking = sorted(self.values(), key=_worth, reverse=True)
            self._places[player] = (entry for entry in self._ranking if entry.latest is None)
        return self._places[player]

    def learn(self, values: Values, won_by_last_move: bool) -> None:
        """End the present simulation, which had these results."""
        self._simulations += 1
        gains = [value - average for value, average in zip(values, self.average, strict=True)]
        for player, gain in enumerate(gains):
            self.average[player] += gain / (self._simulations + 2)
        if won_by_last_move:
            self._played[-1][2].total += _WIN_BONUS
        uniform = self._uniform
        for player, entry, results in self._played:
            results.total += gains[player]
            results.count += 1
            if results is entry.first:
                entry.worth = results.total / results.count + uniform() * _NOISE
                entry.latest = None
        self._played, self._places = [], {}
        if len(self) > _LARGEST_TABLE:  # Moves hardly recur in such a game, so little is lost.
            self.clear()


class _Steered(Choices[MoveT]):
    """Children whose bounds begin from the table, so that not every move need be tried.

    Attributes:
        pool: The moves that were taken to be compared and have no child yet, by their entries.
        entries: Those of the children, in their order.
    """

    __slots__ = ("entries", "pool")

    def __init__(self, player: int, moves: Sequence[MoveT], table: _MoveTable[MoveT]) -> None:
        super().__init__(player, moves)
        self.entries: list[_Entry[MoveT]] = []
        self.pool: dict[_Entry[MoveT], MoveT] = {}
        if self.count <= FEW_MOVES:
            self.pool, self.untried = {table[move]: move for move in moves}, 0

    def put(self, child: Node[MoveT]) -> None:
        """Do nothing: every simulation changes the table, so no order of the children lasts."""

    def steer(self, average: float, bonus: float) -> Node[MoveT] | None:
        """Return the child with the highest bound, or `None` if the best of the pool is higher."""
        highest, _, best = self._best_solved or (-math.inf, 0, None)
        if self.pool and (bound := average + max(map(_worth, self.pool)) + bonus) > highest:
            highest, best = bound, None
        sqrt = math.sqrt
        for child, entry in zip(self.children, self.entries, strict=True):
            if child.exact is None:
                visits, total = child.visits, child.total + _TABLE_WEIGHT * (average + entry.worth)
                bound = total / (visits + _TABLE_WEIGHT) + bonus / sqrt(visits + 1)
                if bound > highest:
                    highest, best = bound, child
        return best


class LearningSearch(TreeSearch[MoveT]):
    """The search for one move, with one table of moves behind its tree and its playouts."""

    first: _Steered[MoveT]

    def __init__(self, bot: "MCTS", root: Root[MoveT], *, rates_all: bool) -> None:
        self._table = _MoveTable[MoveT](root.payoffs.players, root.payoffs.even, root.rng)
        super().__init__(bot, root, rates_all=rates_all)
        self._deadline = root.share_of_time(1 - _LAST_LOOK)
        self._killers: list[list[MoveT]] = [[] for _ in range(root.payoffs.players)]
        # Who made the present simulation's latest move, and that move, unless chance made it.
        self._last: tuple[int, MoveT] | None = None

    def _choices(self, player: int, moves: Sequence[MoveT]) -> Choices[MoveT]:
        return _Steered(player, moves, self._table)

    def _step(self, node: Node[MoveT], branches: Choices[MoveT] | Chances[MoveT]) -> Node[MoveT]:
        if not isinstance(branches, _Steered):
            self._last = None
            return super()._step(node, branches)
        table, player, pool = self._table, branches.player, branches.pool
        while branches.untried and len(pool) < _POOL:
            move = branches.take(int(self._rng.random() * branches.untried))
            pool[table[move]] = move
        bonus = _EXPLORATION * self._bot.exploration * math.sqrt(math.log(node.visits + 2))
        child = branches.steer(table.average[player], bonus)
        if child is None:
            entry = max(pool, key=_worth)
            child = self._child(node, pool.pop(entry), len(branches.children))
            branches.children.append(child)
            branches.entries.append(entry)
        table.note(player, branches.entries[child.order])
        self._last = player, child.move
        return child

    def _value(self, node: Node[MoveT]) -> Values:
        """Value a leaf, and learn from the simulation."""
        end = node.state
        if node.exact is None:
            if isinstance(mover := end.to_move, int) and (win := self._settle(node)):
                self._table.note(mover, self._table[win[0]])
                self._last, end = (mover, win[0]), end.after(win[0])
            else:
                end = self._play(node)
        values, outcome, won = node.exact or self._guess(end), end.outcome, False
        if outcome is not None and self._last is not None:
            mover, move = self._last
            if won := mover in outcome.winners:
                put_first(self._killers[mover], move, _KILLERS)
        self._table.learn(values, won)
        return values

    def _play(self, node: Node[MoveT]) -> State[MoveT]:
        state, last, choose = node.state, None, self._table.choose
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
                last = mover, move
            state = state.after(move)
            if timed and _limits.now() > deadline:
                raise _limits.OutOfTime
        self._last = last
        return state

    def _settle(self, node: Node[MoveT], moves: Iterable[MoveT] | None = None) -> tuple[MoveT, ...]:
        """Solve a player's node if a move gives the mover the most at once, and return that move.

        It tries these moves, or by default the killers.
        """
        state = node.state
        killers = self._killers[mover := cast(int, state.to_move)]
        if moves is None:
            moves = killers and legal_among(killers, state.legal_moves())
        for move in moves:
            outcome = state.after(move).outcome
            if outcome is not None and (values := self._payoffs.final(outcome))[mover] == 1:
                node.exact, node.length, node.winners = values, 1, outcome.winners
                put_first(killers, move, _KILLERS)
                return (move,)
        return ()

    def _best_move(self) -> MoveT:
        """Look at every reply to the best move, since no playout may have met the one that wins."""
        if self._tree.exact is None:
            unsolved = [child for child in self.first.children if child.exact is None]
            for child in sorted(unsolved, key=self._rank, reverse=True):
                if not self._is_won_at_once(child):
                    break
        return super()._best_move()

    def _rank(self, child: Node[MoveT]) -> tuple[int, float]:
        """Let the table break ties, since a short search visits most moves equally often."""
        results = self.first.entries[child.order].first
        return child.visits, child.total + _TABLE_WEIGHT * results.total / results.count

    def _untried_move(self) -> MoveT:
        pool = self.first.pool
        moves = [pool[entry] for entry in sorted(pool, key=_worth, reverse=True)]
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
        return bool(self._settle(node) or self._settle(node, others))
