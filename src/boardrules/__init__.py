"""A typed rules engine for board games, with immutable states.

This module holds the protocol that every game follows and every tool works through.

Examples:
    >>> from boardrules import replay
    >>> from boardrules.games import six
    >>> replay(six.Rules.tic_tac_toe().start(), "a1 b1 a2 b2 a3").outcome
    Outcome(winner=0, scores=(6, 0), reason='line')
"""

from boardrules.core._errors import (
    BoardRulesError,
    FieldError,
    IllegalMove,
    NotationError,
    PositionError,
    Violation,
)
from boardrules.core._games import perft, replay
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import CHANCE, Chance, Rules, State

__all__ = [
    "CHANCE",
    "BoardRulesError",
    "Chance",
    "FieldError",
    "IllegalMove",
    "NotationError",
    "Outcome",
    "PositionError",
    "Rules",
    "State",
    "Violation",
    "perft",
    "replay",
]
