"""The way to the notebook's widget, which needs its extra only when it is called."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardrules.bots import Bot
from boardrules.core._protocol import Rules
from boardrules.records import Record
from boardrules.ui._table import Table

if TYPE_CHECKING:
    from boardrules.ui._widget import TableWidget


def widget(
    rules: Rules[Any] | Record[Any],
    seats: Iterable[Bot[Any, Any] | None],
    *,
    seed: int | None = None,
) -> TableWidget:
    """Make a table to play at in a notebook. It needs the `widget` extra.

    The widget's `table` is the `Table` as it stands, so `table.record` is the game so far.

    Args:
        rules: The game, or a `Record` to go on from.
        seats: For each player, `None` for a person, or a bot.
        seed: Decides chance and the bots' choices. By default it is random.

    Examples:
        >>> from boardrules.games import tortuga
        >>> from boardrules.ui import LEVELS
        >>> game = widget(tortuga.Rules(), [None, LEVELS["normal"]])  # End a cell with `game`.
        >>> game.table.record.notations
        ()
    """
    from boardrules.ui._widget import TableWidget

    seed = secrets.randbits(128) if seed is None else seed
    return TableWidget(Table(rules, seats, seed=seed, autoplay=False))
