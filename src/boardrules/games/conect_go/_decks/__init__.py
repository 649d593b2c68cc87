"""Decks: their cards, their files, and the report on their strength (rules 2, 3 and 15)."""
