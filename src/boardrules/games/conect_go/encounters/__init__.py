"""Combats and challenges, usable with no board (rules 15 to 18)."""

from boardrules.games.conect_go.encounters._account import Account, Blow, fight
from boardrules.games.conect_go.encounters._challenge import (
    Challenge,
    ChallengeState,
    challenge_odds,
)
from boardrules.games.conect_go.encounters._combat import Combat, CombatState, combat_odds
from boardrules.games.conect_go.encounters._dice import Throw
from boardrules.games.conect_go.encounters._fighter import Fighter

__all__ = [
    "Account",
    "Blow",
    "Challenge",
    "ChallengeState",
    "Combat",
    "CombatState",
    "Fighter",
    "Throw",
    "challenge_odds",
    "combat_odds",
    "fight",
]
