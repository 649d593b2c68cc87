"""Cheapest paths on any board, by Dijkstra's method, and shortest ones on a grid, by waves."""

import math
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any, TypeAlias

from boardrules.core._errors import FieldError
from boardrules.topology._cells import PlaceT
from boardrules.topology._integers import grow, indices

if TYPE_CHECKING:
    from boardrules.topology._board import Board

#: Gives each neighbour, with its index, of the cell at an index.
Adjacent: TypeAlias = Callable[[int], Sequence[tuple[int, PlaceT]]]
Cost: TypeAlias = Callable[[Any, Any], Any] | None
#: How far the cell at an index is from the straight way between a path's ends.
Stray: TypeAlias = Callable[[int], int]


def search(
    board: "Board[Any]", start: int, blocked: int, cost: Cost, budget: Any, goal: int | None = None
) -> tuple[dict[int, Any], dict[int, int]]:
    """Return the least cost of each cell, in rising order up to `goal`, and a way back."""
    if cost is not None and not callable(cost):
        raise FieldError("cost", "a function of two cells", cost)
    at, adjacent, price_of = board._board._at, board._adjacent, cost or _one
    least: dict[int, Any] = {}
    # The best price so far of each cell. A blocked one has `None`, and is not even asked about.
    offers: list[Any] = [math.inf] * board._board._all.bit_length()
    for index in indices(blocked):
        offers[index] = None
    offers[start] = 0
    back: dict[int, int] = {}
    queue: list[tuple[Any, int]] = [(0, start)]
    while queue:
        spent, here = heappop(queue)
        if here in least:
            continue
        least[here] = spent
        if here == goal:
            break
        cell = at[here]
        # Steps back to finished cells are priced too: a negative one there would spoil the answer.
        for there, neighbour in adjacent(here):
            if (offer := offers[there]) is None or (price := price_of(cell, neighbour)) is None:
                continue
            try:
                if price > 0 or (price == 0 and price is not False):  # Meant as `None`.
                    if (total := spent + price) < offer and total <= budget:
                        offers[there], back[there] = total, here
                        heappush(queue, (total, there))
                    continue
            except TypeError:
                pass
            step = f"the cost of the step from {board.name(cell)} to {board.name(neighbour)}"
            raise FieldError(step, "a number of at least 0, or None", price)
    return least, back


def _one(origin: object, target: object) -> int:
    return 1


def cheapest_path(
    board: "Board[Any]", start: int, goal: int, blocked: int, cost: Cost, stray: Stray = int
) -> list[int] | None:
    """Return the indices of a cheapest path. Where there is a choice, it strays least."""
    least, back = search(board, start, blocked, cost, math.inf, goal)
    if goal not in least:
        return None
    path = [goal]
    while path[-1] != start:
        here, ways = path[-1], [back[path[-1]]]
        for there, neighbour in board._adjacent(here):
            if least.get(there, math.inf) < least[here]:
                price = (cost or _one)(neighbour, board._board._at[here])
                ways += [there] if price and least[there] + price == least[here] else []
        path.append(min(ways, key=stray))
    return path[::-1]


def shortest_path(
    start: int, goal: int, passable: int, steps: tuple[int, ...], stray: Stray
) -> list[int] | None:
    """Return the indices of a shortest path, by waves that spread back from the goal.

    Both ends are in `passable`. Of the `steps` that lead on, it takes the first that strays least.
    """
    axes, wave = tuple(step for step in steps if step > 0), 1 << goal
    unseen = passable ^ wave
    # Neighbours differ by one wave at most, so a wave's number modulo 3 tells which way is back.
    # Keeping every wave would take a whole board of memory for each step.
    layers, distance = [0, 0, 0], 0
    while not wave >> start & 1:
        layers[distance % 3] |= wave
        wave = grow(wave, axes) & unseen
        if not wave:
            return None
        unseen ^= wave
        distance += 1
    path = [start]
    for left in reversed(range(distance)):
        here, layer = path[-1], layers[left % 3]
        path.append(min([here + step for step in steps if layer >> here + step & 1], key=stray))
    return path
