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
    at, adjacent, closed, never = board._board._at, board._adjacent, set(indices(blocked)), math.inf
    least: dict[int, Any] = {}
    offers: dict[int, Any] = {start: 0}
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
        for there, neighbour in adjacent[here]:
            if there in closed or (price := cost(cell, neighbour) if cost else 1) is None:
                continue
            try:
                total = spent + price if price >= 0 else None
            except TypeError:
                total = None
            if total is None:
                step = f"the cost of the step from {board.name(cell)} to {board.name(neighbour)}"
                raise FieldError(step, "a number of at least 0, or None", price)
            if total < offers.get(there, never) and total <= budget:
                offers[there], back[there] = total, here
                heappush(queue, (total, there))
    return least, back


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
