"""Exact values, by walking every line of play that matters."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic

import attrs

from boardrules.bots._cycles import Position, solve_cycle, value_of
from boardrules.bots._limits import Budget, checked_order
from boardrules.core._checks import check_whole
from boardrules.core._games import check_state
from boardrules.core._protocol import MoveT, State
from boardrules.core._values import ExactValues, Payoffs


@attrs.frozen
class Solution(Generic[MoveT]):
    """What best play makes of a position.

    Attributes:
        values: Each player's exact payoff: by default a share of the win, a draw split evenly.
        best_moves: Every move that keeps the mover's payoff, in the order of `legal_moves()`.
            Empty if the game is over or chance is to move.
    """

    values: tuple[Fraction, ...]
    best_moves: tuple[MoveT, ...]


def solve(state: State[MoveT], *, budget: int = 2_000_000) -> Solution[MoveT]:
    """Work out a position exactly, with every player playing for the greatest payoff.

    All players see the whole state: to keep its secrets, solve a `view`. A player with
    several best moves is taken to pick each equally often. The bots expect just one of them, so
    their values can differ from these, unless two players' payoffs have a fixed sum.

    Play may come back to a position, as after a missed throw, so long as chance must break
    the cycle in the end.

    Args:
        state: Any position.
        budget: The most steps to take. A step is one move tried, or as much arithmetic on a cycle.

    Raises:
        GameTooLarge: If the budget runs out.
        Unsolvable: If players can repeat a position for ever, which no rule gives a value, or
            if there are choices within a cycle, and the players are not one side or two opposed
            sides.

    Examples:
        >>> from boardrules.games import six
        >>> state = six.Rules.tic_tac_toe().start().play("a1")
        >>> solution = solve(state)
        >>> solution.values
        (Fraction(1, 2), Fraction(1, 2))
        >>> [state.format_move(move) for move in solution.best_moves]
        ['b2']
    """
    mover = check_state("state", state).to_move
    walk = _Solver[MoveT](Payoffs(state.rules), Budget(check_whole("budget", budget, 1)))
    values = walk.values(state)
    if not isinstance(mover, int):
        return Solution(values, ())
    moves = state.legal_moves()
    best = (move for move in moves if walk.values(state.after(move))[mover] == values[mover])
    return Solution(values, tuple(best))


class _Solver(Generic[MoveT]):
    """Tarjan's algorithm, without recursion. It values each cycle once all its exits are known."""

    def __init__(self, payoffs: Payoffs, budget: Budget) -> None:
        self._payoffs, self._budget = payoffs, budget
        # A move that gives the most needs no rival, but only if it fixes the other payoffs too.
        self._win = payoffs.most if payoffs.winner_takes_all else None
        self._solved: dict[State[MoveT], ExactValues] = {}
        self._unsolved: dict[State[MoveT], Position[MoveT]] = {}

    def values(self, root: State[MoveT]) -> ExactValues:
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

    def _known(self, state: State[MoveT]) -> ExactValues | None:
        outcome = state.outcome
        return self._solved.get(state) if outcome is None else self._payoffs.exact(outcome)

    def _enter(self, state: State[MoveT]) -> Position[MoveT]:
        odds: Sequence[Fraction] = ()
        mover = state.to_move
        if isinstance(mover, int):  # The sooner a win is found, the fewer moves are followed.
            moves = checked_order(state)
        else:
            moves, odds = zip(*state.chance_outcomes(), strict=True)
        self._budget.spend(len(moves))
        later = [state.after(move) for move in moves]
        position = Position(state, len(self._unsolved), moves, odds, later[::-1], self._win)
        for ending in later:
            outcome = ending.outcome
            if outcome is not None and position.is_won_by(self._payoffs.exact(outcome)):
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
