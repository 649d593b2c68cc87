"""Why a move is illegal. It follows the one move, and never lists the others.

`Turn` decides what is legal. The tests here only find the rule to cite.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from boardrules import IllegalMove, Violation
from boardrules.authoring import brief
from boardrules.games.tortuga._board import NAMES, Leap, Spot
from boardrules.games.tortuga._move_tree import MoveTree
from boardrules.games.tortuga._moves import Chain, Hop, Pass, Step
from boardrules.games.tortuga._notation import off_board
from boardrules.games.tortuga._turn import Turn
from boardrules.topology import Hex

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State

_RULE_OF_ENDING = {"home": 11, "resignation": 11, "blocked": 12, "move_limit": 13}
_FINISHES_TO_SHOW = 6


def refuse(code: str, rule: int, message: str, **details: object) -> IllegalMove:
    """Cite a rule of Tortuga."""
    return IllegalMove(Violation(code, f"tortuga.{rule}", message, details=details))


def refusal(state: State, move: object) -> Violation | None:
    """Judge any value as a move."""
    try:
        turn = turn_of(state)
        if type(move) is Step:
            _check_step(state, turn, move)
        elif type(move) is Chain:
            _check_chain(state, turn, move)
        elif type(move) is Pass:
            _check_pass(state)
        else:
            message = f"a move is a Step, a Chain, a Pass or its notation, not {brief(move)}"
            raise refuse("not_a_move", 5, message, move=brief(move))
    except IllegalMove as error:
        return error.violation
    return None


def turn_of(state: State) -> Turn:
    """Return the mover's choices, unless the game is over."""
    if (end := state.outcome) is not None:
        rule = _RULE_OF_ENDING[end.reason]
        raise refuse("game_over", rule, "the game is over", reason=end.reason, winner=end.winner)
    return state._turn()


def follow(state: State, turn: Turn, chain: Chain) -> tuple[Sequence[Leap], int, bool]:
    """Check a chain's hops. Return the next ones, what is crossable, and whether it may stop."""
    spot, crossable = own_turtle(state, turn, chain.origin), turn.turtles
    leaps = turn.leaps_from(spot)
    for done, hop in enumerate(chain.hops):
        landing = _spot(state, turn, hop.landing)
        for leap in leaps:
            if leap.landing is landing:
                break
        else:
            raise _bad_hop(state, turn, spot, landing, crossable, leaps)
        links, after, leaps = turn.hop(leap, crossable)
        if hop.sign not in (links[0].hops[0].sign, links[-1].hops[0].sign):
            raise _bad_sign(state, turn, Chain(chain.origin, chain.hops[:done]), leap, crossable)
        spot, crossable = landing, after
    return leaps, crossable, bool(chain.hops) and (not leaps or turn.may_stop_early(crossable))


def own_turtle(state: State, turn: Turn, cell: Hex) -> Spot:
    """Rules 5 and 7: a move is made by one of the mover's upright turtles."""
    spot = _spot(state, turn, cell)
    if spot.bit & turn.mine:
        return spot
    name, mover = state.grid.name(cell), state.to_move or 0
    if spot.bit & state._overturned:
        message = f"the turtle on {name} is overturned, and nobody moves it"
        raise refuse("overturned", 7, message, cell=name)
    if spot.bit & turn.theirs:
        message = f"the turtle on {name} is {NAMES[1 - mover]}'s, and {NAMES[mover]} is to move"
        raise refuse("not_yours", 5, message, cell=name, player=1 - mover)
    raise refuse("no_turtle", 5, f"there is no turtle on {name}", cell=name)


def _check_step(state: State, turn: Turn, step: Step) -> None:
    origin, target = own_turtle(state, turn, step.origin), _spot(state, turn, step.target)
    for legal in turn.steps_from(origin):
        if legal.target is target.cell:
            return
    if origin.ahead & target.bit:
        raise _occupied(state, target) if target.bit & turn.turtles else _must_capture(state, turn)
    message = "a step goes to the next cell"
    if any(leap.landing is target for leap in origin.open[origin.reach & turn.turtles][1]):
        hop = state.format_move(Chain(step.origin, [Hop(step.target)]))
        message = f"a step goes one cell; a hop is written {hop}"
    raise _bad_target(state, origin, target, "not_adjacent", message)


