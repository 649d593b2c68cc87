"""Measure whether a game is fair, by a proof or by letting bots play it many times.

Examples:
    >>> from boardrules.games import six
    >>> found = assess(six.Rules(width=4, height=3, marks_per_turn=1, line_length=3), games=60)
    >>> found.verdict, found.favoured, found.proved
    ('advantage', 0, True)
"""

from boardrules.lab._assess import Assessment, assess
from boardrules.lab._balance import BalanceReport, DuelReport, balance, duel
from boardrules.lab._cautions import Caution
from boardrules.lab._compare import CompareReport, SweepReport, compare, sweep, vary
from boardrules.lab._fairest import FairestReport, fairest
from boardrules.lab._game import BotError, play_game
from boardrules.lab._statistics import Estimate, Spread

__all__ = [
    "Assessment",
    "BalanceReport",
    "BotError",
    "Caution",
    "CompareReport",
    "DuelReport",
    "Estimate",
    "FairestReport",
    "Spread",
    "SweepReport",
    "assess",
    "balance",
    "compare",
    "duel",
    "fairest",
    "play_game",
    "sweep",
    "vary",
]
