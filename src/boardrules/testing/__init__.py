"""Property tests for any game and any variant of its rules. Needs the `testing` extra.

Examples:
    >>> from boardrules.games import six
    >>> from boardrules.testing import check_game, shortest_game
    >>> rules = six.Rules(width=3, height=2, line_length=3)
    >>> check_game(rules, strict=True).exhaustive
    True
    >>> len(shortest_game(rules, lambda state: state.outcome))
    5
"""

from boardrules.core._extras import needs_extra as _needs_extra

with _needs_extra("testing", package="hypothesis", feature="boardrules.testing"):
    from boardrules.testing._check import Coverage, check_game, check_moves, check_secret
    from boardrules.testing._questions import Answer, Inconclusive, first_difference, shortest_game
    from boardrules.testing._report import LawBroken, LawWarning
    from boardrules.testing._strategies import Playout, playouts, states, variants

__all__ = [
    "Answer",
    "Coverage",
    "Inconclusive",
    "LawBroken",
    "LawWarning",
    "Playout",
    "check_game",
    "check_moves",
    "check_secret",
    "first_difference",
    "playouts",
    "shortest_game",
    "states",
    "variants",
]
