import tracemalloc
from itertools import product

import attrs
import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules.topology import HexGrid, Square, SquareGrid
from tests.topology.strategies import around, cells, graph, grids, names, subsets

thorough = settings(max_examples=2 * settings.default.max_examples)


@thorough
@given(grids(), st.data())
def test_a_path_is_as_short_as_the_one_that_networkx_finds(grid, data):
    start, blocked = data.draw(cells(grid)), data.draw(subsets(grid))
    open_ground = graph(grid, set(grid) - blocked | {start})
    lengths = nx.shortest_path_length(open_ground, start)
    for goal in grid:
        path = grid.path(start, goal, blocked=blocked)
        if goal in lengths:
            assert (path[0], path[-1], len(path) - 1) == (start, goal, lengths[goal])
            assert nx.is_path(open_ground, path)
        else:
            assert path is None


@thorough
@given(grids(), st.data())
def test_regions_and_floods_are_the_components_that_networkx_finds(grid, data):
    area, seeds = data.draw(subsets(grid)), data.draw(subsets(grid))
    components = list(nx.connected_components(graph(grid, area)))
    components.sort(key=lambda part: min(map(list(grid).index, part)))
    assert list(grid.cell_set(area).regions()) == components
    seeded = [part for part in components if part & seeds]
    assert grid.cell_set(seeds).flood(area) == set().union(*seeded)


@thorough
@given(grids(), st.data())
def test_enclosed_cells_are_the_components_that_touch_nothing_off_the_grid(grid, data):
    wall, own = data.draw(subsets(grid)), set(grid)
    parts = nx.connected_components(graph(grid, own - wall))
    sealed = [part for part in parts if all(around(grid, cell) <= own for cell in part)]
    assert grid.cell_set(wall).enclosed() == set().union(*sealed)


def test_a_diamond_encloses_its_middle_unless_steps_are_diagonal():
    diamond = "b1 a2 c2 b3"
    assert SquareGrid(3, 3).cell_set(diamond).enclosed() == {Square(1, 1)}
    assert not SquareGrid(3, 3, diagonals=True).cell_set(diamond).enclosed()


def test_the_edge_closes_nothing_and_a_hole_is_a_way_out():
    assert not SquareGrid(3, 3).cell_set("b1 a2").enclosed()
    grid = HexGrid.hexagon(4)
    middle = grid.cell("d4")
    assert grid.ring(middle, 2).enclosed() == grid.disc(middle, 1)
    assert not grid.without([middle]).cell_set(grid.ring(middle, 2)).enclosed()


def test_obstacles_and_areas_can_be_given_by_name():
    grid = SquareGrid(3, 3)
    path = grid.path(grid.cell("a1"), grid.cell("c1"), blocked="b1 b2")
    assert names(grid, path) == "a1 a2 a3 b3 c3 c2 c1"
    assert names(grid, grid.cell_set("a1").flood("a1 a2 c3")) == "a1 a2"


def test_a_long_maze_does_not_take_a_board_of_memory_for_each_step():
    walls = [Square(x + y // 2 % 2, y) for y in range(1, 99, 2) for x in range(99)]
    grid = SquareGrid(100, 99)
    blocked = grid.cell_set(walls)
    tracemalloc.start()
    try:
        path = grid.path(Square(0, 0), Square(0, 98), blocked=blocked)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(path) == len(grid) - len(walls)
    assert peak < 200 * len(path)


OPEN_GROUND = [SquareGrid(6, 5), SquareGrid(6, 5, diagonals=True), HexGrid.hexagon(4)]


@pytest.mark.parametrize("grid", OPEN_GROUND, ids=repr)
def test_a_path_over_open_ground_is_the_straight_line(grid):
    for start, goal in product(grid, grid):
        assert grid.path(start, goal) == grid.line(start, goal)


@pytest.mark.parametrize("grid", OPEN_GROUND, ids=repr)
def test_a_path_with_even_costs_keeps_to_the_line(grid):
    for start, goal in product(list(grid)[::4], grid):
        path = grid.path(start, goal, cost=lambda a, b: 2)
        for cell, straight in zip(path, grid.line(start, goal), strict=True):
            assert stray(cell, start, goal) == stray(straight, start, goal)


def stray(cell, start, goal):
    (a, b), (across, up) = attrs.astuple(cell - start), attrs.astuple(goal - start)
    return abs(a * up - b * across)


@pytest.mark.parametrize("cost", [None, lambda a, b: 1])
def test_a_path_leaves_the_line_only_to_pass_an_obstacle(cost):
    grid = SquareGrid(9, 9, diagonals=True)
    path = grid.path(grid.cell("a5"), grid.cell("i5"), blocked="e5 e4", cost=cost)
    assert names(grid, path) == "a5 b5 c5 d5 e6 f5 g5 h5 i5"
