"""Keeping a search within its limits: of time, of work, and of moves to try."""

import heapq
import math
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from boardrules.core._asking import note_guess
from boardrules.core._errors import BoardRulesError, brief
from boardrules.core._protocol import MoveT, State, offers
from boardrules.core._values import Payoffs

now = time.perf_counter

FEW_MOVES = 1_000
"""A bot may go through this many moves before it looks at the clock."""

_MOVES_BETWEEN_CHECKS = 64
_MOVES_TO_READ = 100


class OutOfTime(Exception):
    """Unwinds a search at its deadline. It never leaves the bot."""


def until(deadline: float, moves: Iterable[MoveT]) -> Iterator[MoveT]:
    """Yield the first `FEW_MOVES` moves, and then more for as long as there is time."""
    rest = iter(moves)
    yield from rest if deadline == math.inf else islice(rest, FEW_MOVES)
    for count, move in enumerate(rest):
        if not count % _MOVES_BETWEEN_CHECKS and now() > deadline:
            return
        yield move


class Unsolvable(BoardRulesError):
    """A game that `solve` cannot give a value."""

    __module__ = "boardrules.bots"


class GameTooLarge(Unsolvable):
    """A game that needs more work than `solve` was allowed. A greater budget may do."""

    __module__ = "boardrules.bots"


class Budget:
    """The work that is left."""

    def __init__(self, steps: int) -> None:
        self._steps = self.left = steps

    def spend(self, steps: int) -> None:
        """Count some work, or raise `GameTooLarge`."""
        self.left -= steps
        if self.left < 0:
            raise GameTooLarge(
                f"the game is too large to solve within a budget of {self._steps:,} steps: "
                "raise the budget, or start from a later position or a smaller variant"
            )


def has_more_than(count: int, moves: Iterable[object]) -> bool:
    """Compare a number of moves with `count`, without `len`, which may have to find them all."""
    return any(True for _ in islice(moves, count, None))


def legal_among(wanted: Iterable[MoveT], moves: Sequence[MoveT]) -> list[MoveT]:
    """Return the moves that equal one of `wanted`, in that order.

    A lazy list that cannot answer `in` without making its moves is read only at its start.
    """
    if isinstance(moves, str) or type(moves).__contains__ is Sequence.__contains__:
        moves = tuple(islice(moves, _MOVES_TO_READ))
    if isinstance(moves, tuple | list):  # Named tuples of two classes may be equal.
        return [moves[moves.index(move)] for move in wanted if move in moves]
    return [move for move in wanted if move in moves]


def put_first(killers: list[MoveT], move: MoveT, most: int) -> None:
    """Remember a move that did well, among the latest few, to try it early elsewhere."""
    if move not in killers:
        killers[:] = move, *killers[: most - 1]


def ordered_moves(state: State[MoveT]) -> Sequence[MoveT]:
    """Return a player's moves, in the game's own order of promise if it has one."""
    moves: Sequence[MoveT] = (getattr(state, "ordered_moves", None) or state.legal_moves)()
    return moves


def checked_order(state: State[MoveT], *, quickly: bool = False) -> Sequence[MoveT]:
    """Return `ordered_moves`, or refuse an order that leaves a move out.

    With such an order `solve` would call a wrong value exact. The check finds the moves twice, so
    a search makes it only where it begins. With `quickly`, a long list is not counted.
    """
    moves = ordered_moves(state)
    if not offers(state, "ordered_moves"):
        return moves
    legal = state.legal_moves()
    if isinstance(moves, Sequence) and (
        (quickly and has_more_than(FEW_MOVES, legal)) or len(moves) == len(legal)
    ):
        return moves
    raise BoardRulesError(
        f"{type(state).__name__}.ordered_moves() must return a sequence of all {len(legal)} "
        f"legal moves, got {brief(moves)} at {brief(state)}"
    )


def promising_moves(
    state: State[MoveT],
    player: int,
    width: int | None,
    payoffs: Payoffs,
    deadline: float,
    *,
    check: bool = False,
) -> Sequence[MoveT]:
    """Return at most `width` moves, the most promising first.

    If some must go and the game has no order of its own, they are ranked by where they lead.
    """
    moves = checked_order(state, quickly=True) if check else ordered_moves(state)
    if width is None:
        return moves
    if not has_more_than(width, moves):
        return list(until(deadline, moves))
    if offers(state, "ordered_moves"):
        note_guess("order")
        return list(until(deadline, islice(moves, width)))
    if offers(state, "evaluate"):
        note_guess("evaluation")
    return heapq.nlargest(
        width, until(deadline, moves), key=lambda move: payoffs.guess(state.after(move))[player]
    )
