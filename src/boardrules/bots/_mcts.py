"""Monte Carlo tree search."""

import sys
from typing import Any

import attrs

from boardrules.bots._bot import MoveValue, Root, Searcher, check_number, seconds
from boardrules.bots._learning import LearningSearch
from boardrules.bots._tree import TreeSearch
from boardrules.core._checks import flag, whole
from boardrules.core._errors import FieldError
from boardrules.core._protocol import MoveT

# A learning search may try this many moves for each simulation to look for a win within its turn.
_TURN_MOVES = 20


def _not_negative(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    check_number(owner, field.name, value, "a number of at least 0", 0)


@attrs.frozen(repr=False)
class MCTS(Searcher):
    """A bot that plays many random games, and steers them towards the moves that do well.

    It needs no knowledge of the game. Each player is taken to want the greatest payoff. It takes
    a win in one, and stops early once it has seen every line that matters. By default it is plain
    UCT, to which a state that follows `PlaysOut` gives the results of random games more quickly.

    Attributes:
        simulations: How many games to play for each move. `None` plays until the time limit.
        time_limit: The most seconds to think. With one, the move depends on the machine's speed.
        width: Consider only this many of a player's most promising moves, as `Search` does.
        playout_limit: Stop a random game after this many moves, and use the state's `evaluate()`
            or else call it even. A low limit suits a long game that has an evaluation.
        exploration: The UCT constant, for payoffs scaled from 0 to 1. More tries more moves.
        learn: Learn during each search which moves tend to win, wherever they are played, and
            steer both the tree and the random games by that. It is stronger at equal time in most
            games. It keeps nothing between moves, and uses the game's evaluation or move order
            only for a `width` or at the `playout_limit`, so it follows any house rule.

    Examples:
        >>> import random
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> state = replay(six.Rules.tic_tac_toe().start(), "a1 b2 a2")
        >>> state.format_move(MCTS(200)(state, random.Random(0)))
        'a3'
        >>> state.format_move(MCTS(10, learn=True)(state, random.Random(0)))
        'a3'
    """

    simulations: int | None = attrs.field(default=None, validator=whole(1, optional=True))
    time_limit: float | None = attrs.field(default=None, validator=seconds, kw_only=True)
    width: int | None = attrs.field(default=None, validator=whole(1, optional=True), kw_only=True)
    playout_limit: int = attrs.field(default=10_000, validator=whole(0), kw_only=True)
    exploration: float = attrs.field(default=0.7, validator=_not_negative, kw_only=True)
    learn: bool = attrs.field(default=False, validator=flag, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.simulations is None and self.time_limit is None:
            raise FieldError("simulations", "a whole number unless there is a time_limit", None)

    def _choose(self, root: Root[MoveT]) -> MoveT:
        return self._search(root, rates_all=False).run()

    def _analyse(self, root: Root[MoveT]) -> list[MoveValue[MoveT]]:
        search = self._search(root, rates_all=True)
        best, rated = search.run(), []
        for node in search.first.children:
            if node.visits:
                # Within a width, a subtree is solved without some of its moves.
                exact = node.exact is not None and not (self.width and node.length)
                rated.append(root.rate(node.move, node.merit(root.player)[0], exact, node.visits))
        first = [rating for rating in rated if rating.move == best] or [root.rate_unsearched(best)]
        return first + [rating for rating in rated if rating.move != best]

    def _search(self, root: Root[MoveT], *, rates_all: bool) -> TreeSearch[MoveT]:
        return (LearningSearch if self.learn else TreeSearch)(self, root, rates_all=rates_all)

    def _unguided_moves(self) -> int | None:
        unguided = self.learn and not self.width
        return (self.simulations or sys.maxsize) * _TURN_MOVES if unguided else None
