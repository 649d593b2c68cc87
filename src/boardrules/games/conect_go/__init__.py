"""Conect-Go, by Eduardo Rey: cards that fight for the cells of a board.

Examples:
    >>> import random
    >>> from boardrules import CHANCE
    >>> from boardrules.games import conect_go
    >>> rng, state = random.Random(1), conect_go.Rules().start()
    >>> while state.to_move is CHANCE:  # The deal.
    ...     state = state.after(state.sample_chance(rng))
    >>> state.waiting_for
    'Blue to attack or pass'
    >>> print(state.why_illegal("south3-c2"))
    c2 is not next to south3 (rule conect_go.10)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardrules.tables import TableError, TableWarning

    from ._decks.cards import Card
    from ._decks.deck import Deck
    from ._decks.report import DeckReport, deck_report
    from ._moves import Attack, Choose, Draw, Fight, Move, Pass, Relocate, Result, Roll, Withdraw
    from ._plans.conditions import Conditions, PlanEntry
    from ._plans.plan import Plan, PlanTable
    from ._rules import Rules
    from ._state import State
    from .encounters import *  # noqa: F403 - All of its names are repeated here.
else:
    # A name loads when it is first used, so the encounters and the decks load no board.
    _MODULES = {
        "._decks.cards": "Card",
        "._decks.deck": "Deck",
        "._decks.report": "DeckReport deck_report",
        "._moves": "Attack Choose Draw Fight Move Pass Relocate Result Roll Withdraw",
        "._plans.conditions": "Conditions PlanEntry",
        "._plans.plan": "Plan PlanTable",
        "._rules": "Rules",
        "._state": "State",
        "boardrules.tables": "TableError TableWarning",
    }

    def __getattr__(name):
        if name != "encounters" and name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = next((key for key in _MODULES if name in _MODULES[key].split()), ".encounters")
        module = import_module(home, __name__)
        globals()[name] = found = module if name == "encounters" else getattr(module, name)
        return found

    def __dir__():
        return sorted({*globals(), *__all__})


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
    "DeckReport",
    "Dice",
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
    "deck_report",
    "fight",
]
