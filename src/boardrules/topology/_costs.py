"""Cheapest paths, by Dijkstra's method, on a board of any kind."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any, TypeAlias

from boardrules.core._errors import FieldError
from boardrules.topology._cells import PlaceT
from boardrules.topology._integers import indices

if TYPE_CHECKING:
    from boardrules.topology._board import Board

#: By a cell's index, each neighbour with its index.
Adjacent: TypeAlias = Mapping[int, tuple[tuple[int, PlaceT], ...]]
Cost: TypeAlias = Callable[[Any, Any], Any] | None


def search(
    board: Board[Any], start: int, blocked: int, cost: Cost, budget: Any, goal: int | None = None
) -> tuple[dict[int, Any], dict[int, int]]:
    """Return the least cost of each cell, in rising order up to `goal`, and the way back."""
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
        for there, neighbour in adjacent[here]:
            if (offer := offers[there]) is None or (price := price_of(cell, neighbour)) is None:
                continue
            try:
                if price > 0 or (price == 0 and price is not False):  # Meant as `None`.
                    if (total := spent + price) < offer and total <= budget:
                        offers[there] = total
                        back[there] = here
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
    board: Board[Any], start: int, goal: int, blocked: int, cost: Cost
) -> list[int] | None:
    """Return the indices of a cheapest path."""
    least, back = search(board, start, blocked, cost, math.inf, goal)
    if goal not in least:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(back[path[-1]])
    return path[::-1]
