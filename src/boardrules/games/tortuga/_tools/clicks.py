"""Entering a move a cell or a hop at a time, with no list of all the moves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from boardrules.games.tortuga._layout import FORWARD
from boardrules.games.tortuga._move_tree import MoveTree
from boardrules.games.tortuga._moves import Chain, Continuations, Hop, Move, Pass, Step
from boardrules.games.tortuga._position import Position
from boardrules.games.tortuga._refusals import follow, own_turtle, turn_of
from boardrules.games.tortuga._turn import MOST_LISTED
from boardrules.topology import Hex


def continuations(state: Position, chain: Chain) -> Continuations:
    """Return the ways to go on from a chain, which may have no hop yet."""
    turn = turn_of(state)
    leaps, crossable, may_stop = follow(state, turn, chain)
    steps = () if chain.hops else turn.steps_from(own_turtle(state, turn, chain.origin))
    links = (link for leap in leaps for link in turn.hop(leap, crossable)[0])
    longer = tuple(Chain(chain.origin, chain.hops + link.hops) for link in links)
    return Continuations(steps, longer, may_stop)


def continue_move(state: Position, begun: Sequence[object]) -> tuple[Sequence[Move], Sequence[Hex]]:
    """Return the legal moves on exactly these cells, and the cells that may come next."""
    if state.to_move is None:
        return (), ()
    turn, turtles = state._turn(), state.turtles(state.to_move)
    if not begun:
        spots = [own_turtle(state, turn, cell) for cell in turtles]
        movers = tuple(s.cell for s in spots if turn.steps_from(s) or turn.leaps_from(s))
        return () if movers else (Pass(),), movers
    if not isinstance(begun[0], Hex) or begun[0] not in turtles:
        return (), ()
    spot, crossable = own_turtle(state, turn, begun[0]), turn.turtles
    steps, leaps = turn.steps_from(spot), turn.leaps_from(spot)
    if len(begun) == 1:
        return (), (*(step.target for step in steps), *(leap.landing.cell for leap in leaps))
    hops = []
    for cell in begun[1:]:
        leap = next((leap for leap in leaps if leap.landing.cell == cell), None)
        if leap is None:
            return tuple(step for step in steps if [step.target] == [*begun[1:]]), ()
        links, crossable, leaps = turn.hop(leap, crossable)
        hops.append(links)
    onward = tuple(leap.landing.cell for leap in leaps)
    if leaps and not turn.may_stop_early(crossable):
        return (), onward
    moves = MoveTree((link, None) for link in hops.pop())
    while hops:  # Each overturned turtle on the way doubles the moves.
        moves = MoveTree([(link, moves) for link in hops.pop()])
    return moves if len(moves) > MOST_LISTED else tuple(moves), onward


def clicked_move(state: Position, clicked: Sequence[object]) -> Move | None:
    """Return the move, legal or not, that a player most likely means by clicking some cells."""
    cells = [cell for cell in clicked if isinstance(cell, Hex) and cell in state.grid]
    if not cells or len(cells) < len(clicked):
        return None
    origin, *landings = cells
    if not landings:
        ahead = [origin - way if state.to_move else origin + way for way in FORWARD]
        ranked = [cell for part in (state.empty(), state.grid) for cell in ahead if cell in part]
        return Step(origin, ranked[0] if ranked else origin)
    crossed = {way * 2: way for way in state.grid.directions}
    if len(landings) == 1 and landings[0] - origin not in crossed:
        return Step(origin, landings[0])
    hops = []
    for start, end in pairwise(cells):
        signed = end - start in crossed and start + crossed[end - start] in state.overturned()
        hops.append(Hop(end, "+" if signed else ""))
    return Chain(origin, hops)
