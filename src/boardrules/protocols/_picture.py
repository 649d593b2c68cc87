"""How a game describes its picture: what stands where, and nothing of colours or pixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypeVar, runtime_checkable

import attrs

from boardrules.core._checks import flag, instance, one_of, whole
from boardrules.core._errors import FieldError
from boardrules.topology import Board, Grid, Hex, Point, Square

T = TypeVar("T")
MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
Cell: TypeAlias = Square | Hex | Point

_text = instance(str, "text")
_seat = whole(0, optional=True)


def _tuple(field: str, values: Iterable[T]) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise FieldError(field, "a tuple or a list", values)
    return tuple(values)


def _cells(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return _tuple("cells", cells)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return _tuple("players", names)


class PictureItem:
    """The base of `Tile`, `Piece`, `Label` and `Line`, to annotate a list of several kinds."""

    __slots__ = ()


@attrs.frozen
class Tile(PictureItem):
    """The ground of a cell.

    Attributes:
        cell: Where.
        kind: `"owned"` is a player's land, `"home"` a player's base or goal, `"dead"` waste land.
        player: Whose it is, if anyone's.
        legend: What the legend calls such a tile. Without it, the legend does not list it.
    """

    cell: Cell
    kind: Literal["owned", "home", "dead"] = attrs.field(validator=one_of("owned", "home", "dead"))
    player: int | None = attrs.field(default=None, validator=_seat)
    legend: str = attrs.field(default="", kw_only=True, validator=_text)


@attrs.frozen
class Piece(PictureItem):
    """A stone, a mark or a pawn.

    Attributes:
        cell: Where.
        player: Whose it is. `None` is a neutral piece.
        facing: The direction in which it points, if it has a front.
        figure: A `"stone"` has its player's shape. A `"turtle"` bears that shape on its shell,
            and lies on its back if it is neutral.
        legend: What the legend calls such a piece, if the player's name does not say it all.
    """

    cell: Cell
    player: int | None = attrs.field(validator=_seat)
    facing: Square | Hex | None = attrs.field(default=None, kw_only=True)
    figure: Literal["stone", "turtle"] = attrs.field(
        default="stone", kw_only=True, validator=one_of("stone", "turtle")
    )
    legend: str = attrs.field(default="", kw_only=True, validator=_text)


@attrs.frozen
class Label(PictureItem):
    """Writing on a cell, such as a card.

    Attributes:
        cell: Where.
        text: The main words. They are shortened to fit.
        note: Small print: up to three lines of about 13 characters. Above several lines, the
            text has one line and not two.
        tooltip: The whole story, shown on hovering.
    """

    cell: Cell
    text: str = attrs.field(validator=_text)
    note: str = attrs.field(default="", kw_only=True, validator=_text)
    tooltip: str = attrs.field(default="", kw_only=True, validator=_text)


@attrs.frozen
class Line(PictureItem):
    """A band along cells, such as a winning line.

    Attributes:
        cells: The cells, in order.
        player: Whose it is, if anyone's.
        arrow: Whether it is an arrow from the first cell to the last, such as an attack.
    """

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    player: int | None = attrs.field(default=None, validator=_seat)
    arrow: bool = attrs.field(default=False, kw_only=True, validator=flag)


def _items(items: Iterable[PictureItem]) -> tuple[Tile | Piece | Label | Line, ...]:
    listed = []
    for item in _tuple("items", items):
        if not isinstance(item, Tile | Piece | Label | Line):
            raise FieldError("each of the items", "a Tile, a Piece, a Label or a Line", item)
        listed.append(item)
    return tuple(listed)


@attrs.frozen
class Picture:
    """A board and what is on it.

    Attributes:
        grid: The board.
        items: Tiles, pieces, labels and lines, in any order.
        caption: Whose turn it is, or how the game ended.
        players: The players' names by seat, for the legend. A player named Black, White, Blue,
            Red, Green or Yellow is drawn in that colour, and one named X or O as that mark.
        footnote: Small print under the legend, such as the meaning of the labels' notes.
        style: How a grid is drawn: as `"plain"` cells; as lines whose `"crossings"` are the
            cells, as in Go; or `"chequered"`, with `a1` dark. A graph is always points and links.

    Examples:
        >>> from boardrules import render
        >>> from boardrules.protocols import Picture, Piece
        >>> from boardrules.topology import Square, SquareGrid
        >>> picture = Picture(SquareGrid(3, 3), [Piece(Square(1, 1), 0)], caption="O to move")
        >>> "O to move" in render.svg(picture)
        True
    """

    grid: Board[Any]
    items: tuple[Tile | Piece | Label | Line, ...] = attrs.field(default=(), converter=_items)
    caption: str = attrs.field(default="", kw_only=True, validator=_text)
    players: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=_names)
    footnote: str = attrs.field(default="", kw_only=True, validator=_text)
    style: Literal["plain", "crossings", "chequered"] = attrs.field(
        default="plain", kw_only=True, validator=one_of("plain", "crossings", "chequered")
    )

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.grid, Board):
            raise FieldError("grid", "a SquareGrid, a HexGrid or a Graph", self.grid)
        if self.style == "chequered" and not isinstance(self.grid, Grid):
            raise FieldError("style", "'plain' or 'crossings' for a Graph", self.style)
        if not all(isinstance(name, str) for name in self.players):
            raise FieldError("players", "names", self.players)
        for item in self.items:
            _check_item(item, self.grid)

    def _repr_svg_(self) -> str:
        """Let Jupyter draw the picture."""
        from boardrules.render import svg  # The one import that goes up a layer.

        return svg(self)


def _check_item(item: Tile | Piece | Label | Line, grid: Board[Any]) -> None:
    for cell in item.cells if isinstance(item, Line) else (item.cell,):
        if cell not in grid:
            raise FieldError(f"a {type(item).__name__}'s cell", f"a cell of {grid!r}", cell)
    facing = item.facing if isinstance(item, Piece) else None
    if facing is not None and (
        type(facing) is not grid._kind
        or not isinstance(facing, Square | Hex)
        or facing == facing * 0
    ):
        raise FieldError("facing", "a direction, such as grid.direction('N')", facing)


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
