"""A long list of cells that is cheap to copy with one cell fewer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Generic, overload

from boardrules.topology._bitboard import Bitboard, indices
from boardrules.topology._cells import CellT


class CellList(Sequence[CellT], Generic[CellT]):
    """An immutable sequence of cells, which equals and hashes as the tuple of them.

    Inside it is a string with one character for each cell's bit index. Copying that is one
    `memcpy`, where a tuple would have to touch every cell.
    """

    __slots__ = ("_cells", "_codes")

    def __init__(self, codes: str, cells: dict[str, CellT]) -> None:
        self._codes = codes
        self._cells: dict[str, CellT] = cells

    @staticmethod
    def of_all(board: Bitboard[CellT]) -> CellList[CellT]:
        """List every cell of a board."""
        cells = {chr(index): cell for index, cell in board.at.items()}
        return CellList("".join(cells), cells)

    def without(self, index: int) -> CellList[CellT]:
        """Leave out the cell with this bit index."""
        return CellList(self._codes.replace(chr(index), "", 1), self._cells)

    def without_all(self, bits: int) -> CellList[CellT]:
        """Leave out the cells of these bits."""
        codes = self._codes
        for index in indices(bits):
            codes = codes.replace(chr(index), "", 1)
        return CellList(codes, self._cells)

    def __len__(self) -> int:
        return len(self._codes)

    def __bool__(self) -> bool:
        return self._codes != ""

    @overload
    def __getitem__(self, at: int) -> CellT: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[CellT]: ...
    def __getitem__(self, at: int | slice) -> CellT | Sequence[CellT]:
        if type(at) is slice:
            return tuple(CellList(self._codes[at], self._cells))
        return self._cells[self._codes[at]]

    def __iter__(self) -> Iterator[CellT]:
        return map(self._cells.__getitem__, self._codes)

    def __eq__(self, other: object) -> bool:
        return (
            tuple(self) == tuple(other) if isinstance(other, CellList | tuple) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)
