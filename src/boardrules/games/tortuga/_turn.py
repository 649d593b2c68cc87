"""Rules 6 and 8 to 10: how a move may begin, go on and end.

The list of moves, the check of one move and a half-entered chain all go through `Turn`.

Turtles only go forward, so a chain never meets a cell that it has changed. All that matters of
its past is which turtles it may still cross (rule 6): the set called `crossable` here.
"""

from collections.abc import Sequence

from boardrules.games.tortuga._board import Board, Leap, Spot
from boardrules.games.tortuga._move_tree import Branch, MoveTree
from boardrules.games.tortuga._moves import Chain, Move, Pass, Step, new_chain

#: A longer list of moves is kept as a `MoveTree`.
MOST_LISTED = 1000
_NEVER = -1000  # The length of a chain that can never be legal: below any real one.


class Turn:
    """The choices of the player to move."""

    __slots__ = (
        "_after_own", "_after_rival", "_lengths", "_owed", "first_over", "mine", "must_capture",
        "rules", "side", "theirs", "turtles",
    )  # fmt: skip

    def __init__(self, board: Board, player: int, mine: int, theirs: int, overturned: int) -> None:
        self.rules = rules = board.rules
        self.side = side = board.sides[player]
        self.mine, self.theirs = mine, theirs
        self._after_own, self._after_rival = mine | overturned, theirs | overturned
        #: `first_over` is what a chain's first hop may cross.
        self.turtles = self.first_over = turtles = self._after_own | theirs
        #: The turtles that can cross a rival in the way that `capture` asks, if it asks.
        self.must_capture = 0
        #: A chain that may still cross any of these has not crossed a rival yet, and must.
        self._owed = 0
        #: Kept only under the options that have to look ahead.
        self._lengths: dict[tuple[Spot, int], int] | None = {} if rules.chain == "longest" else None
        if rules.capture == "first_hop":  # Rule 9.
            if captors := mine & side.hopping(theirs, board.all ^ turtles):
                self.must_capture, self.first_over = captors, theirs
        elif rules.capture == "any_hop":
            empty = board.all ^ turtles
            starts, before = side.hopping(theirs, empty), 0
            while starts != before:  # Overturned turtles may lead up to the rival.
                before = starts
                starts |= side.hopping(overturned, starts & empty)
            if captors := mine & starts:
                self.must_capture, self._owed, self._lengths = captors, mine, {}

    def steps_from(self, spot: Spot) -> tuple[Step, ...]:
        """Return one turtle's legal steps."""
        return () if self.must_capture else spot.open[spot.reach & self.turtles][0]

    def leaps_from(self, spot: Spot) -> Sequence[Leap]:
        """Return the hops with which one turtle's legal chains begin."""
        leaps = spot.open[spot.ahead & self.first_over | spot.beyond & self.turtles][1]
        return leaps if self._lengths is None else self._allowed(leaps, self.turtles)

    def hop(
        self, leap: Leap, crossable: int, look_ahead: bool = True
    ) -> tuple[tuple[Chain, ...], int, Sequence[Leap]]:
        """Make a hop. Return it with each sign (rule 8), what is crossable then, and the next hops.

        With `look_ahead`, those are only the hops that lead to a legal move.
        """
        if leap.over & self.mine:  # Rule 6.
            links, crossable = leap.plain, self._after_own
        elif leap.over & self.theirs:
            links, crossable = leap.plain, self._after_rival
        else:
            links = leap.signed
        spot = leap.landing
        if not (over := spot.ahead & crossable):
            return links, crossable, ()
        onward: Sequence[Leap] = spot.open[over | spot.beyond & self.turtles][1]
        if self._lengths is not None and look_ahead:
            onward = self._allowed(onward, crossable)
        return links, crossable, onward

    def may_stop_early(self, crossable: int) -> bool:
        """Rule 10: tell whether a chain that could go on may end all the same."""
        return self.rules.chain == "free" and not crossable & self._owed

    def misses_capture(self, leap: Leap, crossable: int) -> bool:
        """Tell whether it is rule 9 that forbids an open hop which rule 6 allows."""
        if leap.start & self.mine and not leap.over & self.first_over:
            return True
        return self._lengths is not None and self._length(leap, crossable) < 1

    def _allowed(self, leaps: Sequence[Leap], crossable: int) -> Sequence[Leap]:
        """Drop the hops from one cell that miss a capture that is owed, or are not the longest."""
        if len(leaps) < 2 and not self.must_capture:
            return leaps
        lengths = [self._length(leap, crossable) for leap in leaps]
        needed = max([1, *lengths]) if self.rules.chain == "longest" else 1
        return [leap for leap, length in zip(leaps, lengths, strict=True) if length >= needed]

    def _length(self, leap: Leap, crossable: int) -> int:
        """Count the hops of the longest chain from this hop on that makes any capture owed."""
        _, after, onward = self.hop(leap, crossable, look_ahead=False)
        known, key = self._lengths, (leap.landing, after)
        assert known is not None
        if key not in known:
            rest = [self._length(further, after) for further in onward]
            known[key] = 1 + max([_NEVER if after & self._owed else 0, *rest])
        return known[key]

    def moves(self) -> Sequence[Move]:
        """Return every step and then every chain, or else the pass."""
        moves: list[Move] = []
        leaps: list[Leap] = []
        spots, turtles = self.side.spots, self.turtles
        captors, plain = self.must_capture, self._lengths is None
        movers = 0 if captors else self.mine
        while captors:  # Each loop takes its set's bits one by one.
            spot = spots[captors.bit_length()]
            captors ^= spot.bit
            leaps += self.leaps_from(spot)
        while movers:
            spot = spots[movers.bit_length()]
            movers ^= spot.bit
            its_steps, its_leaps = spot.open[spot.reach & turtles]  # With no duty, all are legal.
            moves += its_steps
            if its_leaps:
                leaps += its_leaps if plain else self._allowed(its_leaps, turtles)
        if leaps and not self._list_chains(moves, None, leaps, turtles):
            steps = [(move, None) for move in moves if type(move) is Step]
            return MoveTree(steps + self.branches(leaps, turtles, {}))
        return tuple(moves) or (Pass(),)

    def _list_chains(
        self, moves: list[Move], so_far: Chain | None, leaps: Sequence[Leap], crossable: int
    ) -> bool:
        """List the chains of `branches`, or give up with `False` if there are too many."""
        for leap in leaps:
            # This is `hop`, whose call would cost 5% of a playout. A test compares the two lists.
            if leap.over & self.mine:
                links, after = leap.plain, self._after_own
            elif leap.over & self.theirs:
                links, after = leap.plain, self._after_rival
            else:
                links, after = leap.signed, crossable
            spot = leap.landing
            over = spot.ahead & after
            onward: Sequence[Leap] = spot.open[over | spot.beyond & self.turtles][1] if over else ()
            if not onward:
                if so_far is None:
                    moves += links
                else:
                    for link in links:
                        moves.append(new_chain(so_far.origin, so_far.hops + link.hops))
                continue
            if self._lengths is not None:
                onward = self._allowed(onward, after)
            may_stop = not onward or self.may_stop_early(after)
            for chain in links:
                if so_far is not None:
                    chain = new_chain(so_far.origin, so_far.hops + chain.hops)
                if may_stop:
                    moves.append(chain)
                if len(moves) > MOST_LISTED or not self._list_chains(moves, chain, onward, after):
                    return False
        return True

    def branches(
        self, leaps: Sequence[Leap], crossable: int, trees: dict[tuple[Spot, int], MoveTree]
    ) -> list[Branch]:
        """Return the legal chains that go on by these hops, as the branches of a tree.

        `trees` keeps the ways to go on from each landing, so that they are worked out once.
        """
        branches: list[Branch] = []
        for leap in leaps:
            links, after, onward = self.hop(leap, crossable)
            ends: list[MoveTree | None] = [None] if not onward or self.may_stop_early(after) else []
            if onward:
                if (key := (leap.landing, after)) not in trees:
                    trees[key] = MoveTree(self.branches(onward, after, trees))
                ends.append(trees[key])
            branches += [(link, rest) for link in links for rest in ends]
        return branches
