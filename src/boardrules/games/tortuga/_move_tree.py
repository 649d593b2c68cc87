"""A list of moves that holds billions of chains in a few hundred nodes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from operator import eq
from typing import TypeAlias, overload

from boardrules.authoring import MoveList, brief
from boardrules.games.tortuga._moves import Chain, Move, new_chain

#: A step or a chain of one hop, and the ways to go on from it. `None` ends the move there.
Branch: TypeAlias = "tuple[Move, MoveTree | None]"


class MoveTree(MoveList[Move]):
    """Moves in the order of their branches. Chains that reach one cell share what follows."""

    __slots__ = ("_branches", "_starts")

    def __init__(self, branches: Iterable[Branch]) -> None:
        self._branches = tuple(branches)
        sizes = (1 if rest is None else rest._starts[-1] for _, rest in self._branches)
        #: The place of each branch's first move, and then the length.
        self._starts: list[int] = [0, *accumulate(sizes)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Move]:
        return self._after(None)

    def _after(self, begun: Move | None) -> Iterator[Move]:
        """Yield each move as the end of a chain that has begun."""
        for first, rest in self._branches:
            if rest is None:
                yield _join(begun, first)
            else:
                yield from rest._after(_join(begun, first))

    @overload
    def __getitem__(self, at: int) -> Move: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Move]: ...
    def __getitem__(self, at: int | slice) -> Move | Sequence[Move]:
        if isinstance(at, slice):
            return tuple(map(self.__getitem__, range(len(self))[at]))
        place = range(len(self))[at]
        number = bisect_right(self._starts, place) - 1
        first, rest = self._branches[number]
        return first if rest is None else _join(first, rest[place - self._starts[number]])

    def _find(self, move: object) -> int | None:
        first, later = move, None
        if type(move) is Chain and len(move.hops) > 1:
            first = new_chain(move.origin, move.hops[:1])
            later = new_chain(move.hops[0].landing, move.hops[1:])
        for start, (branch, rest) in zip(self._starts, self._branches, strict=False):
            if branch == first and (rest is None) == (later is None):
                place = 0 if rest is None else rest._find(later)
                return None if place is None else start + place
        return None

    def __contains__(self, move: object) -> bool:
        return self._find(move) is not None

    def count(self, value: object) -> int:
        """Return 1 for a move of the list, and otherwise 0."""
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int | None = None, /) -> int:  # type: ignore[override]
        """Return the place of a move."""
        place = self._find(value)
        if place is None or place not in range(len(self))[start:stop]:
            raise ValueError(f"{brief(value)} is not among the moves")
        return place

    def _best_first(self, score: Callable[[Move, bool, bool], float]) -> MoveTree:
        """Sort the branches of every node by the best sum of scores that they lead to.

        Args:
            score: Given a branch's step or hop, and whether that is a move's first and its last.
        """
        done: dict[int, tuple[float, MoveTree]] = {}

        def sort(tree: MoveTree) -> tuple[float, MoveTree]:
            if id(tree) not in done:
                scored = []
                for part, rest in tree._branches:
                    later, rest = (0, None) if rest is None else sort(rest)
                    scored.append((score(part, tree is self, rest is None) + later, (part, rest)))
                scored.sort(key=lambda entry: -entry[0])
                done[id(tree)] = scored[0][0], MoveTree(branch for _, branch in scored)
            return done[id(tree)]

        return sort(self)[1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | MoveList):
            return NotImplemented
        return self is other or (len(self) == len(other) and all(map(eq, self, other)))

    __hash__ = MoveList.__hash__

    def __repr__(self) -> str:
        return f"<{len(self):,} moves: {', '.join(map(repr, islice(self, 2)))}, ...>"

    def __reduce__(self) -> tuple[object, ...]:
        return MoveTree, (self._branches,)


def _join(begun: Move | None, more: Move) -> Move:
    if type(begun) is Chain and type(more) is Chain:
        return new_chain(begun.origin, begun.hops + more.hops)
    return more
