"""Territory: the reach of cards, exits, bridges and enclosure (rules 10, 21 to 24, and 29)."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from boardrules.topology.bits import flood, grow, regions

if TYPE_CHECKING:
    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._land import Land


def targets(board: Board, land: Land, player: int) -> int:
    """Rule 10: return the cells that a player may attack, given a card in range of them."""
    return land.empty | land.dead | board.contestable & land.holding & ~land.owned[player]


def beside(board: Board, cells: int, closed: int) -> int:
    """Return what is next to some cells: diagonally too, unless they are `closed` to that."""
    # Spread the open cells east and west, then all north and south. Some bits are not cells.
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


def territories(board: Board, land: Land, player: int) -> list[int]:
    """Rule 21: return the groups of a player's field cells."""
    return list(regions(land.owned[player] & board.layout.field, board.layout.around))


def bridge(board: Board, land: Land, player: int) -> int:
    """Rule 23: return the player's orthogonally joined cells that reach across the field."""
    layout = board.layout
    ends = land.owned[player] & layout.far_edges[player]
    if not ends or not board.rules.bridges:
        return 0
    from_far_edge = flood(ends, land.owned[player] & layout.field, layout.orthogonal)
    return flood(layout.home_edges[player], from_far_edge, layout.orthogonal)


def relocations(board: Board, land: Land, player: int) -> tuple[int, int]:
    """Rule 23: return the cells whose cards may relocate, and where to. Both or neither are 0."""
    layout = board.layout
    vacant = layout.far_rows[player] & ~land.holding
    chain = vacant and bridge(board, land, player)
    cards = chain and flood(chain, land.owned[player] & layout.field, layout.around) & land.holding
    return (cards, vacant) if cards else (0, 0)


def has_card_on(board: Board, land: Land, player: int, cells: int) -> bool:
    """Tell whether a player has a card on any of some cells, now or after a relocation."""
    return bool(
        land.owned[player] & land.holding & cells or relocations(board, land, player)[1] & cells
    )


def exits(board: Board, land: Land, player: int) -> int:
    """Rule 22: return the empty cells that a player could attack, now or after a relocation."""
    cards = land.owned[player] & land.holding | relocations(board, land, player)[1]
    return reduce(or_, *reached(board, cards, land.empty, land.closed))


def surrounded(board: Board, land: Land) -> list[int]:
    """Rules 22 and 29: return the players who are surrounded."""
    by_an_exit = in_range_of(board, land.empty, land.closed)
    per_territory, players = board.rules.surrounded_per == "territory", []
    for player in range(len(land.owned)):
        if not has_card_on(board, land, player, by_an_exit) or (
            per_territory and _shut_in(board, land, player)
        ):
            players.append(player)
    return players


def _shut_in(board: Board, land: Land, player: int, anchors: int = 0) -> int:
    """Return a player's territories with no empty cell beside them, and none of the `anchors`."""
    own = land.owned[player] & board.layout.field
    return own ^ flood(anchors | beside(board, land.empty, land.closed), own, board.layout.around)


def cut_off(board: Board, land: Land, player: int) -> list[int]:
    """Rule 24: return a player's territories that are cut off."""
    layout = board.layout
    far_cards = land.owned[player] & layout.far_rows[player]
    anchors = layout.home_edges[player] | grow(far_cards, layout.around)
    return list(regions(_shut_in(board, land, player, anchors), layout.around))


def counted(board: Board, land: Land) -> list[int]:
    """Rule 24: return the field cells that would count for each player if the game ended now."""
    final = [cells & board.layout.field for cells in land.owned]
    if not board.rules.enclosure:
        return final
    pockets = [cut_off(board, land, player) for player in range(len(final))]
    free = [cells ^ sum(own) for cells, own in zip(final, pockets, strict=True)]
    for player, own in enumerate(pockets):
        for pocket in own:
            rim = grow(pocket, board.layout.around)
            # The owner's count is 0: a cell of theirs next to the pocket would be a part of it.
            counts = [(cells & rim).bit_count() for cells in free]
            most = max(counts)
            if counts.count(most) == 1:
                final[player] ^= pocket
                final[counts.index(most)] |= pocket
    return final


def scores(board: Board, land: Land) -> tuple[int, ...]:
    """Rule 27: count each player's field cells, after enclosure."""
    return tuple([cells.bit_count() for cells in counted(board, land)])
