import cmath
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.topology import HexGrid, Square, SquareGrid
from tests.topology.strategies import cells, grids

sizes = st.sampled_from([1, 0.25, 40, 33.3])
fractions = st.integers(-10, 110).map(lambda n: (n + 0.37) / 100)


def edges(grid, cell, size):
    corners = [complex(*corner) for corner in grid.corners(cell, size=size)]
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def depth(grid, cell, size, point):
    """How far inside a cell's outline a point is. Anticlockwise on a screen turns negative."""
    return min(-((point - a) / (b - a)).imag for a, b in edges(grid, cell, size))


@given(grids(), sizes)
def test_the_corners_fill_the_extent_exactly(grid, size):
    xs, ys = zip(*(corner for c in grid for corner in grid.corners(c, size=size)), strict=True)
    box = min(xs), min(ys), max(xs), max(ys)
    assert box == pytest.approx((0, 0, *grid.extent(size=size)), abs=1e-9)


@given(grids(), sizes, st.data())
def test_a_cell_is_a_regular_polygon_that_shares_an_edge_with_each_cell_a_size_away(
    grid, size, data
):
    cell = data.draw(cells(grid))
    centre, outline = complex(*grid.centre(cell, size=size)), edges(grid, cell, size)
    assert len(outline) == (4 if isinstance(grid, SquareGrid) else 6)
    for a, b in outline:
        assert cmath.phase((b - centre) / (a - centre)) == pytest.approx(-math.tau / len(outline))
        assert abs(a + b - 2 * centre) == pytest.approx(size)
    across = {grid.cell_at((p := a + b - centre).real, p.imag, size=size) for a, b in outline}
    near = {c for c in grid.neighbours(cell) if math.dist(grid.centre(c), grid.centre(cell)) < 1.1}
    assert across - {None} == near


@given(grids(), sizes, st.lists(st.tuples(fractions, fractions), min_size=8, max_size=8))
def test_a_click_finds_the_cell_whose_outline_holds_it(grid, size, clicks):
    width, height = grid.extent(size=size)
    for across, down in clicks:
        point = complex(across * width, down * height)
        deepest, cell = max((depth(grid, cell, size, point), cell) for cell in grid)
        if abs(deepest) > 1e-9:
            found = grid.cell_at(point.real, point.imag, size=size)
            assert found == (cell if deepest > 0 else None)


@given(grids(), sizes, st.data())
def test_a_click_just_inside_a_corner_finds_its_cell(grid, size, data):
    cell = data.draw(cells(grid))
    x, y = grid.centre(cell, size=size)
    for a, b in grid.corners(cell, size=size):
        assert grid.cell_at(x + 0.99 * (a - x), y + 0.99 * (b - y), size=size) == cell


@pytest.mark.parametrize(
    ("grid", "bearings"),
    [
        (SquareGrid(3, 3, diagonals=True), {"E": 0, "NE": 45, "N": 90, "SW": -135, "S": -90}),
        (HexGrid.hexagon(2), {"NE": 30, "N": 90, "NW": 150, "SW": -150, "S": -90, "SE": -30}),
        (HexGrid.hexagon(2, top="pointy"), {"E": 0, "NE": 60, "NW": 120, "SW": -120, "SE": -60}),
    ],
    ids=["squares", "flat", "pointy"],
)
def test_north_is_up_and_east_is_right(grid, bearings):
    middle = grid.cell("b2")
    for point, degrees in bearings.items():
        (x, y), (to_x, to_y) = grid.centre(middle), grid.centre(middle + grid.direction(point))
        assert math.degrees(math.atan2(y - to_y, to_x - x)) == pytest.approx(degrees)


def test_a_square_owns_the_pixels_on_its_top_and_left_edges():
    grid = SquareGrid(2, 2)
    found = [grid.cell_at(x, y, size=40) for x, y in [(0, 0), (39, 39), (40, 40), (79, 79)]]
    assert found == [Square(0, 1), Square(0, 1), Square(1, 0), Square(1, 0)]
    assert grid.cell_at(80, 0, size=40) is grid.cell_at(0, 80, size=40) is None


@pytest.mark.parametrize("x", [math.nan, math.inf, -math.inf, 10**400, -0.01], ids=range(5))
def test_a_point_that_is_nowhere_near_is_on_no_cell(x):
    assert HexGrid.hexagon(2).cell_at(x, 1) is HexGrid.hexagon(2).cell_at(1, x) is None


def test_points_and_sizes_may_be_any_real_numbers():
    assert SquareGrid(2, 2).cell_at(Fraction(1, 2), 0, size=Fraction(1, 3)) == Square(1, 1)
