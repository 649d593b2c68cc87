"""A position as a picture, as a diagram, and as the planes that a learner sees."""

from typing import TYPE_CHECKING

from boardrules.games.six._board import NAMES
from boardrules.games.six._tools.words import caption
from boardrules.topology import Square, cell_name

if TYPE_CHECKING:
    from boardrules.games.six._state import State
    from boardrules.protocols import Picture, Plane


def picture(state: "State") -> "Picture":
    """Show marks, coloured cells and the winning lines."""
    from boardrules.protocols import Line, Picture, Piece, Tile

    items: list[Tile | Piece | Line] = []
    for player, name in enumerate(NAMES):
        legend = f"coloured by {name}"
        items += [Tile(cell, "owned", player, legend=legend) for cell in state.coloured(player)]
        items += [Piece(cell, player) for cell in state.marks(player)]
    if state.outcome is not None:
        items += [Line(tuple(line), state.outcome.winner) for line in state.winning_lines()]
    return Picture(state.grid, items, caption=caption(state), players=NAMES)


def diagram(state: "State") -> str:
    """Draw marks as `x` and `o`, and coloured cells as `X` and `O`."""
    signs: dict[Square, str] = {}
    for player, mark in enumerate(NAMES):
        signs |= dict.fromkeys(state.marks(player), mark)
        signs |= dict.fromkeys(state.coloured(player), mark.upper())
    columns, rows = range(state.grid.width), range(state.grid.height)
    table = [[str(y + 1), *(signs.get(Square(x, y), ".") for x in columns)] for y in reversed(rows)]
    table.append(["", *(cell_name(x, 0).removesuffix("1") for x in columns)])
    margin, width = len(table[0][0]), len(table[-1][-1])
    lines = [
        " ".join([number.rjust(margin), *(sign.rjust(width) for sign in row)])
        for number, *row in table
    ]
    footer = caption(state)
    if state.rules.fill != "none":
        footer += f"; coloured: X {len(state.coloured(0))}, O {len(state.coloured(1))}"
    return "\n".join([*lines, footer])


def planes(view: "State", player: int) -> "dict[str, Plane]":
    """Show the marks, the colours and the rest of the turn."""
    rules = view.rules
    return {
        "own marks": view.marks(player),
        "rival marks": view.marks(1 - player),
        "own colour": view.coloured(player),
        "rival colour": view.coloured(1 - player),
        "marks left": view.marks_left / max(rules.opening_marks, rules.marks_per_turn),
    }
