"""Rules 6 and 8 to 10: how a move may begin, go on and end.

The list of moves, the check of one move and a half-entered chain all go through `Turn`.

Turtles only go forward, so a chain never meets a cell that it has changed. All that matters of
its past is which turtles it may still cross (rule 6): the set called `crossable` here.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardrules.authoring import unchecked_constructor
from boardrules.games.tortuga._board import Leap, Spot
from boardrules.games.tortuga._moves import Chain, Move, Step

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State

_NEVER = -1000  # The length of a chain that can never be legal: below any real one.
_new_chain = unchecked_constructor(Chain)


class Turn:
    """The choices of the player to move."""

    __slots__ = (
        "_lengths", "after_own", "after_rival", "empty", "first_over", "mine", "must_capture",
        "overturned", "rules", "side", "theirs", "turtles",
    )  # fmt: skip

    def __init__(self, state: State) -> None:
        board, overturned = state._board, state._overturned
        if state.to_move:
            side, mine, theirs = board.sides[1], state._north, state._south
        else:
            side, mine, theirs = board.sides[0], state._south, state._north
        self.rules = rules = board.rules
        self.side = side
        self.mine, self.theirs, self.overturned = mine, theirs, overturned
        #: Rule 6: what is crossable once a chain has crossed an own turtle, or a rival's.
        self.after_own, self.after_rival = mine | overturned, theirs | overturned
        #: `first_over` is what a chain's first hop may cross.
        self.turtles = self.first_over = turtles = self.after_own | theirs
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
        captors = self.must_capture
        movers = 0 if captors else self.mine
        while captors:  # Each loop takes its set's bits one by one.
            spot = spots[captors.bit_length()]
            captors ^= spot.bit
            leaps += self._open(spot, self.first_over)
        while movers:
            spot = spots[movers.bit_length()]
            movers ^= spot.bit
            its_steps, its_leaps = spot.open[spot.reach & turtles]
            moves += its_steps
            if its_leaps:
                leaps += its_leaps
        if leaps:
            self.list_chains(moves, None, leaps, turtles)
        return moves

    def list_chains(
        self,
        moves: list[Move],
        so_far: Chain | None,
        leaps: Sequence[Leap],
        crossable: int,
        limit: int | None = None,
    ) -> None:
        """Add the legal chains that go on by these open hops, stopping soon after `limit`."""
        for leap in leaps if self._lengths is None else self._dutiful(leaps, crossable):
            if leap.over & self.mine:  # This is `cross`, whose call would cost 5% of a playout.
                after, links = self.after_own, leap.plain
            elif leap.over & self.theirs:
                after, links = self.after_rival, leap.plain
            else:
                after, links = crossable, leap.signed
            spot = leap.landing
            over = spot.ahead & after  # With the next line, this is `_open(spot, after)`.
            onward = spot.open[over | spot.beyond & self.turtles][1] if over else ()
            if not onward:
                if so_far is None:
                    moves += links
                else:
                    for link in links:
                        moves.append(_new_chain(so_far.origin, so_far.hops + link.hops))
                continue
            for chain in links:
                if so_far is not None:
                    chain = _new_chain(so_far.origin, so_far.hops + chain.hops)
                if self.may_stop_short(after):
                    moves.append(chain)
                if limit is None or len(moves) <= limit:
                    self.list_chains(moves, chain, onward, after, limit)

    def cross(self, leap: Leap, crossable: int) -> tuple[int, tuple[Chain, ...]]:
        """Return what is crossable after a hop (rule 6), and the hop with each sign (rule 8)."""
        if leap.over & self.mine:
            return self.after_own, leap.plain
        if leap.over & self.theirs:
            return self.after_rival, leap.plain
        return crossable, leap.signed

    def steps_from(self, spot: Spot) -> tuple[Step, ...]:
        """Return one turtle's legal steps."""
        return () if self.must_capture else spot.open[spot.reach & self.turtles][0]

    def leaps_from(self, spot: Spot, crossable: int) -> Sequence[Leap]:
        """Return the hops, from a turtle's cell or from a landing, that lead to a legal move."""
        leaps = self._open(spot, self.first_over if spot.bit & self.mine else crossable)
        return leaps if self._lengths is None else self._dutiful(leaps, crossable)

    def _open(self, spot: Spot, over: int) -> tuple[Leap, ...]:
        """Return the hops across one of `over` to an empty cell."""
        return spot.open[spot.ahead & over | spot.beyond & self.turtles][1]

    def may_stop_short(self, crossable: int) -> bool:
        """Rule 10: tell whether a chain that could go on may end all the same."""
        return self.rules.chain == "free" and not self._owes_capture(crossable)

    def shirks_capture(self, leap: Leap, crossable: int) -> bool:
        """Tell whether it is rule 9 that forbids an open hop which rule 6 allows."""
        if leap.start & self.mine and not leap.over & self.first_over:
            return True
        return self._length(leap, crossable) < 1

    def _owes_capture(self, crossable: int) -> bool:
        """Tell whether a chain must cross a rival and has not, so may still cross its own."""
        return bool(self.must_capture and crossable & self.mine)

    def _dutiful(self, leaps: Sequence[Leap], crossable: int) -> list[Leap]:
        """Drop the hops that miss a capture that is owed, or that are not a turtle's longest."""
        lengths = {leap: self._length(leap, crossable) for leap in leaps}
        needed = {leap.start: 1 for leap in leaps}
        if self.rules.chain == "longest":
            for leap in leaps:
                needed[leap.start] = max(needed[leap.start], lengths[leap])
        return [leap for leap in leaps if lengths[leap] >= needed[leap.start]]

    def _length(self, leap: Leap, crossable: int) -> int:
        """Count the hops of the longest chain from this hop on that does its duty to capture."""
        known = {} if self._lengths is None else self._lengths
        spot, (after, _) = leap.landing, self.cross(leap, crossable)
        if (spot, after) not in known:
            rest = [self._length(onward, after) for onward in self._open(spot, after)]
            known[spot, after] = 1 + max([_NEVER if self._owes_capture(after) else 0, *rest])
        return known[spot, after]
