"""Conect-Go, by Eduardo Rey: cards that fight for the cells of a board.

Examples:
    >>> import random
    >>> from boardrules import CHANCE
    >>> rng, state = random.Random(1), Rules().start()
    >>> while state.to_move is CHANCE:  # The deal.
    ...     state = state.after(state.sample_chance(rng))
    >>> state.waiting_for
    'Blue to attack or pass'
    >>> print(state.why_illegal("south3-c2"))
    c2 is not next to south3 (rule conect_go.10)
"""

from typing import TYPE_CHECKING

from boardrules.games.conect_go._conditions import Conditions
from boardrules.games.conect_go._decks import Card, Deck, Plan, PlanEntry, TableError, TableWarning
from boardrules.games.conect_go._moves import (
    Attack,
    Choose,
    Draw,
    Fight,
    Move,
    Pass,
    Relocate,
    Result,
    Roll,
    Withdraw,
)
from boardrules.games.conect_go._plan_table import PlanTable
from boardrules.games.conect_go._rules import Rules
from boardrules.games.conect_go.encounters import (
    Account,
    Blow,
    Challenge,
    ChallengeState,
    Combat,
    CombatState,
    Fighter,
    Throw,
    challenge_odds,
    combat_odds,
    fight,
)

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State
else:
    # The odds and the decks need no board, so its modules load when a state is first wanted.
    def __getattr__(name):
        if name != "State":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from boardrules.games.conect_go._state import State

        return State

    def __dir__():
        return [*globals(), "State"]


__all__ = [
    "Account",
    "Attack",
    "Blow",
    "Card",
    "Challenge",
    "ChallengeState",
    "Choose",
    "Combat",
    "CombatState",
    "Conditions",
    "Deck",
    "Draw",
    "Fight",
    "Fighter",
    "Move",
    "Pass",
    "Plan",
    "PlanEntry",
    "PlanTable",
    "Relocate",
    "Result",
    "Roll",
    "Rules",
    "State",
    "TableError",
    "TableWarning",
    "Throw",
    "Withdraw",
    "challenge_odds",
    "combat_odds",
    "fight",
]
