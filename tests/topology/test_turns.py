"""Rotations, reflections, spirals, directions and sides."""

import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError
from boardrules.topology import Hex, HexGrid, Square, SquareGrid
from tests.topology.strategies import cells, far, grids, kind, like, names, sides, subsets, tops


def on_the_plane(grid, vector):
    """Return a vector as a complex number, with north up."""
    origin = vector * 0
    both = like(grid, [origin, vector])
    (x, y), (x2, y2) = both.centre(origin), both.centre(vector)
    return complex(x2 - x, y - y2)


@given(grids(), st.integers(-13, 13), st.data())
def test_a_rotation_turns_anticlockwise_about_its_centre(grid, steps, data):
    cell, about = data.draw(cells(grid)), data.draw(cells(grid))
    angle = steps * math.tau / (6 if kind(grid) is Hex else 4)
    expected = on_the_plane(grid, cell - about) * complex(math.cos(angle), math.sin(angle))
    assert on_the_plane(grid, cell.rotated(steps, about=about) - about) == pytest.approx(expected)
    assert cell.rotated(steps).rotated(-steps) == cell


@given(grids(), st.sampled_from([1, -3]), st.data())
def test_a_reflection_mirrors_across_its_line(grid, scale, data):
    cell, about = data.draw(cells(grid)), data.draw(cells(grid))
    way = data.draw(st.sampled_from(grid.directions + grid.diagonal_directions))
    axis = on_the_plane(grid, way)
    expected = (on_the_plane(grid, cell - about) / axis).conjugate() * axis
    image = cell.reflected(way * scale, about=about)
    assert on_the_plane(grid, image - about) == pytest.approx(expected)


@given(grids(), st.data())
def test_a_set_turns_as_its_cells_do_and_loses_those_that_leave(grid, data):
    some, about = grid.cell_set(data.draw(subsets(grid))), data.draw(cells(grid))
    way = grid.directions[1]
    assert some.rotated(1, about=about) == {c.rotated(1, about=about) for c in some} & set(grid)
    assert some.reflected(way, about=about) == {c.reflected(way, about=about) for c in some} & set(
        grid
    )


@pytest.mark.parametrize(
    ("field", "call"),
    [
        ("steps", lambda: Hex(1, 0).rotated(0.5)),
        ("about", lambda: Hex(1, 0).rotated(1, about=Square(0, 0))),
        ("direction", lambda: Square(1, 0).reflected(Square(2, 1))),
        ("direction", lambda: Hex(1, 0).reflected(Hex(3, 1))),
        ("direction", lambda: Hex(1, 0).reflected(Hex(0, 0))),
        ("direction", lambda: SquareGrid(1, 1).cell_set().reflected("N")),
        ("goal", lambda: SquareGrid(1, 1).towards(Square(0, 0), Square(0, 0))),
        ("column . row", lambda: Hex.from_doubled(1, 0, "flat")),
        ("point", lambda: SquareGrid(1, 1).side("up")),
    ],
)
def test_a_bad_argument_is_named(field, call):
    with pytest.raises(FieldError, match=f"^{field} must be"):
        call()


@given(grids(), st.integers(0, 4), st.data())
def test_a_spiral_is_that_of_the_whole_plane_without_the_missing_cells(grid, radius, data):
    centre = data.draw(cells(grid))
    span = range(-radius, radius + 1)
    plane = like(grid, [centre + kind(grid)(a, b) for a in span for b in span])
    whole = plane.spiral(centre, radius)
    assert grid.spiral(centre, radius) == tuple(cell for cell in whole if cell in grid)
    rings = [
        list(ring) for _, ring in itertools.groupby(whole, lambda c: plane.distance(centre, c))
    ]
    assert list(map(set, rings)) == [plane.ring(centre, n) for n in range(radius + 1)]
    for n, ring in enumerate(rings[1:], 1):
        assert ring[0] == centre + n * grid.directions[0]
        points = [on_the_plane(grid, cell - centre) for cell in ring]
        assert all((b / a).imag > 0 and abs(b - a) < 1.5 for a, b in itertools.pairwise(points))


