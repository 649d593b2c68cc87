import math

import pytest

from boardrules import BoardRulesError, FieldError
from boardrules.topology import CellSet, Hex, HexGrid, Square, SquareGrid

GRID = SquareGrid(3, 3).without("b2")
A1 = Square(0, 0)

BAD_FIELDS = [
    ("x", lambda: Square(1.0, 0)),
    ("r", lambda: Hex(0, True)),
    ("s", lambda: Hex.from_cube(1, 1, 1)),
    ("s", lambda: Hex.from_cube(1, 0, -1.0)),
    ("column", lambda: Hex.from_offset("a", 0, "odd-q")),
    ("row", lambda: Hex.from_offset(0, None, "odd-r")),
    ("layout", lambda: Hex(0, 0).to_offset("odd")),
    ("width", lambda: SquareGrid(0, 3)),
    ("height", lambda: SquareGrid(3, 1001)),
    ("diagonals", lambda: SquareGrid(3, 3, diagonals=8)),
    ("side", lambda: SquareGrid.triangle("3")),
    ("side", lambda: SquareGrid.rhombus(501)),
    ("side", lambda: HexGrid.hexagon(10**9)),
    ("side", lambda: HexGrid.triangle(-1)),
    ("height", lambda: HexGrid.rhombus(2, 2.0)),
    ("width", lambda: HexGrid.rectangle(None, 2)),
    ("top", lambda: HexGrid.hexagon(2, top="round")),
    ("top", lambda: HexGrid.rectangle(2, 2, top=["flat"])),
    ("cells", lambda: SquareGrid.from_cells([])),
    ("cells", lambda: SquareGrid.from_cells(A1)),
    ("cells", lambda: SquareGrid.from_cells([A1, (1, 0)])),
    ("cells", lambda: HexGrid.from_cells([A1])),
    ("cells", lambda: GRID.cell_set(A1)),
    ("cells", lambda: GRID.path(A1, A1, blocked=None)),
    ("grid", lambda: CellSet("a1 b2")),
    ("names", lambda: GRID.renamed(["home"])),
    ("the new name of a1", lambda: GRID.renamed({A1: "two words"})),
    ("the new name of a1", lambda: GRID.renamed({A1: ""})),
    ("the new name of a1", lambda: GRID.renamed({A1: 1})),
    ("point", lambda: GRID.direction("NE")),
    ("point", lambda: HexGrid.hexagon(2).edge("up")),
    ("direction", lambda: GRID.ray(A1, Square(0, 0))),
    ("direction", lambda: GRID.ray(A1, "N")),
    ("vector", lambda: GRID.cell_set().shift(Hex(1, 0))),
    ("length", lambda: [GRID.cell_set().has_run(A1, length) for length in (2, 2.0)]),
    ("length", lambda: [GRID.cell_set().has_run(A1, length) for length in (1, True)]),
    ("radius", lambda: GRID.ring(A1, -1)),
    ("radius", lambda: GRID.disc(A1, 1.5)),
    ("cell", lambda: GRID.symmetries()[0](Hex(0, 0))),
    ("cell", lambda: GRID.symmetries()[0]("a1")),
    ("size", lambda: GRID.extent(size=0)),
    ("size", lambda: GRID.centre(A1, size=math.nan)),
    ("size", lambda: GRID.corners(A1, size="40")),
    ("size", lambda: GRID.cell_at(0, 0, size=10**400)),
    ("x", lambda: GRID.cell_at("1", 1)),
    ("y", lambda: GRID.cell_at(1, None)),
]
TAKES_A_CELL = {
    "name": GRID.name,
    "neighbours": GRID.neighbours,
    "centre": GRID.centre,
    "corners": GRID.corners,
    "distance from": lambda cell: GRID.distance(cell, A1),
    "distance to": lambda cell: GRID.distance(A1, cell),
    "line from": lambda cell: GRID.line(cell, A1),
    "line to": lambda cell: GRID.line(A1, cell),
    "path from": lambda cell: GRID.path(cell, A1),
    "path to": lambda cell: GRID.path(A1, cell),
    "blocked": lambda cell: GRID.path(A1, A1, blocked=[cell]),
    "ray": lambda cell: GRID.ray(cell, Square(1, 0)),
    "ring": lambda cell: GRID.ring(cell, 0),
    "disc": lambda cell: GRID.disc(cell, 1),
    "cell_set": lambda cell: GRID.cell_set([cell]),
    "without": lambda cell: GRID.without([cell]),
    "flood": lambda cell: GRID.cell_set().flood([cell]),
}


@pytest.mark.parametrize(("field", "call"), BAD_FIELDS, ids=[field for field, _ in BAD_FIELDS])
def test_a_bad_argument_is_refused_by_name(field, call):
    with pytest.raises(FieldError) as error:
        call()
    assert error.value.field == field


@pytest.mark.parametrize("method", TAKES_A_CELL)
def test_what_is_not_on_the_grid_is_refused(method):
    for stranger in Square(1, 1), Square(3, 0), Square(-1, 1), Hex(0, 0), (0, 0), None, []:
        with pytest.raises(BoardRulesError, match="is not a cell of <SquareGrid of 8 cells>"):
            TAKES_A_CELL[method](stranger)


@pytest.mark.parametrize(
    "name", ["", "a0", "a 1", "a01", "1a", "b2", "a" * 10**5, None, A1], ids=type
)
def test_what_is_no_name_is_refused_briefly(name):
    with pytest.raises(BoardRulesError, match=r"^no cell is named .{,120}$"):
        GRID.cell(name)


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("spans 1000000001 by 1", lambda: SquareGrid.from_cells([A1, Square(10**9, 0)])),
        ("spans 1000 by 1499", lambda: HexGrid.rectangle(1000, 1000)),
        ("spans 1001 by 3", lambda: HexGrid.rectangle(1000, 3, top="pointy")),
        ("would leave none", lambda: GRID.without(GRID)),
        ("two cells would be named", lambda: GRID.renamed({A1: "C3"})),
        ("is not a cell of", lambda: GRID.renamed({Square(1, 1): "hole"})),
    ],
)
def test_an_impossible_grid_is_refused_with_the_cause(message, call):
    with pytest.raises(BoardRulesError, match=message):
        call()


def test_a_grid_may_span_the_whole_limit():
    assert len(HexGrid.rectangle(1000, 2, top="pointy")) == 2000
    assert len(SquareGrid.from_cells([A1, Square(999, 999)]).disc(A1, 5)) == 1


def test_calling_the_hex_grid_class_names_the_shapes():
    with pytest.raises(TypeError, match=r"use HexGrid\.hexagon"):
        HexGrid(4, top="flat")
