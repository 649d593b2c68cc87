"""How a game describes its picture: what stands where, and nothing of colours or pixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol, TypeAlias, TypeVar, runtime_checkable

import attrs

from boardrules.topology import Hex, HexGrid, Square, SquareGrid

MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
Cell: TypeAlias = Square | Hex


@attrs.frozen
class Tile:
    """The ground of a cell.

    Attributes:
        cell: Where.
        kind: `"owned"` is a player's land, `"home"` a player's base or goal, `"dead"` waste land.
        player: Whose it is, if anyone's.
    """

    cell: Cell
    kind: Literal["owned", "home", "dead"]
    player: int | None = None


@attrs.frozen
class Piece:
    """A stone, a mark or a pawn.

    Attributes:
        cell: Where.
        player: Whose it is. `None` is a neutral piece.
        facing: The direction in which it points, if it has a front.
    """

    cell: Cell
    player: int | None
    facing: Cell | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class Label:
    """Writing on a cell, such as a card.

    Attributes:
        cell: Where.
        text: The main words. They are shortened to fit.
        note: A few characters in small print.
        tooltip: The whole story, shown on hovering.
    """

    cell: Cell
    text: str
    note: str = attrs.field(default="", kw_only=True)
    tooltip: str = attrs.field(default="", kw_only=True)


@attrs.frozen
class Line:
    """A stroke through the centres of cells, such as a winning line.

    Attributes:
        cells: The cells, in order.
        player: Whose it is, if anyone's.
    """

    cells: tuple[Cell, ...]
    player: int | None = None


def _items(
    items: Iterable[Tile | Piece | Label | Line],
) -> tuple[Tile | Piece | Label | Line, ...]:
    return tuple(items)


@attrs.frozen
class Picture:
    """A board and what is on it.

    Attributes:
        grid: The board.
        items: Tiles, pieces, labels and lines, in any order.
        caption: Whose turn it is, or how the game ended.
        players: The players' names by seat, for the legend.
    """

    grid: SquareGrid | HexGrid
    items: tuple[Tile | Piece | Label | Line, ...] = attrs.field(default=(), converter=_items)
    caption: str = attrs.field(default="", kw_only=True)
    players: tuple[str, ...] = attrs.field(default=(), kw_only=True)


@runtime_checkable
class Pictured(Protocol):
    """A state that `boardrules.render.svg` and Jupyter can draw."""

    def picture(self) -> Picture:
        """Describe the position."""


@runtime_checkable
class TracesMoves(Protocol[MoveT_contra]):
    """A state that can say where a move happens. A move that is a cell needs none of this."""

    def move_cells(self, move: MoveT_contra, /) -> Sequence[Cell]:
        """Return the cells that a move touches, from its start to its end.

        The move may be the one that led to this state, so it need not be legal now.
        """
