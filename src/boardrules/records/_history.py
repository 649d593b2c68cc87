"""A line of play: its moves and calls, as a chain that longer lines share.

A call is an entry that is not a move. Its notation has spaces, so it can clash with no game's.
"""

import re
from contextlib import suppress
from functools import reduce
from numbers import Number
from typing import Any, NamedTuple

import attrs

from boardrules.core._checks import whole
from boardrules.core._errors import BoardRulesError, IllegalMove, Violation
from boardrules.core._protocol import State, listed_move
from boardrules.protocols import Resignable, SettlesByAgreement
from boardrules.records._json import MAX_MOVES

_KEEP_EVERY = 32  # A state is kept this often, so going back never replays more.
_RESIGNS = re.compile(r"player ([0-9]{1,9}) resigns")
_AGREE = "players agree to end"


@attrs.frozen
class Resignation:
    """The entry for a player who gives up, in a game that is `protocols.Resignable`.

    Attributes:
        player: Who resigns. It need not be their turn.

    Examples:
        >>> print(Resignation(1))
        player 1 resigns
    """

    player: int = attrs.field(validator=whole(0, 999_999_999))

    def __str__(self) -> str:
        return f"player {self.player} resigns"


@attrs.frozen
class Agreement:
    """The entry for an end that all agree to, in a game that `protocols.SettlesByAgreement`.

    Examples:
        >>> print(Agreement())
        players agree to end
    """

    def __str__(self) -> str:
        return _AGREE


def _as_call(entry: object) -> Resignation | Agreement | None:
    """Return the call that an entry is or spells, or `None` if it is something else."""
    if not isinstance(entry, str):
        return entry if isinstance(entry, Resignation | Agreement) else None
    text = entry.strip().lower()
    if text == _AGREE:
        return Agreement()
    resigns = _RESIGNS.fullmatch(text)
    return Resignation(int(resigns[1])) if resigns else None


class History(NamedTuple):
    """The last entry of a line of play, and the line before it. The start is number 0.

    Attributes:
        state: The state after the entry. Most of the lines that are `before` another have none.
    """

    state: Any
    number: int = 0
    entry: object = None
    notation: str = ""
    before: "History | None" = None

    def then(self, given: object, *, written: bool = False) -> "History":
        """Add a move, a call or the notation of either, checked.

        Text that is `written` in a file is always notation, even in a game whose moves are text.
        """
        number = self.number + 1
        if number > MAX_MOVES:
            raise BoardRulesError(f"a record holds at most {MAX_MOVES:,} moves")
        try:
            entry, notation, state = _play(self.state, given, written)
        except IllegalMove as error:
            error.number, error.move = number, given
            raise
        kept = None if self.number % _KEEP_EVERY else self.state
        before = History(kept, self.number, self.entry, self.notation, self.before)
        return History(state, number, entry, notation, before)

    def cut(self, length: int) -> "History":
        """Keep only the first moves."""
        last = self
        while last.number > length and last.before:
            last = last.before
        step, entries = last, []
        while step.state is None and step.before:
            entries.append(step.entry)
            step = step.before
        return last._replace(state=reduce(after, reversed(entries), step.state))

    def steps(self) -> "list[History]":
        """List the lines that end in each entry, from the first."""
        step, steps = self, []
        while step.before:
            steps.append(step)
            step = step.before
        return steps[::-1]


def after(state: State[Any], entry: object) -> State[Any]:
    """Return the state after a move that is known to be legal, or after a call, checked."""
    if isinstance(entry, Agreement):
        if isinstance(state, SettlesByAgreement):
            return state.agree_to_end()
        raise IllegalMove(Violation("no_agreement", None, "this game has no end by agreement"))
    if not isinstance(entry, Resignation):
        return state.after(entry)
    if not isinstance(state, Resignable):
        raise IllegalMove(Violation("no_resignation", None, "this game has no resignation"))
    if entry.player >= state.rules.players:
        message = f"the players are numbered from 0 to {state.rules.players - 1}"
        raise IllegalMove(Violation("no_such_player", None, message))
    return state.resign(entry.player)


def _play(state: State[Any], given: object, written: bool) -> tuple[object, str, State[Any]]:
    if (call := _as_call(given)) is not None:
        return call, str(call), after(state, call)
    move = given
    if isinstance(given, str):
        move = state.parse_move(given) if written else _from_text(state, given)
    following = state.play(move)
    # `True` equals 1, and a tuple a named tuple. The record keeps the game's own value.
    if _lists_moves(state):
        move = listed_move(state, move)
    elif isinstance(given, Number | tuple):
        move = _reread(state, move)
    return move, state.format_move(move), following


def _lists_moves(state: State[Any]) -> bool:
    """Tell whether `play` lists all the moves, as the default does. Only then may a record."""
    return type(state).play is State.play


def _from_text(state: State[Any], text: str) -> object:
    """Read a caller's text, which is a notation unless it is itself one of the game's moves."""
    if _lists_moves(state):
        return text
    with suppress(ValueError, LookupError):
        move = state.parse_move(text)
        if not isinstance(move, str) or move == text:
            return move
    state.play(text)  # It raises the game's own error, if there is one.
    return listed_move(state, text)


def _reread(state: State[Any], move: object) -> object:
    """Find the game's own value for a legal move: through its notation, or else in the list."""
    if type(state).parse_move is not State.parse_move:
        with suppress(Exception):
            if (own := state.parse_move(state.format_move(move))) == move:
                return own
    moves = state.legal_moves()
    return moves[moves.index(move)]
