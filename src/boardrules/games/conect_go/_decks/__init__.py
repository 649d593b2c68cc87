"""Decks and plans: the values, and their files."""

from boardrules.games.conect_go._decks._card import Card
from boardrules.games.conect_go._decks._deck import Deck
from boardrules.games.conect_go._decks._entry import PlanEntry
from boardrules.games.conect_go._decks._plan import Plan
from boardrules.tables import TableError, TableWarning

__all__ = ["Card", "Deck", "Plan", "PlanEntry", "TableError", "TableWarning"]
