"""The board and the cards under one rules value, and the deal (rules 1 to 5)."""

from __future__ import annotations

import functools
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import attrs

from boardrules.games.conect_go import _plan, _plan_table
from boardrules.games.conect_go._decks import Deck
from boardrules.games.conect_go._model._land import NO_CARD, Land
from boardrules.games.conect_go._model._layout import layout
from boardrules.games.conect_go._model._phases import Acting, Dealing, Step, Turn
from boardrules.games.conect_go._model._stock import Stock
from boardrules.games.conect_go._moves import Draw
from boardrules.games.conect_go._options import Options
from boardrules.games.conect_go.encounters import Challenge
from boardrules.topology.bits import indices

# Both are weak, so that a large deck is freed with the last rules or state that uses it.
_stocks: WeakKeyDictionary[Deck, dict[int, Stock]] = WeakKeyDictionary()
_boards: WeakValueDictionary[int, Board] = WeakValueDictionary()


class Board:
    """The tables that follow from a rules value. They are no part of a state's value."""

    def __init__(self, rules: Options) -> None:
        deck, size = rules.deck, rules.size
        stocks = _stocks.setdefault(deck, {})
        self.rules = rules
        self.layout = layout(size)
        self.stock = stocks.get(size) or stocks.setdefault(size, Stock(deck, size))
        self.dice = _plan_table.dice(rules.plan_table, deck.attributes)
        self.throws = _plan_table.Die(Challenge(1, 1, 1, dice=rules.dice).start().chance_outcomes())
        self.attributes = {name: place for place, name in enumerate(deck.attributes)}

        #: Rule 4: each cell that is dealt a card, with its player, in the order of the deal.
        count = rules.base_cards or size
        first = (size - count) // 2
        self.deal = tuple(
            (player, cell)
            for player in range(rules.players)
            for cell in list(indices(self.layout.home_rows[player]))[first : first + count]
        )

        cells = {name: cell for cell, name in self.layout.names.items()}
        entries = {cells[entry.cell]: entry for entry in rules.plan.entries}
        self.contestable = sum(entry.contestable << cell for cell, entry in entries.items())
        self.remote = sum(entry.remote << cell for cell, entry in entries.items())
        #: Rule 8, and secret: the written occupants, and the conditions that an attack reveals.
        self.occupants = {
            cell: self.stock.numbers[deck.card(entry.card).name]
            for cell, entry in entries.items()
            if entry.card is not None
        }
        self.secrets = {cell: _plan.written(entry, deck) for cell, entry in entries.items()}
        self.bare = self._bare_land()
        if rules.open_plan:
            self.secrets = {}
        #: Odds that have been worked out. `_odds.py` keeps this bounded.
        self.memo: dict[tuple[object, ...], Any] = {}

    def _bare_land(self) -> Land:
        length = self.layout.length
        known = [_plan.UNKNOWN] * length
        for cell in indices(self.layout.field):
            written = self.secrets.get(cell, _plan.UNKNOWN)
            if self.rules.open_plan:
                known[cell] = _plan.with_certainties(self.dice, written)
            elif written.contestable or written.remote:
                known[cell] = _plan.Conditions(
                    contestable=written.contestable, remote=written.remote
                )
        return Land(
            owned=(0,) * self.rules.players,
            empty=self.layout.field,
            dead=0,
            holding=0,
            closed=sum(1 << cell for cell, each in enumerate(known) if each.diagonal is False),
            cards=(NO_CARD,) * length,
            conditions=tuple(known),
            pile=self.stock.full,
            kept=functools.reduce(self.stock.plus, self.occupants.values(), 0),
        )

    @functools.cached_property
    def public(self) -> Board | None:
        """The board of the same rules without the plan's secrets, or `None` if it has none."""
        plan = _plan.public_part(self.rules.plan, is_open=self.rules.open_plan)
        return None if plan == self.rules.plan else board_for(attrs.evolve(self.rules, plan=plan))

    def planned(self, land: Land, cell: int) -> int | None:
        """Rule 8: return the written plan's card for a cell, if it is still unused."""
        card = self.occupants.get(cell)
        return card if card is not None and (land.empty & ~land.holding) >> cell & 1 else None

    def released(self, land: Land, cell: int) -> Land:
        """Rule 8: stop keeping a cell's planned card out of the stock, as the cell is now used."""
        card = self.planned(land, cell)
        return land if card is None else land.evolve(kept=self.stock.minus(land.kept, card))


def board_for(rules: Options) -> Board:
    """Return the tables of a rules value. Equal rules share them while any is in use."""
    board: Board | None = getattr(rules, "_tables", None)
    if board is None:
        board = _boards.get(hash(rules))
        if board is None or board.rules != rules:
            board = _boards[hash(rules)] = Board(rules)
        object.__setattr__(rules, "_tables", board)
    return board


def start(board: Board) -> Step:
    """Return the bare board, waiting for the first card of the deal."""
    return board.bare, Dealing(Turn(0, 0, 0, 0, (0,) * board.rules.players), 0)


def after_deal(board: Board, land: Land, phase: Dealing, move: Draw) -> Step:
    """Rule 4: the card goes on the next cell of the deal."""
    player, cell = board.deal[phase.dealt]
    land = land.dealt(board.stock, cell, board.stock.numbers[move.card]).given(cell, player)
    if phase.dealt + 1 < len(board.deal):
        return land, Dealing(phase.turn, phase.dealt + 1)
    return land, Acting(phase.turn, phase.turn.player)
