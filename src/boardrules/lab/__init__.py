"""Measure whether a game is fair, by letting bots play it many times.

Examples:
    >>> from boardrules.bots import Random
    >>> from boardrules.games import six
    >>> report = balance(six.Rules.tic_tac_toe(), Random(), games=500)
    >>> report.share(0).low > 0.5
    True
"""

from boardrules.lab._balance import BalanceReport, DuelReport, balance, duel
from boardrules.lab._compare import CompareReport, SweepReport, compare, sweep
from boardrules.lab._fairest import FairestReport, fairest
from boardrules.lab._game import BotError, play_game
from boardrules.lab._statistics import Estimate, Spread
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
