"""The tables that follow from one rules value."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

import attrs

from boardrules.games.conect_go._conditions import CONDITIONS, UNKNOWN, Conditions
from boardrules.games.conect_go._decks import Plan, PlanEntry
from boardrules.games.conect_go._decks._deck import attribute_place
from boardrules.games.conect_go._land import NO_CARD, Land
from boardrules.games.conect_go._layout import layout
from boardrules.games.conect_go._plan_table import dice
from boardrules.games.conect_go._stock import stock
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._rules import Rules


class Board:
    """A rules value, laid out for play. It is no part of a state's value."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.layout = layout(rules.size)
        self.stock = stock(rules.deck, rules.size)
        self.dice = dice(rules.plan_table, rules.deck.attributes)
        self.attributes = {name: place for place, name in enumerate(rules.deck.attributes)}

        #: Rule 4: each cell that is dealt a card, with its player, in the order of the deal.
        count = rules.base_cards or rules.size
        first = (rules.size - count) // 2
        self.deal = tuple(
            (player, cell)
            for player in range(rules.players)
            for cell in list(indices(self.layout.home_rows[player]))[first : first + count]
        )

        cells = {name: cell for cell, name in self.layout.names.items()}
        entries = {cells[entry.cell]: entry for entry in rules.plan.entries}
        self.contestable = sum(entry.contestable << cell for cell, entry in entries.items())
        self.remote = sum(entry.remote << cell for cell, entry in entries.items())
        #: Rule 8, and secret: the written conditions, and the written occupants.
        self.written = {cell: self._conditions(entry) for cell, entry in entries.items()}
        self.occupants = {
            cell: self.stock.numbers[rules.deck.card(entry.card).name]
            for cell, entry in entries.items()
            if entry.card is not None
        }
        self.bare = self._bare_land()
        #: What `evaluate` has worked out. It keeps this bounded.
        self.guesses: dict[tuple[object, ...], float] = {}

    def _conditions(self, entry: PlanEntry) -> Conditions:
        deck = self.rules.deck
        values = {name: getattr(entry, name) for name in (*CONDITIONS, "contestable", "remote")}
        if entry.attribute is not None:
            values["attribute"] = deck.attributes[attribute_place(deck, entry.attribute)]
        return Conditions(**values)

    def _bare_land(self) -> Land:
        conditions = [UNKNOWN] * self.layout.length
        for cell, written in self.written.items():
            if written.contestable or written.remote:
                conditions[cell] = Conditions(
                    contestable=written.contestable, remote=written.remote
                )
        return Land(
            owned=(0,) * self.rules.players,
            empty=self.layout.field,
            dead=0,
            holding=0,
            closed=0,
            cards=(NO_CARD,) * self.layout.length,
            conditions=tuple(conditions),
            pile=self.stock.full,
            planned=sum(1 << cell for cell in self.occupants),
            kept=functools.reduce(self.stock.plus, self.occupants.values(), 0),
        )

    @functools.cached_property
    def public(self) -> Board | None:
        """The board of the same rules without the plan's secrets, or `None` if it has none."""
        plan = Plan(
            PlanEntry(entry.cell, contestable=entry.contestable, remote=entry.remote)
            for entry in self.rules.plan.entries
        )
        return None if plan == self.rules.plan else board_for(attrs.evolve(self.rules, plan=plan))


@functools.lru_cache(maxsize=32)
def board_for(rules: Rules) -> Board:
    """Return the tables of a rules value."""
    return Board(rules)
