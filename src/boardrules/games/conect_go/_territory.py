"""Reach, bridges, exits and enclosure (rules 10 and 21 to 24)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.topology.bits import flood, grow, regions

if TYPE_CHECKING:
    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._land import Land


def targets(board: Board, land: Land, player: int) -> int:
    """Rule 10: return the cells that a player may attack, given a card in reach of them."""
    return land.empty | land.dead | board.contestable & land.holding & ~land.owned[player]


def beside(board: Board, land: Land, cells: int) -> int:
    """Return what is next to some cells: diagonally too, unless they are known to forbid that."""
    return squares_beside(cells, cells & ~land.closed, board.layout.stride)


def in_range_of(board: Board, land: Land, cells: int) -> int:
    """Rule 10: return where a card is near enough to attack one of some cells."""
    return board.layout.all if cells & board.remote else beside(board, land, cells)


def territories(board: Board, land: Land, player: int) -> list[int]:
    """Rule 21: return the groups of a player's field cells."""
    return list(regions(land.owned[player] & board.layout.field, board.layout.around))


def bridge(board: Board, land: Land, player: int) -> int:
    """Rule 23: return the player's orthogonally joined cells that reach across the field."""
    layout = board.layout
    ends = land.owned[player] & layout.far_edges[player]
    if not ends or not board.rules.bridges:
        return 0
    from_far_edge = flood(ends, land.owned[player] & layout.field, layout.straight)
    return flood(layout.home_edges[player], from_far_edge, layout.straight)


def relocations(board: Board, land: Land, player: int) -> tuple[int, int]:
    """Rule 23: return the cells whose cards may relocate, and where to. Both or neither are 0."""
    layout = board.layout
    vacant = layout.far_rows[player] & ~land.holding
    chain = vacant and bridge(board, land, player)
    cards = chain and flood(chain, land.owned[player] & layout.field, layout.around) & land.holding
    return (cards, vacant) if cards else (0, 0)


def exits(board: Board, land: Land, player: int) -> int:
    """Rule 22: return the empty cells that a player could attack, now or after a relocation."""
    layout = board.layout
    cards = land.owned[player] & land.holding | relocations(board, land, player)[1]
    near = grow(cards, layout.straight) | grow(cards, layout.slanting) & ~land.closed
    return (near | board.remote) & land.empty if cards else 0


def has_card_on(board: Board, land: Land, player: int, cells: int) -> bool:
    """Tell whether a player has a card on any of some cells, now or after a relocation."""
    return bool(
        land.owned[player] & land.holding & cells or relocations(board, land, player)[1] & cells
    )


def cut_off(board: Board, land: Land, player: int) -> list[int]:
    """Rule 24: return a player's territories that are cut off."""
    layout = board.layout
    far_cards = land.owned[player] & layout.far_rows[player]
    supplied = layout.home_edges[player] | grow(far_cards, layout.around)
    open_air = beside(board, land, land.empty)
    own = land.owned[player] & layout.field
    return list(regions(own ^ flood(supplied | open_air, own, layout.around), layout.around))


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


def squares_beside(orthogonally: int, diagonally: int, stride: int) -> int:
    """Return the squares at the sides of some and at the corners of others. Some are no cells."""
    row = orthogonally | diagonally << 1 | diagonally >> 1
    return row << stride | row >> stride | orthogonally << 1 | orthogonally >> 1
