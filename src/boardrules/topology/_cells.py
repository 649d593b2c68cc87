"""Coordinates. A cell is also a vector: the difference of two cells, or a direction."""

from __future__ import annotations

from typing import Literal, Self, TypeAlias, TypeVar

import attrs

from boardrules.core._checks import as_int, check_choice, check_whole
from boardrules.core._errors import FieldError

Offset: TypeAlias = Literal["odd-q", "even-q", "odd-r", "even-r"]
_OFFSETS: tuple[Offset, ...] = ("odd-q", "even-q", "odd-r", "even-r")


class _Vector:
    """The arithmetic of a pair of coordinates."""

    __slots__ = ("_key",)

    #: A number that no other cell of any kind has. Grids look cells up by it, which needs no call.
    _key: int

    def __init__(self, a: int, b: int) -> None:
        raise NotImplementedError

    @property
    def _pair(self) -> tuple[int, int]:
        raise NotImplementedError

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._pair

    def __neg__(self) -> Self:
        return self * -1

    def __mul__(self, times: int) -> Self:
        factor = int(times) if isinstance(times, int) else as_int(times)
        if factor is None:
            return NotImplemented
        a, b = self._pair
        return type(self)(a * factor, b * factor)

    __rmul__ = __mul__


_NEAR = 2049  # Keys are small, and so quick, while the first coordinate is within this of 0.
_ROW = 2 * _NEAR + 1
_KINDS = 5  # The remainder of a key: 0 and 1 for squares, near and far, and 2 and 3 for hexes.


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

    x: int
    y: int

    def __init__(self, x: int, y: int) -> None:
        if type(x) is not int or type(y) is not int:
            x, y = check_whole("x", x), check_whole("y", y)
        _set_x(self, x)
        _set_y(self, y)
        key = (y * _ROW + x) * _KINDS if abs(x) <= _NEAR else _far_key(x, y)
        _set_key(self, key)

    @property
    def _pair(self) -> tuple[int, int]:
        return self.x, self.y

    def __add__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(self.x - other.x, self.y - other.y)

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

    q: int
    r: int

    def __init__(self, q: int, r: int) -> None:
        if type(q) is not int or type(r) is not int:
            q, r = check_whole("q", q), check_whole("r", r)
        _set_q(self, q)
        _set_r(self, r)
        key = (r * _ROW + q) * _KINDS if abs(q) <= _NEAR else _far_key(q, r)
        _set_key(self, key + 2)

    @property
    def _pair(self) -> tuple[int, int]:
        return self.q, self.r

    def __add__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(self.q + other.q, self.r + other.r)

    def __sub__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(self.q - other.q, self.r - other.r)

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
        higher rows. `"odd-r"` and `"even-r"` do the like to the rows of pointy tops.
        """
        across, along = _stagger(self.q, self.r, layout)
        return self.q + across, self.r + along

    @classmethod
    def from_offset(cls, column: int, row: int, layout: Offset) -> Self:
        """Make a cell from its place in an offset layout: the inverse of `to_offset`."""
        column, row = check_whole("column", column), check_whole("row", row)
        return cls(column, row) - cls(*_stagger(column, row, layout))


# A frozen class refuses assignment, so its constructor writes to the slots themselves.
_set_key = vars(_Vector)["_key"].__set__
_set_x, _set_y = (vars(Square)[name].__set__ for name in "xy")
_set_q, _set_r = (vars(Hex)[name].__set__ for name in "qr")


def _stagger(q: int, r: int, layout: Offset) -> tuple[int, int]:
    even = check_choice("layout", layout, _OFFSETS).startswith("even")
    return (0, (q + even) // 2) if layout.endswith("q") else ((r + even) // 2, 0)


CellT = TypeVar("CellT", Square, Hex)
"""`Square` or `Hex`, for code that works on any `Grid[CellT]` or `CellSet[CellT]`."""
