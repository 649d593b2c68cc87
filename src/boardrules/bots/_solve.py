"""Exact values, by walking every line of play that matters."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, TypeVar

import attrs

from boardrules.bots._cycles import Position, Values, solve_cycle, value_of
from boardrules.bots._errors import Budget
from boardrules.bots._values import promising_moves
from boardrules.bots._view import mover_of
from boardrules.core._checks import check_whole
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State

MoveT = TypeVar("MoveT")


@attrs.frozen
class Solution(Generic[MoveT]):
    """What best play makes of a position.

    Attributes:
        values: Each player's exact share of the win, a draw split evenly.
        best_moves: Every move that keeps the mover's share, in the order of `legal_moves()`.
            Empty if the game is over or chance is to move.
    """

    values: tuple[Fraction, ...]
    best_moves: tuple[MoveT, ...]


def solve(state: State[MoveT], *, budget: int = 2_000_000) -> Solution[MoveT]:
    """Work out a position exactly, with every player after the greatest share of the win.

    All players see the whole state: to keep its secrets, solve a `view`. Among three or more,
    a player with several best moves is taken to pick each equally often.

    Play may come back to a position, as after a missed throw, so long as chance must break
    the cycle in the end.

    Args:
        state: Any position.
        budget: The most steps to take. A step is one move tried, or as much arithmetic on a cycle.

    Raises:
        GameTooLarge: If the budget runs out.
        Unsolvable: If players can repeat a position for ever, which no rule gives a value, or
            if three or more play and there are choices within a cycle.

    Examples:
        >>> from boardrules.games import six
        >>> state = six.Rules.tic_tac_toe().start().play("a1")
        >>> solution = solve(state)
        >>> solution.values
        (Fraction(1, 2), Fraction(1, 2))
        >>> [state.format_move(move) for move in solution.best_moves]
        ['b2']
    """
    mover = mover_of(state)
    walk = _Walk[MoveT](Budget(check_whole("budget", budget, 1)))
    values = walk.values(state)
    if not isinstance(mover, int):
        return Solution(values, ())
    moves = state.legal_moves()
    best = (move for move in moves if walk.values(state.after(move))[mover] == values[mover])
    return Solution(values, tuple(best))


@functools.lru_cache(maxsize=256)
def _shares(outcome: Outcome) -> Values:
    return outcome.shares


class _Walk(Generic[MoveT]):
    """Tarjan's walk, on a stack of its own: it values each cycle once all its exits are known."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._solved: dict[State[MoveT], Values] = {}
        self._unsolved: dict[State[MoveT], Position[MoveT]] = {}

    def values(self, root: State[MoveT]) -> Values:
        if (known := self._known(root)) is not None:
            return known
        path = [self._enter(root)]
        while path:
            position = path[-1]
            if position.unseen:
                later = position.unseen[-1]
                if (known := self._known(later)) is not None:
                    position.reach(known)
                elif later in self._unsolved:
                    position.reach(self._unsolved[later])
                else:
                    path.append(self._enter(later))
            elif path.pop().earliest == position.number:
                self._close(position)
        return self._solved[root]

    def _known(self, state: State[MoveT]) -> Values | None:
        outcome = state.outcome
        return self._solved.get(state) if outcome is None else _shares(outcome)

    def _enter(self, state: State[MoveT]) -> Position[MoveT]:
        odds: Sequence[Fraction] = ()
        mover = state.to_move
        if isinstance(mover, int):  # The sooner a win is found, the fewer moves are followed.
            moves = tuple(promising_moves(state, mover, None))
        else:
            moves, odds = zip(*state.chance_outcomes(), strict=True)
        self._budget.spend(len(moves))
        later = [state.after(move) for move in moves]
        position = Position(state, len(self._unsolved), moves, odds, later[::-1])
        for ending in later:
            if (outcome := ending.outcome) is not None and position.is_won_by(_shares(outcome)):
                position.unseen = [ending]
                break
        self._unsolved[state] = position
        return position

    def _close(self, first: Position[MoveT]) -> None:
        """Value `first` and the unsolved positions entered since, which lead nowhere earlier."""
        group = [self._unsolved.popitem()[1] for _ in range(len(self._unsolved) - first.number)]
        if len(group) == 1 and first not in first.leads_to:
            self._solved[first.state] = value_of(first, {})
        else:
            for position, values in solve_cycle(group[::-1], self._budget).items():
                self._solved[position.state] = values
