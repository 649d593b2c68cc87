"""What a game asks at every move, against plain readings."""

import collections
import itertools
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import BoardRulesError
from boardrules.topology import CellSet, Hex, HexGrid, Square, SquareGrid
from tests.topology.strategies import cells, graphs, grids, subsets


@given(grids() | graphs(), st.data())
def test_one_cell_is_added_removed_or_moved(board, data):
    plain, a, b = data.draw(subsets(board)), data.draw(cells(board)), data.draw(cells(board))
    some = board.cell_set(plain)
    assert (some.with_cell(a), some.without_cell(a)) == (plain | {a}, plain - {a})
    assert some.moved(a, b) == plain - {a} | {b}
    assert type(some.moved(a, b)) is type(some.with_cell(a)) is CellSet
    assert CellSet.from_bits(board, some.bits | ~(~board.cell_set()).bits) == some


@given(grids(), st.data())
def test_a_run_is_found_through_each_of_its_cells_and_no_other(grid, data):
    some = grid.cell_set(data.draw(subsets(grid)))
    for cell in grid:
        rays = ((grid.ray(cell, way), grid.ray(cell, -way)) for way in grid.directions)
        arms = ([len([*itertools.takewhile(some.__contains__, r)]) for r in both] for both in rays)
        longest = 1 + max(map(sum, arms)) if cell in some else 0
        assert [some.has_run(cell, n) for n in range(1, 9)] == [n <= longest for n in range(1, 9)]


@given(grids() | graphs(), st.data())
def test_a_cell_joins_two_sets_if_every_path_between_them_needs_it(board, data):
    some = board.cell_set(data.draw(subsets(board)))
    one, other = (data.draw(st.sets(cells(board), min_size=1, max_size=3)) for _ in range(2))
    peer = nx.Graph({cell: board.neighbours(cell) for cell in board})

    def connected(stones):
        return any(
            part & one and part & other for part in nx.connected_components(peer.subgraph(stones))
        )

    needed = {cell for cell in some if not connected(some - {cell})} if connected(some) else set()
    assert {cell for cell in board if some.joins(cell, one, other)} == needed


def test_a_sample_is_any_of_its_choices_equally_often():
    some, rng = SquareGrid(3, 3).cell_set("a1 c1 b2 a3 c3"), random.Random(0)
    counts = collections.Counter(some.sample(2, rng) for _ in range(5000))
    assert set(counts) == set(map(frozenset, itertools.combinations(some, 2)))
    assert all(420 < count < 580 for count in counts.values())  # 500, give or take 21.
    assert (some.sample(0, rng), some.sample(5, rng)) == (set(), some)


@pytest.mark.parametrize("stranger", [Square(9, 9), Hex(0, 0), "a1", None])
def test_what_is_no_cell_of_the_grid_is_refused(stranger):
    some, a1 = SquareGrid(2, 2).cell_set("a1"), Square(0, 0)
    for call in (
        lambda: some.with_cell(stranger),
        lambda: some.without_cell(stranger),
        lambda: some.moved(a1, stranger),
        lambda: some.has_run(stranger, 2),
        lambda: some.joins(stranger, some, some),
    ):
        with pytest.raises(BoardRulesError, match="is not a cell of SquareGrid"):
            call()


def test_no_two_cells_share_a_key_however_far_out():
    numbers = [0, 1, -1, -2, 2049, 2050, -2049, -2050, 4099, 2**61 - 1, -(10**30)]
    every = [kind(a, b) for kind in (Square, Hex) for a in numbers for b in numbers]
    assert len({cell._key for cell in every}) == len(every)
    far = SquareGrid.from_cells([Square(10**30, -5), Square(10**30 + 1, -5)])
    assert hash(~far.cell_set()) == hash(frozenset(far))


def test_numpys_integers_become_plain_ones():
    three = np.int8(3)
    made = [Square(three, three), Square(1, 1) * three, Hex.from_offset(three, three, "odd-q")]
    assert {type(part) for cell in made for part in cell._pair} == {int}
    assert Hex.from_cube(three, np.int64(-3), np.uint8(0)) == Hex(3, -3)
    for make in SquareGrid.triangle, SquareGrid.rhombus, HexGrid.hexagon, HexGrid.triangle:
        assert make(np.uint8(3)) == make(3)
    assert HexGrid.rectangle(np.int8(100), np.int8(100)) == HexGrid.rectangle(100, 100)
    assert CellSet.from_bits(SquareGrid(12, 12), np.int64(1 << 14)) == {Square(0, 0)}
    assert len(SquareGrid(three, three).ring(Square(1, 1), np.uint8(1))) == 4
