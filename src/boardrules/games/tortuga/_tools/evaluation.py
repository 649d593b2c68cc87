"""What the searching bots know about Tortuga. None of it is a rule.

A turtle that stays at home cannot be hopped over, and shuts the rival out. So a game is both a
race and a contest of who must leave home first, in which turtles and spare moves count.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from boardrules.games.tortuga._board import home
from boardrules.games.tortuga._move_tree import MoveTree
from boardrules.games.tortuga._moves import Chain, Move, Pass
from boardrules.topology import HexGrid

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State

# Guesses stay short of certainty, so that a search prefers a win that it has seen.
_WINS_NOW, _AHEAD = 0.999, 0.99


class _Course:
    """How far the cells are from one player's goal."""

    def __init__(self, side: int, player: int) -> None:
        grid, goal = HexGrid.hexagon(side), home(side, 1 - player)
        pack, steps = grid.bitboard.pack, range(1, 2 * side - 1)
        longest = {cell: abs(2 * (goal.r - cell.r) + goal.q - cell.q) for cell in grid}
        places = range(max(longest.values()).bit_length())
        #: The cells 1, 2, 3... steps from it by the shortest way.
        self.rings = [pack(cell for cell in grid if grid.distance(cell, goal) == n) for n in steps]
        #: The longest way's steps, in binary: the cells with each digit set, lowest first.
        self.digits = [pack(cell for cell in grid if longest[cell] >> n & 1) for n in places]

    def nearness(self, turtles: int) -> float:
        for steps, ring in enumerate(self.rings, 1):
            if turtles & ring:
                return 1 / steps
        return 0.0

    def spare_steps(self, turtles: int) -> int:
        total = 0
        for place, cells in enumerate(self.digits):
            total += (turtles & cells).bit_count() << place
        return total


_course = cache(_Course)  # There are eight sizes of board.


def evaluate(state: "State") -> tuple[float, float]:
    """Weigh turtles, spare moves, guarded homes, the race for an empty one, and hops at hand."""
    player = state.to_move
    if player is None:
        share = float(state.outcome.shares[0]) if state.outcome else 0.5
    elif _reaches_goal(state, player):
        share = _WINS_NOW
    else:
        odds = _log_odds(state, player)
        # This squashes more slowly than the logistic curve, so large leads still differ.
        share = 0.5 + (_AHEAD - 0.5) * odds / math.hypot(odds, 2)
    return (1 - share, share) if player else (share, 1 - share)


def _turtles(state: "State", player: int) -> tuple[int, int]:
    return (state._north, state._south) if player else (state._south, state._north)


def _reaches_goal(state: "State", player: int) -> bool:
    """Tell whether a step or a single hop would win, with no duty to capture in the way."""
    side, (mine, theirs) = state._board.sides[player], _turtles(state, player)
    turtles = mine | theirs | state._overturned
    if side.goal & turtles:
        return False
    if mine & side.hopping(theirs, side.goal):
        return True
    if not mine & (side.stepping(side.goal) | side.hopping(turtles, side.goal)):
        return False
    return not state._turn().must_capture


def _log_odds(state: "State", player: int) -> float:
    """Guess the log odds of the mover's win.

    The weights were fitted to the results of `Search` against itself under the default rules, and
    then adjusted in duels.
    """
    board, overturned, (mine, theirs) = state._board, state._overturned, _turtles(state, player)
    me, rival = board.sides[player], board.sides[1 - player]
    size = board.rules.side
    my_course, their_course = _course(size, player), _course(size, 1 - player)
    empty = board.all ^ (mine | theirs | overturned)
    my_guard, their_guard = mine & rival.goal, theirs & me.goal
    spare = my_course.spare_steps(mine ^ my_guard) - their_course.spare_steps(theirs ^ their_guard)
    my_steppers, their_steppers = mine & me.stepping(empty), theirs & rival.stepping(empty)
    return (
        0.2  # For being the one to move.
        + 0.5 * (mine.bit_count() - theirs.bit_count())
        + 0.02 * spare
        + 0.08 * (my_steppers.bit_count() - their_steppers.bit_count())
        + 1.0 * (bool(my_guard) - bool(their_guard))
        + (1.5 if their_guard else 2.5) * my_course.nearness(mine)
        - (1.5 if my_guard else 2.5) * their_course.nearness(theirs)
        + 0.2 * bool(mine & me.hopping(theirs, empty))
        - 0.15 * bool(theirs & rival.hopping(mine, empty))
        + 0.4 * bool(mine & me.hopping(overturned, empty))
        - 0.15 * bool(theirs & rival.hopping(overturned, empty))
    )


def ordered_moves(state: "State") -> Sequence[Move]:
    """Put wins first, then moves by the turtles that they gain. Leaving home comes late."""
    if state.to_move is None:
        return ()
    board, player = state._board, state.to_move
    base, stride = board.numbering
    me, rival = board.sides[player], board.sides[1 - player]
    mine, theirs = _turtles(state, player)
    empty = board.all ^ (mine | theirs | state._overturned)

    def promise(move: Move, begins: bool = True, ends: bool = True) -> float:
        """Score a move, or one hop of it."""
        if isinstance(move, Pass):
            return 0
        at = base + move.origin.r * stride + move.origin.q
        origin, target = 1 << at, 1 << base + move.target.r * stride + move.target.q
        if ends and target == me.goal:
            return math.inf
        gain = -2.0 if begins and origin == rival.goal else 0.0
        for hop in move.hops if isinstance(move, Chain) else ():
            landing = base + hop.landing.r * stride + hop.landing.q
            captures = theirs >> (at + landing) // 2 & 1
            # A hop that gains no turtle spends several spare moves.
            gain += 1 if captures or hop.sign == "+" else -1 if hop.sign == "-" else -0.2
            at = landing
        if ends and theirs & rival.hopping(target, (empty | origin) & ~target):
            gain -= 0.5
        return gain

    moves = state.legal_moves()
    if isinstance(moves, MoveTree):
        return moves._best_first(promise)
    return tuple(sorted(moves, key=promise, reverse=True))
