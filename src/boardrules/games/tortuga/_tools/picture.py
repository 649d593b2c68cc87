"""A position as a picture."""

from __future__ import annotations

from boardrules.games.tortuga._layout import NAMES
from boardrules.games.tortuga._position import Position
from boardrules.games.tortuga._tools.text import caption
from boardrules.protocols import Picture, Piece, Tile


def picture(state: Position) -> Picture:
    """Show the homes, the way that each turtle faces, and the overturned ones."""
    items: list[Tile | Piece] = [
        Piece(cell, None, figure="turtle", legend="overturned") for cell in state.overturned()
    ]
    for player, point in enumerate("NS"):
        facing = state.grid.direction(point)
        items.append(Tile(state.home(player), "home", player, legend=f"{NAMES[player]}'s home"))
        items += [
            Piece(cell, player, facing=facing, figure="turtle") for cell in state.turtles(player)
        ]
    return Picture(state.grid, items, caption=caption(state), players=NAMES)
