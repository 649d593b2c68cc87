"""Pieces that go one way: which of them can step or hop, for all of them at once."""

from __future__ import annotations

from collections.abc import Iterable


class Heading:
    """Three directions whose steps on a `Bitboard` all have one sign."""

    __slots__ = ("_rising", "_steps")

    def __init__(self, steps: Iterable[int]) -> None:
        a, b, c = steps
        self._rising = a > 0
        self._steps = abs(a), abs(b), abs(c)

    def behind(self, targets: int) -> int:
        """Return the bits from which one step reaches a target. Some may be no cells."""
        a, b, c = self._steps
        if self._rising:
            return targets >> a | targets >> b | targets >> c
        return targets << a | targets << b | targets << c

    def can_advance(self, movers: int, over: int, onto: int) -> bool:
        """Tell whether any of `movers` has a step, or a hop across `over`, to a cell of `onto`."""
        straight = self._steps[1]
        if movers & (onto >> straight if self._rising else onto << straight):  # Nearly always.
            return True
        return movers & (self.behind(onto) | self.hopping(over, onto)) != 0

    def hopping(self, over: int, onto: int) -> int:
        """Return the bits from which one hop crosses a cell of `over` to a cell of `onto`."""
        a, b, c = self._steps
        if self._rising:
            return (onto >> a & over) >> a | (onto >> b & over) >> b | (onto >> c & over) >> c
        return (onto << a & over) << a | (onto << b & over) << b | (onto << c & over) << c
