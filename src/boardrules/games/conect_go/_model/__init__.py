"""The values that the rules work on.

Inside this package a cell is its index in the grid's bitboard, and a set of cells is an integer.
A card is its place in the deck.
"""
