import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.topology import Hex, HexGrid, Square
from tests.topology.strategies import far

LAYOUTS = ["odd-q", "even-q", "odd-r", "even-r"]
hexes = st.builds(Hex, far, far)


@given(st.sampled_from([Square, Hex]), far, far, far, far, far)
def test_cells_add_subtract_and_scale_as_vectors(kind, a, b, c, d, times):
    assert kind(a, b) + kind(c, d) == kind(a + c, b + d)
    assert kind(a, b) - kind(c, d) == kind(a - c, b - d)
    assert -kind(a, b) == kind(-a, -b)
    assert kind(a, b) * times == times * kind(a, b) == kind(a * times, b * times)


def test_a_square_a_hex_and_a_tuple_are_three_things():
    assert len({Square(1, 2), Hex(1, 2), (1, 2)}) == 3


@pytest.mark.parametrize("other", [Hex(1, 0), (1, 0), 1.5, "N"])
@pytest.mark.parametrize("operator", ["__add__", "__sub__", "__mul__", "__lt__"])
def test_a_cell_does_no_arithmetic_with_strangers(operator, other):
    assert getattr(Square(1, 1), operator)(other) is NotImplemented


@pytest.mark.parametrize("cell", [Square(-1, 2), Hex(-1, 2)])
def test_a_cell_is_a_frozen_value_whose_repr_rebuilds_it(cell):
    assert eval(repr(cell)) == pickle.loads(pickle.dumps(cell)) == cell
    for field in cell.__match_args__:
        with pytest.raises(AttributeError):
            setattr(cell, field, 0)


@given(hexes)
def test_cube_coordinates_sum_to_0_and_read_back(cell):
    assert sum(cell.cube) == 0
    assert Hex.from_cube(*cell.cube) == cell


@given(hexes, st.sampled_from(LAYOUTS))
def test_offset_coordinates_read_back(cell, layout):
    assert Hex.from_offset(*cell.to_offset(layout), layout) == cell


@given(far, far, st.sampled_from(LAYOUTS))
def test_an_offset_layout_pushes_the_files_that_it_names_by_half_a_cell(file, along, layout):
    flat = layout.endswith("q")
    places = [(n, along) if flat else (along, n) for n in (2 * file, 2 * file + 1)]
    even, odd = (Hex.from_offset(*place, layout) for place in places)
    grid = HexGrid.from_cells([even, odd], top="flat" if flat else "pointy")
    (x, y), (odd_x, odd_y) = grid.centre(even), grid.centre(odd)
    ahead = y - odd_y if flat else odd_x - x
    assert ahead == pytest.approx(0.5 if layout.startswith("odd") else -0.5)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_offset_layout_has_the_same_origin(layout):
    assert Hex(0, 0).to_offset(layout) == (0, 0)
