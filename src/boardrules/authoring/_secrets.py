"""Hidden hands and sealed bids."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

import attrs

from boardrules.core._checks import check_player, check_whole
from boardrules.core._errors import BoardRulesError, FieldError, brief

T = TypeVar("T")


def _sizes(sizes: Iterable[int]) -> tuple[int, ...]:
    if type(sizes) is tuple and all(type(size) is int and size >= 0 for size in sizes):
        return sizes  # As at every move.
    if not isinstance(sizes, Iterable):
        raise FieldError("sizes", "a number for each player, such as [1, 1]", sizes)
    return tuple(check_whole("each of the sizes", size, 0) for size in sizes)


def _hands(known: Iterable[Iterable[Any]]) -> tuple[tuple[Any, ...], ...]:
    try:
        return tuple(tuple(sorted(hand)) for hand in known)
    except TypeError:
        raise FieldError("known", "values that can be sorted, for each player", known) from None


def _sightings(shown: Iterable[Iterable[Any]]) -> tuple[tuple[Any, ...], ...]:
    return tuple(sorted(map(tuple, shown)))


@attrs.frozen(repr=False)
class Hidden(Generic[T]):
    """Values that only their owners see: a hand of cards for each player, or a sealed bid.

    Everyone knows how many values each player has. A value is missing until `add` gives it, and
    it is missing again in another player's `seen_by`. A game asks for missing values before it
    goes on, so the same code deals the cards and lets a bot guess them.

    `hidden[seat]` is a tuple of that player's values. It is sorted, so the order of the deal is
    forgotten. `value in hidden` says whether any player is known to hold it.

    `show` and `swap` let a player learn values of another. That player's `seen_by` keeps them, so
    only the others are dealt again.

    Attributes:
        sizes: How many values each player has, or is to get.
        known: Each player's values, as far as they are not missing.
        shown: What players have learnt: `(viewer, seat, value)` for each value that a viewer knows
            to be in another seat's hand.

    Examples:
        >>> cards = Hidden([1, 1]).add("K").add("J")
        >>> cards[0], cards.values, cards.due
        (('K',), ('K', 'J'), None)
        >>> seen = cards.seen_by(1)
        >>> seen[0], seen.values, seen.due
        ((), ('J',), 0)
    """

    sizes: tuple[int, ...] = attrs.field(converter=_sizes)
    known: tuple[tuple[T, ...], ...] = attrs.field(
        default=attrs.Factory(lambda self: [()] * len(self.sizes), takes_self=True),
        converter=_hands,
    )
    shown: tuple[tuple[int, int, T], ...] = attrs.field(
        default=(), kw_only=True, converter=_sightings
    )

    def __attrs_post_init__(self) -> None:
        counts = list(map(len, self.known))
        if len(counts) != len(self.sizes) or any(map(int.__gt__, counts, self.sizes)):
            raise FieldError("known", f"at most {self.sizes} values, by seat", self.known)
        for viewer, seat, value in self.shown:
            copies = self.known[check_player(seat, len(counts))].count(value)
            if self.shown.count((check_player(viewer, len(counts)), seat, value)) > copies:
                raise BoardRulesError(f"player {seat} does not hold {brief(value)} to show")

    def __repr__(self) -> str:
        shown = f", shown={self.shown!r}" if self.shown else ""
        return f"{type(self).__name__}(sizes={self.sizes!r}, known={self.known!r}{shown})"

    @property
    def due(self) -> int | None:
        """The first seat that has a value missing, or `None`."""
        for seat, size in enumerate(self.sizes):
            if len(self.known[seat]) < size:
                return seat
        return None

    @property
    def values(self) -> tuple[T, ...]:
        """All the values that are not missing, seat by seat."""
        return tuple(value for hand in self.known for value in hand)

    def __getitem__(self, seat: int) -> tuple[T, ...]:
        return self.known[seat]

    def __contains__(self, value: object) -> bool:
        return any(value in hand for hand in self.known)

    def add(self, value: T) -> Self:
        """Give a value to the seat that is `due`: deal a card, or seal a bid.

        Examples:
            >>> Hidden([2, 2]).add(9).add(4).add(7)
            Hidden(sizes=(2, 2), known=((4, 9), (7,)))
        """
        if (seat := self.due) is None:
            raise BoardRulesError(f"no value is missing, so {brief(value)} cannot be added")
        return self._with(seat, (*self.known[seat], value), 0, self.shown)

    def remove(self, seat: int, value: T) -> Self:
        """Take a value out of a hand, which is then one smaller: play a card.

        All are taken to see it go. Whoever knew of such a value in that hand knows of one fewer.

        Examples:
            >>> Hidden([2], [[4, 9]]).remove(0, 4)
            Hidden(sizes=(1,), known=((9,),))
        """
        hand = list(self.known[check_player(seat, len(self.sizes))])
        if value not in hand:
            raise BoardRulesError(f"player {seat} does not hold {brief(value)}")
        hand.remove(value)
        shown = list(self.shown)
        for sighting in set(shown):
            if sighting[1:] == (seat, value):
                shown.remove(sighting)
        return self._with(seat, hand, -1, shown)

    def draw(self, seat: int, count: int = 1) -> Self:
        """Make a hand larger. The new values are missing, so that chance deals them next.

        Examples:
            >>> Hidden([1, 1], [[4], [7]]).draw(1).due
            1
        """
        hand = self.known[check_player(seat, len(self.sizes))]
        return self._with(seat, hand, check_whole("count", count, 0), self.shown)

    def show(self, seat: int, *values: T, to: int) -> Self:
        """Let the player `to` see some of a seat's values: a peek.

        To see a value again tells nothing new. To show two copies of it, give both at once.

        Examples:
            >>> hands = Hidden([2, 1, 1], [[4, 9], [7], [2]]).show(0, 9, to=1)
            >>> hands.seen_by(1).known, hands.seen_by(2).known
            (((9,), (7,), ()), ((), (), (2,)))
        """
        seat, to = check_player(seat, len(self.sizes)), check_player(to, len(self.sizes))
        seen = Counter((to, seat, value) for value in values if to != seat)
        return type(self)(self.sizes, self.known, shown=(Counter(self.shown) | seen).elements())

    def swap(self, seat: int, other: int) -> Self:
        """Exchange two hands, in sight of all.

        Each of the two knows the hand that they gave. What others knew of a hand goes with it.

        Examples:
            >>> hands = Hidden([2, 1, 1], [[4, 9], [7], [2]]).swap(0, 1)
            >>> hands.seen_by(0).known, hands.seen_by(2).sizes
            (((7,), (4, 9), ()), (1, 2, 1))
        """
        order = list(range(len(self.sizes)))
        seat, other = check_player(seat, len(order)), check_player(other, len(order))
        order[seat], order[other] = other, seat
        own = [(giver, giver, value) for giver in {seat, other} for value in self.known[giver]]
        moved = [(viewer, order[at], value) for viewer, at, value in (*self.shown, *own)]
        sizes, known = [self.sizes[at] for at in order], [self.known[at] for at in order]
        return type(self)(sizes, known, shown=[each for each in moved if each[0] != each[1]])

    def seen_by(self, *seats: int) -> Self:
        """Keep only what these seats hold or have learnt.

        Give a player, partners, or no seat for an onlooker. What other players have learnt is left
        out too, since it would tell which values they saw.

        Examples:
            >>> Hidden([1, 1, 1], [[4], [7], [9]]).seen_by(0, 2).values
            (4, 9)
        """
        viewers = {check_player(seat, len(self.sizes)) for seat in seats}
        known = [hand if seat in viewers else () for seat, hand in enumerate(self.known)]
        shown = [sighting for sighting in self.shown if sighting[0] in viewers]
        for (_, seat, value), copies in Counter(shown).items() if shown else ():
            known[seat] += (value,) * (copies - known[seat].count(value))
        return type(self)(self.sizes, known, shown=shown)

    def dealable(self, cards: Iterable[T], may_hold: Callable[[int, T], object]) -> tuple[T, ...]:
        """Choose the cards that the seat that is `due` can get, if not every seat may hold all.

        A card is left out if that seat may not hold it, or if the other missing cards could not
        be dealt without it. So a deal that can be finished never gets stuck.

        Args:
            cards: All that are left to deal. There may be more than are missing.
            may_hold: Says whether a seat may hold a card, as far as play has shown.

        Examples:
            Seat 1 has shown that it has no hearts, so it must have the only spade.

            >>> hands = Hidden([1, 1])
            >>> hands.dealable(["H2", "H3", "S2"], lambda seat, card: seat == 0 or card[0] != "H")
            ('H2', 'H3')
        """
        if (due := self.due) is None:
            return ()
        left = list(enumerate(cards))
        # For each group of later seats: the cards that they may hold, and how many they need.
        needs = {frozenset[int](): 0}
        for seat in range(due + 1, len(self.sizes)):
            if missing := self.sizes[seat] - len(self.known[seat]):
                allowed = {index for index, card in left if may_hold(seat, card)}
                for pool, count in list(needs.items()):
                    needs[pool | allowed] = max(needs.get(pool | allowed, 0), count + missing)
        # By Hall's theorem, only a group with no card to spare can be left short.
        kept = {index for pool, count in needs.items() if count >= len(pool) for index in pool}
        return tuple(card for index, card in left if index not in kept and may_hold(due, card))

    def _with(self, seat: int, hand: Iterable[T], change: int, shown: Iterable[Any]) -> Self:
        sizes, known = list(self.sizes), list[Iterable[T]](self.known)
        sizes[seat] += change
        known[seat] = hand
        return type(self)(tuple(sizes), known, shown=shown)