def _check_chain(state: State, turn: Turn, chain: Chain) -> None:
    leaps, crossable, may_stop = follow(state, turn, chain)
    if may_stop:
        return
    if not chain.hops:
        raise refuse("not_a_move", 5, "a chain has at least one hop", move=brief(chain))
    text, details = _finishes(state, turn, chain, leaps, crossable)
    if turn.rules.chain == "free":
        message = f"the chain must go on to cross a rival: {text}"
        raise refuse("must_capture", 9, message, cells=[state.grid.name(chain.target)], **details)
    message = f"the chain must go on: {text}"
    raise refuse("unfinished_chain", 10, message, cell=state.grid.name(chain.target), **details)


def _check_pass(state: State) -> None:
    if state.rules.blocked != "passes":
        raise refuse("no_pass", 5, "there is no pass: a turn moves one turtle", move="pass")
    if state._can_move(state.to_move or 0):
        raise refuse("no_pass", 12, "only a player with no step or hop may pass", move="pass")


def _spot(state: State, turn: Turn, cell: Hex) -> Spot:
    if type(cell) is not Hex:
        message = f"a move holds cells, as grid.cell(name) gives them, and not {brief(cell)}"
        raise refuse("not_a_move", 5, message, move=brief(cell))
    try:
        return turn.side.spots[state._board.grid.bitboard.index(cell) + 1]
    except KeyError:
        raise IllegalMove(off_board(cell)) from None


def _bad_hop(
    state: State, turn: Turn, spot: Spot, landing: Spot, crossable: int, legal: Sequence[Leap]
) -> IllegalMove:
    _, possible = spot.open[spot.ahead]  # Every hop that the board has room for.
    leap = next((leap for leap in possible if leap.landing is landing), None)
    if leap is None:
        return _bad_target(state, spot, landing, "not_a_hop", "a hop goes straight over one turtle")
    [over] = _names(state, leap.over)
    if not leap.over & turn.turtles:
        return refuse("nothing_to_hop", 5, f"there is no turtle on {over} to hop", cell=over)
    if landing.bit & turn.turtles:
        return _occupied(state, landing)
    if not leap.over & crossable:
        message = "one chain never crosses both own and rival turtles"
        return refuse("mixed_chain", 6, message, cell=over)
    if turn.misses_capture(leap, crossable):
        return _must_capture(state, turn)
    better = _names(state, sum(way.landing.bit for way in legal))
    message = f"this turtle must take its longest chain, by {' or '.join(better)}"
    return refuse("not_longest", 10, message, cells=better)


def _bad_sign(state: State, turn: Turn, so_far: Chain, leap: Leap, crossable: int) -> IllegalMove:
    [over] = _names(state, leap.over)
    text, details = _finishes(state, turn, so_far, [leap], crossable)
    if leap.over & state._overturned:
        choice = f"say who gets the overturned turtle on {over}, + for you or - for your rival"
        return refuse("missing_sign", 8, f"{choice}: {text}", cell=over, **details)
    needless = f"the turtle on {over} is not overturned, so that hop takes no sign"
    return refuse("needless_sign", 8, f"{needless}: {text}", cell=over, **details)


def _finishes(
    state: State, turn: Turn, so_far: Chain, leaps: Sequence[Leap], crossable: int
) -> tuple[str, dict[str, object]]:
    """Name the first few legal moves that go on by one of these hops, in words and as details."""
    ways = MoveTree(turn.branches(leaps, crossable, {}))
    shown = [state.format_move(move) for move in islice(ways._after(so_far), _FINISHES_TO_SHOW)]
    more = len(ways) - len(shown)
    return " or ".join(shown) + " and more" * (more > 0), {"legal": shown, "more": more}


def _bad_target(state: State, origin: Spot, target: Spot, code: str, message: str) -> IllegalMove:
    """Cite rule 4 if the move does not go forward, and otherwise rule 5 with this message."""
    way = origin.cell - target.cell if state.to_move else target.cell - origin.cell
    cells = {"origin": state.grid.name(origin.cell), "cell": state.grid.name(target.cell)}
    if 2 * way.r + way.q <= 0:  # Twice the distance gained.
        return refuse("not_forward", 4, "a turtle only goes forward", **cells)
    return refuse(code, 5, message, **cells)


def _occupied(state: State, spot: Spot) -> IllegalMove:
    name = state.grid.name(spot.cell)
    return refuse("occupied", 5, f"{name} is not empty", cell=name)


def _must_capture(state: State, turn: Turn) -> IllegalMove:
    duty = "begin with a hop over" if turn.rules.capture == "first_hop" else "cross"
    origins = _names(state, turn.must_capture)
    message = f"the move must {duty} a rival, as you can from {' or '.join(origins)}"
    return refuse("must_capture", 9, message, cells=origins)


def _names(state: State, bits: int) -> list[str]:
    return sorted(map(state.grid.name, state.grid.bitboard.unpack(bits)))
