"""Which bit stands for which cell, and the tables that follow from that."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Generic, TypeAlias

from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, brief
from boardrules.topology._cells import CellT, PlaceT
from boardrules.topology._integers import flood, from_indices, grow, regions, select, shifted

#: An axis of a run: the cells near the centre along it, and the shifts that find a run in them.
Axis: TypeAlias = tuple[int, tuple[int, ...]]
#: A vector's `(origin, target)` by the origin's index, its step, and the origins that it suits.
Leap: TypeAlias = tuple[list[Any], int, int]

MAX_SPAN = 1000
_MOST_KEPT = 64


class Numbering(Generic[PlaceT]):
    """The bit index of each cell, on a board of any kind."""

    def __init__(self, at: Mapping[int, PlaceT]) -> None:
        self._at: dict[int, PlaceT] = dict(sorted(at.items()))
        #: The index of each cell, by its key.
        self._places: dict[int, int] = {cell._key: index for index, cell in self._at.items()}
        #: The same as a character, for `CellList`.
        self._code_of = {key: chr(index) for key, index in self._places.items()}
        self._cells: tuple[PlaceT, ...] = tuple(self._at.values())
        self._all: int = from_indices(self._at)

    @property
    def all(self) -> int:
        """The bits of all the cells."""
        return self._all

    @property
    def at(self) -> Mapping[int, PlaceT]:
        """The cell at each bit index, in the grid's order."""
        return MappingProxyType(self._at)

    def index(self, cell: PlaceT) -> int:
        """Return a cell's bit index. Raises `KeyError` for one that is not on the board."""
        return self._places[cell._key]

    def pack(self, cells: Iterable[PlaceT]) -> int:
        """Return the bits of some cells. Raises `KeyError` for one that is not on the board."""
        return from_indices([self._places[cell._key] for cell in cells])

    def unpack(self, bits: int) -> Iterator[PlaceT]:
        """Yield the cells of some bits, in the grid's order."""
        return select(self._table, bits)

    @cached_property
    def _table(self) -> list[PlaceT]:
        """The cells by index. What stands at an index that is not a cell is never read."""
        return [self._at.get(index, self._cells[0]) for index in range(self._all.bit_length())]

    @cached_property
    def _key_table(self) -> list[int]:
        return [cell._key for cell in self._table]


class Bitboard(Numbering[CellT]):
    """Which bit stands for which cell, and what depends on that. Get one from `grid.bitboard`.

    A *step* is the difference in bit index between two neighbours. A tuple of `steps` has one
    positive step for each pair of opposite directions.
    """

    def __init__(self, cells: Iterable[CellT]) -> None:
        listed = list(cells)
        pairs = [cell._pair for cell in listed]
        columns, rows = zip(*pairs, strict=True)
        self._width: int = max(columns) - min(columns) + 1
        self._height: int = max(rows) - min(rows) + 1
        check_span(self._width, self._height)
        self._stride: int = self._width + 1
        base = (1 - min(rows)) * self._stride + 1 - min(columns)
        places = (base + b * self._stride + a for a, b in pairs)
        super().__init__(dict[int, Any](zip(places, listed, strict=True)))

    @property
    def stride(self) -> int:
        """The step from one row to the next. The step along a row is 1."""
        return self._stride

    def step(self, vector: CellT) -> int:
        """Return how far the bit index moves along a vector."""
        a, b = vector._pair
        return b * self._stride + a

    def steps(self, directions: Iterable[CellT]) -> tuple[int, ...]:
        """Return one step for each axis among the directions."""
        return tuple(sorted({abs(self.step(direction)) for direction in directions}))

    def shift(self, bits: int, vector: CellT) -> int:
        """Move cells by a vector of any length. Those that land on no cell are lost."""
        across, up = vector._pair
        if abs(across) >= self._width or abs(up) >= self._height:
            return 0
        if abs(across) > 1:  # Farther than the spare column reaches: drop what would wrap.
            bits &= self._columns(self._width - abs(across)) << max(0, -across)
        return shifted(bits, self.step(vector)) & self._all

    def enclosed(self, wall: int, steps: tuple[int, ...]) -> int:
        """Return the cells from which no path leaves the board without stepping onto `wall`.

        A wall cell is tested like any other: it may start on the wall. A hole is off the board.
        """
        frame = (1 << (self._height + 2) * self._stride + 2) - 1
        outside = flood(frame ^ self._all, frame ^ wall, steps)
        return self._all & ~grow(outside, steps)

    def _columns(self, count: int) -> int:
        """Return the first columns of the bounding box, holes included."""
        one_per_row = ((1 << self._stride * self._height) - 1) // ((1 << self._stride) - 1)
        return ((1 << count) - 1) * one_per_row << self._stride + 1


def check_box(width: int, height: int) -> tuple[int, int]:
    """Check the two sizes of a shape."""
    return check_whole("width", width, 1, MAX_SPAN), check_whole("height", height, 1, MAX_SPAN)


def check_span(width: int, height: int) -> None:
    """Refuse a bounding box that is too large."""
    if max(width, height) > MAX_SPAN:
        raise BoardRulesError(
            f"a grid may span {MAX_SPAN} cells each way, and this one spans "
            f"{brief(width)} by {brief(height)}"
        )


class Probes:
    """A grid's tables for what a game asks at every move. Each is filled when first needed.

    A *window* is a set's bits round one cell: `bits << reach >> index`.
    """

    __slots__ = ("_board", "_steps", "arms", "leaps", "reach", "ring", "runs")

    def __init__(self, board: Bitboard[Any], steps: tuple[int, ...]) -> None:
        self._board, self._steps = board, steps
        self.runs, self.arms = lru_cache(_MOST_KEPT)(self._runs), cache(self._arms)
        #: By a vector's key.
        self.leaps: dict[int, Leap] = {}
        #: The reach of the window of a cell's neighbours, and their bits in it.
        self.reach = reach = steps[-1]
        self.ring = sum(1 << reach + step | 1 << reach - step for step in steps)

    def _runs(self, length: int) -> tuple[int, tuple[Axis, ...]]:
        """Return the reach of the window for the runs of a length, and its axes."""
        length = check_whole("length", length, 1)
        if length > max(self._board._width, self._board._height):
            return 0, ()
        # Folding a set onto itself doubles the run that each bit stands for, so a few folds do.
        spans = [min(1 << n, length - (1 << n)) for n in range((length - 1).bit_length())]
        reach = (length - 1) * self._steps[-1]
        return reach, tuple(
            (
                sum(1 << reach + n * step for n in range(1 - length, length)),
                tuple(span * step for span in spans),
            )
            for step in self._steps
        )

    def _arms(self, window: int) -> int:
        """Count the groups that some of a cell's neighbours form. There are at most 256 windows."""
        return sum(1 for _ in regions(window, self._steps))

    def add_leap(self, vector: Any) -> Leap:
        """Tabulate the moves along a vector."""
        board = self._board
        ends = board.shift(board._all, board._cells[0]._checked("vector", vector))
        step = board.step(vector) if ends else 0
        starts = shifted(ends, -step)
        table: list[Any] = [None] * starts.bit_length()
        for origin in board.unpack(starts):
            index = board.index(origin)
            table[index] = origin, board._at[index + step]
        if len(self.leaps) >= _MOST_KEPT:
            self.leaps.clear()
        return self.leaps.setdefault(vector._key, (table, step, starts))
