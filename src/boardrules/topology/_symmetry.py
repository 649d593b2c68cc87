"""The turns and reflections that map a grid onto itself."""

from collections.abc import Iterator, Sequence
from typing import Generic, overload

import attrs

from boardrules.core._errors import FieldError
from boardrules.topology._cells import CellT
from boardrules.topology._cellset import CellSet


@attrs.frozen
class Symmetry(Generic[CellT]):
    """A map of a grid onto itself, from `Grid.symmetries`. Call it on a cell or a `CellSet`.

    Attributes:
        mirrored: Whether it first swaps a cell's two coordinates, which is a reflection.
        degrees: How far it then turns the grid, anticlockwise.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> grid = SquareGrid(3, 2)
        >>> [grid.name(symmetry(grid.cell("a1"))) for symmetry in grid.symmetries()]
        ['a1', 'c2', 'c1', 'a2']
        >>> grid.symmetries()[1](grid.cell_set("a1 b1"))
        CellSet('b2 c2')
    """

    mirrored: bool
    degrees: int
    _axes: tuple[CellT, CellT] = attrs.field(repr=False)
    _origin: CellT = attrs.field(repr=False)

    @overload
    def __call__(self, cell: CellT, /) -> CellT: ...
    @overload
    def __call__(self, cells: CellSet[CellT], /) -> CellSet[CellT]: ...
    def __call__(self, cell: CellT | CellSet[CellT], /) -> CellT | CellSet[CellT]:
        """Return the image of a cell, or of a set of cells."""
        if isinstance(cell, CellSet):
            return cell.grid.cell_set(map(self._image, cell))
        return self._image(cell)

    def _image(self, cell: CellT) -> CellT:
        kind = type(self._origin)
        if type(cell) is not kind:
            raise FieldError("cell", f"a {kind.__name__}, or a CellSet of them", cell)
        (a, b), (x, y) = cell._pair, self._origin._pair
        (ax, ay), (bx, by) = self._axes[0]._pair, self._axes[1]._pair
        return kind(x + a * ax + b * bx, y + a * ay + b * by)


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
