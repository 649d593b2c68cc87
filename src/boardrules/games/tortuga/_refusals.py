"""Why a move is illegal. It follows the one move, and never lists the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.core._errors import IllegalMove, Violation, brief
from boardrules.games.tortuga._layout import NAMES
from boardrules.games.tortuga._moves import Chain, Hop, Move, Pass, Step
from boardrules.games.tortuga._notation import format_move, off_board

if TYPE_CHECKING:
    from boardrules.games.tortuga._board import Spot
    from boardrules.games.tortuga._chains import Turn, Way
    from boardrules.games.tortuga._state import State
    from boardrules.topology import Hex

_RULE_OF_ENDING = {"home": 11, "blocked": 12, "move_limit": 13}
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
            raise _not_a_move(move)
    except IllegalMove as error:
        return error.violation
    return None


def turn_of(state: State) -> Turn:
    """Return the mover's choices, unless the game is over."""
    if state.outcome is not None:
        raise _refuse("game_over", _RULE_OF_ENDING[state.outcome.reason], "the game is over")
    return state._turn()


def follow(state: State, turn: Turn, chain: Chain) -> tuple[list[Way], bool]:
    """Check a chain's hops. Return the ways on, and whether it may stop where it is."""
    spot, crossable = own_turtle(state, turn, chain.origin), turn.turtles
    ways = turn.ways_from(spot, crossable)
    for hop in chain.hops:
        if type(hop) is not Hop or type(hop.sign) is not str:
            raise _not_a_move(chain)
        landing = _spot(state, turn, hop.landing)
        for way in ways:
            if way[0].landing is landing:
                break
        else:
            raise _bad_hop(state, turn, spot, landing, crossable)
        spot, (_, crossable, links) = landing, way
        if hop.sign not in [link.hops[0].sign for link in links]:
            raise _bad_sign(
                state, turn, Chain(chain.origin, chain.hops[: chain.hops.index(hop)]), way
            )
        ways = turn.ways_from(spot, crossable)
    return ways, bool(chain.hops) and (not ways or turn.may_stop_short(crossable))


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
        if any(leap.landing is target for leap in origin.leaps):
            hop = format_move(state.grid, Chain(step.origin, [Hop(step.target)]))
            raise _refuse("not_adjacent", 5, f"a step goes one cell; a hop is written {hop}")
        raise _astray(state, origin, target, "not_adjacent", "a step goes to the next cell")
    if not target.bit & turn.empty:
        raise _occupied(state, target)
    if turn.must_capture:
        raise _must_capture(state, turn)


def _check_chain(state: State, turn: Turn, chain: Chain) -> None:
    ways, may_stop = follow(state, turn, chain)
    if may_stop:
        return
    if not chain.hops:
        raise _refuse("not_a_move", 5, "a chain has at least one hop")
    finishes = _finishes(state, turn, chain, ways)
    if turn.rules.chain == "free":
        raise _refuse("must_capture", 9, f"the chain must go on to cross a rival: {finishes}")
    raise _refuse("unfinished_chain", 10, f"the chain must go on: {finishes}")


def _check_pass(turn: Turn) -> None:
    if turn.rules.blocked != "passes":
        raise _refuse("no_pass", 5, "there is no pass: a turn moves one turtle")
    if turn.side.heading.can_advance(turn.mine, turn.turtles, turn.empty):
        raise _refuse("no_pass", 12, "only a player with no step or hop may pass")


def _spot(state: State, turn: Turn, cell: Hex) -> Spot:
    index = state._board.grid._index(cell)
    if index is None:
        raise IllegalMove(off_board(cell))
    return turn.side.spots[index + 1]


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
    better = _names(state, sum(way[0].landing.bit for way in turn.ways_from(spot, crossable)))
    return _refuse("not_longest", 10, f"this turtle must take its longest chain, by {better}")


def _bad_sign(state: State, turn: Turn, so_far: Chain, way: Way) -> IllegalMove:
    crossed, finishes = _names(state, way[0].over), _finishes(state, turn, so_far, [way])
    if way[0].over & turn.overturned:
        choice = f"say who gets the overturned turtle on {crossed}, + for you or - for your rival"
        return _refuse("missing_sign", 8, f"{choice}: {finishes}")
    needless = f"the turtle on {crossed} is not overturned, so that hop takes no sign"
    return _refuse("needless_sign", 8, f"{needless}: {finishes}")


def _finishes(state: State, turn: Turn, so_far: Chain, ways: list[Way]) -> str:
    """Name the first few legal moves that go on from a chain by one of these ways."""
    found: list[Move] = []
    turn.list_chains(found, so_far, ways, limit=_FINISHES_TO_SHOW)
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


def _not_a_move(value: object) -> IllegalMove:
    message = f"a move is a Step, a Chain of Hops, a Pass or its notation, not {brief(value)}"
    return _refuse("not_a_move", 5, message)


def _names(state: State, bits: int) -> str:
    return " or ".join(sorted(map(state.grid.name, state.grid._set_of(bits))))
