"""How a game describes its picture: what stands where, and nothing of colours or pixels."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, Self, TypeAlias, TypeVar, cast, runtime_checkable

import attrs
from attrs.validators import optional

from boardrules.core._checks import check_type, flag, instance, one_of, whole
from boardrules.core._errors import FieldError
from boardrules.topology import Board, Grid, Hex, Point, Square

T = TypeVar("T")
MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
Cell: TypeAlias = Square | Hex | Point
"""A cell of any board, or a named thing in an `Area`."""

_text = instance(str, "text")
_seat = whole(0, optional=True)


def _tuple(field: str, values: Iterable[T]) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise FieldError(field, "a tuple or a list", values)
    return tuple(values)


def _cells(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return _tuple("cells", cells)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return _each("players", names, str, "a name")


def _each(field: str, values: Iterable[object], kind: Any, expected: str) -> tuple[Any, ...]:
    each = f"each of the {field}"
    return tuple(check_type(each, value, kind, expected) for value in _tuple(field, values))


def _values(
    values: Mapping[str, object] | Iterable[tuple[str, object]],
) -> tuple[tuple[str, str], ...]:
    pairs = _tuple("values", values.items() if isinstance(values, Mapping) else values)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise FieldError("values", "a mapping or pairs, such as {'speed': 3}", values)
    return tuple((str(name), str(value)) for name, value in pairs)


def _word(thing: object, field: "attrs.Attribute[str]", name: str) -> None:
    if not isinstance(name, str) or name.split() not in ([name], []) or name.isspace():
        raise FieldError(field.name, "one word", name)


@attrs.frozen
class Card:
    """A card, in an `Area` or behind a `Label`.

    Attributes:
        text: Its rank or its title. `None` is a hidden card, which shows its back.
        note: Small print, such as its suit or its effect. It is wrapped to fit.
        values: Named figures, such as `{"speed": 3}`. They are kept as pairs of texts.
        player: Whose it is, if it should have a player's colour.
        name: One word that makes it a cell of the picture. See `Area`.
    """

    text: str | None = attrs.field(validator=optional(_text))
    note: str = attrs.field(default="", kw_only=True, validator=_text)
    values: tuple[tuple[str, str], ...] = attrs.field(default=(), kw_only=True, converter=_values)
    player: int | None = attrs.field(default=None, kw_only=True, validator=_seat)
    name: str = attrs.field(default="", kw_only=True, validator=_word)

    def __attrs_post_init__(self) -> None:
        if self.text is None and (self.note or self.values):
            raise FieldError("a hidden card's note and values", "empty", self.note or self.values)


@attrs.frozen
class Die:
    """A die in an `Area`.

    Attributes:
        face: The number that is up. `None` is a die that is hidden or not yet thrown.
        sides: How many faces it has. A die of six shows pips, and any other a number.
        player: Whose it is, if it should have a player's colour.
        name: One word that makes it a cell of the picture. See `Area`.
    """

    face: int | None = attrs.field(validator=whole(0, optional=True))
    sides: int = attrs.field(default=6, kw_only=True, validator=whole(1))
    player: int | None = attrs.field(default=None, kw_only=True, validator=_seat)
    name: str = attrs.field(default="", kw_only=True, validator=_word)


@attrs.frozen
class Token:
    """A counter, a chip or a piece in hand, in an `Area`. It is drawn as a `Piece` is.

    Attributes:
        text: A few characters on it, such as a number of points.
        note: A word or two under it, such as `"points"`.
        player: Whose it is, if anyone's.
        name: One word that makes it a cell of the picture. See `Area`.
    """

    text: str = attrs.field(default="", validator=_text)
    note: str = attrs.field(default="", kw_only=True, validator=_text)
    player: int | None = attrs.field(default=None, kw_only=True, validator=_seat)
    name: str = attrs.field(default="", kw_only=True, validator=_word)


def _things(things: Iterable[Card | Die | Token]) -> tuple[Card | Die | Token, ...]:
    return _each("things", things, Card | Die | Token, "a Card, a Die or a Token")


@attrs.frozen
class Area:
    """A titled place off the board, such as a hand, a pile or a tray of dice.

    A thing with a `name` is a cell of the picture, `Point(name)`, and is clicked as any cell is.
    A click on it means the move whose `str` is that name, unless the state has `move_cells`.
    Things that are alike, such as two copies of a card, may share a name.

    Attributes:
        title: Its heading.
        things: Cards, dice and tokens, from left to right.
        player: Whose it is, if anyone's.
        row: Row 0 is beside the board, lower rows are above it and higher ones below. Areas of
            one row stand side by side while there is room.

    Examples:
        >>> from boardrules.protocols import Area, Card, Picture
        >>> hand = Area("Hand", [Card("K", name="king"), Card(None)], player=0)
        >>> Picture(areas=[hand]).find("king")
        Point('king')
    """

    title: str = attrs.field(validator=_text)
    things: tuple[Card | Die | Token, ...] = attrs.field(default=(), converter=_things)
    player: int | None = attrs.field(default=None, kw_only=True, validator=_seat)
    row: int = attrs.field(default=1, kw_only=True, validator=whole(-99, 99))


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
        text: Its kind, as a letter or a symbol.
        height: How many pieces are stacked here. The player and the text are those of the top one.
    """

    cell: Cell
    player: int | None = attrs.field(validator=_seat)
    facing: Square | Hex | None = attrs.field(default=None, kw_only=True)
    figure: Literal["stone", "turtle"] = attrs.field(
        default="stone", kw_only=True, validator=one_of("stone", "turtle")
    )
    legend: str = attrs.field(default="", kw_only=True, validator=_text)
    text: str = attrs.field(default="", kw_only=True, validator=_text)
    height: int = attrs.field(default=1, kw_only=True, validator=whole(1))


