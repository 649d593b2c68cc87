"""Decks and plans as CSV files. Play needs none of this, so it is imported on first use."""
