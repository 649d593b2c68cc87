"""Measure whether a game is fair, by letting bots play it many times.

Examples:
    >>> from boardrules.bots import Random
    >>> from boardrules.games import six
    >>> report = balance(six.Rules.tic_tac_toe(), Random(), games=500)
    >>> report.share(0).low > 0.5
    True
"""

from boardrules.lab._balance import balance
from boardrules.lab._compare import CompareReport, compare
from boardrules.lab._duel import DuelReport, duel
from boardrules.lab._fairest import FairestReport, fairest
from boardrules.lab._game import BotError, play_game
from boardrules.lab._report import BalanceReport
from boardrules.lab._statistics import Estimate, Spread
from boardrules.lab._sweep import SweepReport, sweep
from boardrules.lab._variants import vary

__all__ = [
    "BalanceReport",
    "BotError",
    "CompareReport",
    "DuelReport",
    "Estimate",
    "FairestReport",
    "Spread",
    "SweepReport",
    "balance",
    "compare",
    "duel",
    "fairest",
    "play_game",
    "sweep",
    "vary",
]

# A traceback should name an error as its user imports it.
BotError.__module__ = __name__
