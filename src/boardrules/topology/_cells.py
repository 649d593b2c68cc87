"""Cells and their names. A cell is also a vector: the difference of two cells, or a direction."""

from typing import ClassVar, Literal, Self, TypeAlias, TypeVar

import attrs

from boardrules.core._checks import as_int, check_choice, check_whole
from boardrules.core._errors import FieldError

Offset: TypeAlias = Literal["odd-q", "even-q", "odd-r", "even-r"]
Top: TypeAlias = Literal["flat", "pointy"]
_OFFSETS: tuple[Offset, ...] = ("odd-q", "even-q", "odd-r", "even-r")
COMPASS = ("E", "NE", "N", "NW", "W", "SW", "S", "SE")


class _Keyed:
    __slots__ = ("_key",)

    #: A number that no other cell of any kind has. Boards look cells up by it, which needs no call.
    _key: int


class _Vector(_Keyed):
    """The arithmetic of a pair of coordinates."""

    __slots__ = ()

    #: Twice the cosine of the angle between the axes.
    _SKEW: ClassVar[int]
    #: Second names for the slots of the two coordinates, given below the classes.
    _a: int
    _b: int

    def __init__(self, a: int, b: int) -> None:
        raise NotImplementedError

    @property
    def _pair(self) -> tuple[int, int]:
        return self._a, self._b

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._pair

    def __add__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(self._a + other._a, self._b + other._b)

    def __sub__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(self._a - other._a, self._b - other._b)

    def __neg__(self) -> Self:
        return self * -1

    def __mul__(self, times: int) -> Self:
        factor = int(times) if isinstance(times, int) else as_int(times)
        if factor is None:
            return NotImplemented
        return type(self)(self._a * factor, self._b * factor)

    __rmul__ = __mul__

    def rotated(self, steps: int, *, about: Self | None = None) -> Self:
        """Turn anticlockwise, by steps of 90° for a square and 60° for a hex.

        Args:
            steps: How many. A negative number turns clockwise.
            about: The centre of the turn. By default it is the origin, which suits a vector.
        """
        x, y = (0, 0) if about is None else self._checked("about", about)._pair
        a, b = self._a - x, self._b - y
        for _ in range(check_whole("steps", steps) % (4 + 2 * self._SKEW)):
            a, b = -b, a + b * self._SKEW
        return type(self)(x + a, y + b)

    def reflected(self, direction: Self, *, about: Self | None = None) -> Self:
        """Mirror across a line.

        Args:
            direction: A vector along the line, which must run across the edges of cells or through
                their corners: one of a grid's `directions` or `diagonal_directions`.
            about: A cell on the line. By default it is the origin, which suits a vector.
        """
        a, b = self._checked("direction", direction)._pair
        across_axes = (a, b, a - b, a + b) + (a + 2 * b, 2 * a + b) * self._SKEW
        if a == b == 0 or 0 not in across_axes:
            raise FieldError("direction", "one of a grid's directions or diagonals", direction)
        x, y = (0, 0) if about is None else self._checked("about", about)._pair
        c, d = self._pair
        along, length = 2 * direction._dot(type(self)(c - x, d - y)), direction._dot(direction)
        return type(self)(2 * x - c + along * a // length, 2 * y - d + along * b // length)

    def _dot(self, other: Self) -> int:
        """Return twice the dot product, which is whole."""
        (a, b), (c, d) = self._pair, other._pair
        return 2 * (a * c + b * d) + self._SKEW * (a * d + b * c)

    @classmethod
    def _checked(cls, field: str, value: Self) -> Self:
        if type(value) is not cls:
            source = "grid.cell" if field == "about" else "grid.direction"
            raise FieldError(field, f"a {cls.__name__}, such as {source} gives", value)
        return value


_NEAR = 2049  # Keys are small, and so quick, while the first coordinate is within this of 0.
_ROW = 2 * _NEAR + 1
_KINDS = 5  # A key's remainder: 0 and 1 for near and far squares, 2 and 3 for hexes, 4 for points.


def _far_key(a: int, b: int) -> int:
    """Give any pair of integers a number of its own, by Cantor's pairing."""
    a, b = (2 * n if n >= 0 else -2 * n - 1 for n in (a, b))
    return ((a + b) * (a + b + 1) // 2 + b) * _KINDS + 1


@attrs.frozen(init=False, order=True, weakref_slot=False, getstate_setstate=False)
class Square(_Vector):
    """A cell of a square grid. It never equals a `Hex` or a tuple.

    Attributes:
        x: The column, rising to the east.
        y: The row, rising to the north.

    Examples:
        >>> Square(1, 1) + 2 * Square(0, 1)
        Square(x=1, y=3)
    """

    _SKEW: ClassVar[int] = 0

    x: int
    y: int

    def __init__(self, x: int, y: int) -> None:
        if type(x) is not int or type(y) is not int:
            x, y = check_whole("x", x), check_whole("y", y)
        _set_x(self, x)
        _set_y(self, y)
        _set_key(self, (y * _ROW + x) * _KINDS if abs(x) <= _NEAR else _far_key(x, y))

    def __hash__(self) -> int:
        # Unlike the hash that attrs writes, this does not depend on PYTHONHASHSEED, so neither
        # does the order of a set of cells.
        return hash(self._key)


@attrs.frozen(init=False, order=True, weakref_slot=False, getstate_setstate=False)
class Hex(_Vector):
    """A cell of a hex grid, in axial coordinates. It never equals a `Square` or a tuple.

    The neighbours of `0,0`, as `q,r`:

    ```text
       flat tops          pointy tops
          0,1             -1,1   0,1
    -1,1       1,0
          0,0          -1,0   0,0   1,0
    -1,0       1,-1
          0,-1            0,-1   1,-1
    ```

    Attributes:
        q: The column, with flat tops.
        r: The row, with pointy tops.

    Examples:
        >>> Hex(2, -1).cube
        (2, -1, -1)
        >>> Hex.from_offset(*Hex(2, -1).to_offset("odd-q"), "odd-q")
        Hex(q=2, r=-1)
    """

    _SKEW: ClassVar[int] = 1

    q: int
    r: int

    def __init__(self, q: int, r: int) -> None:
        if type(q) is not int or type(r) is not int:
            q, r = check_whole("q", q), check_whole("r", r)
        _set_q(self, q)
        _set_r(self, r)
        key = (r * _ROW + q) * _KINDS if abs(q) <= _NEAR else _far_key(q, r)
        _set_key(self, key + 2)

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def cube(self) -> tuple[int, int, int]:
        """The cube coordinates `(q, r, s)`, which sum to 0."""
        return self.q, self.r, -self.q - self.r

    @classmethod
    def from_cube(cls, q: int, r: int, s: int) -> Self:
        """Make a cell from cube coordinates, which must sum to 0."""
        cell = cls(q, r)
        if as_int(s) != cell.cube[2]:
            raise FieldError("s", f"{cell.cube[2]}, so that q + r + s is 0", s)
        return cell

    def to_offset(self, layout: Offset) -> tuple[int, int]:
        """Return `(column, row)` in an offset layout.

        `"odd-q"` and `"even-q"` are for flat tops, and push those columns half a cell towards the
        higher rows. `"odd-r"` and `"even-r"` do the same to the rows of pointy tops.
        """
        across, along = _stagger(self.q, self.r, layout)
        return self.q + across, self.r + along

    @classmethod
    def from_offset(cls, column: int, row: int, layout: Offset) -> Self:
        """Make a cell from its place in an offset layout: the inverse of `to_offset`."""
        column, row = check_whole("column", column), check_whole("row", row)
        return cls(column, row) - cls(*_stagger(column, row, layout))

    def to_doubled(self, top: Top) -> tuple[int, int]:
        """Return `(column, row)` in doubled coordinates, whose sum is even.

        With `"flat"` tops rows are counted in half cells, and with `"pointy"` tops columns are.
        """
        if check_top(top) == "flat":
            return self.q, 2 * self.r + self.q
        return 2 * self.q + self.r, self.r

    @classmethod
    def from_doubled(cls, column: int, row: int, top: Top) -> Self:
        """Make a cell from its doubled coordinates: the inverse of `to_doubled`."""
        column, row = check_whole("column", column), check_whole("row", row)
        if (column + row) % 2:
            raise FieldError("column + row", "even", column + row)
        if check_top(top) == "flat":
            return cls(column, (row - column) // 2)
        return cls((column - row) // 2, row)


@attrs.frozen(repr=False, order=True, weakref_slot=False, getstate_setstate=False)
class Point(_Keyed):
    """A cell of a `Graph`. It never equals its name.

    Attributes:
        name: One word.

    Examples:
        >>> from boardrules.topology import Graph
        >>> Graph([("inn", "mill")]).cell("Inn") == Point("inn")
        True
    """

    name: str

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or self.name.split() != [self.name]:
            raise FieldError("the name of a point", "one word", self.name)
        number = int.from_bytes(b"\1" + self.name.encode("utf-8", "surrogatepass"))
        object.__setattr__(self, "_key", number * _KINDS + 4)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"Point({self.name!r})"

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return Point, (self.name,)


Square._a, Square._b = (vars(Square)[name] for name in "xy")
Hex._a, Hex._b = (vars(Hex)[name] for name in "qr")
# A frozen class refuses assignment, so its constructor writes to the slots themselves.
_set_key = vars(_Keyed)["_key"].__set__
_set_x, _set_y = (vars(Square)[name].__set__ for name in "xy")
_set_q, _set_r = (vars(Hex)[name].__set__ for name in "qr")


def check_top(top: Top) -> Top:
    """Return `top` if it is `"flat"` or `"pointy"`, or raise `FieldError`."""
    return check_choice("top", top, ("flat", "pointy"))


def _stagger(q: int, r: int, layout: Offset) -> tuple[int, int]:
    even = check_choice("layout", layout, _OFFSETS).startswith("even")
    return (0, (q + even) // 2) if layout.endswith("q") else ((r + even) // 2, 0)


CellT = TypeVar("CellT", Square, Hex)
"""`Square` or `Hex`, for code that works on any `Grid[CellT]` or `CellSet[CellT]`."""

PlaceT = TypeVar("PlaceT", Square, Hex, Point)
"""`Square`, `Hex` or `Point`, for code that works on any `Board[PlaceT]`, a graph included."""


def _letters(column: int) -> str:
    """Name a column from 0 as a spreadsheet does: a to z, then aa, ab and so on."""
    more, last = divmod(column, 26)
    return (_letters(more - 1) if more else "") + chr(ord("a") + last)


def cell_name(column: int, row: int) -> str:
    """Name the cell in a column and a row, both from 0, as a `SquareGrid` does.

    Examples:
        >>> cell_name(0, 0), cell_name(26, 9)
        ('a1', 'aa10')
    """
    return f"{_letters(check_whole('column', column, 0))}{check_whole('row', row, 0) + 1}"


def looks_like_name(text: str) -> bool:
    """Tell whether text has the form of a name, on a grid of any size.

    A parser can then say that a cell is off the board, and not that the text is not a move.

    Examples:
        >>> looks_like_name("z99"), looks_like_name("pass")
        (True, False)
    """
    head = text.rstrip("0123456789")
    return head != text and head.isascii() and head.isalpha()


def name_order(name: str) -> tuple[int, str, int, str]:
    """Give a key that sorts names by their letters and then their number: a9, a10, z1, aa1."""
    head = name.rstrip("0123456789")
    return len(head), head, len(name), name
