"""The turns and reflections that map a grid onto itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Generic

import attrs

from boardrules.topology._cells import CellT


@attrs.frozen
class Symmetry(Generic[CellT]):
    """A map of a grid onto itself, from `Grid.symmetries`. Call it on a cell.

    Attributes:
        mirrored: Whether it first swaps a cell's two coordinates, which is a reflection.
        degrees: How far it then turns the grid, anticlockwise.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(3, 2)
        >>> [grid.name(symmetry(grid.cell("a1"))) for symmetry in grid.symmetries()]
        ['a1', 'c2', 'c1', 'a2']
    """

    mirrored: bool
    degrees: int
    _axes: tuple[CellT, CellT] = attrs.field(repr=False)
    _origin: CellT = attrs.field(repr=False)

    def __call__(self, cell: CellT) -> CellT:
        """Return the image of a cell."""
        a, b = cell._pair
        return self._origin + self._axes[0] * a + self._axes[1] * b


def symmetries(cells: Sequence[CellT], edges: Sequence[CellT]) -> Iterator[Symmetry[CellT]]:
    """Try every turn and reflection of the lattice, whose `edges` run anticlockwise from 1,0."""
    shape, first = set(cells), min(cells)
    for mirrored in (False, True):
        for turn, edge in enumerate(edges):
            following = edges[(turn + 1) % len(edges)]
            axes = (following, edge) if mirrored else (edge, following)
            degrees = 360 * turn // len(edges)
            about_origin = Symmetry(mirrored, degrees, axes, edge * 0)
            images = [about_origin(cell) for cell in cells]
            slide = first - min(images)
            if all(image + slide in shape for image in images):
                yield Symmetry(mirrored, degrees, axes, slide)
