"""Players for any game that follows the protocol, a solver, and proofs of a forced win.

Examples:
    >>> import random
    >>> from boardrules import replay
    >>> from boardrules.games import six
    >>> state = replay(six.Rules.tic_tac_toe().start(), "a1 b2 a2")
    >>> state.format_move(Search(2)(state, random.Random(0)))
    'a3'
"""

from boardrules.bots._bot import Bot, MoveValue, Random
from boardrules.bots._limits import GameTooLarge, Unsolvable
from boardrules.bots._mcts import MCTS
from boardrules.bots._proof import ForcedWin, WinSearch, forced_win, search_for_win
from boardrules.bots._search import Search
from boardrules.bots._solve import Solution, solve

__all__ = [
    "MCTS",
    "Bot",
    "ForcedWin",
    "GameTooLarge",
    "MoveValue",
    "Random",
    "Search",
    "Solution",
    "Unsolvable",
    "WinSearch",
    "forced_win",
    "search_for_win",
    "solve",
]
