"""The named operations on bare integers agree with the same ones on cells."""

import pytest

from boardrules.games.conect_go._territory import squares_beside
from boardrules.games.tortuga._heading import Heading
from boardrules.topology import Hex, HexGrid, Square, SquareGrid


def test_squares_beside_are_those_at_the_sides_of_some_and_the_corners_of_others():
    grid = SquareGrid(5, 4)
    board = grid.bitboard
    for cell in grid:
        bit = board.pack([cell])
        corners = {cell + Square(x, y) for x in (-1, 1) for y in (-1, 1)} & set(grid)
        assert squares_beside(bit, 0, board.stride) & board.all == board.pack(grid.neighbours(cell))
        assert squares_beside(0, bit, board.stride) & board.all == board.pack(corners)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_heading_steps_only_in_its_three_directions(sign):
    grid, ways = HexGrid.hexagon(3), [sign * way for way in (Hex(-1, 1), Hex(0, 1), Hex(1, 0))]
    board = grid.bitboard
    heading = Heading(map(board.step, ways))
    for start in grid:
        for end in grid:
            mover, target = board.pack([start]), board.pack([end])
            assert bool(heading.behind(target) & mover) == (end - start in ways)
            assert heading.can_advance(mover, 0, target) == (end - start in ways)
