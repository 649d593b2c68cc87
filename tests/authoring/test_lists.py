import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.authoring import CellList, Selection
from boardrules.topology import SquareGrid


def assert_like_a_tuple(ours, plain):
    assert (len(ours), hash(ours), repr(ours)) == (len(plain), hash(plain), repr(plain))
    assert ours == plain == pickle.loads(pickle.dumps(ours)) == ours != list(plain)
    assert tuple(ours[at] for at in range(-len(plain), len(plain))) == plain * 2
    assert (ours[1::2], ours[:1], tuple(reversed(ours))) == (plain[1::2], plain[:1], plain[::-1])
    assert [ours.index(item) for item in plain] == list(range(len(plain)))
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
    assert_like_a_tuple(cells, tuple(cell for cell in GRID if cell not in gone))
