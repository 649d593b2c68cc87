"""The combats and challenges of Conect-Go, by Eduardo Rey, with no board (rules 15 to 18, and 31).

Examples:
    >>> hero, troll = Fighter(power=7, body=4, agility=3), Fighter(power=6, body=5, agility=3)
    >>> round(float(combat_odds(hero, troll)), 3)
    0.699
    >>> fight(Combat(hero, troll, dice=Dice(1, 12)), seed=7).outcome.reason
    'knockout'
"""

from ._account import Account, fight
from ._challenge import Challenge, ChallengeState, challenge_odds
from ._combat import Combat, CombatState, Fighter, combat_odds
from ._dice import Dice, Throw
from ._state import Blow

__all__ = [
    "Account",
    "Blow",
    "Challenge",
    "ChallengeState",
    "Combat",
    "CombatState",
    "Dice",
    "Fighter",
    "Throw",
    "challenge_odds",
    "combat_odds",
    "fight",
]
