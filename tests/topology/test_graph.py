"""Boards of points and links, against NetworkX and against the grids that they come from."""

import math
import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import BoardRulesError
from boardrules.authoring import CellList, Steps
from boardrules.topology import Graph, HexGrid, Point, Square, SquareGrid
from tests.support import run_python
from tests.topology.strategies import cells, graphs, grids, subsets

INN = Graph([("home", "inn"), ("inn", "mill")])


def peer_of(graph):
    peer = nx.Graph(graph.links)
    peer.add_nodes_from(graph)
    return peer


@given(graphs(), st.data())
def test_neighbours_distances_and_sets_are_as_in_networkx(graph, data):
    peer, start = peer_of(graph), data.draw(cells(graph))
    some, seeds = (graph.cell_set(data.draw(subsets(graph))) for _ in range(2))
    steps = nx.single_source_shortest_path_length(peer, start)
    assert set(graph.neighbours(start)) == set(peer[start])
    assert {point: graph.distance(start, point) for point in steps} == steps
    assert graph.ring(start, 2) == {point for point, count in steps.items() if count == 2}
    assert some.grow() == set(some) | nx.node_boundary(peer, some)
    parts = set(map(frozenset, nx.connected_components(peer.subgraph(some))))
    assert set(some.regions()) == parts
    assert seeds.flood(some) == {point for part in parts if part & seeds for point in part}
    assert (hash(some), CellList(some)) == (hash(frozenset(some)), tuple(some))


@given(graphs(), st.data())
def test_a_graph_is_a_value_whatever_the_order_of_its_links(graph, data):
    links = [(b.name, a.name) for a, b in reversed(graph.links)] * 2
    twin = Graph(links, graph.places and dict(reversed(graph.places.items())))
    assert {graph} == {twin} == {pickle.loads(pickle.dumps(graph))}
    point = data.draw(cells(graph))
    assert graph.cell_at(*graph.centre(point, size=30), size=30) == point
    smaller = graph.without([point])
    assert nx.utils.graphs_equal(peer_of(smaller), peer_of(graph).subgraph(smaller))


def test_points_hash_alike_in_every_process():
    program = "from boardrules.topology import Point; print(hash(Point('Þór')))"
    assert int(run_python("-c", program, hash_seed="3")) == hash(Point("Þór"))


def test_names_sort_naturally_and_a_small_graph_shows_its_links():
    assert [point.name for point in Graph([("a10", "a9"), ("a9", "b1")])] == ["a9", "a10", "b1"]
    assert eval(repr(INN)) == INN != SquareGrid(3, 1)
    assert "inn" not in INN
    assert Square(0, 0) not in INN.cell_set("inn")


def test_places_have_north_up_and_any_scale():
    graph = Graph([("a", "b")], {"a": (0, 0), "b": (0, 500), "c": (1000, 0)})
    assert [graph.centre(point, size=10) for point in graph] == [(5, 15), (5, 5), (25, 15)]
    assert graph.cell_at(15, 15, size=10) is None


@given(grids())
def test_the_corner_graph_has_each_corner_and_each_side_once(grid):
    graph = grid.corner_graph()

    def rounded(position):
        return tuple(round(part + 1e-7, 4) for part in position)

    places, sides = {}, set()
    for cell in grid:
        names = grid.corner_names(cell)
        for name, position in zip(names, grid.corners(cell), strict=True):
            assert places.setdefault(rounded(position), name) == name
        sides |= {frozenset(pair) for pair in zip(names, names[1:] + names[:1], strict=True)}
    assert sorted(places.values()) == sorted(map(graph.name, graph))
    assert {frozenset(map(graph.name, link)) for link in graph.links} == sides
    assert [math.dist(*map(graph.centre, link)) for link in graph.links] == pytest.approx(
        [1] * len(sides)
    )


def test_a_hexagon_of_side_3_has_54_corners_and_72_sides():
    graph = HexGrid.hexagon(3).corner_graph()
    assert (len(graph), len(graph.links)) == (54, 72)
    assert SquareGrid(2, 1).corner_names(Square(1, 0)) == ("b1.NE", "a1.NE", "a1.SE", "b1.SE")


@pytest.mark.parametrize(
    "grid",
    [
        SquareGrid(5, 3),
        SquareGrid(4, 5, diagonals=True),
        SquareGrid.from_cells(Square(x, y) for x in range(-5, -1) for y in range(-1, 2)),
        HexGrid.rhombus(3, 5),
        HexGrid.rectangle(4, 5),
        HexGrid.rectangle(5, 4, top="pointy"),
    ],
    ids=repr,
)
def test_on_a_torus_every_point_has_the_same_surroundings(grid):
    torus = grid.wrapped()
    assert sorted(map(torus.name, torus)) == sorted(map(grid.name, grid))
    for cell in grid:
        near = set(map(torus.name, torus.neighbours(torus.cell(grid.name(cell)))))
        assert len(near) == len(grid.directions)
        assert near >= set(map(grid.name, grid.neighbours(cell)))
    assert len({tuple(torus.reach(point, 99).values()) for point in torus}) == 1


def test_a_narrow_torus_links_no_point_to_itself():
    assert [len(SquareGrid(n, 1).wrapped().links) for n in (1, 2, 3)] == [0, 1, 3]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Graph([]), "links must be one or more"),
        (lambda: Graph("ab"), "links must be pairs"),
        (lambda: Graph({"a": "b"}), "links must be pairs"),
        (lambda: Graph([("a", "b"), "bc"]), "link 2 must be a pair"),
        (lambda: Graph([("a", "a")]), "link 1 must be a pair of two different"),
        (lambda: Graph([(1, 2)]), "link 1 must be"),
        (lambda: Graph([("a b", "c")]), "must be one word"),
        (lambda: Graph([("a", "A")]), "differ only in case"),
        (lambda: Graph([("a", "b")], {"a": (0, 0)}), "no place for 'b'"),
        (lambda: Graph([], {"a": (0, math.nan)}), "the place of a must be"),
        (lambda: Graph([], {"a": (0, 1), "b": (0.0, 1.0)}), "a and b are both placed"),
        (lambda: INN.neighbours(Point("ford")), "is not a cell of"),
        (lambda: INN.without("inn").distance(Point("home"), Point("mill")), "no path leads"),
        (lambda: INN.cell_set().enclosed(), "enclosed needs a grid"),
        (lambda: INN.cell_set().has_run(Point("inn"), 2), "has_run needs a grid"),
        (lambda: Steps(INN.cell_set()), "Steps needs a grid"),
        (lambda: SquareGrid.triangle(3).wrapped(), "only a whole rectangle"),
        (lambda: HexGrid.hexagon(3).wrapped(), "only a whole rectangle or rhombus"),
        (lambda: HexGrid.rectangle(5, 4).wrapped(), "an even number of columns"),
    ],
)
def test_bad_input_is_named(call, error):
    with pytest.raises(BoardRulesError, match=error):
        call()
