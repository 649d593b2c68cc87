"""Why a move is illegal. It follows the one move, and never lists the others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardrules import IllegalMove, Violation
from boardrules.authoring import brief
from boardrules.games.tortuga._chains import Turn
from boardrules.games.tortuga._layout import NAMES
from boardrules.games.tortuga._moves import Chain, Hop, Move, Pass, Step
from boardrules.games.tortuga._notation import format_move, off_board
from boardrules.topology import Hex

if TYPE_CHECKING:
    from boardrules.games.tortuga._board import Leap, Spot
    from boardrules.games.tortuga._state import State

_RULE_OF_ENDING = {"home": 11, "blocked": 12, "move_limit": 13, "resignation": 11}
_FINISHES_TO_SHOW = 6


def _refuse(code: str, rule: int, message: str) -> IllegalMove:
    return IllegalMove(Violation(code, f"tortuga.{rule}", message))


def refusal(state: State, move: object) -> Violation | None:
    """Judge any value as a move."""
    try:
        turn = turn_of(state)
        if type(move) is Step:
            _check_step(state, turn, move)
        elif type(move) is Chain:
            _check_chain(state, turn, move)
        elif type(move) is Pass:
            _check_pass(turn)
        else:
            message = f"a move is a Step, a Chain, a Pass or its notation, not {brief(move)}"
            raise _refuse("not_a_move", 5, message)
    except IllegalMove as error:
        return error.violation
    return None


def turn_of(state: State) -> Turn:
    """Return the mover's choices, unless the game is over."""
    if state.outcome is not None:
        raise _refuse("game_over", _RULE_OF_ENDING[state.outcome.reason], "the game is over")
    return Turn(state)


def follow(state: State, turn: Turn, chain: Chain) -> tuple[Sequence[Leap], int, bool]:
    """Check a chain's hops. Return the next ones, what is crossable, and whether it may stop."""
    spot, crossable = own_turtle(state, turn, chain.origin), turn.turtles
    leaps = turn.leaps_from(spot, crossable)
    for done, hop in enumerate(chain.hops):
        landing = _spot(state, turn, hop.landing)
        for leap in leaps:
            if leap.landing is landing:
                break
        else:
            raise _bad_hop(state, turn, spot, landing, crossable)
        after, links = turn.cross(leap, crossable)
        if hop.sign not in (links[0].hops[0].sign, links[-1].hops[0].sign):
            raise _bad_sign(state, turn, Chain(chain.origin, chain.hops[:done]), leap, crossable)
        spot, crossable, leaps = landing, after, turn.leaps_from(landing, after)
    return leaps, crossable, bool(chain.hops) and (not leaps or turn.may_stop_short(crossable))


def own_turtle(state: State, turn: Turn, cell: Hex) -> Spot:
    """Rules 5 and 7: a move is made by one of the mover's upright turtles."""
    spot = _spot(state, turn, cell)
    if spot.bit & turn.mine:
        return spot
    name, mover = state.grid.name(cell), state.to_move or 0
    if spot.bit & turn.overturned:
        raise _refuse("overturned", 7, f"the turtle on {name} is overturned, and nobody moves it")
    if spot.bit & turn.theirs:
        whose = f"the turtle on {name} is {NAMES[1 - mover]}'s, and {NAMES[mover]} is to move"
        raise _refuse("not_yours", 5, whose)
    raise _refuse("no_turtle", 5, f"there is no turtle on {name}")


def _check_step(state: State, turn: Turn, step: Step) -> None:
    origin, target = own_turtle(state, turn, step.origin), _spot(state, turn, step.target)
    if not origin.ahead & target.bit:
        leaps = origin.leaps if target.bit & turn.empty else ()
        if any(leap.landing is target and leap.over & turn.turtles for leap in leaps):
            hop = format_move(state.grid, Chain(step.origin, [Hop(step.target)]))
            raise _refuse("not_adjacent", 5, f"a step goes one cell; a hop is written {hop}")
        raise _astray(state, origin, target, "not_adjacent", "a step goes to the next cell")
    if not target.bit & turn.empty:
        raise _occupied(state, target)
    if turn.must_capture:
        raise _must_capture(state, turn)


