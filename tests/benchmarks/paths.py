"""A cheapest path across a hexagon of side 50, beside NetworkX on a graph that is already built."""

import random

import networkx as nx

from boardrules.topology import HexGrid
from tests.benchmarks._compare import compare


def main():
    grid, rng = HexGrid.hexagon(50), random.Random(0)
    terrain = {cell: rng.choice([1, 1, 2, 3, 5]) for cell in grid}
    start, goal = min(grid), max(grid)

    def cost(_, target):
        return terrain[target]

    def ours():
        return bool(grid.path(start, goal, cost=cost))

    for nodes, node in ("cells", lambda cell: cell), ("integers", grid.bitboard.index):
        peer, ends = nx.DiGraph(), (node(start), node(goal))
        steps = ((a, b) for a in grid for b in grid.neighbours(a))
        peer.add_weighted_edges_from((node(a), node(b), terrain[b]) for a, b in steps)
        price = sum(terrain[cell] for cell in grid.path(start, goal, cost=cost)[1:])
        assert price == nx.dijkstra_path_length(peer, *ends)

        def theirs(peer=peer, ends=ends):
            return bool(nx.dijkstra_path(peer, *ends))

        compare(f"path / dijkstra_path, with {nodes} as nodes", ours, theirs, target=1, rounds=21)
