"""Rules 5 to 9: which cells a polygon colours. Sets of cells are bits.

`Polygons.to_colour` is the rule. `closed_by` gives the same after one new mark, with less work.
"""

from itertools import combinations
from typing import TypeAlias

from boardrules.topology import Square
from boardrules.topology.bits import Bitboard, flood, grow, regions

#: A set of cells for each player.
Pair: TypeAlias = tuple[int, int]
#: In a patch: each pair of separate arms that the centre joins, and the marks that it may shut in.
Shape: TypeAlias = tuple[tuple[Pair, ...], int]


class Polygons(dict[int, Shape | None]):
    """Finds what a player's marks, the *wall*, enclose.

    No free cell is ever inside a wall. So a new mark can add to the inside in two ways only: it
    joins two arms that already meet elsewhere, or it takes the last way out from a mark beside it.
    Indexing by a patch (see `Board`) gives `None` if the patch rules both out.
    """

    def __init__(self, board: Bitboard[Square], fill: str, *, diagonal_links: bool) -> None:
        self._all, self._stride, self._fill = board.all, board.stride, fill
        self._diagonal_links = diagonal_links
        sides, corners = (1, board.stride), (board.stride - 1, board.stride + 1)
        # Rules 6 and 9: a path out steps diagonally only if marks do not link so.
        self._links = sides + corners if diagonal_links else sides
        self._paths = sides if diagonal_links else sides + corners
        self._edge = board.all & grow(~board.all, sides)
        self._centre = 1 << board.stride + 1
        self._patch = grow(self._centre, sides + corners)

    def inside(self, wall: int, outside: int = 0) -> int:
        """Rule 9: return the cells that have no path off the board, those of the wall included.

        Args:
            wall: The marks.
            outside: Any cells that are known to have such a path, to save searching.
        """
        outside = flood(outside | self._edge, self._all ^ wall, self._paths)
        return self._all & ~(self._edge | grow(outside, self._paths))

    def to_colour(self, player: int, marks: Pair, coloured: Pair, outside: int = 0) -> int:
        """Rules 5 and 7: return the cells that the player's polygons would colour now."""
        spared = coloured[0] | coloured[1]
        if self._fill != "all":
            spared |= marks[player]
        if self._fill == "empty":
            spared |= marks[1 - player]
        return self.inside(marks[player], outside) & ~spared

    def __missing__(self, patch: int) -> Shape | None:
        centre, links, paths = self._centre, self._links, self._paths
        ring = patch & ~centre
        arms = [arm for arm in regions(ring, links) if arm & grow(centre, links)]
        around = flood(centre, self._patch ^ ring, paths) ^ centre
        shut_in = ring & grow(centre, paths) & ~grow(around, paths) if self._fill == "all" else 0
        pairs = tuple(combinations(arms, 2))
        return self.setdefault(patch, (pairs, shut_in) if pairs or shut_in else None)

    def closed_by(self, index: int, shape: Shape, player: int, marks: Pair, coloured: Pair) -> int:
        """Return the cells that a new mark colours. `shape` is that of the patch round it."""
        loops = self.loops(marks[player], index, shape)
        if not (loops or shape[1]):
            return 0
        free = self._all ^ (marks[0] | marks[1] | coloured[0] | coloured[1])
        if loops:
            rows = (1 << loops.bit_length()) - (loops & -loops)  # Those that the loops span.
            free &= ~self.inside(loops, ~rows)
        elif not shape[1] << index - self._stride - 1 & ~(self._edge | grow(free, self._paths)):
            return 0
        return self.to_colour(player, marks, coloured, outside=free)

    def loops(self, wall: int, index: int, shape: Shape) -> int:
        """Return a part of the wall that holds each loop which a new mark closes, or 0."""
        stride, mark = self._stride, 1 << index
        corner, rest, found = index - stride - 1, wall ^ mark, 0
        for one, other in shape[0]:
            # The arms grow in turn, so a short one ends the search however long the other is.
            one, other = one << corner, other << corner
            while not one & other:
                row = one | one << 1 | one >> 1  # With the next two lines, this is `grow`.
                source = row if self._diagonal_links else one
                grown = (row | source << stride | source >> stride) & rest
                if grown == one:
                    break
                one, other = other, grown
            else:
                found |= one | other | mark
        return found


def colour(cells: int, player: int, marks: Pair, coloured: Pair) -> tuple[Pair, Pair]:
    """Rule 8: the cells take the player's colour permanently, and any mark on them is gone."""
    x, o = coloured
    return (marks[0] & ~cells, marks[1] & ~cells), (x, o | cells) if player else (x | cells, o)
