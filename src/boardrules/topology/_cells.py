"""Coordinates. A cell is also a vector: the difference of two cells, or a direction."""

from __future__ import annotations

from typing import Literal, Self, TypeAlias, TypeVar

import attrs

from boardrules.core._checks import check_choice
from boardrules.core._errors import FieldError

Offset: TypeAlias = Literal["odd-q", "even-q", "odd-r", "even-r"]
_OFFSETS: tuple[Offset, ...] = ("odd-q", "even-q", "odd-r", "even-r")


class _Vector:
    """The arithmetic of a pair of coordinates."""

    __slots__ = ()

    def __init__(self, a: int, b: int) -> None:
        raise NotImplementedError

    @property
    def _pair(self) -> tuple[int, int]:
        raise NotImplementedError

    def __add__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        (a, b), (c, d) = self._pair, other._pair
        return type(self)(a + c, b + d)

    def __sub__(self, other: Self) -> Self:
        if type(other) is not type(self):
            return NotImplemented
        (a, b), (c, d) = self._pair, other._pair
        return type(self)(a - c, b - d)

    def __neg__(self) -> Self:
        return self * -1

    def __mul__(self, times: int) -> Self:
        if not isinstance(times, int):
            return NotImplemented
        a, b = self._pair
        return type(self)(a * times, b * times)

    __rmul__ = __mul__


def _coordinate(_: object, field: attrs.Attribute[int], value: object) -> None:
    if type(value) is not int:
        raise FieldError(field.name, "a whole number", value)


@attrs.frozen(order=True, weakref_slot=False)
class Square(_Vector):
    """A cell of a square grid. It never equals a `Hex` or a tuple.

    Attributes:
        x: The column, rising to the east.
        y: The row, rising to the north.

    Examples:
        >>> Square(1, 1) + 2 * Square(0, 1)
        Square(x=1, y=3)
    """

    x: int = attrs.field(validator=_coordinate)
    y: int = attrs.field(validator=_coordinate)

    @property
    def _pair(self) -> tuple[int, int]:
        return self.x, self.y

    def __hash__(self) -> int:
        # Unlike the hash that attrs writes, this does not depend on PYTHONHASHSEED, so neither
        # does the order of a set of cells.
        return hash((self.x, self.y))


@attrs.frozen(order=True, weakref_slot=False)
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

    q: int = attrs.field(validator=_coordinate)
    r: int = attrs.field(validator=_coordinate)

    @property
    def _pair(self) -> tuple[int, int]:
        return self.q, self.r

    def __hash__(self) -> int:
        return hash((self.q, self.r))

    @property
    def cube(self) -> tuple[int, int, int]:
        """The cube coordinates `(q, r, s)`, which sum to 0."""
        return self.q, self.r, -self.q - self.r

    @classmethod
    def from_cube(cls, q: int, r: int, s: int) -> Self:
        """Make a cell from cube coordinates, which must sum to 0."""
        cell = cls(q, r)
        if type(s) is not int or s != -q - r:
            raise FieldError("s", f"{-q - r}, so that q + r + s is 0", s)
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
        for field, value in ("column", column), ("row", row):
            if type(value) is not int:
                raise FieldError(field, "a whole number", value)
        return cls(column, row) - cls(*_stagger(column, row, layout))


def _stagger(q: int, r: int, layout: Offset) -> tuple[int, int]:
    even = check_choice("layout", layout, _OFFSETS).startswith("even")
    return (0, (q + even) // 2) if layout.endswith("q") else ((r + even) // 2, 0)


CellT = TypeVar("CellT", Square, Hex)
"""`Square` or `Hex`, for code that works on any `Grid[CellT]` or `CellSet[CellT]`."""
