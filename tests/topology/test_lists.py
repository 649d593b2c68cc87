import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError
from boardrules.authoring import CellList, Selection, Steps
from boardrules.games import six
from boardrules.topology import SquareGrid
from tests.support import NOT_MOVES
from tests.topology.strategies import grids, kind, subsets


def assert_like_a_tuple(ours, plain):
    assert (len(ours), hash(ours), repr(ours)) == (len(plain), hash(plain), repr(plain))
    assert ours == plain == pickle.loads(pickle.dumps(ours)) == ours != list(plain)
    assert tuple(ours[at] for at in range(-len(plain), len(plain))) == plain * 2
    assert (ours[1::2], ours[:1], tuple(reversed(ours))) == (plain[1::2], plain[:1], plain[::-1])
    assert [ours.index(item) for item in plain[::17]] == list(range(0, len(plain), 17))
    with pytest.raises(IndexError):
        ours[len(plain)]


@given(st.lists(st.sets(st.integers(0, 299)), max_size=3), st.sampled_from([(), ("a", "b")]))
def test_a_selection_is_the_tuple_of_what_its_bits_select(chosen, more):
    tables = [[(table, at) for at in range(300)] for table in range(len(chosen))]
    selection = Selection(tables, [sum(1 << at for at in places) for places in chosen], more)
    entries = [(table, at) for table, places in enumerate(chosen) for at in sorted(places)]
    assert_like_a_tuple(selection, (*entries, *more))


GRID = SquareGrid(20, 15)


@given(st.lists(st.sampled_from(list(GRID)), min_size=1, unique=True))
def test_a_cell_list_is_the_tuple_of_the_cells_that_are_left(gone):
    cells = CellList(~GRID.cell_set()).without(gone[0]).without_all(GRID.cell_set(gone[1:]))
    left = set(GRID) - set(gone)
    assert_like_a_tuple(cells, tuple(cell for cell in GRID if cell in left))
    assert [cell in cells for cell in (*GRID, "a1", [])] == [c in left for c in GRID] + [False] * 2
    assert type(pickle.loads(pickle.dumps(cells))) is CellList


@given(grids(), st.data())
def test_steps_are_the_tuple_of_each_way_that_each_piece_can_go(grid, data):
    near = st.integers(-7, 7) | st.integers(-1, 1)
    vectors = data.draw(st.lists(st.builds(kind(grid), near, near), max_size=3, unique=True))
    pieces = grid.cell_set(data.draw(subsets(grid)))
    ways = [(vector, grid.cell_set(data.draw(subsets(grid)))) for vector in vectors]
    plain = tuple((at, at + way) for way, ends in ways for at in pieces if at + way in ends)
    steps = Steps(pieces, *ways)
    assert_like_a_tuple(steps, plain)
    tried = [(at, at + vector) for vector in vectors for at in grid]
    assert {move for move in (*tried, *NOT_MOVES) if move in steps} == set(plain)


def test_what_is_no_set_or_no_vector_is_named():
    with pytest.raises(FieldError, match="cells must be a CellSet"):
        CellList(list(GRID))
    with pytest.raises(FieldError, match="pieces must be a CellSet"):
        Steps(set(GRID))
    with pytest.raises(FieldError, match="ways must be pairs of a vector and a CellSet"):
        Steps(GRID.cell_set(), ("N", GRID.cell_set()))


def test_the_list_of_sixs_free_cells_has_nothing_public_to_write_to():
    moves = six.Rules().start().legal_moves()
    for name in (name for name in dir(moves) if name[0] != "_"):
        with pytest.raises(AttributeError):
            setattr(moves, name, None)
