"""The table of laws, in the order in which they are tried. A law relies on those before it.

A law is a function of a state and a `Probe`. It yields a sentence for each way in which it is
broken, and only the first is read.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from boardrules import CHANCE
from boardrules.testing._laws import _display, _odds, _protocol, _tools, _views
from boardrules.testing._laws._probe import Probe, Problems, is_players_turn


class Law(NamedTuple):
    """A row of the table.

    Attributes:
        check: The law.
        needs: A method of the state, without which the law does not apply.
        of_rules: Whether that is a method of the rules instead.
        at: Says whether it applies to a state, by who is to move.
        views: Whether it is tried on the state's views too.
        cost: What it asks of the game that may take a list of all the moves: `"parse"` if that
            is to read or judge a move, and `"list"` if it always does.
    """

    check: Callable[[Any, Probe], Problems]
    needs: str | None = None
    of_rules: bool = False
    at: Callable[[Any], bool] | None = None
    views: bool = False
    cost: Literal["parse", "list"] | None = None

    def first_problem(self, probe: Probe) -> str | None:
        """Try the law, and say how it is broken, if it is."""
        for where, version in probe.versions if self.views else (("", probe.path.state),):
            for problem in self.check(version, probe) if not self.at or self.at(version) else ():
                return where + problem
        return None


_player = is_players_turn


def _chance(state: Any) -> bool:
    return state.to_move is CHANCE


def _in_play(state: Any) -> bool:
    return state.to_move is not None


_BY_THE_RUN = Law(lambda state, probe: iter(()))
"""It takes more than one state, so the run applies it."""

QUICK = {
    "move_list": Law(_protocol.move_list),
    "game_over": Law(_protocol.game_over),
    "players": Law(_protocol.players),
    "hash": Law(_protocol.hashing),
}
"""These are tried on every state, and cannot be skipped."""

_OF_THE_PROTOCOL = {
    "distinct_moves": Law(_protocol.distinct_moves),
    "stable_order": Law(_protocol.stable_order),
    "immutability": Law(_protocol.immutability),
    "determinism": Law(_protocol.determinism),
    "pickle": Law(_protocol.pickling),
    "notation": Law(_protocol.notation, cost="parse"),
    "lenient_parsing": Law(_protocol.lenient_parsing, cost="parse"),
    "legality": Law(_protocol.legality, cost="parse"),
    "chance": Law(_odds.chance, at=_chance, cost="list"),
    "fair_draws": Law(_odds.fair_draws, at=_chance, cost="list"),
    "view": Law(_views.view),
    "equality": _BY_THE_RUN,
    "ends": _BY_THE_RUN,
}

FOR_TOOLS = {
    "payoffs": Law(_tools.payoffs),
    "view_outcome": Law(_views.view_outcome),
    "view_moves": Law(_views.view_moves, at=_player, cost="list"),
    "view_reach": Law(_views.view_reach, at=_in_play, cost="list"),
    "onlooker_view": Law(_views.onlooker_view, "onlooker_view"),
    "evaluate": Law(_tools.evaluate, "evaluate", at=_in_play, views=True),
    "ordered_moves": Law(_tools.ordering, "ordered_moves", at=_player, views=True, cost="list"),
    "playout": Law(_odds.playout, "playout", at=_in_play, cost="list"),
    "picture": Law(_display.picture, "picture", views=True),
    "move_cells": Law(_display.move_cells, "move_cells"),
    "continue_move": Law(_display.continue_move, "continue_move", at=_player, cost="list"),
    "clicked_move": Law(_display.clicked_move, "clicked_move", at=_player),
    "move_label": Law(_display.move_label, "move_label", at=_player),
    "move_badge": Law(_display.move_badge, "move_badge", at=_player),
    "game_status": Law(_display.game_status, "game_status", views=True),
    "finished_game": Law(_display.finished_game, "finished_game"),
    "rule_text": Law(_display.rule_text, "rule_text", of_rules=True, cost="parse"),
    "narrate": Law(_display.narrate, "narrate"),
    "actions": Law(_tools.actions, "encoding", of_rules=True, cost="list"),
    "planes": Law(_tools.planes, "encoding", of_rules=True),
    "position_text": Law(_tools.position_text, "format_position"),
    "position_key": Law(_tools.position_key, "position_key"),
    "resign": Law(_tools.resign, "resign"),
    "agree_to_end": Law(_tools.agree_to_end, "agree_to_end"),
    "draw_variant": Law(_tools.draw_variant, "draw_variant", of_rules=True),
    "house_rules": Law(_tools.house_rules, "house_rule_names", of_rules=True, cost="list"),
    "equal_views": Law(_views.equal_views, cost="list"),
    "hash_seed": _BY_THE_RUN,
}
"""A game that breaks one of these can be played, but some tool would go wrong on it.

Every further law belongs here. These only warn by default, so adding one fails no user's test.
"""

LAWS = QUICK | _OF_THE_PROTOCOL | FOR_TOOLS
SKIPPABLE = (*_OF_THE_PROTOCOL, *FOR_TOOLS)
