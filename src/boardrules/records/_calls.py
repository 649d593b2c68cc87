"""The entries of a record that are not moves.

Their notation has spaces, which no move's has, so it can clash with no game's.
"""

from __future__ import annotations

import re
from typing import TypeVar

import attrs

from boardrules.core._checks import whole
from boardrules.core._errors import IllegalMove, Violation
from boardrules.protocols import Resignable, SettlesByAgreement

StateT = TypeVar("StateT")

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


def as_call(entry: object) -> Resignation | Agreement | None:
    """Return the call that an entry is or spells, or `None` if it is something else."""
    if not isinstance(entry, str):
        return entry if isinstance(entry, Resignation | Agreement) else None
    text = entry.strip().lower()
    if text == _AGREE:
        return Agreement()
    resigns = _RESIGNS.fullmatch(text)
    return Resignation(int(resigns[1])) if resigns else None


def after_call(state: StateT, call: Resignation | Agreement, players: int) -> StateT:
    """Return the state after a call, or raise `IllegalMove`."""
    if isinstance(call, Agreement):
        if isinstance(state, SettlesByAgreement):
            return state.agree_to_end()
        raise IllegalMove(Violation("no_agreement", None, "this game has no end by agreement"))
    if not isinstance(state, Resignable):
        raise IllegalMove(Violation("no_resignation", None, "this game has no resignation"))
    if call.player >= players:
        message = f"the players are numbered from 0 to {players - 1}"
        raise IllegalMove(Violation("no_such_player", None, message))
    return state.resign(call.player)
