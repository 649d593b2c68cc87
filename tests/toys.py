"""The toy games that the tests of every package share. A spawned worker can import them.

To give one a further method or a fault, subclass its state: `after` keeps the subclass.
"""

import dataclasses
import functools
from fractions import Fraction

import attrs

from boardrules import CHANCE, Outcome, State
from boardrules.protocols import Choices


def won_by(winner, players=2):
    return Outcome(winner, [int(seat == winner) for seat in range(players)], "end")


# The bare protocol, with rules in a dataclass.


@dataclasses.dataclass(frozen=True)
class Nim:
    """Nim: whoever takes the last counter wins.

    Attributes:
        heap: The counters at the start.
        most: The most that one move takes.
        players: How many play.
    """

    heap: int = 5
    most: int = 2
    players: int = 2

    def start(self):
        return Heap(self, self.heap, 0)


@attrs.frozen
class Heap(State[int]):
    rules: Nim
    left: int
    turn: int

    @property
    def to_move(self):
        return self.turn if self.left else None

    @property
    def outcome(self):
        players = self.rules.players
        return None if self.left else won_by((self.turn - 1) % players, players)

    def legal_moves(self):
        return range(1, min(self.left, self.rules.most) + 1)

    def after(self, move):
        return type(self)(self.rules, self.left - move, (self.turn + 1) % self.rules.players)

    def __str__(self):
        return f"<b>{self.left}</b> of {self.rules.heap}"  # The tags must stay text on a page.


# Sealed moves, secret hands and payoffs, with states in a dataclass.

SUITS = ("clubs", "diamonds", "hearts", "spades")


@attrs.frozen
class Auction:
    """Player 0 is dealt `suits` secret suits. Then each player makes a sealed bid in each round.

    The highest total wins. For another ending, override `result`.
    """

    players: int = 2
    bids: tuple[int, ...] = attrs.field(default=(0, 1, 2), kw_only=True)
    rounds: int = attrs.field(default=1, kw_only=True)
    suits: int = attrs.field(default=0, kw_only=True)

    def start(self):
        return Bids(self, frozenset(), ())

    def result(self, totals):
        best = [seat for seat, total in enumerate(totals) if total == max(totals)]
        return Outcome(best[0] if len(best) == 1 else None, totals, "bids", tied=best)

    def encoding(self):
        chance_moves = SUITS if self.suits else ()
        return Choices(self.bids, chance_moves=chance_moves, max_length=self.players * self.rounds)


@attrs.frozen
class Paid(Auction):
    """An auction for two, in which the lower bidder pays the difference."""

    payoff_range: tuple[int, int] = attrs.field(default=(-2, 2), kw_only=True)
    payoff_sum: int | None = attrs.field(default=0, kw_only=True)

    def result(self, totals):
        lead = totals[0] - totals[1]
        return Outcome(None, totals, "bids", payoffs=(lead, -lead))


@dataclasses.dataclass(frozen=True)
class Bids(State):
    rules: Auction
    hand: frozenset
    bids: tuple

    @property
    def to_move(self):
        if len(self.hand) < self.rules.suits:
            return CHANCE
        return None if self.outcome else len(self.bids) % self.rules.players

    @property
    def outcome(self):
        players = self.rules.players
        if len(self.bids) < players * self.rules.rounds:
            return None
        return self.rules.result([sum(self.bids[seat::players]) for seat in range(players)])

    def legal_moves(self):
        if self.to_move is CHANCE:
            return tuple(suit for suit in SUITS if suit not in self.hand)
        return () if self.outcome else self.rules.bids

    def after(self, move):
        if self.to_move is CHANCE:
            return type(self)(self.rules, self.hand | {move}, self.bids)
        return type(self)(self.rules, self.hand, (*self.bids, move))

    def view(self, player):
        """Go back to before the first bid of this round that the player has not seen."""
        super().view(player)
        if player:
            return self.onlooker_view()
        return self._back_to(self.hand, self._opened + 1)

    def onlooker_view(self):
        return self._back_to(frozenset(), self._opened)

    @property
    def _opened(self):
        return len(self.bids) - len(self.bids) % self.rules.players

    def _back_to(self, hand, bids):
        seen = type(self)(self.rules, hand, self.bids[:bids])
        return self if self.outcome or seen == self else seen

    def __str__(self):
        return f"{' '.join(self.hand)}: {self.bids}"


# A secret with uneven odds.


@attrs.frozen
class Shells:
    """A pea lies under `a` one time in five, and else under `b`. Player 0 must say which."""

    players = 2

    def start(self):
        return Guess(self, None, None)


@attrs.frozen
class Guess(State[str]):
    rules: Shells
    pea: str | None
    guess: str | None

    @property
    def to_move(self):
        return CHANCE if self.pea is None else None if self.guess else 0

    @property
    def outcome(self):
        return won_by(int(self.guess != self.pea)) if self.guess else None

    def legal_moves(self):
        return () if self.guess else ("a", "b")

    def chance_outcomes(self):
        return ("a", Fraction(1, 5)), ("b", Fraction(4, 5))

    def after(self, move):
        return attrs.evolve(self, **{"guess" if self.pea else "pea": move})

    def view(self, player):
        return self if self.guess or player == 1 else attrs.evolve(self, pea=None)


# A game with no end.


class Endless:
    """A base for rules whose fields are all that matters. Its games never end."""

    __slots__ = ()
    players = 2
    choices = (1, 2)

    def start(self):
        return Tally(self, 0, None)


@attrs.frozen
class Counting(Endless):
    pass


@attrs.frozen
class Tally(State):
    rules: Endless
    played: int
    outcome: Outcome | None

    @property
    def to_move(self):
        return None if self.outcome else self.played % 2

    def legal_moves(self):
        return () if self.outcome else self.rules.choices

    def after(self, move):
        return type(self)(self.rules, self.played + 1, None)


# Any small game, written out.


def graph(players=2, **nodes):
    """Write a game out, from its first node: `graph(start=(0, "win0 draw"))`.

    A node is an `Outcome`, a seat with the names of the next nodes, or `CHANCE` with a mapping
    from those names to their odds. `draw`, `win0`, `win1` and so on are there already.
    """

    def frozen(node):
        if isinstance(node, Outcome):
            return node
        mover, ways = node
        return mover, tuple(ways.items() if mover is CHANCE else ways.split())

    ends = {f"win{seat}": won_by(seat, players) for seat in range(players)}
    ends["draw"] = won_by(None, players)
    return Graph(tuple((name, frozen(node)) for name, node in (nodes | ends).items()), players)


@attrs.frozen
class Graph:
    nodes: tuple
    players: int = 2

    def start(self):
        return Node(self, self.nodes[0][0])

    def __hash__(self):
        return len(self.nodes)

    @functools.cached_property
    def by_name(self):
        return dict(self.nodes)


@attrs.frozen
class Node(State[str]):
    rules: Graph
    name: str

    @property
    def _node(self):
        return self.rules.by_name[self.name]

    @property
    def outcome(self):
        return self._node if isinstance(self._node, Outcome) else None

    @property
    def to_move(self):
        return None if self.outcome else self._node[0]

    def legal_moves(self):
        if self.to_move is CHANCE:
            return tuple(name for name, _ in self._node[1])
        return () if self.outcome else self._node[1]

    def chance_outcomes(self):
        return tuple((name, Fraction(odds)) for name, odds in self._node[1])

    def after(self, move):
        return type(self)(self.rules, move)


@attrs.frozen
class Misled(Node):
    """Every view of it is the node `seen`."""

    def view(self, player):
        return Node(self.rules, "seen")
