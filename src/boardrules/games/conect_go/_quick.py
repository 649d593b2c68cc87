"""An encounter as one chance move (rule 19), without the work of its exact odds.

A combat's odds cost as much as a hundred moves, and play needs only these two answers. The tests
hold both to `odds()`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import attrs

from boardrules.authoring import draw
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.games.conect_go.encounters._dice import WAYS

if TYPE_CHECKING:
    from random import Random

_TOTALS: Final = bytes(total for total, ways in WAYS for _ in range(ways))
_WORST, _BEST = min(_TOTALS), max(_TOTALS)
# A random byte below 7 × 36 stands for a throw, and the four that would bend the odds are dropped.
_THROW_OF_BYTE: Final = (_TOTALS * 8)[:256]
_DROPPED: Final = bytes(range(7 * len(_TOTALS), 256))
_HANDFUL: Final = 48
_HANDFULS: Final = 20


def foregone(start: CombatState | ChallengeState) -> bool | None:
    """Tell whether the attacker wins, if that is certain before the first throw."""
    if type(start) is not CombatState or start._is_over():
        odds = start.odds()
        return bool(odds) if odds.denominator == 1 else None
    (own_edge, other_edge), (own, other) = start._edges, start.resistances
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
    if type(start) is ChallengeState:
        return start.rules._is_met(start.sample_chance(rng).total)
    (own_edge, other_edge), (own, other) = start._edges, start.resistances
    for _ in range(_HANDFULS):
        throws = iter(rng.randbytes(_HANDFUL).translate(_THROW_OF_BYTE, _DROPPED))
        for strike, answer in zip(throws, throws, strict=False):
            if (wound := own_edge + strike) > 0 and (other := other - wound) <= 0:
                return True
            if (wound := other_edge + answer) > 0 and (own := own - wound) <= 0:
                return False
    odds = attrs.evolve(start, resistances=(own, other)).odds()  # The dice could go on for ever.
    return draw(((True, odds), (False, 1 - odds)), rng)
