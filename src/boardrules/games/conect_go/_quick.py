"""An encounter as one chance move (rule 19), without the work of its exact odds.

A combat's odds cost as much as a hundred moves, and play needs only these two answers. The tests
hold both to `odds()`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import attrs

from boardrules.core._chance import sample
from boardrules.games.conect_go._encounters import ChallengeState, CombatState

if TYPE_CHECKING:
    from random import Random

_TOTALS: Final = tuple(one + other for one in range(1, 7) for other in range(1, 7))
_WORST, _BEST = min(_TOTALS), max(_TOTALS)
_ROUNDS: Final = 500


def foregone(start: CombatState | ChallengeState) -> bool | None:
    """Tell whether the attacker wins, if that is certain before the first throw."""
    if isinstance(start, ChallengeState) or start.to_move is None:
        odds = start.odds()
        return bool(odds) if odds.denominator == 1 else None
    (own_edge, other_edge), (own, other) = start.rules._edges(), start.resistances
    # Whether the worst throws deal enough, in the strikes that the other's best throws allow.
    if (own_edge + _WORST) * _strikes(own, other_edge + _BEST) >= other:
        return True
    if (other_edge + _WORST) * (_strikes(other, own_edge + _BEST) - 1) >= own:
        return False
    return None


def _strikes(resistance: int, wound: int) -> int:
    return -(-resistance // wound)


def sample_win(start: CombatState | ChallengeState, rng: Random) -> bool:
    """Tell whether the attacker wins, with exactly the encounter's odds, by throwing the dice."""
    if isinstance(start, CombatState):
        (own_edge, other_edge), (own, other) = start.rules._edges(), start.resistances
        for _ in range(_ROUNDS):
            if (wound := own_edge + rng.choice(_TOTALS)) > 0 and (other := other - wound) <= 0:
                return True
            if (wound := other_edge + rng.choice(_TOTALS)) > 0 and (own := own - wound) <= 0:
                return False
        odds = attrs.evolve(start, resistances=(own, other)).odds()
        return sample(((True, odds), (False, 1 - odds)), rng)
    return bool(start.after(start.sample_chance(rng)).odds())
