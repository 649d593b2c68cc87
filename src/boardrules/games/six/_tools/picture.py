"""A position as a picture."""

from __future__ import annotations

from boardrules.games.six._position import NAMES, Position
from boardrules.games.six._tools.text import caption
from boardrules.protocols import Line, Picture, Piece, Tile


def picture(state: Position, *, opener: int = 0, heading: str = "") -> Picture:
    """Show marks, coloured cells and the winning lines. In a match, x has the seat `opener`."""
    items: list[Tile | Piece | Line] = []
    for player in (0, 1):
        seat, legend = player ^ opener, f"coloured by {NAMES[player]}"
        items += [Tile(cell, "owned", seat, legend=legend) for cell in state.coloured(player)]
        items += [Piece(cell, seat) for cell in state.marks(player)]
    if state.outcome is not None and state.outcome.winner is not None:
        items += [
            Line(tuple(line), state.outcome.winner ^ opener) for line in state.winning_lines()
        ]
    names = NAMES[opener], NAMES[1 - opener]
    return Picture(state.grid, items, caption=heading + caption(state), players=names)
