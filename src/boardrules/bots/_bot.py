"""What a bot is, the simplest one, and what `MCTS` and `Search` share."""

from __future__ import annotations

import math
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from numbers import Real
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import attrs

from boardrules import FieldError, State
from boardrules.bots import _limits
from boardrules.bots._limits import has_more_than, ordered_moves, promising_moves, until
from boardrules.core._asking import own_view
from boardrules.core._checks import as_int
from boardrules.core._fields import repr_of_changes
from boardrules.core._protocol import MoveT, offers
from boardrules.core._values import Payoffs

MoveT_co = TypeVar("MoveT_co", covariant=True)
StateT_contra = TypeVar("StateT_contra", bound=State[Any], contravariant=True)

# The check for a win in this turn may take this much of a time limit, and this many moves.
_SHARE_OF_TIME = 0.25
_MOST_MOVES = 25_000
_LONGEST_TURN = 12


class Bot(Protocol[StateT_contra, MoveT_co]):
    """A callable that chooses a move, by the types of its states and moves. A function will do.

    To play in other processes it must be picklable, as a module's own functions are.

    Examples:
        >>> import random
        >>> from boardrules.games import tortuga
        >>> def first(state: tortuga.State, rng: random.Random) -> tortuga.Move:
        ...     return state.legal_moves()[0]
        >>> bots: list[Bot[tortuga.State, tortuga.Move]] = [first, Random()]
    """

    def __call__(self, state: StateT_contra, rng: random.Random, /) -> MoveT_co:
        """Return a legal move for the player who is to move, with `rng` as its only randomness."""


@attrs.frozen
class Random:
    """A bot that picks each legal move equally often, even when one of them wins.

    Examples:
        >>> import random
        >>> from boardrules.games import tortuga
        >>> state = tortuga.Rules().start()
        >>> Random()(state, random.Random(1)) in state.legal_moves()
        True
    """

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Choose a move.

        Raises:
            BoardRulesError: If the game is over, or chance is to move.
        """
        view, _ = own_view(state, rng)
        return rng.choice(view.legal_moves())


@attrs.frozen
class MoveValue(Generic[MoveT]):
    """What a bot thinks of one move. `MCTS.analyse` and `Search.analyse` give these.

    Attributes:
        move: The move.
        value: The payoff that the mover can expect after it: by default a share of the win.
        exact: Whether the bot followed every line that matters to the end of the game.
        effort: The simulations that `MCTS` spent on the move, or the depth that `Search` reached.

    Examples:
        >>> import random
        >>> from boardrules import replay
        >>> from boardrules.bots import Search
        >>> from boardrules.games import six
        >>> state = replay(six.Rules.tic_tac_toe().start(), "a1 b2 a2")
        >>> best, second, *_ = Search(6).analyse(state, random.Random(0))
        >>> state.format_move(best.move), best.value, second.value, second.exact
        ('a3', 0.5, 0.0, True)
    """

    move: MoveT
    value: float
    exact: bool
    effort: int


class Root(NamedTuple, Generic[MoveT]):
    """Where a search begins. `start` and `deadline` are times on `_limits.now`."""

    state: State[MoveT]
    player: int
    payoffs: Payoffs
    rng: random.Random
    start: float
    deadline: float

    @property
    def early_deadline(self) -> float:
        """When work that only prepares for the search must stop."""
        return self.share_of_time(_SHARE_OF_TIME)

    def share_of_time(self, share: float) -> float:
        """Return when this part of the time limit has passed."""
        return self.start + (self.deadline - self.start) * share

    def moves(self, width: int | None) -> Sequence[MoveT]:
        """Return the moves to search, the most promising first."""
        return promising_moves(
            self.state, self.player, width, self.payoffs, self.early_deadline, check=True
        )

    def rate(self, move: MoveT, value: float, exact: bool, effort: int) -> MoveValue[MoveT]:
        """Report a value that a search holds on its scale of 0 to 1."""
        return MoveValue(move, self.payoffs.unscaled(value), exact, effort)

    def rate_unsearched(self, move: MoveT) -> MoveValue[MoveT]:
        """Report a move that there was no time to search."""
        after = self.state.after(move)
        return self.rate(move, self.payoffs.guess(after)[self.player], after.to_move is None, 0)


def check_number(owner: object, field: str, value: object, expected: str, least: float) -> None:
    """Check a finite number. The field keeps a plain `int` or `float`, also for one of NumPy's."""
    number: float | None = as_int(value)
    if number is None and isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
    if number is None or not least <= number <= sys.float_info.max:
        raise FieldError(field, expected, value)
    object.__setattr__(owner, field, number)


def seconds(owner: object, field: attrs.Attribute[Any], value: object) -> None:
    """Check a time limit."""
    if value is not None:
        check_number(owner, field.name, value, "a number of seconds above 0, or None", math.ulp(0))


