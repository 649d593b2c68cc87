"""A position as a picture."""

from __future__ import annotations

from boardrules.games.six._position import NAMES, Position
from boardrules.games.six._tools.text import caption
from boardrules.protocols import Line, Picture, Piece, Tile


def picture(state: Position) -> Picture:
    """Show marks, coloured cells and the winning lines."""
    items: list[Tile | Piece | Line] = []
    for player in (0, 1):
        legend = f"coloured by {NAMES[player]}"
        items += [Tile(cell, "owned", player, legend=legend) for cell in state.coloured(player)]
        items += [Piece(cell, player) for cell in state.marks(player)]
    if state.outcome is not None:
        items += [Line(tuple(line), state.outcome.winner) for line in state.winning_lines()]
    return Picture(state.grid, items, caption=caption(state), players=NAMES)
