"""What a game's author needs. The shipped games are written with it.

| to | use |
|---|---|
| check options | `whole`, `one_of`, `flag`, `instance`, and the `check_` functions for arguments |
| make the next state cheaply | `Evolving`, `unchecked_constructor` |
| list moves lazily | `CellList`, `Steps`, `Selection`, or your own `MoveList` |
| name the rule that a move breaks | `CheckedState`, `parse_cell`, `brief`, `quote_rule` |
| give exact odds for cards and dice | `Bag`, `throws` |
| replace the defaults for chance | `check_chance`, `check_rng`, `draw` |
| hide hands of cards, and sealed bids | `Hidden` |
| write and read a position | `format_fields`, `PositionFields`, `part_of_position` |
| show rules briefly | `repr_of_changes` |
| say whose move it is, or who won | `describe_status` |
| write your game's own tools | `progress_bar`, `needs_extra` |
"""

from importlib import import_module
from typing import TYPE_CHECKING

from boardrules.authoring._building import Evolving, unchecked_constructor
from boardrules.authoring._checked_state import CheckedState, parse_cell, quote_rule
from boardrules.authoring._position_text import PositionFields, format_fields, part_of_position
from boardrules.core._checks import (
    check_choice,
    check_player,
    check_type,
    check_whole,
    flag,
    instance,
    one_of,
    whole,
)
from boardrules.core._errors import brief
from boardrules.core._extras import needs_extra, progress_bar
from boardrules.core._fields import repr_of_changes
from boardrules.core._games import describe_status
from boardrules.core._protocol import check_chance, check_rng, draw

if TYPE_CHECKING:
    from boardrules.authoring._odds import Bag, throws
    from boardrules.authoring._secrets import Hidden
    from boardrules.topology._lists import CellList, MoveList, Selection, Steps
else:
    # These load when they are first wanted, so that a game with no board loads no topology.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        own = {"Hidden": "._secrets", "Bag": "._odds", "throws": "._odds"}
        return getattr(import_module(own.get(name, "..topology._lists"), __name__), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Bag",
    "CellList",
    "CheckedState",
    "Evolving",
    "Hidden",
    "MoveList",
    "PositionFields",
    "Selection",
    "Steps",
    "brief",
    "check_chance",
    "check_choice",
    "check_player",
    "check_rng",
    "check_type",
    "check_whole",
    "describe_status",
    "draw",
    "flag",
    "format_fields",
    "instance",
    "needs_extra",
    "one_of",
    "parse_cell",
    "part_of_position",
    "progress_bar",
    "quote_rule",
    "repr_of_changes",
    "throws",
    "unchecked_constructor",
    "whole",
]
