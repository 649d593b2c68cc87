"""Decks and plans: the values, and their files."""

from boardrules.games.conect_go._tables._card import Card
from boardrules.games.conect_go._tables._deck import Deck
from boardrules.games.conect_go._tables._entry import PlanEntry
from boardrules.games.conect_go._tables._errors import TableError, TableWarning
from boardrules.games.conect_go._tables._plan import Plan

__all__ = ["Card", "Deck", "Plan", "PlanEntry", "TableError", "TableWarning"]
