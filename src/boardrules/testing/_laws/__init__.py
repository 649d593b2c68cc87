"""The table of laws.

A law is a function of a state and a `Probe`. It yields a sentence for each way in which it is
broken, and only the first is read.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal

import attrs

from boardrules.testing._laws import _bots, _chance, _display, _encoding, _moves, _states, _views
from boardrules.testing._laws._probe import Probe, Problems


@attrs.frozen
class Law:
    """A row of the table.

    Attributes:
        check: The law. `None` if it takes more than one state, so that the search applies it.
        quick: Whether it is tried on every state. Such a law cannot be skipped.
        new: Whether it is newer than version 0.1, and so only warns unless a check is strict.
        needs: A member of the state, without which the law does not apply.
        cost: What it asks of the game that may take a list of all the moves: `"parse"` if that
            is to read or judge a move, and `"list"` if it always does.
    """

    check: Callable[[Any, Probe], Problems] | None
    quick: bool = False
    new: bool = False
    needs: str | None = None
    cost: Literal["parse", "list"] | None = None


# In the order in which they are tried. A law relies on those before it.
LAWS: Mapping[str, Law] = {
    "move_list": Law(_states.move_list, quick=True),
    "game_over": Law(_states.game_over, quick=True),
    "players": Law(_states.players, quick=True),
    "hash": Law(_states.hashing, quick=True),
    "distinct_moves": Law(_states.distinct_moves),
    "stable_order": Law(_states.stable_order),
    "immutability": Law(_moves.immutability),
    "determinism": Law(_moves.determinism),
    "pickle": Law(_states.pickling),
    "notation": Law(_moves.notation, cost="parse"),
    "lenient_parsing": Law(_moves.lenient_parsing, cost="parse"),
    "legality": Law(_moves.legality, cost="parse"),
    "chance": Law(_chance.chance, cost="list"),
    "fair_draws": Law(_chance.fair_draws, cost="list"),
    "view": Law(_views.view),
    "equality": Law(None),
    "ends": Law(None),
    "payoffs": Law(_states.payoffs, new=True),
    "view_outcome": Law(_views.view_outcome, new=True),
    "view_moves": Law(_views.view_moves, new=True, cost="list"),
    "view_reach": Law(_views.view_reach, new=True, cost="list"),
    "onlooker_view": Law(_views.onlooker_view, new=True, needs="onlooker_view"),
    "evaluate": Law(_bots.evaluate, new=True, needs="evaluate"),
    "ordered_moves": Law(_bots.ordered_moves, new=True, needs="ordered_moves", cost="list"),
    "playout": Law(_bots.playout, new=True, needs="playout", cost="list"),
    "picture": Law(_display.picture, new=True, needs="picture"),
    "move_cells": Law(_display.move_cells, new=True, needs="move_cells"),
    "continue_move": Law(_display.continue_move, new=True, needs="continue_move", cost="list"),
    "clicked_move": Law(_display.clicked_move, new=True, needs="clicked_move"),
    "move_label": Law(_display.move_label, new=True, needs="move_label"),
    "move_badge": Law(_display.move_badge, new=True, needs="move_badge"),
    "game_status": Law(_display.game_status, new=True, needs="game_status"),
    "finished_game": Law(_display.finished_game, new=True, needs="finished_game"),
    "rule_text": Law(_display.rule_text, new=True, needs="rules.rule_text", cost="parse"),
    "narrate": Law(_display.narrate, new=True, needs="narrate"),
    "actions": Law(_encoding.actions, new=True, needs="rules.encoding", cost="list"),
    "planes": Law(_encoding.planes, new=True, needs="rules.encoding"),
    "position_text": Law(_states.position_text, new=True, needs="format_position"),
    "position_key": Law(_states.position_key, new=True, needs="position_key"),
    "resign": Law(_states.resign, new=True, needs="resign"),
    "agree_to_end": Law(_states.agree_to_end, new=True, needs="agree_to_end"),
    "draw_variant": Law(_states.draw_variant, new=True),
    "equal_views": Law(_views.equal_views, new=True, cost="list"),
    "hash_seed": Law(None, new=True),
}
SKIPPABLE = tuple(name for name, law in LAWS.items() if not law.quick)
