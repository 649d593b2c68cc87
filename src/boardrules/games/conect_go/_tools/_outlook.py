"""Where the count is heading: what enclosure and the last exits may still do to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._territory import cut_off, exits, scores
from boardrules.topology.bits import flood, grow

FORESIGHT: Final = 2 / 3
"""The weight of the lasting score. It is over half, so that its leader fills the empty cells."""
_MEMO_SIZE: Final = 256


def both_scores(board: Board, land: Land) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the present scores and the lasting ones.

    Lasting scores are counted with no empty cell left to save a territory from rule 24.
    """
    # Most of a search's positions differ only in their cards, which play no part here.
    memo, key = board.memo.setdefault((both_scores,), {}), (land.owned, land.empty, land.closed)
    found: tuple[tuple[int, ...], tuple[int, ...]] | None = memo.get(key)
    if found is None:
        if len(memo) >= _MEMO_SIZE:
            memo.clear()
        found = memo[key] = scores(board, land), scores(board, land.evolve(empty=0))
    return found


def expected_lead(board: Board, land: Land, player: int) -> float:
    """Blend a player's present lead with their lasting one."""
    now, later = [lead_of(points, player) for points in both_scores(board, land)]
    return now + FORESIGHT * (later - now)


def lead_of(points: Sequence[int], player: int) -> int:
    return points[player] - max(score for seat, score in enumerate(points) if seat != player)


def critical_cells(board: Board, land: Land) -> int:
    """Return the cells where a fight may end the game, or settle an enclosure."""
    cells, full = 0, land.evolve(empty=0)
    for player in range(len(land.owned)):
        if (last := exits(board, land, player)).bit_count() == 1:
            cells |= last
        if board.rules.enclosure:
            cells |= grow(sum(cut_off(board, full, player)), board.layout.around)
    return cells


def to_fill(board: Board, land: Land, player: int) -> int:
    """Return the empty cells that a player may come to attack.

    The others do not delay the end, so a rival loses nothing by taking them.
    """
    around, free = board.layout.around, land.empty | land.dead
    near = grow(land.owned[player] & land.holding, around) | exits(board, land, player)
    return flood(near & free, free, around) & land.empty
