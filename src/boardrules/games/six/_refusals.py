"""Why a mark may not be placed, and why a text is not a move."""

from typing import TYPE_CHECKING

from boardrules import NotationError, Outcome, Violation
from boardrules.authoring import brief
from boardrules.topology import Square, SquareGrid, looks_like_name

if TYPE_CHECKING:
    from boardrules.games.six._state import State


def violation(code: str, rule: int, message: str, **details: object) -> Violation:
    """Cite a rule of Six."""
    return Violation(code, f"six.{rule}", message, details=details)


def refusal(state: "State", move: object) -> Violation | None:
    """Judge any value as a move."""
    if state.outcome is not None:
        return game_over(state.outcome)
    if type(move) is not Square:
        message = f"a move is a Square or its name, not {brief(move)}"
        return violation("not_a_move", 2, message, move=brief(move))
    board = state._board
    if not (0 <= move.x < board.rules.width and 0 <= move.y < board.rules.height):
        return off_board(board.grid, move)
    base, stride, reach, _ = board.layout
    cell = 1 << base + move.y * stride + move.x + reach
    (x, o), (x_coloured, o_coloured) = state._marks, state._coloured
    if not (cell & x or cell & o or cell & x_coloured or cell & o_coloured):
        return None
    name, player = board.grid.name(move), int(cell & (o | o_coloured) != 0)
    if cell & (x | o):
        return violation("occupied", 4, f"{name} is already marked", cell=name, player=player)
    return violation("coloured", 4, f"{name} is coloured, so not free", cell=name, player=player)


def parse_move(grid: SquareGrid, text: object) -> Square:
    """Read a cell's name."""
    cell = grid.find(text)
    if cell is not None:
        return cell
    word = text.strip() if isinstance(text, str) else ""
    if looks_like_name(word):
        raise NotationError(off_board(grid, word))
    if word.lower() == "pass":
        raise NotationError(violation("no_pass", 4, "there is no pass: place a mark", move="pass"))
    message = f"{brief(text)} is not a move: write one cell, column then row, such as a1"
    raise NotationError(violation("notation", 2, message, move=brief(text)))


def game_over(outcome: Outcome) -> Violation:
    """Refuse any move in a finished game."""
    rule, cause = (13, "the board is full") if outcome.winner is None else (10, "it has been won")
    message = f"the game is over: {cause}"
    return violation("game_over", rule, message, reason=outcome.reason, winner=outcome.winner)


def off_board(grid: SquareGrid, cell: Square | str) -> Violation:
    """Refuse a cell that this board does not have."""
    last = grid.name(Square(grid.width - 1, grid.height - 1))
    message = f"{brief(cell)} is off the board, which ends at {last}"
    return violation("off_board", 1, message, cell=brief(cell).strip("'"), last=last)
