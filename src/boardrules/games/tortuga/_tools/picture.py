"""The board as a player sees it, and enters a move on it a cell or a hop at a time."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from boardrules.games.tortuga._board import FORWARD, NAMES
from boardrules.games.tortuga._move_tree import MoveTree
from boardrules.games.tortuga._moves import Chain, Continuations, Hop, Move, Pass, Step
from boardrules.games.tortuga._refusals import follow, own_turtle, turn_of
from boardrules.games.tortuga._tools.words import caption
from boardrules.games.tortuga._turn import MOST_LISTED
from boardrules.topology import Hex

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State
    from boardrules.protocols import Picture


def picture(state: "State") -> "Picture":
    """Show the homes, the way that each turtle faces, and the overturned ones."""
    from boardrules.protocols import Picture, Piece, Tile

    items: list[Tile | Piece] = [
        Piece(cell, None, figure="turtle", legend="overturned") for cell in state.overturned()
    ]
    for player, point in enumerate("NS"):
        facing = state.grid.direction(point)
        items.append(Tile(state.home(player), "home", player, legend=f"{NAMES[player]}'s home"))
        items += [
            Piece(cell, player, facing=facing, figure="turtle") for cell in state.turtles(player)
        ]
    return Picture(state.grid, items, caption=caption(state), players=NAMES)


def diagram(state: "State") -> str:
    """Draw each cell's name, after `^` for South, `v` for North or `*` for overturned."""
    grid, reach = state.grid, state.rules.side - 1
    signs = dict.fromkeys(state.overturned(), "*")
    signs |= dict.fromkeys(state.turtles(0), "^") | dict.fromkeys(state.turtles(1), "v")
    width = max(len(grid.name(cell)) for cell in grid) + 2
    rows = [[""] * (2 * reach + 1) for _ in range(4 * reach + 1)]
    for cell in grid:
        row = rows[2 * reach - 2 * cell.r - cell.q]
        row[reach + cell.q] = signs.get(cell, " ") + grid.name(cell)
    lines = ["".join(place.ljust(width) for place in row).rstrip() for row in rows]
    return "\n".join([*lines, f"{caption(state)} (^ South, v North, * overturned)"])


def continuations(state: "State", chain: Chain) -> Continuations:
    """Return the ways to go on from a chain, which may have no hop yet."""
    turn = turn_of(state)
    leaps, crossable, may_stop = follow(state, turn, chain)
    steps = () if chain.hops else turn.steps_from(own_turtle(state, turn, chain.origin))
    links = (link for leap in leaps for link in turn.hop(leap, crossable)[0])
    longer = tuple(Chain(chain.origin, chain.hops + link.hops) for link in links)
    return Continuations(steps, longer, may_stop)


def continue_move(state: "State", begun: Sequence[object]) -> tuple[Sequence[Move], Sequence[Hex]]:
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


def clicked_move(state: "State", clicked: Sequence[object]) -> Move | None:
    """Return the move, legal or not, that a player most likely means by clicking some cells."""
    cells = [cell for cell in clicked if isinstance(cell, Hex) and cell in state.grid]
    if not cells or len(cells) < len(clicked):
        return None
    if len(cells) == 1:
        cells.append(_likeliest_target(state, cells[0]))
    origin, *landings = cells
    crossed = {way * 2: way for way in state.grid.directions}
    if len(landings) == 1 and landings[0] - origin not in crossed:
        return Step(origin, landings[0])
    hops = []
    for start, end in pairwise(cells):
        signed = end - start in crossed and start + crossed[end - start] in state.overturned()
        hops.append(Hop(end, "+" if signed else ""))
    return Chain(origin, hops)


def _likeliest_target(state: "State", origin: Hex) -> Hex:
    """Prefer a step or a hop that is open, so that the refusal names the duty which forbids it."""
    ways, empty = [-way if state.to_move else way for way in FORWARD], state.empty()
    steps, hops = [origin + way for way in ways], [origin + way * 2 for way in ways]
    open_ways = (cell for cell in steps + hops if cell in empty)
    return next(open_ways, next((cell for cell in steps if cell in state.grid), origin))
