"""Change any rule of any game, start from any position, or play a match.

`amend` adds house rules to a game, `starting_from` moves its start, and `Match` plays it several
times. Each gives rules that every tool takes. Write your own rule as a `HouseRule`, or use
`PieRule`, `MoveLimit`, `Repetition` or `Misere`.

Examples:
    >>> from boardrules import replay
    >>> from boardrules.games import six
    >>> rules = amend(six.Rules.tic_tac_toe(), PieRule(), Misere())
    >>> replay(rules.start(), "a1 swap b1 a2 b2 a3").outcome.winner
    0
"""

from boardrules.core._fields import MEMORY
from boardrules.house._match import Match, MatchState
from boardrules.house._repetition import Repetition
from boardrules.house._rule import HouseRule
from boardrules.house._rules import AmendedRules, amend, starting_from
from boardrules.house._standard import Misere, MoveLimit, PieRule
from boardrules.house._state import AmendedState

__all__ = [
    "MEMORY",
    "AmendedRules",
    "AmendedState",
    "HouseRule",
    "Match",
    "MatchState",
    "Misere",
    "MoveLimit",
    "PieRule",
    "Repetition",
    "amend",
    "starting_from",
]
