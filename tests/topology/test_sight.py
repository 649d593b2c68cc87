"""The field of view, against its definition and its laws."""

from hypothesis import given
from hypothesis import strategies as st

from boardrules.topology import HexGrid, SquareGrid
from tests.topology.strategies import cells, grids, shapes, subsets


def plainly_sees(grid, start, end, blocked):
    """Clip the line, shifted a little to each side, against the polygon of every cell."""
    (x, y), (x2, y2) = grid.centre(start), grid.centre(end)
    shape = [(a - x, b - y) for a, b in grid.corners(start)]
    edges = [way for way in grid.directions if isinstance(grid, HexGrid) or not way.x * way.y]

    def is_clear(side):
        here, centre = start, (x, y)
        while here != end:
            if here != start and (here in blocked or here not in grid):
                return False
            # The line leaves by the edge whose corners lie to its right and then to its left.
            lefts = [
                (centre[0] + a - x) * (y2 - y) - (centre[1] + b - y) * (x2 - x) > side * 1e-7
                for a, b in shape
            ]
            [leaves] = [n for n in range(len(shape)) if lefts[n] and not lefts[n - 1]]
            (a, b), (c, d) = shape[leaves - 1], shape[leaves]
            here, centre = here + edges[leaves - flat], (centre[0] + a + c, centre[1] + b + d)
        return True

    flat = getattr(grid, "top", None) == "flat"
    return is_clear(1) or is_clear(-1)


@st.composite
def scenes(draw):
    grid = draw(grids())
    walls = draw(subsets(grid)) & draw(subsets(grid))
    return grid, grid.cell_set(walls), draw(cells(grid))


@given(scenes())
def test_a_cell_is_seen_if_the_line_to_it_is_clear_after_a_tiny_shift(scene):
    grid, walls, start = scene
    seen = {end for end in grid if plainly_sees(grid, start, end, walls)}
    assert grid.visible(start, blocked=walls) == seen


@given(scenes())
def test_sight_is_mutual(scene):
    grid, walls, start = scene
    seers = {cell for cell in grid if start in grid.visible(cell, blocked=walls)}
    assert grid.visible(start, blocked=walls) == seers


@given(scenes())
def test_sight_is_the_same_under_every_symmetry(scene):
    grid, walls, start = scene
    for turn in grid.symmetries():
        assert grid.visible(turn(start), blocked=turn(walls)) == turn(
            grid.visible(start, blocked=walls)
        )


@given(scenes(), st.integers(0, 6))
def test_sight_never_passes_a_closed_wall_and_keeps_to_its_radius(scene, radius):
    grid, walls, start = scene
    seen = grid.visible(start, blocked=walls)
    assert seen <= grid.cell_set([start]).flood((~walls).with_cell(start)).grow()
    assert grid.visible(start, blocked=walls, radius=radius) == seen & grid.disc(start, radius)


@given(shapes, st.data())
def test_all_of_an_empty_shape_is_in_sight(grid, data):
    assert grid.visible(data.draw(cells(grid))) == set(grid)


def test_a_line_passes_one_wall_at_a_corner_but_not_between_two():
    grid = SquareGrid(3, 3, diagonals=True)
    assert grid.cell("c3") in grid.visible(grid.cell("a1"), blocked="b1")
    assert grid.visible(grid.cell("a1"), blocked="b1 a2") == grid.cell_set("a1 b1 a2")


def test_sight_is_exact_on_a_large_board():
    for grid in HexGrid.hexagon(14), SquareGrid(25, 25):
        walls, start = grid.cell_set(list(grid)[7::23]), list(grid)[len(grid) // 3]
        seen = {end for end in grid if plainly_sees(grid, start, end, walls)}
        assert grid.visible(start, blocked=walls) == seen
        assert len(grid) / 4 < len(seen) < len(grid) * 0.9
