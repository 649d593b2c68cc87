"""Measures for any game whose states have `evaluate()`, to pass to the lab as `measures=`.

They look at each position where a player is to move. A player, or a team, *leads* there if the
evaluation puts them ahead of everyone else by a tenth of the payoffs' range: with two players, at
55% to 45%. So they are only as good as the evaluation.

Examples:
    >>> from boardrules.bots import Random
    >>> from boardrules.games import tortuga
    >>> from boardrules.lab import balance
    >>> report = balance(tortuga.Rules(), Random(), games=20, measures={"comeback": comeback})
    >>> 0 < report.measure("comeback").value < 1
    True
"""

from typing import Any

from boardrules.core._errors import BoardRulesError
from boardrules.core._values import Payoffs
from boardrules.records import Record

__all__ = ["comeback", "decided_at", "lead_changes"]

_LEAD = 0.1
_ROUNDING = 1e-9


def lead_changes(record: Record[Any]) -> int:
    """Count how often the lead passed to someone else. The winners lead at the end.

    A leader keeps the lead when a partner or a rival only draws level.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.records import Record
        >>> lead_changes(Record(six.Rules.tic_tac_toe(), "b2 a2 a1 a3 c3"))
        0
    """
    changes, holders = 0, frozenset[int]()
    for leaders in filter(None, (*_leaders(record), _winners(record))):
        changes += bool(holders) and not holders & leaders
        holders = holders & leaders or leaders
    return changes


def comeback(record: Record[Any]) -> bool | None:
    """Say whether a loser ever led. A game that nobody won gives `None`, and so is left out.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.records import Record
        >>> comeback(Record(six.Rules.tic_tac_toe(), "b2 a1 c3 a2 b1 a3"))
        True
    """
    leaders, winners = _leaders(record), _winners(record)
    return any(leader and not leader & winners for leader in leaders) if winners else None


def decided_at(record: Record[Any]) -> float | None:
    """Return how much of the game had been played when a winner took the lead and kept it.

    It is a part of the players' moves: 0 if the winner led from the start, and 1 if only the last
    move decided. A game that nobody won gives `None`, and so is left out.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.records import Record
        >>> decided_at(Record(six.Rules.tic_tac_toe(), "b2 a1 c3 a2 b1 a3")) > 0.5
        True
    """
    leaders, winners = _leaders(record), _winners(record)
    if not winners or not leaders:
        return None
    open_until = (at for at, leader in enumerate(leaders, 1) if not (leader and leader <= winners))
    return max(open_until, default=0) / len(leaders)


def _winners(record: Record[Any]) -> frozenset[int]:
    outcome = record.final.outcome
    return frozenset(() if outcome is None or outcome.truncated else outcome.winners)


def _leaders(record: Record[Any]) -> list[frozenset[int]]:
    """List who leads before each move of a player: one seat, a team, or nobody."""
    if not hasattr(record.final, "evaluate"):
        raise BoardRulesError(
            f"{type(record.final).__name__} has no evaluate(), which this measure needs to tell "
            "who leads: see boardrules.protocols.Evaluated"
        )
    payoffs, leaders = Payoffs(record.rules), []
    for state in record.states():
        if isinstance(state.to_move, int):
            values = payoffs.guess(state)
            best = max(values)
            top = frozenset(seat for seat, value in enumerate(values) if value > best - _ROUNDING)
            rest = (value for seat, value in enumerate(values) if seat not in top)
            # Players who are all level lead together only if they are doing better than even.
            clear = best - max(rest, default=payoffs.even) > _LEAD - _ROUNDING
            leaders.append(top if clear else frozenset())
    return leaders
