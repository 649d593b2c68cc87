"""Rules 5, 6, 9 and 10: how a move may begin, go on and end.

The list of moves, the check of one move and a half-entered chain all go through `Turn`.

Turtles only go forward, so a chain never meets a cell that it has changed. All that matters of
its past is which turtles it may still cross (rule 6): the set called `crossable` here.
"""

from __future__ import annotations

from typing import TypeAlias

from boardrules.games.tortuga._board import Board, Leap, Spot
from boardrules.games.tortuga._moves import Chain, Hop, Move, Step
from boardrules.topology import Hex

#: A hop that can be made, with what is crossable after it.
Way: TypeAlias = tuple[Leap, int]

_NEVER = -1000  # The length of a chain that can never be legal: below any real one.


class Turn:
    """The choices of the player to move."""

    __slots__ = (
        "_lengths",
        "empty",
        "first_over",
        "mine",
        "must_capture",
        "overturned",
        "rules",
        "side",
        "theirs",
        "turtles",
    )

    def __init__(self, board: Board, player: int, mine: int, theirs: int, overturned: int) -> None:
        self.rules = rules = board.rules
        self.side = side = board.sides[player]
        self.mine, self.theirs, self.overturned = mine, theirs, overturned
        self.turtles = turtles = mine | theirs | overturned
        self.empty = empty = board.all ^ turtles
        #: What a chain's first hop may cross.
        self.first_over = turtles
        self.must_capture = False
        #: Filled only by the options that need to look ahead.
        self._lengths: dict[tuple[Spot, int], int] | None = None
        if rules.capture == "first_hop":  # Rule 9.
            if mine & side.heading.hopping(theirs, empty):
                self.must_capture, self.first_over = True, theirs
        elif rules.capture == "any_hop" and self.capturers():
            self.must_capture, self._lengths = True, {}
        if rules.chain == "longest":
            self._lengths = {}

    def capturers(self) -> int:
        """Return the turtles that can cross a rival, in the way that `capture` asks."""
        hopping = self.side.heading.hopping
        starts, before = hopping(self.theirs, self.empty), 0
        while self.rules.capture == "any_hop" and starts != before:
            before = starts
            starts |= hopping(self.overturned, starts & self.empty)
        return starts & self.mine

    def moves(self) -> list[Move]:
        """List every step and every chain."""
        moves: list[Move] = []
        spots, empty = self.side.spots, self.empty
        turtles = 0 if self.must_capture else self.mine
        while turtles:  # Takes the set's bits one by one, as the loop below does.
            spot = spots[turtles.bit_length()]
            turtles ^= spot.bit
            moves += spot.steps[spot.ahead & empty]
        turtles = self.mine & self.side.heading.hopping(self.first_over, empty)
        while turtles:
            spot = spots[turtles.bit_length()]
            turtles ^= spot.bit
            self._list_chains(moves, spot.cell, (), self.first_ways(spot))
        return moves

    def _list_chains(
        self, moves: list[Move], origin: Hex, so_far: tuple[Hop, ...], ways: list[Way]
    ) -> None:
        for leap, crossable in ways:
            onward = self.ways(leap.landing, crossable, crossable)
            for hop in self.hops(leap):
                hops = (*so_far, hop)
                if not onward or self.may_stop_short(crossable):
                    moves.append(Chain(origin, hops))
                if onward:
                    self._list_chains(moves, origin, hops, onward)

    def steps(self, spot: Spot) -> tuple[Step, ...]:
        """Return one turtle's steps."""
        return () if self.must_capture else spot.steps[spot.ahead & self.empty]

    def hops(self, leap: Leap) -> tuple[Hop, ...]:
        """Rule 8: over an overturned turtle, the mover chooses which side gets it."""
        return leap.signed if leap.over & self.overturned else leap.plain

    def first_ways(self, spot: Spot) -> list[Way]:
        """Return the hops with which this turtle may begin a chain."""
        return self.ways(spot, self.turtles, self.first_over)

    def ways(self, spot: Spot, crossable: int, over: int) -> list[Way]:
        """Return the hops from here, across one of `over`, that lead to a legal move."""
        ways = self.open_ways(spot, crossable, over)
        if self._lengths is None or not ways:
            return ways
        lengths = [self.length(*way) for way in ways]
        least = max(1, *lengths) if self.rules.chain == "longest" else 1
        return [way for way, length in zip(ways, lengths, strict=True) if length >= least]

    def open_ways(self, spot: Spot, crossable: int, over: int) -> list[Way]:
        """Rules 5 and 6: return the hops from here, across one of `over`, with no duty in mind."""
        ways = []
        for leap in spot.leaps:
            if leap.over & over and leap.onto & self.empty:
                if leap.over & self.mine:
                    ways.append((leap, self.mine | self.overturned))
                elif leap.over & self.theirs:
                    ways.append((leap, self.theirs | self.overturned))
                else:
                    ways.append((leap, crossable))
        return ways

    def may_stop_short(self, crossable: int) -> bool:
        """Rule 10: tell whether a chain that could go on may end all the same."""
        return self.rules.chain == "free" and not self.owes_capture(crossable)

    def owes_capture(self, crossable: int) -> bool:
        """Tell whether a chain must cross a rival and has not, so may still cross its own."""
        return self.must_capture and crossable & self.mine != 0

    def length(self, leap: Leap, crossable: int) -> int:
        """Count the hops of the longest chain from this hop on that does its duty to capture."""
        if self._lengths is None:
            self._lengths = {}
        key = leap.landing, crossable
        if key not in self._lengths:
            stop = _NEVER if self.owes_capture(crossable) else 0
            onward = self.open_ways(leap.landing, crossable, crossable)
            self._lengths[key] = 1 + max([stop, *(self.length(*way) for way in onward)])
        return self._lengths[key]
