"""How a game says what its variants are, with no import of Hypothesis."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar, runtime_checkable

T = TypeVar("T")


class Pick(Protocol):
    """Makes one choice for `HasVariants.draw_variant`."""

    def __call__(self, field: str, options: Sequence[T], /) -> T:
        """Return one of `options`, or the value that the caller fixed for `field`.

        List the simplest option first: a failing variant shrinks towards it. A choice that is
        only a part of a field takes any other name, and may be made many times.
        """


@runtime_checkable
class HasVariants(Protocol):
    """A rules class that `boardrules.testing.variants` can draw from.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Nim:
        ...     heap: int
        ...     most: int
        ...
        ...     @classmethod
        ...     def draw_variant(cls, pick):
        ...         heap = pick("heap", range(1, 20))
        ...         return cls(heap, most=pick("most", range(1, heap + 1)))
        >>> Nim.draw_variant(lambda field, options: options[0])
        Nim(heap=1, most=1)
    """

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build valid rules, leaving every choice to `pick`."""
