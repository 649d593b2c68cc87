import copy
import pickle

import pytest
from hypothesis import given

from boardrules.topology import Hex, HexGrid, Square, SquareGrid
from tests.support import run_python
from tests.topology.strategies import grids, hex_shapes, like, names, shapes


@given(shapes)
def test_the_order_and_repeats_of_the_given_cells_do_not_matter(grid):
    twin = like(grid, iter([*grid][::-1] * 2))
    assert (twin, hash(twin), list(twin)) == (grid, hash(grid), list(grid))


def test_grids_differ_by_cells_neighbours_tops_and_names():
    different = [
        SquareGrid(2, 3),
        SquareGrid(3, 2),
        SquareGrid(2, 3, diagonals=True),
        SquareGrid(2, 3).without("a1"),
        SquareGrid(2, 3).renamed({Square(0, 0): "home"}),
        SquareGrid.from_cells(cell + Square(1, 0) for cell in SquareGrid(2, 3)),
        HexGrid.rhombus(2, 3),
        HexGrid.rhombus(2, 3, top="pointy"),
        frozenset(SquareGrid(2, 3)),
    ]
    assert [different.count(grid) for grid in different] == [1] * len(different)


@given(grids())
def test_a_grid_survives_pickles_and_copies_and_its_caches_stay_out_of_them(grid):
    cold = pickle.dumps(grid)
    used = names(grid, grid), grid.extent(), grid.symmetries()
    assert pickle.dumps(grid) == cold
    for twin in pickle.loads(cold), copy.copy(grid), copy.deepcopy(grid):
        assert (twin, hash(twin)) == (grid, hash(grid))
        assert (names(twin, twin), twin.extent(), twin.symmetries()) == used
    assert pickle.loads(pickle.dumps(grid.symmetries())) == grid.symmetries()


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_reads_equal_values_and_takes_the_same_path(hash_seed):
    grid = HexGrid.hexagon(3).without("a1").renamed({Hex(0, 0): "a,b=(1)"})
    script = """
import pickle, sys
from boardrules.topology import Hex, HexGrid
grid, cells = pickle.load(sys.stdin.buffer)
own = HexGrid.hexagon(3).without("a1").renamed({Hex(0, 0): "a,b=(1)"})
assert {grid, cells} == {own, own.cell_set("a,b=(1) b2")}
print(hash(cells), grid.path(min(grid), max(grid), blocked=cells))
"""
    cells = grid.cell_set("a,b=(1) b2")
    printed = run_python("-c", script, hash_seed=hash_seed, stdin=pickle.dumps((grid, cells)))
    path = grid.path(min(grid), max(grid), blocked=cells)
    assert printed.strip() == f"{hash(cells)} {path}"


def test_a_grid_is_immutable():
    grid = SquareGrid(2, 2)
    with pytest.raises(AttributeError, match="immutable"):
        grid.width = 3
    with pytest.raises(AttributeError, match="immutable"):
        del grid.width


@given(hex_shapes)
def test_the_repr_of_a_whole_hex_shape_rebuilds_it(grid):
    assert eval(repr(grid)) == grid


@given(grids())
def test_a_repr_rebuilds_its_grid_or_does_not_pretend_to(grid):
    assert repr(grid).startswith("<") or eval(repr(grid)) == grid


def test_reprs_are_short():
    assert repr(SquareGrid(8, 7, diagonals=True)) == "SquareGrid(8, 7, diagonals=True)"
    assert repr(SquareGrid(8, 8).without("a1")) == "<SquareGrid of 63 cells>"
    assert repr(HexGrid.rhombus(11, 11, top="pointy")) == "HexGrid.rhombus(11, 11, top='pointy')"


def test_grids_that_are_made_alike_share_their_tables():
    for make in lambda: SquareGrid(7, 6), lambda: HexGrid.rhombus(5, 4).without("b2"):
        first = make()
        assert make().bitboard is first.bitboard
        assert make().symmetries() is first.symmetries()


def test_grids_that_differ_share_nothing():
    plain = SquareGrid(3, 3)
    renamed = plain.renamed({plain.cell("a1"): "home"})
    grids = [plain, renamed, SquareGrid(3, 3, diagonals=True), HexGrid.rhombus(3, 3)]
    grids += [HexGrid.rhombus(3, 3, top="pointy"), HexGrid.rectangle(3, 3)]
    assert len(set(grids)) == len({id(grid.bitboard) for grid in grids}) == 6
    assert (plain.find("home"), renamed.find("a1")) == (None, None)
