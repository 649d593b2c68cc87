"""What the searching bots know about Gioco del 6. None of it is a rule.

Sets of cells are bits, and single cells are bit indices.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from boardrules.games.six._board import Board
from boardrules.games.six._colouring import Pair
from boardrules.games.six._endings import run_starts
from boardrules.topology import Square, SquareGrid
from boardrules.topology.bits import grow, indices, regions

if TYPE_CHECKING:
    from boardrules.games.six._state import State

#: A direction's step, and the first cells of its stretches with at least 1, 2, 3... marks.
Stretches: TypeAlias = tuple[int, list[int]]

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


def evaluate(state: "State") -> tuple[float, float]:
    """Weigh the threats to win, the lines that each may still make, and the coloured cells."""
    if state.outcome is not None:
        share = float(state.outcome.shares[0])
        return share, 1 - share
    share = _movers_share(state, state.to_move or 0)
    return (1 - share, share) if state.to_move else (share, 1 - share)


def _movers_share(state: "State", player: int) -> float:
    board, rules, free = state._board, state.rules, state._free_bits()
    left = min(state.marks_left, _MOST_MARKS)
    mine = stretches(board, state._marks[player], free)
    if gaps(board, mine, free, left) or _winning_closings(state, player, free, left):
        return _WINS_NOW
    theirs = stretches(board, state._marks[1 - player], free)
    dangers = gaps(board, theirs, free, rules.marks_per_turn)
    dangers += _winning_closings(state, 1 - player, free, rules.marks_per_turn)
    spare = left
    if dangers and max(rules.marks_per_turn, left) <= _MOST_BLOCKS:
        spare = sum(can_block(dangers, blocks) for blocks in range(left + 1)) - 1
        if spare < 0:
            return 1 - _CANNOT_BLOCK
    worth = _worths(state._board.lines.length)
    lead = _score(mine, worth) * (1 + _INITIATIVE * spare) - _score(theirs, worth)
    cells = [(bits.bit_count() / rules.cells_to_win) ** 1.5 for bits in state._coloured]
    lead = lead / worth[-2] + _ALL_CELLS * (cells[player] - cells[1 - player])
    return 0.5 + (_AHEAD - 0.5) * float(lead / (abs(lead) + _CLEAR_LEAD))


def _winning_closings(state: "State", player: int, free: int, marks_to_place: int) -> list[int]:
    """Return the sets of one or two cells on which a player's marks would colour enough to win."""
    position = state._board, player, state._marks, state._coloured
    needed = state.rules.cells_to_win - state._coloured[player].bit_count()
    if state._marks[player].bit_count() + marks_to_place < fewest_corners(needed):
        return []
    found = [1 << cell for cell, count in closings(*position, free) if count >= needed]
    if marks_to_place > 1:
        found += double_closings(*position, free, needed)
    return found


@lru_cache(maxsize=32)
def _worths(length: int) -> tuple[float, ...]:
    """Return the worth of a stretch with 1, 2, 3... marks. Long lines count their last few."""
    counts = range(1, max(2, length) + 1)
    return tuple(_GROWTH ** max(0, n - 1 - max(0, len(counts) - _MOST_COUNTED)) for n in counts)


def _score(found: list[Stretches], worth: Sequence[float]) -> float:
    score = 0.0
    for _, at_least in found:
        below = 0.0
        for starts, value in zip(at_least, worth, strict=False):
            score += starts.bit_count() * (value - below)
            below = value
    return score


def ordered_moves(state: "State") -> Sequence[Square]:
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


def _score_lines(state: "State", player: int, free: int, scores: defaultdict[int, float]) -> None:
    board, marks, length = state._board, state._marks[player], state._board.lines.length
    found, worth = stretches(board, marks, free), _worths(length)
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
    for gap in gaps(board, found, free, turn):
        for cell in indices(gap):
            if attacking:
                scores[cell] = max(scores[cell], _WIN / gap.bit_count())
            else:
                scores[cell] += _BLOCK


def _score_polygons(
    state: "State", player: int, free: int, scores: defaultdict[int, float]
) -> None:
    position = state._board, player, state._marks, state._coloured
    rules, attacking = state.rules, player == state.to_move
    needed = rules.cells_to_win - state._coloured[player].bit_count()
    a_cell = _ALL_CELLS * _worths(state._board.lines.length)[-2] * (1 / rules.cells_to_win)
    for cell, count in closings(*position, free):
        if count < needed:
            scores[cell] += count * a_cell * (1.0 if attacking else _DEFENCE)
        else:
            scores[cell] += _WIN if attacking else 2 * _BLOCK
    if (state.marks_left if attacking else rules.marks_per_turn) > 1:
        for pair in double_closings(*position, free, needed):
            for cell in indices(pair):
                scores[cell] += _WIN_IN_TWO if attacking else _BLOCK


@lru_cache(maxsize=16)
def _from_the_centre(grid: SquareGrid) -> dict[int, Square]:
    """Return the cells by their bit indices, the most central first. Callers copy it."""

    def remoteness(cell: Square) -> int:
        return (2 * cell.x + 1 - grid.width) ** 2 + (2 * cell.y + 1 - grid.height) ** 2

    return {grid.bitboard.index(cell): cell for cell in sorted(grid, key=remoteness)}


