"""Saved games: the rules and the moves, as JSON that a person can read.

Examples:
    >>> from boardrules.games import six
    >>> record = Record(six.Rules.tic_tac_toe(), "a1 b1 a2 b2 a3")
    >>> Record.loads(record.dumps()).final.outcome.winner
    0
"""

from boardrules.records._history import Agreement, Resignation
from boardrules.records._json import RecordError
from boardrules.records._record import Record

__all__ = ["Agreement", "Record", "RecordError", "Resignation"]
