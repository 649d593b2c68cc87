"""Cheapest paths and budgets, against NetworkX."""

import itertools
import math
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError
from boardrules.topology import SquareGrid
from tests.topology.strategies import cells, graphs, grids, subsets

PRICES = [0, 1, 1, 2, 5, Fraction(1, 3), None]


@given(grids() | graphs(), st.randoms(use_true_random=True), st.data())
def test_paths_and_reach_cost_what_networkx_says(board, rng, data):
    prices = {(a, b): rng.choice(PRICES) for a in board for b in board.neighbours(a)}
    blocked = data.draw(subsets(board) | st.just(frozenset()))
    start, goal = data.draw(cells(board)), data.draw(cells(board))
    peer = nx.DiGraph()
    peer.add_nodes_from(board)
    peer.add_weighted_edges_from(
        (a, b, price) for (a, b), price in prices.items() if price is not None and b not in blocked
    )
    least = nx.single_source_dijkstra_path_length(peer, start)
    options = {"blocked": blocked, "cost": lambda a, b: prices[a, b]}

    budget = data.draw(st.sampled_from([0, 1, Fraction(7, 3), 6, math.inf]))
    reached = board.reach(start, budget, **options)
    assert reached == {cell: price for cell, price in least.items() if price <= budget}
    assert list(reached.values()) == sorted(reached.values())

    path = board.path(start, goal, **options)
    assert (path is None) == (goal not in least)
    if path:
        assert (path[0], path[-1]) == (start, goal)
        assert nx.path_weight(peer, list(path), "weight") == least[goal]


@given(grids() | graphs(), st.data())
def test_without_a_cost_every_step_costs_one(board, data):
    start, goal = data.draw(cells(board)), data.draw(cells(board))
    blocked = data.draw(subsets(board))
    path = board.path(start, goal, blocked=blocked)
    assert board.reach(start, math.inf, blocked=blocked).get(goal) == (path and len(path) - 1)
    assert all(b in board.neighbours(a) for a, b in itertools.pairwise(path or ()))


GRID = SquareGrid(3, 1)
A1, B1, C1 = GRID


@pytest.mark.parametrize("price", [-1, -0.001, math.nan, "1", 1j, False])
def test_a_price_that_is_negative_or_no_number_is_named_with_its_step(price):
    def cost(a, b):
        return price if (a, b) == (B1, A1) else 1

    for search in lambda: GRID.path(A1, C1, cost=cost), lambda: GRID.reach(A1, 5, cost=cost):
        with pytest.raises(FieldError, match="step from b1 to a1 must be a number of at least 0"):
            search()


def test_an_infinite_price_is_no_step():
    assert GRID.path(A1, C1, cost=lambda a, b: math.inf) is None


@pytest.mark.parametrize("budget", [-1, math.nan, None, True])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(FieldError, match="budget"):
        GRID.reach(A1, budget)


def test_a_cost_that_is_no_function_is_refused():
    with pytest.raises(FieldError, match="cost must be a function"):
        GRID.path(A1, C1, cost={A1: 1})