@attrs.frozen
class Label(PictureItem):
    """Writing on a cell, such as a card.

    Attributes:
        cell: Where.
        text: The main words. They are shortened to fit.
        note: Small print: up to three lines of about 13 characters. Above several lines, the
            text has one line and not two.
        tooltip: The full text, shown on hovering.
        card: The whole card that lies here. A front end shows it when the cell is pointed at.
    """

    cell: Cell
    text: str = attrs.field(validator=_text)
    note: str = attrs.field(default="", kw_only=True, validator=_text)
    tooltip: str = attrs.field(default="", kw_only=True, validator=_text)
    card: Card | None = attrs.field(
        default=None, kw_only=True, validator=optional(instance(Card, "a Card"))
    )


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
    return _each("items", items, Tile | Piece | Label | Line, "a Tile, a Piece, a Label or a Line")


def _areas(areas: Iterable[Area]) -> tuple[Area, ...]:
    return _each("areas", areas, Area, "an Area")


@attrs.frozen
class Picture:
    """A board, what is on it, and what lies round it.

    Attributes:
        grid: The board, or `None` for a game that has only areas.
        items: Tiles, pieces, labels and lines, in any order.
        caption: Whose turn it is, or how the game ended.
        players: The players' names by seat, for the legend. A player named Black, White, Blue,
            Red, Green or Yellow is drawn in that colour, and one named X or O as that mark.
            Otherwise the first four are a blue disc, a red diamond, a green triangle and a yellow
            square, and later ones bear their numbers.
        footnote: Small print under the legend, such as the meaning of the labels' notes.
        style: How a grid is drawn: as `"plain"` cells; as lines whose `"crossings"` are the
            cells, as in Go; or `"chequered"`, with `a1` dark. A graph is always points and links.
        areas: Hands, piles and other places off the board.

    Examples:
        >>> from boardrules import render
        >>> from boardrules.protocols import Picture, Piece
        >>> from boardrules.topology import Square, SquareGrid
        >>> picture = Picture(SquareGrid(3, 3), [Piece(Square(1, 1), 0)], caption="O to move")
        >>> "O to move" in render.svg(picture)
        True
    """

    grid: Board[Any] | None = None
    items: tuple[Tile | Piece | Label | Line, ...] = attrs.field(default=(), converter=_items)
    caption: str = attrs.field(default="", kw_only=True, validator=_text)
    players: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=_names)
    footnote: str = attrs.field(default="", kw_only=True, validator=_text)
    style: Literal["plain", "crossings", "chequered"] = attrs.field(
        default="plain", kw_only=True, validator=one_of("plain", "crossings", "chequered")
    )
    areas: tuple[Area, ...] = attrs.field(default=(), kw_only=True, converter=_areas)

    def __attrs_post_init__(self) -> None:
        only_areas = self.grid is None and self.areas and not self.items
        if not (isinstance(self.grid, Board) or only_areas):
            raise FieldError("grid", "a SquareGrid, a HexGrid or a Graph", self.grid)
        if self.style == "chequered" and not isinstance(self.grid, Grid):
            raise FieldError("style", "'plain' or 'crossings' for a Graph", self.style)
        for item in self.items:
            _check_item(item, self.grid or ())
        for name in self._named:
            if self.grid and self.grid.find(name):
                raise FieldError("a thing's name", "different from the board's cells", name)

    @property
    def _named(self) -> set[str]:
        return {thing.name for area in self.areas for thing in area.things if thing.name}

    def find(self, value: object) -> Cell | None:
        """Return the cell that a value is or names, on the board or in an area, or `None`."""
        if self.grid and (cell := value if value in self.grid else self.grid.find(value)):
            return cast(Cell, cell)
        return Point(str(value)) if self.areas and str(value) in self._named else None

    def name(self, cell: Cell) -> str:
        """Return the name of a cell of the board or of an area, which is its `data-cell`."""
        if self.grid is None or (self.areas and isinstance(cell, Point)):
            return str(cell)
        return self.grid.name(cell)

    def reseated(self, seats: Sequence[int]) -> Self:
        """Give all that is player `n`'s to `seats[n]`. The caption and names do not change."""

        def moved(part: Any, **changes: object) -> Any:
            if isinstance(part, Label):
                return attrs.evolve(part, card=moved(part.card)) if part.card else part
            player = dict(enumerate(seats)).get(part.player, part.player)
            return attrs.evolve(part, player=player, **changes)

        areas = [moved(area, things=map(moved, area.things)) for area in self.areas]
        return attrs.evolve(self, items=map(moved, self.items), areas=areas)

    def _repr_svg_(self) -> str:
        """Let Jupyter draw the picture."""
        from boardrules.render import svg  # The one import that goes up a layer.

        return svg(self)


def _check_item(item: Tile | Piece | Label | Line, grid: Container[Cell]) -> None:
    for cell in item.cells if isinstance(item, Line) else (item.cell,):
        if cell not in grid:
            raise FieldError(f"a {type(item).__name__}'s cell", f"a cell of {grid!r}", cell)
    if isinstance(item, Piece) and (facing := item.facing) is not None:
        is_vector = isinstance(facing, Square | Hex) and type(facing) is type(item.cell)
        if not is_vector or facing == facing * 0:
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

        The move may be the one that led to this state, so it need not be legal now. A thing
        in an `Area` is `Point(name)`, even if it has since left the picture.
        """
