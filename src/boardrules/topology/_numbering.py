"""Which bit stands for which cell, on a board of any kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress
from types import MappingProxyType
from typing import Generic

from boardrules.topology._cells import PlaceT
from boardrules.topology._integers import flags, from_indices, indices

_SPARSE = 12  # With fewer than one bit in this many set, finding them beats passing over them all.


class Numbering(Generic[PlaceT]):
    """The bit index of each cell."""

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
        if bits.bit_count() * _SPARSE < bits.bit_length():
            return map(self._at.__getitem__, indices(bits))
        return compress(self._table, flags(bits))

    def _keys(self, bits: int) -> Iterator[int]:
        """Yield the keys of the cells of some bits."""
        if bits.bit_count() * _SPARSE < bits.bit_length():
            return map(self._key_table.__getitem__, indices(bits))
        return compress(self._key_table, flags(bits))

    @cached_property
    def _table(self) -> list[PlaceT]:
        """The cells by index. What stands at an index that is no cell is never read."""
        return [self._at.get(index, self._cells[0]) for index in range(self._all.bit_length())]

    @cached_property
    def _key_table(self) -> list[int]:
        return [cell._key for cell in self._table]
