"""Which cards may attack which cells (rule 10)."""

from __future__ import annotations

from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._model._land import Land


def targets(board: Board, land: Land, player: int) -> int:
    """Rule 10: return the cells that a player may attack, given a card in range of them."""
    return land.empty | land.dead | board.contestable & land.holding & ~land.owned[player]


def beside(board: Board, cells: int, closed: int) -> int:
    """Return what is next to some cells: diagonally too, unless they are `closed` to that."""
    # Spread the open cells east and west, then all of them north and south. Some bits are no cells.
    opened, stride = cells & ~closed, board.layout.stride
    row = cells | opened << 1 | opened >> 1
    return row << stride | row >> stride | cells << 1 | cells >> 1


def in_range_of(board: Board, cells: int, closed: int) -> int:
    """Rule 10: return where a card is near enough to attack one of some cells."""
    return board.layout.all if cells & board.remote else beside(board, cells, closed)


def reached(board: Board, cards: int, cells: int, closed: int) -> tuple[tuple[int, ...], int]:
    """Return which of some cells are in range of some cards, for all the cards at once.

    These are a set for each direction of `Layout.attacks`, and the remote cells. It is the quick
    twin of `in_range_of`, and a property test holds the two together.
    """
    remote = cells & board.remote if cards else 0
    sides = cells ^ remote
    corners = sides & ~closed
    a, b, c, d = board.layout.around
    return (
        cards << a & sides, cards >> a & sides, cards << b & sides, cards >> b & sides,
        cards << c & corners, cards >> c & corners, cards << d & corners, cards >> d & corners,
    ), remote  # fmt: skip
