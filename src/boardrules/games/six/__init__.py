"""Gioco del 6, by fabpozzi: win with six marks in a line, or by enclosing six cells.

A move is a `boardrules.topology.Square`, written as `j10`.

Examples:
    >>> from boardrules import replay
    >>> state = replay(Rules(width=5, height=4).start(), "c2 a1 a2 b3 d3 e1 e2 c4")
    >>> print(state)
    4 . . x . .
    3 . x X x .
    2 o . x . o
    1 o . . . o
      a b c d e
    x to move, 1 mark left; coloured: X 1, O 0
"""

from importlib import import_module
from typing import TYPE_CHECKING

from boardrules.games.six._rules import Rules
from boardrules.games.six._state import State
from boardrules.topology import Square as Move

if TYPE_CHECKING:
    from boardrules.games.six._match import Match, MatchState
else:
    # A match needs `boardrules.house`, which takes as long to import as the game does.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("._match", __name__), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = ["Match", "MatchState", "Move", "Rules", "State"]
