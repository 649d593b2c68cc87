"""Measures of a game of Conect-Go, to pass to the lab as `measures=`. House rules are allowed.

Examples:
    >>> from boardrules.bots import Random
    >>> from boardrules.games import conect_go
    >>> from boardrules.lab import balance
    >>> report = balance(conect_go.Rules(size=4), Random(), games=10, measures={"margin": margin})
    >>> report.measure("margin").value > 0
    True
"""

from collections.abc import Iterable
from typing import Any, Protocol

from boardrules import FieldError
from boardrules.games import conect_go

__all__ = ["bridge_built", "enclosed_cells", "margin"]


class _Record(Protocol):
    """The part of `boardrules.records.Record` that a measure reads."""

    @property
    def final(self) -> Any: ...

    def states(self) -> Iterable[Any]: ...


def bridge_built(record: _Record) -> bool:
    """Say whether any player had a bridge at any time (rule 23).

    Examples:
        >>> from boardrules.games import conect_go
        >>> from boardrules.records import Record
        >>> bridge_built(Record(conect_go.Rules()))
        False
    """
    states = map(_own_state, record.states())
    return any(
        state.bridge(player)
        for state in states
        if state.phase in ("turn", "over")  # No turn both makes a bridge and breaks it.
        for player in range(state.rules.players)
    )


def enclosed_cells(record: _Record) -> int:
    """Count the cells that are enclosed at the end, and so count for a rival (rule 24).

    Examples:
        >>> from boardrules.house import starting_from
        >>> from boardrules.games import conect_go
        >>> from boardrules.records import Record
        >>> state = conect_go.Rules(size=3).set_up(owned=["a3", "a2 b2 b3 a1"], cards={})
        >>> enclosed_cells(Record(starting_from(state)))
        1
    """
    state = _own_state(record.final)
    players = range(state.rules.players)
    return sum(len(state.counted(player) - state.owned(player)) for player in players)


def margin(record: _Record) -> int:
    """Return how far the best score is ahead of the next at the end: 0 in a draw (rule 27).

    Examples:
        >>> from boardrules.house import starting_from
        >>> from boardrules.games import conect_go
        >>> from boardrules.records import Record
        >>> state = conect_go.Rules(size=3).set_up(owned=["c1", "a1 a2 a3"], cards={})
        >>> margin(Record(starting_from(state)))
        2
    """
    state, outcome = _own_state(record.final), record.final.outcome
    *_, second, first = sorted(state.scores() if outcome is None else outcome.scores)
    return first - second


def _own_state(state: Any) -> conect_go.State:
    """Return the game's own state, which house rules keep in `base`."""
    own = getattr(state, "base", state)
    if not isinstance(own, conect_go.State):
        raise FieldError("the record's game", "Conect-Go", state.rules)
    return own