class Searcher(ABC):
    """A bot that searches, unless its move is forced or it can win in this turn."""

    __slots__ = ()
    time_limit: float | None
    width: int | None

    @abstractmethod
    def _choose(self, root: Root[MoveT]) -> MoveT:
        """Choose among two or more moves."""

    @abstractmethod
    def _analyse(self, root: Root[MoveT]) -> list[MoveValue[MoveT]]:
        """Rate at least one move, and put the best first."""

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Choose a move.

        It first looks for a win within its turn, which is an ending with the greatest payoff that
        the rules allow. That takes at most a quarter of a time limit, and a bounded number of
        moves. Of two wins that it sees it prefers the quicker, and of two losses the later.

        A time limit goes by the wall clock, and holds however many moves there are if the game
        lists them lazily. But the bot may try 1,000 moves before it looks at the clock, and cannot
        interrupt a call to the game. `MCTS` asks for `len(legal_moves())`, and so does either bot
        if a view hides something. If a view goes back to before a secret, all moves are listed.

        Raises:
            BoardRulesError: If the game is over, or chance is to move.
        """
        root = self._root(state, rng)
        moves = root.state.legal_moves()
        if not has_more_than(1, moves):
            return moves[0]
        win = _win_in_this_turn(root, self.width, self._unguided_moves())
        return win[0] if win else self._choose(root)

    def analyse(self, state: State[MoveT], rng: random.Random, /) -> tuple[MoveValue[MoveT], ...]:
        """Rate the moves: first the one that the bot prefers, and then the others by value.

        Like a choice of move, it uses only the mover's view, and keeps to the bot's limits. Moves
        outside the `width`, or that the search did not reach, are left out. There is always one.
        `MCTS` spends little on moves that look bad, so their values are rough. `Search` takes
        longer to analyse than to choose, because it needs a value for every move.

        Raises:
            BoardRulesError: If the game is over, or chance is to move.

        Examples:
            >>> import random
            >>> from boardrules.bots import MCTS
            >>> from boardrules.games import six
            >>> state = six.Rules.tic_tac_toe().start()
            >>> ratings = MCTS(1000).analyse(state, random.Random(0))
            >>> state.format_move(ratings[0].move), sum(rating.effort for rating in ratings)
            ('b2', 1000)
        """
        root = self._root(state, rng)
        win = _win_in_this_turn(root, self.width, self._unguided_moves())
        rated = self._analyse(root)
        if win:
            effort = sum(rating.effort for rating in rated if rating.move == win[0])
            rated = [root.rate(win[0], 1.0, True, effort), *(r for r in rated if r.move != win[0])]
        return rated[0], *sorted(rated[1:], key=lambda rating: -rating.value)

    def _unguided_moves(self) -> int | None:
        """Return how many moves may be tried for a win in this turn, if no order may be used."""
        return None

    def _root(self, state: State[MoveT], rng: random.Random) -> Root[MoveT]:
        start = _limits.now()
        view, player = own_view(state, rng)
        deadline = start + (self.time_limit or math.inf)
        return Root(view, player, Payoffs(view.rules), rng, start, deadline)

    def __repr__(self) -> str:
        return repr_of_changes(self, type(self).__name__)  # type: ignore[arg-type]


def _win_in_this_turn(root: Root[MoveT], width: int | None, most: int | None) -> tuple[MoveT, ...]:
    """Return the first move of a win that needs no luck and allows no reply, or nothing.

    A win is an ending with the greatest payoff. One that takes a single move is found whatever
    the width. Longer ones are looked for shortest first. In a game that orders its moves, only its
    first choice is followed after the first move. Given `most`, it tries that many in no order.
    """
    start, player, payoffs, deadline = root.state, root.player, root.payoffs, root.early_deadline
    guided, most = most is None, min(most or _MOST_MOVES, _MOST_MOVES)
    has_order = guided and offers(start, "ordered_moves")

    def has_won(state: State[MoveT]) -> bool:
        outcome = state.outcome
        return outcome is not None and payoffs.final(outcome)[player] == 1

    moves_again, count = False, 0
    for move in until(deadline, islice(start.legal_moves(), _MOST_MOVES)):
        state = start.after(move)
        if has_won(state):
            return (move,)
        moves_again |= state.to_move == player
        count += 1
    if has_order and count >= _limits.FEW_MOVES:  # Some moves may have been left out.
        move = root.moves(None)[0]
        if has_won(start.after(move)):
            return (move,)
    if not moves_again:
        return ()
    firsts = until(deadline, islice(root.moves(width) if guided else start.legal_moves(), most))
    lines, tried = [(move, start.after(move)) for move in firsts], 0
    for _ in range(_LONGEST_TURN - 1):
        going_on, lines = [line for line in lines if line[1].to_move == player], []
        for first, state in going_on:
            for move in islice(ordered_moves(state), 1) if has_order else state.legal_moves():
                tried += 1
                if tried > most or _limits.now() > deadline:
                    return ()
                later = state.after(move)
                if has_won(later):
                    return (first,)
                if later.to_move == player:
                    lines.append((first, later))
    return ()
