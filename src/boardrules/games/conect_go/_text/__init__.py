"""Moves, positions, refusals and events as text."""
