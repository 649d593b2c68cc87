"""Monte Carlo tree search."""

from __future__ import annotations

import functools
import inspect
import itertools
import math
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

import attrs

from boardrules.bots import _limits
from boardrules.bots._bot import MoveValue, Root, Searcher, check_number, seconds
from boardrules.bots._limits import promising_moves
from boardrules.bots._tree import Chances, Choices, Node
from boardrules.bots._values import Values
from boardrules.core._chance import CHANCE
from boardrules.core._checks import whole
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")

_ROUNDING = 1e-9


def _not_negative(owner: object, field: attrs.Attribute[Any], value: object) -> None:
    check_number(owner, field.name, value, "a number of at least 0", 0)


@attrs.frozen(repr=False)
class MCTS(Searcher):
    """A bot that plays many random games, and steers them towards the moves that do well.

    It needs no knowledge of the game. Each player is taken to want the greatest payoff. It takes
    a win in one, and stops early once it has seen every line that matters. A state that follows
    `PlaysOut` gives it the results of random games more quickly.

    Attributes:
        simulations: How many games to play for each move. `None` plays until the time limit.
        time_limit: The most seconds to think. With one, the move depends on the machine's speed.
        width: Consider only this many of a player's most promising moves, as `Search` does.
        playout_limit: Stop a random game after this many moves, and use the state's `evaluate()`
            or else call it even. A low limit suits a long game that has an evaluation.
        exploration: The UCT constant, for payoffs scaled from 0 to 1. More tries more moves.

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

    def _choose(self, root: Root[MoveT]) -> MoveT:
        return _TreeSearch(self, root, rates_all=False).run()

    def _analyse(self, root: Root[MoveT]) -> list[MoveValue[MoveT]]:
        search = _TreeSearch(self, root, rates_all=True)
        best, rated = search.run(), []
        for node in search.first.children:
            if node.visits:
                # Within a width, a subtree is solved without some of its moves.
                exact = node.exact is not None and not (self.width and node.length)
                rated.append(root.rate(node.move, node.merit(root.player)[0], exact, node.visits))
        first = [rating for rating in rated if rating.move == best] or [root.rate_unsearched(best)]
        return first + [rating for rating in rated if rating.move != best]


class _TreeSearch(Generic[MoveT]):
    """The search for one move.

    Attributes:
        first: The children of the root.
    """

    def __init__(self, bot: MCTS, root: Root[MoveT], *, rates_all: bool) -> None:
        self._bot, self._root = bot, root
        self._payoffs, self._rng, self._deadline = root.payoffs, root.rng, root.deadline
        self._tree = Node(root.state)
        moves = root.moves(bot.width) if bot.width else root.state.legal_moves()
        self._tree.branches = self.first = Choices(root.player, moves, rates_all=rates_all)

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
        values = node.exact or self._play_out(node)
        newly_solved = node.exact is not None and not node.visits
        node.visits += 1
        for parent, branches in reversed(path):
            parent.visits += 1
            if type(branches) is Choices:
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
            node.branches = Choices(mover, moves)
        else:
            node.branches = Choices(mover, state.legal_moves())
        return node.branches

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

    def _play_out(self, node: Node[MoveT]) -> Values:
        """Play at random, by the game's own shortcut if it has one, and value where that leads."""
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
        return self._payoffs.guess(result)

    def _best_move(self) -> MoveT:
        """Return the move most visited, unless a solved one is known to be as good."""
        player, children = self._root.player, self.first.children
        solved = (node for node in children if node.exact is not None)
        known = max(solved, key=lambda node: node.merit(player), default=None)
        unsolved = (node for node in children if node.exact is None)
        visited = max(unsolved, key=lambda node: (node.visits, node.total), default=None)
        hope = visited.merit(player)[0] if visited and visited.visits else 0.0
        if known is not None:
            only_one = visited is None and not self.first.untried
            # A mean of shared wins, such as thirds, may round to more than one of them.
            slack = _ROUNDING if player in known.winners else 0.0
            if only_one or 0 < known.merit(player)[0] >= hope - slack:
                return known.move
        return self.first.take(0) if visited is None else visited.move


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
