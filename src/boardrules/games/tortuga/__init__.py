"""Tortuga, by Vincent Everaert: race a turtle across a hexagon, overturning rivals on the way.

A move is a whole turn: a `Step` such as `d2-d3`, a `Chain` such as `d1:d3+:f3`, or `Pass`.

Examples:
    >>> state = Rules().start().play("d2-d3").play("b5-a4")
    >>> print(state.why_illegal("d3-d2"))
    a turtle only goes forward (rule tortuga.4)
"""

from boardrules.games.tortuga._moves import Chain, Continuations, Hop, Move, Pass, Step
from boardrules.games.tortuga._rules import Rules
from boardrules.games.tortuga._state import State

__all__ = ["Chain", "Continuations", "Hop", "Move", "Pass", "Rules", "State", "Step"]
