"""A count of positions that is cheap to extend, and never changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

_MOST_RECENT = 24


class Tally:
    """An immutable multiset. A longer one shares all but its last few entries with the shorter.

    It holds the keys themselves, so that it never takes two positions for one.
    """

    __slots__ = ("_hash", "_older", "_recent", "_size")

    def __init__(self, keys: Iterable[Hashable] = ()) -> None:
        self._older: dict[Hashable, int] = dict(Counter(keys))
        self._recent: dict[Hashable, int] = {}  # These counts replace the older ones.
        self._size = sum(self._older.values())
        self._hash = sum(hash((key,)) * count for key, count in self._older.items())

    def count(self, key: Hashable) -> int:
        """Return how often a key was added."""
        return self._recent.get(key) or self._older.get(key, 0)

    def adding(self, key: Hashable) -> Tally:
        """Return the tally with one more of a key."""
        longer = object.__new__(Tally)
        longer._older, longer._recent = self._older, self._recent | {key: self.count(key) + 1}
        if len(longer._recent) > _MOST_RECENT:
            longer._older, longer._recent = self._older | longer._recent, {}
        longer._size, longer._hash = self._size + 1, self._hash + hash((key,))
        return longer

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Hashable]:
        return Counter(self._older | self._recent).elements()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tally):
            return NotImplemented
        alike = self._hash == other._hash
        return alike and self._older | self._recent == other._older | other._recent

    def __hash__(self) -> int:
        return hash(self._hash)

    def __reduce__(self) -> tuple[object, ...]:
        return Tally, (tuple(self),)  # Another process hashes the keys differently.
