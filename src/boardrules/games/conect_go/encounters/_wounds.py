"""What a strike does (rule 16).

A side's *edge* is its power less the other's defence, so its attack has edge + throw above that
defence.
"""

from __future__ import annotations

import functools

from boardrules.games.conect_go.encounters._dice import MAX_COUNT, MAX_SIDES


def wound(attack: int, defence: int) -> int:
    """Rule 16: what an attack has above the defence comes off the resistance."""
    return max(0, attack - defence)


@functools.cache  # There are only 28 edges.
def wounds(edge: int) -> tuple[int, ...]:
    """Return the wounds that a side with this edge deals, indexed by the total of its throw."""
    return tuple(wound(total, -edge) for total in range(MAX_COUNT * MAX_SIDES + 1))
