"""The tables that all the states of one variant share."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING

import attrs

from boardrules.games.tortuga._layout import FORWARD, hexagon, home, south_cells
from boardrules.games.tortuga._moves import Hop, Step
from boardrules.topology import Hex, HexGrid
from boardrules.topology._heading import Heading

if TYPE_CHECKING:
    from boardrules.games.tortuga._rules import Rules


@attrs.frozen(eq=False, repr=False)
class Leap:
    """Rule 5: a hop that the board has room for, whatever stands on it."""

    over: int
    onto: int
    landing: Spot
    #: The hop over an upright turtle, and the two over an overturned one (rule 8).
    plain: tuple[Hop]
    signed: tuple[Hop, Hop]


@attrs.frozen(eq=False, repr=False)
class Spot:
    """A cell, with the ways forward from it for one player (rule 4)."""

    cell: Hex
    bit: int
    ahead: int
    #: The steps, by which of the cells `ahead` are empty.
    steps: dict[int, tuple[Step, ...]]
    leaps: tuple[Leap, ...]


@attrs.frozen(eq=False)
class Side:
    """The board as one player crosses it."""

    heading: Heading
    #: By the `bit_length()` of each cell's bit.
    spots: dict[int, Spot]
    #: The rival's home (rule 11).
    goal: int

    def can_move(self, mine: int, turtles: int, empty: int) -> bool:
        """Tell whether there is a step or a hop. No duty ever forbids them all."""
        heading = self.heading
        return bool(mine & heading.behind(empty) or mine & heading.hopping(turtles, empty))


@attrs.frozen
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
    bits, south = grid._board, south_cells(rules.side, rules.layout)
    starting = bits.pack(south), bits.pack(-cell for cell in south)
    sides = _side(rules.side, 0), _side(rules.side, 1)
    return Board(rules, grid, bits.all, (bits.base, bits.stride), sides, starting)


@cache  # There are eight sizes of board.
def _side(side: int, player: int) -> Side:
    bits = hexagon(side)._board
    forward = [-direction if player else direction for direction in FORWARD]
    spots: dict[Hex, Spot] = {}
    for cell in bits.cells if player else reversed(bits.cells):  # Those ahead come first.
        ahead = [spots[cell + direction] for direction in forward if cell + direction in spots]
        steps = {near.bit: Step(cell, near.cell) for near in ahead}
        open_steps = {
            sum(empty): tuple(steps[bit] for bit in empty)
            for count in range(len(steps) + 1)
            for empty in combinations(steps, count)
        }
        behind = [(near, spots.get(near.cell * 2 - cell)) for near in ahead]
        leaps = tuple(_leap(near, far) for near, far in behind if far is not None)
        spots[cell] = Spot(cell, 1 << bits.index[cell], sum(steps), open_steps, leaps)
    by_bit = {spot.bit.bit_length(): spot for spot in spots.values()}
    return Side(Heading(map(bits.step, forward)), by_bit, spots[home(side, 1 - player)].bit)


def _leap(near: Spot, far: Spot) -> Leap:
    return Leap(near.bit, far.bit, far, (Hop(far.cell),), (Hop(far.cell, "+"), Hop(far.cell, "-")))