def _check_chain(state: State, turn: Turn, chain: Chain) -> None:
    leaps, crossable, may_stop = follow(state, turn, chain)
    if may_stop:
        return
    if not chain.hops:
        raise _refuse("not_a_move", 5, "a chain has at least one hop")
    finishes = _finishes(state, turn, chain, leaps, crossable)
    if turn.rules.chain == "free":
        raise _refuse("must_capture", 9, f"the chain must go on to cross a rival: {finishes}")
    raise _refuse("unfinished_chain", 10, f"the chain must go on: {finishes}")


def _check_pass(turn: Turn) -> None:
    if turn.rules.blocked != "passes":
        raise _refuse("no_pass", 5, "there is no pass: a turn moves one turtle")
    if turn.side.heading.can_advance(turn.mine, turn.turtles, turn.empty):
        raise _refuse("no_pass", 12, "only a player with no step or hop may pass")


def _spot(state: State, turn: Turn, cell: Hex) -> Spot:
    if type(cell) is Hex:
        base, stride = state._board.numbering
        spot = turn.side.spots.get(base + cell.r * stride + cell.q + 1)
        if spot is not None and spot.cell.q == cell.q:  # Far enough off the board, a row wraps.
            return spot
        raise IllegalMove(off_board(cell))
    message = f"a move holds cells, as grid.cell(name) gives them, and not {brief(cell)}"
    raise _refuse("not_a_move", 5, message)


def _bad_hop(state: State, turn: Turn, spot: Spot, landing: Spot, crossable: int) -> IllegalMove:
    leap = next((leap for leap in spot.leaps if leap.landing is landing), None)
    if leap is None:
        return _astray(state, spot, landing, "not_a_hop", "a hop goes straight over one turtle")
    if leap.over & turn.empty:
        return _refuse(
            "nothing_to_hop", 5, f"there is no turtle on {_names(state, leap.over)} to hop"
        )
    if not landing.bit & turn.empty:
        return _occupied(state, landing)
    if not leap.over & crossable:
        return _refuse("mixed_chain", 6, "one chain never crosses both own and rival turtles")
    if turn.shirks_capture(leap, crossable):
        return _must_capture(state, turn)
    better = _names(state, sum(way.landing.bit for way in turn.leaps_from(spot, crossable)))
    return _refuse("not_longest", 10, f"this turtle must take its longest chain, by {better}")


def _bad_sign(state: State, turn: Turn, so_far: Chain, leap: Leap, crossable: int) -> IllegalMove:
    crossed, finishes = _names(state, leap.over), _finishes(state, turn, so_far, [leap], crossable)
    if leap.over & turn.overturned:
        choice = f"say who gets the overturned turtle on {crossed}, + for you or - for your rival"
        return _refuse("missing_sign", 8, f"{choice}: {finishes}")
    needless = f"the turtle on {crossed} is not overturned, so that hop takes no sign"
    return _refuse("needless_sign", 8, f"{needless}: {finishes}")


def _finishes(
    state: State, turn: Turn, so_far: Chain, leaps: Sequence[Leap], crossable: int
) -> str:
    """Name the first few legal moves that go on from a chain by one of these hops."""
    found: list[Move] = []
    turn.list_chains(found, so_far, leaps, crossable, limit=_FINISHES_TO_SHOW)
    more = " and more" if len(found) > _FINISHES_TO_SHOW else ""
    return " or ".join(map(state.format_move, found[:_FINISHES_TO_SHOW])) + more


def _astray(state: State, origin: Spot, target: Spot, code: str, message: str) -> IllegalMove:
    """Rule 4 if the move makes no headway, and otherwise rule 5 with this message."""
    way = origin.cell - target.cell if state.to_move else target.cell - origin.cell
    if 2 * way.r + way.q <= 0:  # Twice the distance gained.
        return _refuse("not_forward", 4, "a turtle only goes forward")
    return _refuse(code, 5, message)


def _occupied(state: State, spot: Spot) -> IllegalMove:
    return _refuse("occupied", 5, f"{state.grid.name(spot.cell)} is not empty")


def _must_capture(state: State, turn: Turn) -> IllegalMove:
    duty = "begin with a hop over" if turn.rules.capture == "first_hop" else "cross"
    origins = _names(state, turn.must_capture)
    return _refuse("must_capture", 9, f"the move must {duty} a rival, as you can from {origins}")


def _names(state: State, bits: int) -> str:
    return " or ".join(sorted(map(state.grid.name, state.grid._set_of(bits))))
