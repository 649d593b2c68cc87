"""Rules 5 to 9: which cells a polygon colours."""

from __future__ import annotations

from typing import TypeAlias

from boardrules.games.six._board import Board

#: A set of cells for each player, as bits.
Pair: TypeAlias = tuple[int, int]


def cells_to_colour(board: Board, player: int, marks: Pair, coloured: Pair) -> int:
    """Return the cells that the player's polygons would colour now."""
    if board.polygons is None:
        return 0
    inside = board.polygons.inside(marks[player])  # Rules 6 and 9.
    spared = coloured[0] | coloured[1]  # Rule 5. By rule 7 marks are not spared, unless by option.
    if board.rules.fill != "all":
        spared |= marks[player]
    if board.rules.fill == "empty":
        spared |= marks[1 - player]
    return inside & ~spared


def colour(cells: int, player: int, marks: Pair, coloured: Pair) -> tuple[Pair, Pair]:
    """Rule 8: the cells take the player's colour for good, and any mark on them is gone."""
    x, o = coloured
    return (marks[0] & ~cells, marks[1] & ~cells), (x, o | cells) if player else (x | cells, o)
