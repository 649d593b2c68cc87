"""A game behind any front end: plain JSON for each seat, and a front end that plays any game.

Examples:
    >>> rules = rules_from_json(games()["tortuga"], {"side": 3})
    >>> table = Table(rules, [None, LEVELS["easy"]], seed=1)
    >>> move = table.snapshot(0)["moves"][0]
    >>> move["notation"], move["cells"]
    ('b1-a1', ['b1', 'a1'])
    >>> table.play(0, move["notation"]).snapshot(0)["status"]
    'South to move.'
"""

from boardrules.records._forms import games, options_schema, rules_from_json, rules_to_json
from boardrules.ui._app import FRONT_END, App
from boardrules.ui._hosts import asgi, serve, widget
from boardrules.ui._levels import LEVELS
from boardrules.ui._moves import MoveJson
from boardrules.ui._snapshot import Snapshot
from boardrules.ui._table import Table

__all__ = [
    "FRONT_END",
    "LEVELS",
    "App",
    "MoveJson",
    "Snapshot",
    "Table",
    "asgi",
    "games",
    "options_schema",
    "rules_from_json",
    "rules_to_json",
    "serve",
    "widget",
]
