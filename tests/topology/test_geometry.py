import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.topology import Hex, HexGrid, Square, SquareGrid
from tests.topology.strategies import (
    around,
    cells,
    grids,
    kind,
    names,
    pair,
    steps_between,
    subsets,
)

CONVEX = [
    *[SquareGrid(5, 4, diagonals=eight) for eight in (False, True)],
    *[SquareGrid.triangle(6, diagonals=eight) for eight in (False, True)],
    *[SquareGrid.rhombus(4, diagonals=eight) for eight in (False, True)],
    *[HexGrid.rectangle(5, 4, top=top) for top in ("flat", "pointy")],
    HexGrid.hexagon(3),
    HexGrid.triangle(6),
    HexGrid.rhombus(5, 4),
]


@pytest.mark.parametrize("n", range(1, 7))
def test_each_shape_has_its_number_of_cells(n):
    assert len(HexGrid.hexagon(n)) == 3 * n * (n - 1) + 1
    assert len(SquareGrid.rhombus(n)) == n**2 + (n - 1) ** 2
    assert len(HexGrid.triangle(n)) == len(SquareGrid.triangle(n)) == n * (n + 1) // 2
    assert len(SquareGrid(n, 3)) == len(HexGrid.rhombus(n, 3)) == 3 * n
    assert len(HexGrid.rectangle(n, 3)) == len(HexGrid.rectangle(n, 3, top="pointy")) == 3 * n


@given(grids())
def test_a_grid_lists_each_cell_once_and_row_by_row(grid):
    assert list(grid) == sorted(set(grid), key=lambda cell: pair(cell)[::-1])
    assert len(grid) == len(list(grid))


@given(grids())
def test_neighbours_are_the_cells_one_step_away_in_the_order_of_the_directions(grid):
    own = set(grid)
    for cell in grid:
        stepped = [cell + direction for direction in grid.directions]
        assert set(stepped) == around(grid, cell)
        assert grid.neighbours(cell) == tuple(other for other in stepped if other in own)
        assert all((other in grid) == (other in own) for other in stepped)


@given(grids(), st.data())
def test_distance_is_a_metric_that_ignores_holes(grid, data):
    a, b, c = (data.draw(cells(grid)) for _ in range(3))
    assert grid.distance(a, b) == grid.distance(b, a) == steps_between(grid, a, b)
    assert (grid.distance(a, b) == 0) == (a == b)
    assert grid.distance(a, c) <= grid.distance(a, b) + grid.distance(b, c)


@given(grids(), st.data(), st.integers(-2, 2), st.integers(1, 2), st.sampled_from([1, -1]))
def test_a_ray_repeats_any_vector_up_to_the_edge_or_a_hole(grid, data, across, up, sign):
    start = data.draw(cells(grid))
    for vector in *grid.directions, sign * kind(grid)(across, up):
        onward = (start + n * vector for n in itertools.count(1))
        assert grid.ray(start, vector) == tuple(itertools.takewhile(set(grid).__contains__, onward))


@given(grids(), st.data())
def test_a_line_joins_its_ends_by_the_fewest_steps_and_is_the_same_both_ways(grid, data):
    start, end = data.draw(cells(grid)), data.draw(cells(grid))
    line = grid.line(start, end)
    assert (line[0], line[-1], len(line)) == (start, end, grid.distance(start, end) + 1)
    assert all(steps_between(grid, a, b) == 1 for a, b in itertools.pairwise(line))
    assert grid.line(end, start) == line[::-1]


@pytest.mark.parametrize("grid", CONVEX, ids=repr)
def test_on_a_whole_shape_the_true_line_touches_every_cell_of_a_line(grid):
    outlines = {cell: grid.corners(cell) for cell in grid}
    for start, end in itertools.combinations(grid, 2):
        (x, y), (to_x, to_y) = grid.centre(start), grid.centre(end)
        for cell in grid.line(start, end):
            assert cell in grid
            sides = [(a - x) * (to_y - y) - (b - y) * (to_x - x) for a, b in outlines[cell]]
            assert min(sides) < 1e-9
            assert max(sides) > -1e-9


def test_a_line_passes_over_a_hole():
    grid = SquareGrid(3, 1).without("b1")
    assert grid.line(Square(0, 0), Square(2, 0)) == (Square(0, 0), Square(1, 0), Square(2, 0))


@given(grids(), st.data())
def test_rings_and_discs_hold_the_cells_at_their_distances(grid, data):
    centre = data.draw(cells(grid))
    away = {cell: steps_between(grid, centre, cell) for cell in grid}
    for radius in *range(max(away.values()) + 2), 10**30:
        assert grid.ring(centre, radius) == {cell for cell in grid if away[cell] == radius}
        assert grid.disc(centre, radius) == {cell for cell in grid if away[cell] <= radius}


