"""Moves as text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final
from weakref import WeakKeyDictionary

from boardrules import BoardRulesError, FieldError, NotationError
from boardrules.authoring import brief
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._decks import Deck
from boardrules.games.conect_go._decks._names import MAX_NAME, hint, key
from boardrules.games.conect_go._moves import Attack, Choose, Condition, Draw, Move, Relocate, Roll
from boardrules.games.conect_go._text._refusals import off_board, refuse, shown, unknown_card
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


class Spelling:
    """Names as single words: `_` for a space, and `#2` or the like after a word already taken."""

    def __init__(self, names: Iterable[str]) -> None:
        self._listed = tuple(names)
        self._places = {name: place for place, name in enumerate(self._listed)}
        self._words: dict[str, str] = {}
        self._names: dict[str, str] = {}
        # Names without spaces go first, so that they are always written as they are.
        for number, name in sorted(enumerate(self._listed, 1), key=lambda pair: " " in pair[1]):
            word = name.replace(" ", "_")
            while _folded(word) in self._names:
                word += f"#{number}"
            self._words[name], self._names[_folded(word)] = word, name

    def word(self, name: str) -> str:
        """Write a name."""
        return self._words.get(name) or "_".join(name.split())

    def name(self, word: str) -> str | None:
        """Return the name that a word stands for, if any. Spaces may stand for `_`."""
        if len(word) > 10 * MAX_NAME:  # Too long in any Unicode form, and slow to fold.
            return None
        return self._names.get(_folded("_".join(word.split())))

    def short(self, place: int) -> str:
        """Write a name for a position: as its word if that is short and plain, or else as `#3`."""
        name = self._listed[place]
        word = self._words[name]
        plain = re.fullmatch("[^#,][^,]{0,39}", word) and self.name(word.lower()) == name
        return word if plain else f"#{place + 1}"

    def place(self, word: str, kind: str) -> int:
        """Read what `short` writes. `kind` says what is named, for the error."""
        if re.fullmatch(f"#{_NUMBER}", word) and 1 <= int(word[1:]) <= len(self._listed):
            return int(word[1:]) - 1
        if (name := self.name(word)) is None:
            raise BoardRulesError(f"the deck has no {kind} {brief(word)}{hint(word, self._listed)}")
        return self._places[name]


def _folded(word: str) -> str:
    return key(word.upper())  # Upper case first: that of the dotless ı folds to another letter.


_spellings: WeakKeyDictionary[Deck, tuple[Spelling, Spelling]] = WeakKeyDictionary()


def spellings(deck: Deck) -> tuple[Spelling, Spelling]:
    """Return the spellings of the cards and of the attributes."""
    found = _spellings.get(deck)
    if found is None:
        names = (card.name for card in deck.cards)
        found = _spellings[deck] = Spelling(names), Spelling(deck.attributes)
    return found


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
            return f"draw:{spellings(board.rules.deck)[0].word(move.card)}"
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
        return spellings(board.rules.deck)[1].word(str(value))
    return "_".join(str(value).split())


def parse_move(board: Board, text: object) -> Move | None:
    """Read a move, legal or not. Return `None` for text that has the form of none."""
    word = text.strip() if isinstance(text, str) else ""
    head, colon, tail = word.partition(":")
    head = head.lower()
    if colon and tail:
        if head == "draw":
            return _parse_draw(board, tail)
        if head in moves.CONDITIONS:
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
    name = spellings(board.rules.deck)[0].name(word)
    if name is None:
        raise NotationError(unknown_card(word))
    return Draw(name)


def parse_roll(board: Board, condition: Condition, word: str) -> Roll:
    """Read the value of a condition, possible or not."""
    kind = moves.VALUE_TYPES[condition]
    word = "_".join(word.split())
    if condition == "attribute":
        return Roll(condition, spellings(board.rules.deck)[1].name(word) or word)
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
