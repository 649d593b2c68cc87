"""Code as a user writes it, for `mypy --strict`. Each `type: ignore` is a mistake it must catch."""

from collections.abc import Collection, Set
from typing import TypeVar, assert_type

from boardrules.topology import (
    Board,
    CellSet,
    CellT,
    Graph,
    Grid,
    Hex,
    HexGrid,
    PlaceT,
    Point,
    Square,
    SquareGrid,
    Symmetry,
)

Own = TypeVar("Own", Square, Hex)


def liberties(stones: CellSet[CellT], empty: CellSet[CellT]) -> CellSet[CellT]:
    return stones.grow() & empty


def hops(grid: Grid[Own], start: Own) -> list[Own]:
    return [start + 2 * step for step in grid.directions if start + 2 * step in grid]


def canonical(cells: CellSet[CellT]) -> CellSet[CellT]:
    return min((symmetry(cells) for symmetry in cells.grid.symmetries()), key=sorted)


def label(grid: Grid[CellT], x: float, y: float) -> str:
    cell = grid.cell_at(x, y)
    return "" if cell is None else grid.name(cell)


squares, hexes = SquareGrid(3, 3), HexGrid.hexagon(3, top="pointy")
a1, some = squares.cell("a1"), squares.cell_set("a1 b2")
collection: Collection[Hex] = hexes
abstract: Set[Square] = some

assert_type(a1, Square)
assert_type(2 * a1 - a1, Square)
assert_type(list(hexes), list[Hex])
assert_type(hexes.without("a1").renamed({Hex(0, 0): "hub"}), HexGrid)
assert_type(hexes.neighbours(Hex(0, 0)), tuple[Hex, ...])
assert_type(hexes.symmetries(), tuple[Symmetry[Hex], ...])
assert_type(hexes.symmetries()[1](Hex(1, 0)), Hex)
assert_type(hexes.cell_at(1, 1), Hex | None)
assert_type(squares.path(a1, a1, blocked=some), tuple[Square, ...] | None)
assert_type(~some & some | some, CellSet[Square])
assert_type(some | {a1}, Set[Square])
assert_type((some ^ some) - {a1}, CellSet[Square])
assert_type(some | {"text"}, Set[Square | str])
assert_type({a1} | some, set[Square])
assert_type(some.regions(), tuple[CellSet[Square], ...])
assert_type(liberties(some, ~some), CellSet[Square])
assert_type(canonical(some), CellSet[Square])
assert_type(hops(hexes, Hex(0, 0)), list[Hex])
assert_type(label(hexes, 1, 1), str)

graph = Graph([("inn", "mill")])
points = graph.cell_set("inn")
assert_type(points.grid, Graph)
assert_type(some.grid, Grid[Square])
assert_type(points.grow(), CellSet[Point])
assert_type(graph.reach(graph.cell("inn"), 3), dict[Point, int])


def climb(a: Square, b: Square) -> float | None:
    return None if b.y > a.y + 1 else 0.5


assert_type(squares.reach(a1, 3, cost=climb), dict[Square, float])


def border(board: Board[PlaceT], cells: CellSet[PlaceT]) -> list[str]:
    return [board.name(cell) for cell in cells.grow() - cells]


assert_type(border(graph, points) + border(squares, some), list[str])


def mistakes() -> None:
    squares.neighbours(Hex(0, 0))  # type: ignore[arg-type]
    squares.name("a1")  # type: ignore[arg-type]
    some.shift(Hex(1, 0))  # type: ignore[arg-type]
    _ = a1 + Hex(1, 0)  # type: ignore[operator]
    (some | {Square(9, 9)}).grow()  # type: ignore[attr-defined]
    HexGrid(4)  # type: ignore[arg-type]
    HexGrid.hexagon(4, top="round")  # type: ignore[arg-type]
    Hex(0, 0).to_offset("odd")  # type: ignore[arg-type]
