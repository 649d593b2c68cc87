"""Each shape takes its options, and keeps to the limit on size."""

import pytest

from boardrules import BoardRulesError
from boardrules.topology import HexGrid, Square, SquareGrid


@pytest.mark.parametrize(
    ("make", "argument"),
    [(SquareGrid.triangle, 3), (SquareGrid.rhombus, 3), (SquareGrid.from_cells, SquareGrid(3, 3))],
)
def test_a_square_shape_has_four_neighbours_unless_asked_for_eight(make, argument):
    four, eight = make(argument), make(argument, diagonals=True)
    corner_to_corner = Square(0, 2), Square(2, 0)
    assert (four.distance(*corner_to_corner), eight.distance(*corner_to_corner)) == (4, 2)
    assert four != eight
    assert hash(four) != hash(eight)


def test_a_hex_triangle_may_have_pointy_tops():
    assert HexGrid.triangle(3, top="pointy").top == "pointy"


@pytest.mark.parametrize(
    ("make", "arguments"),
    [
        (SquareGrid, (1001, 1)),
        (SquareGrid, (1, 1001)),
        (SquareGrid.triangle, (1001,)),
        (SquareGrid.rhombus, (501,)),
        (HexGrid.hexagon, (501,)),
        (HexGrid.triangle, (1001,)),
        (HexGrid.rhombus, (1001, 1)),
        (HexGrid.rhombus, (1, 1001)),
    ],
)
def test_a_shape_past_the_limit_is_refused_by_its_argument(make, arguments):
    with pytest.raises(BoardRulesError, match=f"from 1 to {max(arguments) - 1}, got"):
        make(*arguments)


def test_a_symmetry_says_how_it_turns():
    turns = [(each.mirrored, each.degrees) for each in SquareGrid(3, 3).symmetries()]
    assert turns == [(mirrored, d) for mirrored in (False, True) for d in (0, 90, 180, 270)]


def test_a_set_from_another_grid_is_taken_by_its_cells():
    assert repr(SquareGrid(5, 5).cell_set(SquareGrid(3, 3).cell_set("b2"))) == "CellSet('b2')"


def test_points_are_at_size_one_by_default():
    grid = SquareGrid(3, 3)
    assert [grid.cell_at(*grid.centre(cell)) for cell in grid] == list(grid)
