"""Random games that make no states and no chains, with exactly the odds of real random play.

This repeats rules 6 to 10 on bare bits, for the options that need no looking ahead. A test holds it
to `Turn`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from boardrules import Outcome
from boardrules.games.tortuga._board import Leap
from boardrules.games.tortuga._endings import Parts, after_chain, ending
from boardrules.games.tortuga._moves import Chain, Step
from boardrules.games.tortuga._turn import MOST_LISTED, Turn

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.tortuga._state import State

Route: TypeAlias = tuple[Leap, ...]


def play_out(state: State, rng: Random, limit: int) -> Outcome | Parts | None:  # noqa: C901 - A hot loop.
    """Play at most `limit` random moves, or return `None` if the options do not fit."""
    board, player, left = state._board, state.to_move, state.moves_left
    rules, overturned, random_bits = board.rules, state._overturned, rng.getrandbits
    if player is None or rules.capture == "any_hop" or rules.chain == "longest":
        return state.outcome
    mine, theirs = (state._north, state._south) if player else (state._south, state._north)
    duty, free = rules.capture == "first_hop", rules.chain == "free"
    base, stride = board.numbering

    def add_routes(leaps: Sequence[Leap], begun: Route, crossable: int, copies: int) -> bool:
        """List each route once for each choice of signs, or give up with `False`."""
        for leap in leaps:
            after, count, spot = crossable, copies, leap.landing
            if leap.over & mine:
                after = mine | overturned
            elif leap.over & theirs:
                after = theirs | overturned
            else:
                count *= 2
            route, over = (*begun, leap), spot.ahead & after
            onward = spot.open[over | spot.beyond & turtles][1] if over else ()
            if free or not onward:
                routes.extend([route] * count)
            if onward and (
                len(routes) + count > MOST_LISTED or not add_routes(onward, route, after, count)
            ):
                return False
        return True

    for _ in range(limit):
        side, turtles = board.sides[player], mine | theirs | overturned
        steps: list[Step] = []
        leaps: list[Leap] = []
        routes: list[Route] = []
        spots, captors = side.spots, duty and mine & side.hopping(theirs, board.all ^ turtles)
        movers = 0 if captors else mine
        while captors:
            spot = spots[captors.bit_length()]
            captors ^= spot.bit
            leaps += spot.open[spot.ahead & theirs | spot.beyond & turtles][1]
        while movers:
            spot = spots[movers.bit_length()]
            movers ^= spot.bit
            its_steps, its_leaps = spot.open[spot.reach & turtles]
            steps += its_steps
            leaps += its_leaps

        move: object = None
        if not add_routes(leaps, (), turtles, 1):
            move = rng.choice(Turn(board, player, mine, theirs, overturned).moves())
        elif count := len(steps) + len(routes):
            while (place := random_bits(count.bit_length())) >= count:  # This is `rng.randrange`.
                pass
            if place >= len(routes):
                move = steps[place - len(routes)]
            for leap in routes[place] if move is None else ():
                mine, crossed = mine ^ (leap.start | leap.landing.bit), leap.over
                if crossed & theirs:
                    theirs, overturned = theirs ^ crossed, overturned | crossed
                elif crossed & overturned and random_bits(1):
                    mine, overturned = mine | crossed, overturned ^ crossed
                elif crossed & overturned:
                    theirs, overturned = theirs | crossed, overturned ^ crossed
        if type(move) is Step:
            start, end = move.origin, move.target
            mine ^= 1 << base + start.r * stride + start.q | 1 << base + end.r * stride + end.q
        elif type(move) is Chain:
            mine, theirs, overturned = after_chain(board, move, mine, theirs, overturned)

        player, mine, theirs, left = 1 - player, theirs, mine, left and left - 1
        if outcome := ending(board, player, mine, theirs, overturned, left):
            return outcome
    return player, mine, theirs, overturned, left