@given(grids())
def test_an_edge_is_the_cells_with_nothing_beyond_them(grid):
    if isinstance(grid, SquareGrid):
        points = "E NE N NW W SW S SE" if grid.diagonals else "E N W S"
    else:
        points = "NE N NW SW S SE" if grid.top == "flat" else "E NE NW W SW SE"
    assert tuple(map(grid.direction, points.split())) == grid.directions
    for point in points.split():
        assert grid.edge(point) == {c for c in grid if c + grid.direction(point) not in grid}


def test_hex_geometry_holds_at_negative_coordinates():
    grid = HexGrid.hexagon(9)
    ring = grid.ring(Hex(-3, 2), 2)
    assert [grid.distance(Hex(-3, 2), cell) for cell in ring] == [2] * 12
    line = grid.line(Hex(-7, -1), Hex(-2, -4))
    assert (line[0], line[-1], len(line)) == (Hex(-7, -1), Hex(-2, -4), 6)
    assert all(b in grid.neighbours(a) for a, b in itertools.pairwise(line))


@pytest.mark.parametrize("diagonals", [False, True])
def test_2_by_7_and_7_by_2_give_transposed_results(diagonals):
    def swapped(some):
        return {Square(cell.y, cell.x) for cell in some}

    tall, wide = SquareGrid(2, 7, diagonals=diagonals), SquareGrid(7, 2, diagonals=diagonals)
    assert (tall.width, tall.height) == tall.extent() == wide.extent()[::-1] == (2, 7)
    assert (names(tall, tall.edge("N")), names(wide, wide.edge("E"))) == ("a7 b7", "g1 g2")
    for cell in tall:
        (twin,) = swapped([cell])
        assert swapped(tall.neighbours(cell)) == set(wide.neighbours(twin))
        assert swapped(tall.ring(cell, 3)) == wide.ring(twin, 3)
        assert swapped(tall.ray(cell, Square(0, 1))) == set(wide.ray(twin, Square(1, 0)))


@pytest.mark.parametrize(
    ("grid", "count"),
    [
        (SquareGrid(4, 4), 8),
        (SquareGrid(4, 3), 4),
        (SquareGrid.triangle(4), 2),
        (SquareGrid.rhombus(3), 8),
        (SquareGrid(4, 4).without("b1"), 1),
        (SquareGrid(4, 4).without("b1 d2 c4 a3"), 4),
        (HexGrid.hexagon(3), 12),
        (HexGrid.hexagon(3).without("a1"), 2),
        (HexGrid.triangle(3), 6),
        (HexGrid.triangle(4), 6),
        (HexGrid.rhombus(3, 3), 4),
        (HexGrid.rhombus(4, 3), 2),
        (HexGrid.rectangle(5, 3), 2),
    ],
    ids=repr,
)
def test_each_shape_has_its_number_of_symmetries(grid, count):
    assert len({tuple(map(symmetry, grid)) for symmetry in grid.symmetries()}) == count
    assert len(grid.symmetries()) == count


@given(grids(), st.data())
def test_symmetries_are_a_group_that_keeps_the_cells_and_their_distances(grid, data):
    a, b, some = data.draw(cells(grid)), data.draw(cells(grid)), data.draw(subsets(grid))
    images = [tuple(map(symmetry, grid)) for symmetry in grid.symmetries()]
    assert images[0] == tuple(grid)
    for symmetry in grid.symmetries():
        assert {tuple(map(symmetry, image)) for image in images} == set(images)
        assert set(map(symmetry, grid)) == set(grid)
        assert grid.distance(symmetry(a), symmetry(b)) == grid.distance(a, b)
        assert symmetry(grid.cell_set(some)).grow() == set(
            map(symmetry, grid.cell_set(some).grow())
        )


@pytest.mark.parametrize(
    "grid", [SquareGrid(3, 3), HexGrid.hexagon(3), HexGrid.hexagon(3, top="pointy")], ids=repr
)
def test_a_symmetry_mirrors_and_then_turns_anticlockwise_as_it_says(grid):
    def bearing(cell):
        (x, y), (width, height) = grid.centre(cell), grid.extent()
        return math.degrees(math.atan2(height / 2 - y, x - width / 2))

    a, b = pair(cell := list(grid)[1])
    for symmetry in grid.symmetries():
        before = kind(grid)(b, a) if symmetry.mirrored else cell
        turn = round(bearing(symmetry(cell)) - bearing(before))
        assert turn % 360 == symmetry.degrees