@given(grids(), st.data())
def test_towards_is_the_direction_at_the_least_angle(grid, data):
    start = data.draw(cells(grid))
    for goal in list(set(grid) - {start})[:6]:
        turns = {
            d: on_the_plane(grid, d) / on_the_plane(grid, goal - start) for d in grid.directions
        }
        best = max(turns, key=lambda d: (round(turns[d].real / abs(turns[d]), 9), turns[d].imag))
        assert grid.towards(start, goal) == best


def test_the_diagonals_of_a_hex_are_two_steps_away_between_its_directions():
    cubes = [way.cube for way in HexGrid.hexagon(1).diagonal_directions]
    assert cubes == [(1, 1, -2), (-1, 2, -1), (-2, 1, 1), (-1, -1, 2), (1, -2, 1), (2, -1, -1)]


@given(st.builds(Hex, far, far), tops)
def test_doubled_coordinates_read_back_and_count_half_cells(cell, top):
    column, row = cell.to_doubled(top)
    assert Hex.from_doubled(column, row, top) == cell
    at = on_the_plane(HexGrid.hexagon(1, top=top), cell)
    halves, files = (row, column) if top == "flat" else (column, row)
    along, across = (at.imag, at.real) if top == "flat" else (at.real, at.imag)
    assert (halves, files) == pytest.approx((2 * along, across / math.sqrt(0.75)))


@given(sides, sides, tops)
def test_a_staggered_rectangle_has_four_sides(width, height, top):
    grid = HexGrid.rectangle(width, height, top=top)
    places = {cell: cell.to_offset("odd-q" if top == "flat" else "odd-r") for cell in grid}
    for point, axis, end in ("W", 0, 0), ("E", 0, width - 1), ("S", 1, 0), ("N", 1, height - 1):
        expected = {cell for cell, place in places.items() if place[axis] == end}
        assert grid.side(point) == grid.edge(point) == expected


@pytest.mark.parametrize(
    ("grid", "points"),
    [
        (HexGrid.hexagon(4), "E NE NW W SW SE"),
        (HexGrid.hexagon(4, top="pointy"), "NE N NW SW S SE"),
        (HexGrid.rhombus(4, 4), "E NW W SE"),
        (HexGrid.rhombus(4, 4, top="pointy"), "N NW S SE"),
        (HexGrid.triangle(4), "NE W SE"),
        (HexGrid.triangle(4, top="pointy"), "NE NW S"),
        (SquareGrid(4, 4), "E N W S"),
        (SquareGrid.triangle(4), "NE W S"),
        (SquareGrid.rhombus(4), "NE NW SW SE"),
    ],
    ids=str,
)
def test_the_sides_of_a_shape_make_up_its_rim_and_meet_at_its_corners(grid, points):
    found = [grid.side(point) for point in points.split()]
    rim = {cell for cell in grid if len(grid.neighbours(cell)) < len(grid.directions)}
    assert [len(side) for side in found] == [4] * len(found)
    assert set().union(*found) == rim
    assert all(len(a & b) == 1 for a, b in itertools.pairwise([*found, found[0]]))


def test_a_hole_is_an_edge_and_no_side():
    grid = SquareGrid(3, 3).without("b2")
    assert (names(grid, grid.side("N")), names(grid, grid.edge("N"))) == ("a3 b3 c3", "b1 a3 b3 c3")


def test_where_no_side_faces_a_point_there_is_one_tip():
    flat, pointy = HexGrid.hexagon(4), HexGrid.hexagon(4, top="pointy")
    tips = (
        flat.side("N"),
        pointy.side("E"),
        HexGrid.rhombus(4, 4).side("N"),
        SquareGrid(3, 3).side("NE"),
    )
    assert tips == ({Hex(0, 3)}, {Hex(3, 0)}, {Hex(3, 3)}, {Square(2, 2)})
