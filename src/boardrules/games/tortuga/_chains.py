"""Rules 6 and 8 to 10: how a move may begin, go on and end.

The list of moves, the check of one move and a half-entered chain all go through `Turn`.

Turtles only go forward, so a chain never meets a cell that it has changed. All that matters of
its past is which turtles it may still cross (rule 6): the set called `crossable` here.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from boardrules.core._building import unchecked_constructor
from boardrules.games.tortuga._board import Board, Leap, Spot
from boardrules.games.tortuga._moves import Chain, Move, Step

#: A hop that can be made, what is crossable after it, and the hop as a chain for each sign.
Way: TypeAlias = tuple[Leap, int, tuple[Chain, ...]]

_NEVER = -1000  # The length of a chain that can never be legal: below any real one.
_new_chain = unchecked_constructor(Chain)


class Turn:
    """The choices of the player to move."""

    __slots__ = (
        "_lengths", "empty", "first_over", "mine", "must_capture", "overturned", "rules", "side",
        "theirs", "turtles",
    )  # fmt: skip

    def __init__(self, board: Board, player: int, mine: int, theirs: int, overturned: int) -> None:
        self.rules = rules = board.rules
        self.side = side = board.sides[player]
        self.mine, self.theirs, self.overturned = mine, theirs, overturned
        #: `first_over` is what a chain's first hop may cross.
        self.turtles = self.first_over = turtles = mine | theirs | overturned
        self.empty = empty = board.all ^ turtles
        #: The turtles that can cross a rival in the way that `capture` asks, if it asks.
        self.must_capture = 0
        #: Kept only under the options that have to look ahead.
        self._lengths: dict[tuple[Spot, int], int] | None = {} if rules.chain == "longest" else None
        if rules.capture == "first_hop":  # Rule 9.
            self.must_capture = mine & side.heading.hopping(theirs, empty)
            if self.must_capture:
                self.first_over = theirs
        elif rules.capture == "any_hop":
            self.must_capture = mine & self._leading_to_a_capture()
            if self.must_capture:
                self._lengths = {}

    def _leading_to_a_capture(self) -> int:
        """Return the cells from which a chain crosses a rival, after any overturned turtles."""
        hopping = self.side.heading.hopping
        starts, before = hopping(self.theirs, self.empty), 0
        while starts != before:
            before = starts
            starts |= hopping(self.overturned, starts & self.empty)
        return starts

    def moves(self) -> list[Move]:
        """List every step and every chain."""
        moves: list[Move] = []
        leaps: list[Leap] = []
        spots, turtles = self.side.spots, self.turtles
        movers = self.must_capture or self.mine
        while movers:  # Takes the set's bits one by one.
            spot = spots[movers.bit_length()]
            movers ^= spot.bit
            its_steps, its_leaps = spot.open[spot.reach & turtles]
            moves += its_steps
            leaps += its_leaps
        if self.must_capture:
            moves.clear()
        if leaps:
            self.list_chains(moves, None, self.ways(leaps, turtles, self.first_over))
        return moves

    def list_chains(
        self, moves: list[Move], so_far: Chain | None, ways: list[Way], limit: int | None = None
    ) -> None:
        """Add the legal chains that go on by these ways, stopping soon after `limit` of them."""
        for leap, crossable, links in ways:
            spot = leap.landing
            leaps = spot.open[spot.reach & self.turtles][1]
            onward = self.ways(leaps, crossable, crossable) if leaps else None
            for link in links:
                chain = (
                    link if so_far is None else _new_chain(so_far.origin, so_far.hops + link.hops)
                )
                if not onward:
                    moves.append(chain)
                elif limit is None or len(moves) <= limit:
                    if self.may_stop_short(crossable):
                        moves.append(chain)
                    self.list_chains(moves, chain, onward, limit)

    def steps_from(self, spot: Spot) -> tuple[Step, ...]:
        """Return one turtle's legal steps."""
        return () if self.must_capture else spot.open[spot.reach & self.turtles][0]

    def ways_from(self, spot: Spot, crossable: int) -> list[Way]:
        """Return the ways to begin a chain from a turtle's cell, or to go on from a landing."""
        over = self.first_over if spot.bit & self.mine else crossable
        return self.ways(spot.open[spot.reach & self.turtles][1], crossable, over)

    def ways(
        self, leaps: Iterable[Leap], crossable: int, over: int, *, look_ahead: bool = True
    ) -> list[Way]:
        """Keep the open hops that cross one of `over` and, looking ahead, lead to a legal move.

        Rule 6: never both own and rival. Rule 8: a choice over each overturned turtle.
        """
        ways = []
        for leap in leaps:
            crossed = leap.over & over
            if not crossed:
                continue
            if crossed & self.mine:
                ways.append((leap, self.turtles ^ self.theirs, leap.plain))
            elif crossed & self.theirs:
                ways.append((leap, self.turtles ^ self.mine, leap.plain))
            else:
                ways.append((leap, crossable, leap.signed))
        return self._dutiful(ways) if self._lengths is not None and look_ahead else ways

    def _dutiful(self, ways: list[Way]) -> list[Way]:
        """Drop the ways that miss a capture that is owed, or that are not a turtle's longest."""
        lengths = [self.length(leap, crossable) for leap, crossable, _ in ways]
        needed = dict.fromkeys((leap.start for leap, _, _ in ways), 1)
        if self.rules.chain == "longest":
            for (leap, _, _), length in zip(ways, lengths, strict=True):
                needed[leap.start] = max(needed[leap.start], length)
        return [
            way for way, hops in zip(ways, lengths, strict=True) if hops >= needed[way[0].start]
        ]

    def may_stop_short(self, crossable: int) -> bool:
        """Rule 10: tell whether a chain that could go on may end all the same."""
        return self.rules.chain == "free" and not self._owes_capture(crossable)

    def _owes_capture(self, crossable: int) -> bool:
        """Tell whether a chain must cross a rival and has not, so may still cross its own."""
        return bool(self.must_capture and crossable & self.mine)

    def shirks_capture(self, leap: Leap, crossable: int) -> bool:
        """Tell whether it is rule 9 that forbids an open hop which rule 6 allows."""
        over = self.first_over if leap.start & self.mine else crossable
        return all(
            self.length(leap, after) < 1
            for _, after, _ in self.ways([leap], crossable, over, look_ahead=False)
        )

    def length(self, leap: Leap, crossable: int) -> int:
        """Count the hops of the longest chain from this hop on that does its duty to capture."""
        known = {} if self._lengths is None else self._lengths
        spot = leap.landing
        if (spot, crossable) not in known:
            leaps = spot.open[spot.reach & self.turtles][1]
            onward = self.ways(leaps, crossable, crossable, look_ahead=False)
            rest = [self.length(leap, after) for leap, after, _ in onward]
            known[spot, crossable] = 1 + max(
                [_NEVER if self._owes_capture(crossable) else 0, *rest]
            )
        return known[spot, crossable]
