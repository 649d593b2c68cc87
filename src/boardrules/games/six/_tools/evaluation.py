"""What the searching bots know about Gioco del 6. None of it is a rule."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from boardrules.games.six._tools import threats
from boardrules.topology import Square, SquareGrid
from boardrules.topology.bits import grow, indices

if TYPE_CHECKING:
    from boardrules.games.six._state import State

# Scores are in stretches with one mark, and each further mark multiplies a stretch's worth.
_GROWTH = 3.0
_MOST_COUNTED = 8
# What the mover's stretches gain for each mark that it may place as it likes.
_INITIATIVE = 0.25
# The worth of colouring all the cells that win, in stretches that lack one mark.
_ALL_CELLS = 3
# A lead of this many such stretches is a share of about three quarters.
_CLEAR_LEAD = 3
# Guesses stay short of certainty, so that a search prefers a win that it has seen.
_WINS_NOW, _CANNOT_BLOCK, _AHEAD = 0.999, 0.99, 0.98
# With more marks a turn than this, there are too many ways to block for a guess to try them.
_MOST_BLOCKS = 4
_FEW_MARKS = 3
# No board has more cells. A longer turn might not fit in a float.
_MOST_MARKS = 10_000
# These outrank any sum of stretches.
_WIN, _WIN_IN_TWO, _BLOCK = 1e30, 1e25, 1e15
# To spoil something of the rival's is worth this part of making it.
_DEFENCE = 0.7


def evaluate(state: State) -> tuple[float, float]:
    """Weigh the threats to win, the lines that each may still make, and the coloured cells."""
    if state.outcome is not None:
        share = float(state.outcome.shares[0])
        return share, 1 - share
    share = _movers_share(state, state.to_move or 0)
    return (1 - share, share) if state.to_move else (share, 1 - share)


def _movers_share(state: State, player: int) -> float:
    board, rules, free = state._board, state.rules, state._free_bits()
    left = min(state.marks_left, _MOST_MARKS)
    mine = threats.stretches(board, state._marks[player], free)
    if threats.gaps(board, mine, free, left) or _winning_closings(state, player, free, left):
        return _WINS_NOW
    theirs = threats.stretches(board, state._marks[1 - player], free)
    dangers = threats.gaps(board, theirs, free, rules.marks_per_turn)
    dangers += _winning_closings(state, 1 - player, free, rules.marks_per_turn)
    spare = left
    if dangers and max(rules.marks_per_turn, left) <= _MOST_BLOCKS:
        spare = sum(threats.can_block(dangers, blocks) for blocks in range(left + 1)) - 1
        if spare < 0:
            return 1 - _CANNOT_BLOCK
    worth = _worths(state._board.lines.length)
    lead = _score(mine, worth) * (1 + _INITIATIVE * spare) - _score(theirs, worth)
    cells = [(bits.bit_count() / rules.cells_to_win) ** 1.5 for bits in state._coloured]
    lead = lead / worth[-2] + _ALL_CELLS * (cells[player] - cells[1 - player])
    return 0.5 + (_AHEAD - 0.5) * float(lead / (abs(lead) + _CLEAR_LEAD))


def _winning_closings(state: State, player: int, free: int, marks_to_place: int) -> list[int]:
    """Return the sets of one or two cells on which a player's marks would colour enough to win."""
    position = state._board, player, state._marks, state._coloured
    needed = state.rules.cells_to_win - state._coloured[player].bit_count()
    if state._marks[player].bit_count() + marks_to_place < threats.fewest_corners(needed):
        return []
    found = [1 << cell for cell, count in threats.closings(*position, free) if count >= needed]
    if marks_to_place > 1:
        found += threats.double_closings(*position, free, needed)
    return found


@lru_cache(maxsize=32)
def _worths(length: int) -> tuple[float, ...]:
    """Return the worth of a stretch with 1, 2, 3... marks. Long lines count their last few."""
    counts = range(1, max(2, length) + 1)
    return tuple(_GROWTH ** max(0, n - 1 - max(0, len(counts) - _MOST_COUNTED)) for n in counts)


def _score(found: list[threats.Stretches], worth: Sequence[float]) -> float:
    score = 0.0
    for _, at_least in found:
        below = 0.0
        for starts, value in zip(at_least, worth, strict=False):
            score += starts.bit_count() * (value - below)
            below = value
    return score


def ordered_moves(state: State) -> Sequence[Square]:
    """Put wins first, then blocks, then cells by the lines and polygons that they make or spoil.

    A mark that wins at once is always first. Failing that, so is one of a line within the turn.
    """
    if state.to_move is None:
        return ()
    board, free = state._board, state._free_bits()
    scores: defaultdict[int, float] = defaultdict(float)
    for player in (0, 1):
        _score_lines(state, player, free, scores)
        _score_polygons(state, player, free, scores)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    ranked += indices(grow(sum(state._marks), tuple(board.lines.folds)) & free)
    rest = _from_the_centre(board.grid).copy()
    for taken in indices(board.grid.bitboard.all ^ free):
        del rest[taken]
    return (*[rest.pop(cell) for cell in ranked if cell in rest], *rest.values())


def _score_lines(state: State, player: int, free: int, scores: defaultdict[int, float]) -> None:
    board, marks, length = state._board, state._marks[player], state._board.lines.length
    found, worth = threats.stretches(board, marks, free), _worths(length)
    attacking = player == state.to_move
    # Stretches with one mark are many and tell little, except in the opening.
    fewest = int(marks.bit_count() > _FEW_MARKS)
    for step, at_least in found:
        for level in range(fewest, len(at_least)):
            value = worth[level] * (1.0 if attacking else _DEFENCE)
            for start in indices(at_least[level]):
                for cell in range(start, start + step * length, step):
                    scores[cell] += value
    turn = state.marks_left if attacking else state.rules.marks_per_turn
    for gap in threats.gaps(board, found, free, turn):
        for cell in indices(gap):
            if attacking:
                scores[cell] = max(scores[cell], _WIN / gap.bit_count())
            else:
                scores[cell] += _BLOCK


def _score_polygons(state: State, player: int, free: int, scores: defaultdict[int, float]) -> None:
    position = state._board, player, state._marks, state._coloured
    rules, attacking = state.rules, player == state.to_move
    needed = rules.cells_to_win - state._coloured[player].bit_count()
    a_cell = _ALL_CELLS * _worths(state._board.lines.length)[-2] * (1 / rules.cells_to_win)
    for cell, count in threats.closings(*position, free):
        if count < needed:
            scores[cell] += count * a_cell * (1.0 if attacking else _DEFENCE)
        else:
            scores[cell] += _WIN if attacking else 2 * _BLOCK
    if (state.marks_left if attacking else rules.marks_per_turn) > 1:
        for pair in threats.double_closings(*position, free, needed):
            for cell in indices(pair):
                scores[cell] += _WIN_IN_TWO if attacking else _BLOCK


@lru_cache(maxsize=16)
def _from_the_centre(grid: SquareGrid) -> dict[int, Square]:
    """Return the cells by their bit indices, the most central first. Callers copy it."""

    def remoteness(cell: Square) -> int:
        return (2 * cell.x + 1 - grid.width) ** 2 + (2 * cell.y + 1 - grid.height) ** 2

    return {grid.bitboard.index(cell): cell for cell in sorted(grid, key=remoteness)}
