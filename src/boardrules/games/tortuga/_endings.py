"""Rules 7, 8 and 11 to 13: what a move does, and when it ends the game."""

from typing import TypeAlias

from boardrules import Outcome
from boardrules.games.tortuga._board import Board
from boardrules.games.tortuga._moves import Chain

#: The player to move, their turtles, the rival's, the overturned ones, and the moves left.
Parts: TypeAlias = tuple[int, int, int, int, int | None]

#: By the winner.
RESIGNATION = Outcome(0, (1, 0), "resignation"), Outcome(1, (0, 1), "resignation")
_HOME = Outcome(0, (1, 0), "home"), Outcome(1, (0, 1), "home")
_RIVAL_BLOCKED = Outcome(0, (1, 0), "blocked"), Outcome(1, (0, 1), "blocked")
_BOTH_BLOCKED = Outcome(None, (0, 0), "blocked")
_MOVE_LIMIT = Outcome(None, (0, 0), "move_limit", truncated=True)


def after_chain(
    board: Board, chain: Chain, mine: int, theirs: int, overturned: int
) -> tuple[int, int, int]:
    """Return the mover's turtles, the rival's and the overturned ones after a chain."""
    base, stride = board.numbering
    at = base + chain.origin.r * stride + chain.origin.q
    mine ^= 1 << at
    for hop in chain.hops:
        landing = base + hop.landing.r * stride + hop.landing.q
        crossed, at = 1 << (at + landing) // 2, landing
        if crossed & theirs:  # Rule 7.
            theirs, overturned = theirs ^ crossed, overturned | crossed
        elif hop.sign == "+":  # Rule 8.
            mine, overturned = mine | crossed, overturned ^ crossed
        elif hop.sign == "-":
            theirs, overturned = theirs | crossed, overturned ^ crossed
    return mine | 1 << at, theirs, overturned


def ending(
    board: Board, player: int, mine: int, theirs: int, overturned: int, left: int | None
) -> Outcome | None:
    """Return the outcome if the game ends when the turn comes to this player."""
    side, turtles = board.sides[player], mine | theirs | overturned
    if theirs & side.home:  # Rule 11.
        return _HOME[1 - player]
    empty, straight = board.all ^ turtles, side.shifts[1]
    # Rule 12. No duty forbids all moves. A step straight ahead is quicker to find than any move.
    ahead = mine >> straight if player else mine << straight
    if not (ahead & empty or side.can_move(mine, turtles, empty)):
        if board.rules.blocked == "loses":
            return _RIVAL_BLOCKED[1 - player]
        if not board.sides[1 - player].can_move(theirs, turtles, empty):
            return _BOTH_BLOCKED
    return _MOVE_LIMIT if left == 0 else None  # Rule 13.
