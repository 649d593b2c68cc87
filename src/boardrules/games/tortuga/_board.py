"""Rules 4 and 5, as tables that all the states of one variant share. Sets of cells are bits.

A `Spot` gives the steps and hops of one turtle. A `Side` tells which turtles have any, for all of
them at once.
"""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeAlias

import attrs

from boardrules.games.tortuga._layout import FORWARD, hexagon, home, south_cells
from boardrules.games.tortuga._moves import Chain, Hop, Sign, Step, new_chain
from boardrules.topology import Hex, HexGrid

if TYPE_CHECKING:
    from boardrules.games.tortuga._rules import Rules


@attrs.frozen(eq=False, repr=False)
class Leap:
    """A hop that the board has room for, whatever stands on it."""

    start: int
    over: int
    landing: Spot
    #: As chains of one hop: that over an upright turtle, and the two over an overturned one.
    plain: tuple[Chain, ...]
    signed: tuple[Chain, ...]


Ways: TypeAlias = tuple[tuple[Step, ...], tuple[Leap, ...]]


@attrs.frozen(eq=False, repr=False)
class Spot:
    """A cell, with the ways forward from it for one player."""

    cell: Hex
    bit: int
    #: The cells one step ahead, those one hop ahead, and both.
    ahead: int
    beyond: int
    reach: int
    #: The steps and the hops that are open, by which cells of `reach` hold a turtle.
    open: dict[int, Ways]


@attrs.frozen(eq=False, repr=False)
class Side:
    """The board as one player crosses it."""

    #: By the `bit_length()` of each cell's bit. The places between hold the home's.
    spots: list[Spot]
    #: The player's home, and the rival's (rule 11).
    home: int
    goal: int
    #: Whether going forward raises a bit's index, and by how much in each direction.
    rising: bool
    shifts: tuple[int, ...]

    def stepping(self, onto: int) -> int:
        """Return the bits, on the board or off it, from which one step reaches `onto`."""
        a, b, c = self.shifts
        if self.rising:
            return onto >> a | onto >> b | onto >> c
        return onto << a | onto << b | onto << c

    def hopping(self, over: int, onto: int) -> int:
        """Return the bits from which one hop crosses a cell of `over` to a cell of `onto`."""
        a, b, c = self.shifts
        if self.rising:
            return (onto >> a & over) >> a | (onto >> b & over) >> b | (onto >> c & over) >> c
        return (onto << a & over) << a | (onto << b & over) << b | (onto << c & over) << c

    def can_move(self, movers: int, turtles: int, empty: int) -> bool:
        """Tell whether any of `movers` has a step or a hop."""
        return movers & (self.stepping(empty) | self.hopping(turtles, empty)) != 0


@attrs.frozen(repr=False)
class Board:
    """Tables derived from the rules. It compares, hashes and pickles as the rules alone."""

    rules: Rules
    grid: HexGrid = attrs.field(eq=False)
    all: int = attrs.field(eq=False)
    #: The cell `q, r` has the bit index `base + r * stride + q`.
    numbering: tuple[int, int] = attrs.field(eq=False)
    sides: tuple[Side, Side] = attrs.field(eq=False)
    starting: tuple[int, int] = attrs.field(eq=False)

    def __reduce__(self) -> tuple[object, ...]:
        return board_for, (self.rules,)


@lru_cache(maxsize=64)
def board_for(rules: Rules) -> Board:
    """Build a variant's tables, once."""
    grid = hexagon(rules.side)
    bits, south = grid.bitboard, south_cells(rules.side, rules.layout)
    starting = bits.pack(south), bits.pack(-cell for cell in south)
    sides = _side(rules.side, 0), _side(rules.side, 1)
    return Board(rules, grid, bits.all, (bits.index(Hex(0, 0)), bits.stride), sides, starting)


@cache  # There are eight sizes of board.
def _side(side: int, player: int) -> Side:
    bits = hexagon(side).bitboard
    shifts = tuple(map(bits.step, FORWARD))
    forward = [-shift if player else shift for shift in shifts]
    spots: dict[int, Spot] = {}
    for at in sorted(bits.at, reverse=not player):  # Those ahead come first.
        lines = [(spots.get(at + way), spots.get(at + 2 * way)) for way in forward]
        spots[at] = _spot(bits.at[at], 1 << at, lines)
    own, rivals = (spots[bits.index(home(side, seat))] for seat in (player, 1 - player))
    listed = [spots.get(at, own) for at in range(-1, max(spots) + 1)]
    return Side(listed, own.bit, rivals.bit, player == 0, shifts)


def _spot(cell: Hex, bit: int, lines: list[tuple[Spot | None, Spot | None]]) -> Spot:
    """Tabulate one cell, given the next two cells in each forward direction."""
    ahead = beyond = 0
    table: dict[int, Ways] = {0: ((), ())}
    for near, far in lines:
        if near is None:
            continue
        ahead |= near.bit
        step = (Step(cell, near.cell),)
        cases: dict[int, Ways] = {0: (step, ()), near.bit: ((), ())}
        if far is not None:
            leap = Leap(bit, near.bit, far, _chains(cell, far, ""), _chains(cell, far, "+", "-"))
            beyond |= far.bit
            cases |= {near.bit: ((), (leap,)), far.bit: (step, ()), near.bit | far.bit: ((), ())}
        table = {
            taken | more: (steps + more_steps, hops + more_hops)
            for taken, (steps, hops) in table.items()
            for more, (more_steps, more_hops) in cases.items()
        }
    return Spot(cell, bit, ahead, beyond, ahead | beyond, table)


def _chains(origin: Hex, landing: Spot, *signs: Sign) -> tuple[Chain, ...]:
    return tuple(new_chain(origin, (Hop(landing.cell, sign),)) for sign in signs)