# The lines and the polygons that a player is on the way to.


def stretches(board: Board, marks: int, free: int) -> list[Stretches]:
    """Find the straight stretches of cells that hold a mark and could become a winning line."""
    found, length = [], board.lines.length
    for step, folds in board.lines.folds.items():
        starts = run_starts(marks | free, (folds,))
        if not board.rules.overlines:  # One beside a mark is too long, and a full one is dead.
            starts &= ~(marks << step | marks >> step * length | run_starts(marks, (folds,)))
        at_least: list[int] = []
        for shift in range(0, step * length, step) if starts else ():
            # The stretches with a mark in this place each move up by one count.
            rising = marked = marks >> shift & starts
            if marked:
                for count, had in enumerate(at_least):
                    at_least[count] = had | rising
                    if not (rising := had & marked):
                        break
                else:
                    at_least.append(rising)
        found.append((step, at_least))
    return found


def gaps(board: Board, found: list[Stretches], free: int, marks_to_place: int) -> list[int]:
    """Return the free cells of each stretch that so many marks would make a line."""
    length = board.lines.length
    level = max(length - marks_to_place, 1) - 1
    return [
        ((1 << step * length) - 1) // ((1 << step) - 1) << start & free  # Its cells, if free.
        for step, at_least in found
        if level < len(at_least)
        for start in indices(at_least[level])
    ]


def can_block(threats: list[int], marks_to_place: int) -> bool:
    """Tell whether so many marks can take a cell from each of these sets."""
    if len(threats) <= marks_to_place:
        return True
    return marks_to_place > 0 and any(
        can_block([cells for cells in threats if not cells >> cell & 1], marks_to_place - 1)
        for cell in indices(threats[0])
    )


def fewest_corners(cells: int) -> int:
    """Return the marks that it takes to enclose some cells: n hold at most 1 + n(n - 4) / 8."""
    return 3 + math.isqrt(8 * cells - 5)


def closings(
    board: Board, player: int, marks: Pair, coloured: Pair, among: int
) -> Iterator[tuple[int, int]]:
    """Yield each of some free cells on which a mark would colour any, with how many."""
    if board.polygons is None:
        return
    mine, (_, _, reach, mask) = marks[player], board.layout
    once = twice = 0
    for step in board.lines.folds:
        for beside in mine << step, mine >> step:
            once, twice = once | beside, twice | once & beside
    for cell in indices(among & twice):  # A corner of a polygon has two neighbours in it.
        wall = mine | 1 << cell
        if shape := board.polygons[wall >> cell - reach & mask]:
            after = _with(marks, player, wall)
            cells = board.polygons.closed_by(cell, shape, player, after, coloured)
            if cells:
                yield cell, cells.bit_count()


def double_closings(
    board: Board, player: int, marks: Pair, coloured: Pair, free: int, needed: int
) -> Iterator[int]:
    """Yield pairs of free cells that would close one polygon and colour `needed` cells by it."""
    if board.polygons is None:
        return
    mine, around = marks[player], tuple(board.lines.folds)
    fewest = fewest_corners(needed) - 2
    if mine.bit_count() < fewest:
        return
    walls = [(wall, grow(wall, around), wall.bit_count()) for wall in regions(mine, around)]
    for number, (wall, beside, size) in enumerate(walls):
        pairs = _closers(board, wall, 0) if size >= fewest else ()
        for other, beside_other, other_size in walls[:number]:
            if size + other_size >= fewest and (beside & beside_other & free).bit_count() > 1:
                pairs += _closers(board, wall, other)
        for pair, inside in pairs:
            if inside >= needed and pair & free == pair:
                after = _with(marks, player, mine | pair)
                if board.polygons.to_colour(player, after, coloured).bit_count() >= needed:
                    yield pair


@lru_cache(maxsize=512)  # Most walls stay the same all through a search.
def _closers(board: Board, wall: int, other: int) -> tuple[tuple[int, int], ...]:
    """Return the pairs of cells that close a polygon, each with how many cells are inside.

    They join two walls in two places, or if `other` is empty, lie side by side across one's gap.
    """
    around, polygons, (_, _, reach, mask) = tuple(board.lines.folds), board.polygons, board.layout
    assert polygons is not None
    doors = grow(wall, around) & board.grid.bitboard.all & ~(wall | other)
    if other:
        doors &= grow(other, around)
    found = []
    for first in indices(doors):
        doors ^= 1 << first
        for second in indices(doors if other else doors & grow(1 << first, around)):
            pair = 1 << first | 1 << second
            whole = wall | other | pair
            shape = polygons[whole >> second - reach & mask]
            if shape and (shape[1] or polygons.loops(whole, second, shape)):
                found.append((pair, polygons.inside(whole).bit_count()))
    return tuple(found)


def _with(marks: Pair, player: int, mine: int) -> Pair:
    return (marks[0], mine) if player else (mine, marks[1])
