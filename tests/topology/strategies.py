"""Grids of every shape, and a plain model of their geometry that shares no code with them."""

import itertools

import networkx as nx
from hypothesis import strategies as st

from boardrules.topology import Graph, Hex, HexGrid, Square, SquareGrid

sides = st.integers(1, 6)
tops = st.sampled_from(["flat", "pointy"])
far = st.integers(-40, 40)

square_shapes = st.one_of(
    st.builds(SquareGrid, sides, sides, diagonals=st.booleans()),
    st.builds(SquareGrid.triangle, sides, diagonals=st.booleans()),
    st.builds(SquareGrid.rhombus, st.integers(1, 4), diagonals=st.booleans()),
)
hex_shapes = st.one_of(
    st.builds(HexGrid.hexagon, st.integers(1, 4), top=tops),
    st.builds(HexGrid.triangle, sides, top=tops),
    st.builds(HexGrid.rhombus, sides, sides, top=tops),
    st.builds(HexGrid.rectangle, sides, sides, top=tops),
)
shapes = square_shapes | hex_shapes


def pair(cell):
    return (cell.x, cell.y) if isinstance(cell, Square) else (cell.q, cell.r)


def kind(grid):
    return Square if isinstance(grid, SquareGrid) else Hex


def like(grid, cells):
    """Make a grid of other cells, with the same neighbours or tops."""
    if isinstance(grid, SquareGrid):
        return SquareGrid.from_cells(cells, diagonals=grid.diagonals)
    return HexGrid.from_cells(cells, top=grid.top)


@st.composite
def subsets(draw, grid):
    """Draw sparse, even and dense sets alike: walls and mazes need all three."""
    rng, density = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.2, 0.5, 0.8]))
    return frozenset(cell for cell in grid if rng.random() < density)


@st.composite
def grids(draw):
    """Draw a shape, perhaps moved far from the origin, perhaps with holes."""
    grid = draw(shapes)
    if draw(st.booleans()):
        slide = kind(grid)(draw(far), draw(far))
        grid = like(grid, [cell + slide for cell in grid])
    if draw(st.booleans()):
        holes = draw(subsets(grid)) - {draw(cells(grid))}
        grid = grid.without(holes) if draw(st.booleans()) else like(grid, set(grid) - holes)
    return grid


def cells(grid):
    return st.sampled_from(tuple(grid))


def steps_between(grid, a, b):
    across, up = (p - q for p, q in zip(pair(a), pair(b), strict=True))
    if isinstance(grid, HexGrid):
        return (abs(across) + abs(up) + abs(across + up)) // 2
    return max(abs(across), abs(up)) if grid.diagonals else abs(across) + abs(up)


def around(grid, cell):
    """Return the cells one step away on the endless lattice."""
    a, b = pair(cell)
    block = (kind(grid)(a + i, b + j) for i, j in itertools.product((-1, 0, 1), repeat=2))
    return {other for other in block if steps_between(grid, cell, other) == 1}


def graph(grid, nodes):
    nodes = set(nodes)
    return nx.Graph({cell: around(grid, cell) & nodes for cell in nodes})


def names(grid, some):
    return " ".join(map(grid.name, some))


@st.composite
def graphs(draw):
    """Draw a graph of two or more points, perhaps in several parts, perhaps with places."""
    points = [f"p{n}" for n in range(draw(st.integers(2, 12)))]
    pairs = st.sampled_from(list(itertools.combinations(points, 2)))
    places = {name: (n % 4 - 2, n // 4 * 1.5) for n, name in enumerate(points)}
    return Graph(
        draw(st.lists(pairs, min_size=1, max_size=16)), draw(st.sampled_from([None, places]))
    )
