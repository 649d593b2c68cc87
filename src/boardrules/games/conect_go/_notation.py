"""Moves as text."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING, Final

from boardrules import FieldError, NotationError
from boardrules.authoring import brief
from boardrules.games.conect_go._conditions import CONDITIONS, Condition
from boardrules.games.conect_go._decks._names import key
from boardrules.games.conect_go._moves import (
    ACTIONS,
    FIGHT,
    LOST,
    PASS,
    VALUE_TYPES,
    WITHDRAW,
    WON,
    Attack,
    Choose,
    Draw,
    Move,
    Relocate,
    Result,
    Roll,
)
from boardrules.games.conect_go._refusals import off_board, refuse, unknown_card
from boardrules.games.conect_go.encounters import Throw
from boardrules.topology import looks_like_name

if TYPE_CHECKING:
    from collections.abc import Iterable

    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._decks import Deck
    from boardrules.topology import Square

_WORDS: Final[dict[str, Move]] = {
    "pass": PASS,
    "fight": FIGHT,
    "withdraw": WITHDRAW,
    "won": WON,
    "lost": LOST,
}
_YES_NO: Final = {"yes": True, "no": False}
_NUMBER: Final = "[0-9]{1,9}"


class _Spelling:
    """Names as single words: `_` for a space, and `#2` or the like after a word already taken."""

    def __init__(self, names: Iterable[str]) -> None:
        self._words: dict[str, str] = {}
        self._names: dict[str, str] = {}
        # Names without spaces go first, so that they are always written as they are.
        for number, name in sorted(enumerate(names, 1), key=lambda pair: " " in pair[1]):
            word = name.replace(" ", "_")
            while _folded(word) in self._names:
                word += f"#{number}"
            self._words[name], self._names[_folded(word)] = word, name

    def word(self, name: str) -> str:
        return self._words.get(name) or "_".join(name.split())

    def name(self, word: str) -> str | None:
        return self._names.get(_folded(word))


def _folded(word: str) -> str:
    return key(word.upper())  # Upper case first: that of the dotless ı folds to another letter.


@functools.lru_cache(maxsize=8)
def _spellings(deck: Deck) -> tuple[_Spelling, _Spelling]:
    """Return the spellings of the cards and of the attributes."""
    return _Spelling(card.name for card in deck.cards), _Spelling(deck.attributes)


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
            return f"draw:{_spellings(board.rules.deck)[0].word(move.card)}"
        case Roll():
            return f"{move.condition}:{_format_value(board, move)}"
        case Throw():
            return str(move.total)
        case Result():
            return "won" if move.won else "lost"
    for word, simple in _WORDS.items():
        if type(move) is type(simple):
            return word
    raise FieldError("move", "a move of Conect-Go", move)


def _format_value(board: Board, roll: Roll) -> str:
    if isinstance(roll.value, bool):
        return "yes" if roll.value else "no"
    if roll.condition == "attribute":
        return _spellings(board.rules.deck)[1].word(str(roll.value))
    return "_".join(str(roll.value).split())


def parse_move(board: Board, text: object) -> Move | None:
    """Read a move, legal or not. Return `None` for text that has the form of none."""
    word = text.strip() if isinstance(text, str) else ""
    head, colon, tail = word.partition(":")
    head = head.lower()
    if colon and tail:
        if head == "draw":
            return _parse_draw(board, tail)
        if head in CONDITIONS:
            return _parse_roll(board, head, tail)
        if head in ACTIONS and looks_like_name(tail):
            return Choose(head, _parse_cell(board, tail))
    elif not colon:
        if head in _WORDS:
            return _WORDS[head]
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
    name = _spellings(board.rules.deck)[0].name("_".join(word.split()))
    if name is None:
        raise NotationError(unknown_card(word))
    return Draw(name)


def _parse_roll(board: Board, condition: Condition, word: str) -> Roll:
    kind = VALUE_TYPES[condition]
    word = "_".join(word.split())
    if condition == "attribute":
        return Roll(condition, _spellings(board.rules.deck)[1].name(word) or word)
    if kind is str:
        return Roll(condition, word.lower())
    if kind is bool and word.lower() in _YES_NO:
        return Roll(condition, _YES_NO[word.lower()])
    if kind is int and re.fullmatch(_NUMBER, word):
        return Roll(condition, int(word))
    wanted = "yes or no" if kind is bool else "a number"
    raise NotationError(refuse("notation", 7, f"{condition} takes {wanted}, not {brief(word)}"))
