"""Rules 1 to 5: the board, where the turtles start, and tables of the ways forward.

All the states of one variant share the tables, in which sets of cells are bits. A `Spot` gives the
steps and hops of one turtle. A `Side` tells which turtles have any, for all of them at once.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeAlias

import attrs

from boardrules import FieldError
from boardrules.authoring import check_whole
from boardrules.games.tortuga._moves import Chain, Hop, Sign, Step, new_chain
from boardrules.topology import Hex, HexGrid

if TYPE_CHECKING:
    from boardrules.games.tortuga._rules import Rules
    from boardrules.protocols import Pick

NAMES = "South", "North"

#: Rule 4: South's forward-left, straight and forward-right. North's are their opposites.
FORWARD = Hex(-1, 1), Hex(0, 1), Hex(1, 0)


def home(side: int, player: int) -> Hex:
    """Rule 2: the homes are the ends of the central file."""
    return Hex(0, side - 1 if player else 1 - side)


def south_cells(side: int, layout: tuple[str, ...] | None) -> list[Hex]:
    """Rule 3: South's starting cells. North's are their opposites."""
    if layout is not None:
        return [HexGrid.hexagon(side).cell(name) for name in layout]
    left, _, right = FORWARD
    span = range(side - 1)
    return [home(side, 0) + left * i + right * j for i in span for j in span][:-1]


def tidy_layout(layout: Iterable[str] | None) -> tuple[str, ...] | None:
    """Take names in any iterable, or in one string, in any order and any letter case."""
    if layout is None:
        return None
    given = layout.replace(",", " ").split() if isinstance(layout, str) else layout
    names = list(given) if isinstance(given, Iterable) else []
    if not names or not all(isinstance(name, str) for name in names):
        raise FieldError("layout", "None, or the names of one or more cells", layout)
    return tuple(sorted(name.strip().lower() for name in names))


def check_layout(side: int, layout: tuple[str, ...]) -> None:
    """Refuse a layout that does not fit the board, naming the cell at fault."""
    taken: set[Hex] = set()
    for name in layout:
        cell = HexGrid.hexagon(side).find(name)
        if cell is None:
            raise FieldError("layout", f"cells of a board of side {side}", name)
        if cell in taken:
            raise FieldError("layout", "distinct cells, each given once", name)
        if cell == home(side, 1):
            raise FieldError("layout", "cells other than North's home", name)
        taken.add(cell)
        if -cell in taken:
            raise FieldError("layout", "clear of its half-turn image, where North starts", name)


def draw_layout(side: int, pick: "Pick") -> tuple[str, ...] | None:
    """Pick the usual layout, or any cells of the board's southern half."""
    grid = HexGrid.hexagon(check_whole("side", side, 3, 10))
    half = [grid.name(cell) for cell in grid if (2 * cell.r + cell.q, cell.q) < (0, 0)]
    count = pick("layout size", (0, 1, 2, 4, 8, 14))
    return tuple(sorted({pick("layout cell", half) for _ in range(count)})) or None


@attrs.frozen(eq=False, repr=False)
class Leap:
    """A hop that the board has room for, whatever stands on it."""

    start: int
    over: int
    landing: "Spot"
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

    rules: "Rules"
    grid: HexGrid = attrs.field(eq=False)
    all: int = attrs.field(eq=False)
    #: The cell `q, r` has the bit index `base + r * stride + q`.
    numbering: tuple[int, int] = attrs.field(eq=False)
    sides: tuple[Side, Side] = attrs.field(eq=False)
    starting: tuple[int, int] = attrs.field(eq=False)

    def __reduce__(self) -> tuple[object, ...]:
        return board_for, (self.rules,)


@lru_cache(maxsize=64)
def board_for(rules: "Rules") -> Board:
    """Build a variant's tables, once."""
    grid = HexGrid.hexagon(rules.side)
    bits, south = grid.bitboard, south_cells(rules.side, rules.layout)
    starting = bits.pack(south), bits.pack(-cell for cell in south)
    sides = _side(rules.side, 0), _side(rules.side, 1)
    return Board(rules, grid, bits.all, (bits.index(Hex(0, 0)), bits.stride), sides, starting)


@cache  # There are eight sizes of board.
def _side(side: int, player: int) -> Side:
    bits = HexGrid.hexagon(side).bitboard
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
