import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import BoardRulesError
from boardrules.topology import Hex, HexGrid, Square, SquareGrid
from tests.topology.strategies import cells, grids, names, subsets


@given(grids())
def test_every_name_reads_back_in_any_case_and_with_outer_spaces(grid):
    for cell in grid:
        assert grid.cell(grid.name(cell)) == grid.cell(f" {grid.name(cell).upper()}\n") == cell


def test_columns_are_named_as_in_a_spreadsheet():
    grid = SquareGrid(703, 1)
    some = [Square(x, 0) for x in (0, 8, 25, 26, 51, 52, 701, 702)]
    assert names(grid, some) == "a1 i1 z1 aa1 az1 ba1 zz1 aaa1"


def test_squares_are_named_from_0_0_unless_some_lie_below_it():
    assert SquareGrid.from_cells([Square(2, 3)]).name(Square(2, 3)) == "c4"
    grid = SquareGrid.from_cells([Square(-2, -1), Square(0, 0)])
    assert names(grid, grid) == "a1 c2"


def test_hexes_are_named_by_column_with_flat_tops_and_by_row_with_pointy_ones():
    flat, pointy = HexGrid.hexagon(2), HexGrid.hexagon(2, top="pointy")
    assert names(flat, sorted(flat)) == "a1 a2 b1 b2 b3 c1 c2"
    assert names(pointy, pointy) == "a1 b1 a2 b2 c2 a3 b3"


@pytest.mark.parametrize(("top", "layout"), [("flat", "odd-q"), ("pointy", "odd-r")])
def test_a_hex_rectangle_is_named_by_its_offset_coordinates(top, layout):
    grid = HexGrid.rectangle(5, 4, top=top)
    for cell in grid:
        column, row = cell.to_offset(layout)
        assert grid.name(cell) == f"{'abcde'[column]}{row + 1}"


@given(grids(), st.data())
def test_holes_leave_the_other_names_as_they_were(grid, data):
    holes = data.draw(subsets(grid)) - {data.draw(cells(grid))}
    holed = grid.without(holes)
    assert set(holed) == set(grid) - holes
    assert names(holed, holed) == names(grid, holed)
    for hole in holes:
        with pytest.raises(BoardRulesError, match="no cell is named"):
            holed.cell(grid.name(hole))


def test_cells_can_take_other_names_and_trade_them():
    grid = SquareGrid(3, 1).renamed({Square(0, 0): "b1", Square(1, 0): "Café,(1)"})
    assert names(grid, grid) == "b1 Café,(1) c1"
    assert grid.cell("CAFÉ,(1)") == Square(1, 0)
    assert grid.renamed({Square(0, 0): "a1", Square(1, 0): "b1"}) == SquareGrid(3, 1) != grid


@pytest.mark.parametrize(
    ("grid", "last"), [(SquareGrid(27, 10), "aa10"), (HexGrid.hexagon(4), "g4")], ids=repr
)
def test_an_unknown_name_is_refused_with_the_span_of_the_names(grid, last):
    with pytest.raises(BoardRulesError, match=f"'z99': the first name is a1 and the last {last}$"):
        grid.cell("z99")


def test_a_name_given_for_a_cell_is_refused_with_the_way_to_get_the_cell():
    grid = HexGrid.hexagon(2)
    with pytest.raises(BoardRulesError, match=r"grid\.cell\(name\)"):
        grid.distance("a1", Hex(0, 0))
