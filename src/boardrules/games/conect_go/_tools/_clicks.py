"""Entering a move cell by cell, without listing all the moves."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_

from boardrules.games.conect_go._model._phases import Acting, Choosing
from boardrules.games.conect_go._moves import PASS, Attack, Choose, Move, Relocate
from boardrules.games.conect_go._play import moves
from boardrules.games.conect_go._queries import Queries
from boardrules.games.conect_go._reach import in_range_of, reached, targets
from boardrules.games.conect_go._territory import relocations
from boardrules.topology import Square


def continue_move(
    state: Queries, begun: Sequence[Square]
) -> tuple[Sequence[Move], Sequence[Square]]:
    """Return the legal moves on exactly these cells, and the cells that may come next."""
    board, land, phase = state._board, state._land, state._phase
    if not begun and not isinstance(phase, Acting | Choosing):
        return moves(board, land, phase), ()
    for length, cell in enumerate(begun):
        if cell not in state._set(_next_cells(state, begun[:length])):
            return (), ()
    if cells := _next_cells(state, begun):
        return (PASS,) if isinstance(phase, Acting) and not begun else (), tuple(state._set(cells))
    return (clicked_move(state, begun) or PASS,), ()


def _next_cells(state: Queries, begun: Sequence[Square]) -> int:
    board, land, phase = state._board, state._land, state._phase
    if isinstance(phase, Choosing) and not begun:
        return phase.cells
    if not isinstance(phase, Acting) or len(begun) > 1:
        return 0
    cells = targets(board, land, phase.mover)
    movable, vacant = relocations(board, land, phase.mover)
    if not begun:
        cards = land.owned[phase.mover] & land.holding
        return cards & in_range_of(board, cells, land.closed) | movable
    card = 1 << board.layout.index[begun[0]]
    return reduce(or_, *reached(board, card, cells, land.closed)) | (
        vacant if card & movable else 0
    )


def clicked_move(state: Queries, cells: Sequence[Square]) -> Move | None:
    """Return the move, legal or not, that a player means by these cells."""
    phase = state._phase
    if isinstance(phase, Choosing) and len(cells) == 1:
        return Choose(phase.action, cells[0])
    if not isinstance(phase, Acting) or len(cells) not in (1, 2):
        return None
    if len(cells) == 1:
        beside = [cell for cell in state.grid.neighbours(cells[0]) if cell in state.field]
        # Of these, a cell that is nobody's shows best why the card cannot attack.
        return Attack(cells[0], min(beside, key=lambda cell: state.owner(cell) is not None))
    over_a_bridge = cells[1] in state.far_row(phase.mover) and state.bridge(phase.mover)
    return (Relocate if over_a_bridge else Attack)(*cells)
