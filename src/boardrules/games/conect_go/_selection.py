"""A list of moves as the bits that select them from a table, so that it is cheap to make."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any, Final, TypeVar, overload

T_co = TypeVar("T_co", covariant=True)

_DIGITS: Final = bytes.maketrans(b"01", bytes([0, 1]))


def nth_index(bits: int, n: int) -> int:
    """Return the index of the set bit that has `n` set bits below it, by bisection."""
    return bisect(range(bits.bit_length()), n, key=lambda bit: (bits & (2 << bit) - 1).bit_count())


class Selection(Sequence[T_co]):
    """The entries of a table at the set bits, then some more. It equals the tuple of them."""

    __slots__ = ("_bits", "_count", "_more", "_table")

    def __init__(self, table: tuple[Any, ...], bits: int, more: tuple[T_co, ...] = ()) -> None:
        self._table, self._bits, self._count, self._more = table, bits, bits.bit_count(), more

    def __len__(self) -> int:
        return self._count + len(self._more)

    def __iter__(self) -> Iterator[T_co]:
        wanted = bin(self._bits)[:1:-1].encode().translate(_DIGITS)
        return chain(compress(self._table, wanted), self._more)

    @overload
    def __getitem__(self, at: int) -> T_co: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T_co]: ...
    def __getitem__(self, at: int | slice) -> T_co | Sequence[T_co]:
        if type(at) is int and 0 <= at < self._count:
            selected: T_co = self._table[nth_index(self._bits, at)]
            return selected
        return tuple(self)[at]

    def index(self, value: object, *span: int) -> int:
        """Return the place of a value, as a tuple does."""
        return tuple(self).index(value, *span)

    def __eq__(self, other: object) -> bool:
        # Against another selection, the tuple gives way and that one's own method finishes.
        return tuple(self) == other

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (list(self),)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))
