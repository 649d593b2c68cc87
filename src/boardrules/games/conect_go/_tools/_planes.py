"""What a learner sees of Conect-Go: only what lies open on the table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, TypeAlias

from boardrules.games.conect_go._decks._entry import STAKES
from boardrules.games.conect_go._moves import ACTIONS
from boardrules.games.conect_go._plan import UNKNOWN
from boardrules.games.conect_go._queries import Queries
from boardrules.protocols import Plane
from boardrules.topology import Square
from boardrules.topology.bits import indices

Named: TypeAlias = Iterator[tuple[str, Plane]]

_TOP: Final = 10  # Of an attribute, and of a difficulty.
_TOP_AMOUNT: Final = 3


def planes(view: Queries, player: int, picked: Square | None) -> dict[str, Plane]:
    """Describe a view, in which the player may have picked a card to attack with or relocate."""
    return dict([*_seats(view, player), *_cards(view), *_conditions(view), *_turn(view, picked)])


def _seats(view: Queries, player: int) -> Named:
    """Describe the players in seat order, from the one who is looking."""
    players = view._board.rules.players
    for later in range(players):
        seat, who = (player + later) % players, f"rival {later}" if later else "own"
        handicap = view.handicaps[seat]
        yield f"{who} cells", view.owned(seat)
        yield f"{who} counted", view.counted(seat)
        yield f"{who} home", view.home_row(seat)
        yield f"{who} turn", view.whose_turn == seat
        yield f"{who} passed", seat in view.passed
        yield f"{who} misses a turn", seat in view.missing_turn
        # Handicaps add up without bound, and this keeps them all apart.
        yield f"{who} handicap", (1 + handicap / (abs(handicap) + _TOP_AMOUNT)) / 2


def _cards(view: Queries) -> Named:
    at, land, deck = view._board.layout.at, view._land, view._board.rules.deck
    cards = [(at[index], deck.cards[land.cards[index]].values) for index in indices(land.holding)]
    yield "field", view.field
    yield "empty", view.empty()
    yield "dead", view.dead()
    yield "card", view._set(land.holding)
    for place, name in enumerate(deck.attributes):
        yield f"card:{name}", {cell: values[place] / _TOP for cell, values in cards}


def _conditions(view: Queries) -> Named:
    at, settled = view._board.layout.at, enumerate(view._land.conditions)
    known = [(at[index], seen) for index, seen in settled if seen is not UNKNOWN]
    yield "contestable", {cell for cell, seen in known if seen.contestable}
    yield "remote", {cell for cell, seen in known if seen.remote}
    yield "diagonals", {cell for cell, seen in known if seen.diagonal}
    yield "no diagonals", {cell for cell, seen in known if seen.diagonal is False}
    yield "shown", {cell for cell, seen in known if seen.shown}
    yield "combat", {cell for cell, seen in known if seen.encounter == "combat"}
    for name in view._board.rules.deck.attributes:
        yield f"challenge:{name}", {cell for cell, seen in known if seen.attribute == name}
    yield "difficulty", {cell: seen.difficulty / _TOP for cell, seen in known if seen.difficulty}
    for stake in STAKES[1:]:
        yield f"stake:{stake}", {cell for cell, seen in known if seen.stake == stake}
    yield "amount", {cell: seen.amount / _TOP_AMOUNT for cell, seen in known if seen.amount}
    if view._board.rules.open_plan:  # Only then can one condition be known while another is not.
        yield "not shown", {cell for cell, seen in known if seen.shown is False}
        yield "challenge", {cell for cell, seen in known if seen.encounter == "challenge"}
        yield "no stake", {cell for cell, seen in known if seen.stake == "none"}


def _turn(view: Queries, picked: Square | None) -> Named:
    attack, drawn, limit = view.attack, view.drawn_card, view._board.rules.turn_limit
    for phase in ("turn", "decide", *ACTIONS):
        yield f"phase:{phase}", view.phase == phase
    origin = attack.origin if attack else picked or view.picked_cell
    yield "picked", set() if origin is None else {origin}
    yield "target", set() if attack is None else {attack.target}
    for place, name in enumerate(view._board.rules.deck.attributes):
        yield f"drawn:{name}", 0 if drawn is None else drawn.values[place] / _TOP
    yield "turns left", 1 if limit is None else 1 - view.turns_played / limit
