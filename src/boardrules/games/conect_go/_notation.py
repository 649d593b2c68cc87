"""Moves as text."""

import re
from typing import Final

from boardrules import FieldError, NotationError
from boardrules.authoring import brief
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._moves import Attack, Choose, Draw, Move, Relocate, Roll
from boardrules.games.conect_go._plans.conditions import CONDITIONS, VALUE_TYPES, Condition
from boardrules.games.conect_go._refusals import off_board, refuse, shown, unknown_card
from boardrules.games.conect_go.encounters import Throw
from boardrules.topology import Square, looks_like_name

WORDS: Final[dict[str, Move]] = {
    "pass": moves.PASS,
    "fight": moves.FIGHT,
    "withdraw": moves.WITHDRAW,
    "won": moves.WON,
    "lost": moves.LOST,
}
_YES_NO: Final = {"yes": True, "no": False}
_NUMBER: Final = "[0-9]{1,9}"


def format_move(board: Board, move: Move) -> str:
    """Write a move."""
    name = board.layout.grid.name
    match move:
        case Attack() | Relocate():
            sign = "-" if isinstance(move, Attack) else ">"
            return f"{name(move.origin)}{sign}{name(move.target)}"
        case Choose():
            return f"{move.action}:{name(move.cell)}"
        case Draw():
            return f"draw:{board.rules.deck._card_names.word(move.card)}"
        case Roll():
            return f"{move.condition}:{format_value(board, move.condition, move.value)}"
        case Throw():
            return str(move.total)
    for word, simple in WORDS.items():
        if type(move) is type(simple) and move == simple:
            return word
    raise FieldError("move", "a move of Conect-Go", move)


def format_value(board: Board, condition: Condition, value: bool | int | str) -> str:
    """Write the value of a condition."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if condition == "attribute":
        return board.rules.deck._attribute_names.word(str(value))
    return "_".join(str(value).split())


def parse_move(board: Board, text: object) -> Move | None:
    """Read a move, legal or not. Return `None` if the text does not have the form of one."""
    word = text.strip() if isinstance(text, str) else ""
    head, colon, tail = word.partition(":")
    head = head.lower()
    if colon and tail:
        if head == "draw":
            return _parse_draw(board, tail)
        if head in CONDITIONS:
            return parse_roll(board, head, tail)
        if head in moves.ACTIONS and looks_like_name(tail):
            return Choose(head, _parse_cell(board, tail))
    elif not colon:
        if head in WORDS:
            return WORDS[head]
        for sign, kind in ("-", Attack), (">", Relocate):
            origin, _, target = head.partition(sign)
            if looks_like_name(origin) and looks_like_name(target):
                return kind(_parse_cell(board, origin), _parse_cell(board, target))
        if re.fullmatch(_NUMBER, head):
            return Throw(int(head))
    return None


def _parse_cell(board: Board, name: str) -> Square:
    cell = board.layout.grid.find(name)
    if cell is None:
        raise NotationError(off_board(board, name))
    return cell


def _parse_draw(board: Board, word: str) -> Draw:
    name = board.rules.deck._card_names.from_word(word)
    if name is None:
        raise NotationError(unknown_card(word))
    return Draw(name)


def parse_roll(board: Board, condition: Condition, word: str) -> Roll:
    """Read the value of a condition, possible or not."""
    kind = VALUE_TYPES[condition]
    word = "_".join(word.split())
    if condition == "attribute":
        return Roll(condition, board.rules.deck._attribute_names.from_word(word) or word)
    if kind is str:
        return Roll(condition, word.lower())
    if kind is bool and word.lower() in _YES_NO:
        return Roll(condition, _YES_NO[word.lower()])
    if kind is int and re.fullmatch(_NUMBER, word):
        return Roll(condition, int(word))
    wanted, examples = ("yes or no", ["yes", "no"]) if kind is bool else ("a number", ["1", "2"])
    message = f"{condition} takes {wanted}, not {brief(word)}"
    examples = [f"{condition}:{example}" for example in examples]
    raise NotationError(refuse("notation", 7, message, text=shown(word), examples=examples))
