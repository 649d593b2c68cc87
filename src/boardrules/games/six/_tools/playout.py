"""Random games that make no states, with exactly the odds of real random play."""

from typing import TYPE_CHECKING, TypeAlias

from boardrules import Outcome
from boardrules.games.six import _endings
from boardrules.games.six._colouring import Pair, colour
from boardrules.games.six._endings import run_starts
from boardrules.topology.bits import indices, sample

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.six._state import State

#: The marks, the coloured cells, the player to move and the marks left in the turn.
Unfinished: TypeAlias = tuple[Pair, Pair, int, int]


def play_out(state: "State", rng: "Random", limit: int) -> Outcome | Unfinished:
    """Play at most `limit` random moves."""
    if state.outcome is not None:
        return state.outcome
    board = state._board
    lines_only = board.polygons is None and board.rules.overlines
    return (_deal if lines_only else _place)(state, rng, limit)


def _deal(state: "State", rng: "Random", limit: int) -> Outcome | Unfinished:
    """Deal the free cells to the players, and see whose line came first.

    If a line can never be lost, play may as well go on after a win. Each player then gets a random
    set of cells, in a random order. That order is drawn only as far as it decides the winner.
    """
    board, player, left = state._board, state.to_move or 0, state.marks_left
    axes, turn, free = board.lines.folds.values(), board.rules.marks_per_turn, state._free_bits()
    width, cells = free.bit_length(), free.bit_count()
    rounds, rest = divmod(min(cells, limit) - left, 2 * turn)
    rivals_count = 0 if rounds < 0 else rounds * turn + min(rest, turn)
    theirs = sample(free, rivals_count, rng)
    mine = free ^ theirs
    if limit < cells:
        mine = sample(mine, limit - rivals_count, rng)

    # Each side has no line with `sure`, and gets its first by one of the marks in `unsure`.
    sure, unsure = [state._marks[player], state._marks[1 - player]], [mine, theirs]
    mine, theirs = mine | sure[0], theirs | sure[1]
    i_have, they_have = run_starts(mine, axes), run_starts(theirs, axes)
    placed = [0, 0]
    while i_have and they_have:
        my_span, their_span = unsure[0].bit_count(), unsure[1].bit_count()
        # The mover places `left + n // turn * turn` marks before the rival's mark `n`, from 0.
        if placed[0] + my_span <= left + placed[1] // turn * turn:
            they_have = 0
        elif placed[0] >= left + (placed[1] + their_span - 1) // turn * turn:
            i_have = 0
        else:
            side = int(their_span > my_span)
            earlier = unsure[side] & rng.getrandbits(width)
            if run_starts(sure[side] | earlier, axes):
                unsure[side] = earlier
            else:
                sure[side] |= earlier
                unsure[side] ^= earlier
                placed[side] += earlier.bit_count()
    if i_have or they_have:
        return _endings.win(board, player if i_have else 1 - player, (0, 0), "line")
    if limit >= cells:
        return _endings.full_board((0, 0))
    marks = (theirs, mine) if player else (mine, theirs)
    if rounds < 0:
        return marks, (0, 0), player, left - limit
    return marks, (0, 0), player if rest >= turn else 1 - player, turn - rest % turn


def _place(state: "State", rng: "Random", limit: int) -> Outcome | Unfinished:
    """Place one mark after another. This is `State.after` without the states."""
    board, player, left = state._board, state.to_move or 0, state.marks_left
    lines, polygons, turn = board.lines, board.polygons, board.rules.marks_per_turn
    _, _, reach, mask = board.layout
    mine, theirs, coloured = state._marks[player], state._marks[1 - player], state._coloured
    free = list(indices(state._free_bits()))
    count, random_bits = len(free), rng.getrandbits
    for _ in range(min(limit, count)):
        width = count.bit_length()
        while (place := random_bits(width)) >= count:  # This is `rng.randrange(count)`.
            pass
        index, free[place] = free[place], free[-1]
        del free[-1]
        count -= 1
        mine |= 1 << index
        corner = index - reach
        patch = mine >> corner & mask
        if (
            (witnesses := lines[patch])
            and (witnesses := mine << reach >> corner & witnesses)
            and run_starts(mine, lines.axes(witnesses))
            and (board.rules.overlines or lines.through(mine, index))
        ):
            return _endings.win(board, player, coloured, "line")
        if polygons is not None and (shape := polygons[patch]):
            marks = (theirs, mine) if player else (mine, theirs)
            if cells := polygons.closed_by(index, shape, player, marks, coloured):
                marks, coloured = colour(cells, player, marks, coloured)
                if _endings.has_enough_cells(board, coloured[player]):
                    return _endings.win(board, player, coloured, "cells")
                for gone in indices(cells & ~(mine | theirs)):
                    free.remove(gone)
                mine, theirs, count = marks[player], marks[1 - player], len(free)
        if not count:
            return _endings.full_board(coloured)
        left -= 1
        if not left:
            mine, theirs, player, left = theirs, mine, 1 - player, turn
    return (theirs, mine) if player else (mine, theirs), coloured, player, left
