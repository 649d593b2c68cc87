"""An encounter fought to its end, and told blow by blow."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from boardrules import FieldError, Outcome
from boardrules.authoring import check_whole
from boardrules.games.conect_go.encounters._challenge import Challenge, ChallengeState
from boardrules.games.conect_go.encounters._combat import Combat, CombatState
from boardrules.games.conect_go.encounters._dice import Throw
from boardrules.games.conect_go.encounters._state import ATTACKER, SIDES, percent
from boardrules.games.conect_go.encounters._wounds import wound

if TYPE_CHECKING:
    from random import Random


@attrs.frozen
class Blow:
    """One throw of an encounter, and what it did. Printed, it is one line.

    Attributes:
        striker: Who threw: 0 is the attacker and 1 the defender.
        throw: The total of the dice.
        attack: The throw plus the striker's power, or in a challenge its value.
        defence: What the attack had to be above. In a challenge, value + difficulty.
        resistance: What the other card has left, never below 0. `None` in a challenge.
    """

    striker: int
    throw: int
    attack: int
    defence: int
    resistance: int | None

    @property
    def margin(self) -> int:
        """What the attack had above the defence, or 0. In a combat this is the wound."""
        return wound(self.attack, self.defence)

    def __str__(self) -> str:
        text = f"{SIDES[self.striker]} throws {self.throw}: {self.attack} against {self.defence}"
        if self.resistance is None:
            return text
        if not self.margin:
            return f"{text}, no wound"
        return f"{text}, wounds by {self.margin}, leaving {self.resistance}"


@attrs.frozen
class Account:
    """What happened in an encounter, from `fight`. Printed, it tells the story.

    Attributes:
        rules: The combat or the challenge.
        blows: Each throw in order. There are none under rule 17.
        outcome: Who won and why. The winner is 0 for the attacker and 1 for the defender.
    """

    rules: Combat | Challenge
    blows: tuple[Blow, ...]
    outcome: Outcome

    @property
    def moves(self) -> tuple[Throw, ...]:
        """The throws as moves, for `boardrules.replay` or a record."""
        return tuple(Throw(blow.throw) for blow in self.blows)

    def __str__(self) -> str:
        state = self.rules.start()
        lines = [state._table(), f"The attacker's odds are {percent(state.odds())}."]
        for number, blow in enumerate(self.blows, 1):
            lines.append(f"{number:>{len(str(len(self.blows)))}}. {blow}")
            state = state.after(Throw(blow.throw))
        return "\n".join([*lines, f"{state._status().capitalize()}."])


def fight(rules: Combat | Challenge, seed: int | Random) -> Account:
    """Throw the dice until a combat or a challenge is over.

    Args:
        rules: The encounter.
        seed: One number always gives one account. A generator is drawn from, and so moves on.

    Raises:
        FieldError: If an argument is not as described.

    Examples:
        >>> account = fight(Challenge(own=5, occupant=5, difficulty=7), seed=1)
        >>> account.blows
        (Blow(striker=0, throw=5, attack=10, defence=12, resistance=None),)
        >>> account.outcome.winner
        1
    """
    if not isinstance(rules, Combat | Challenge):
        raise FieldError("rules", "a Combat or a Challenge", rules)
    from random import Random  # Slow to import, and nothing else in the game needs it.

    try:
        rng = seed if isinstance(seed, Random) else Random(check_whole("seed", seed))
    except FieldError:
        raise FieldError("seed", "a whole number or a random.Random", seed) from None
    state, blows = rules.start(), []
    while (outcome := state.outcome) is None:
        throw = state.sample_chance(rng)
        blows.append(_blow(state, throw))
        state = state.after(throw)
    return Account(rules, tuple(blows), outcome)


def _blow(state: CombatState | ChallengeState, throw: Throw) -> Blow:
    total = throw.total
    if isinstance(state, ChallengeState):
        return Blow(ATTACKER, total, *state.rules._sums(total), resistance=None)
    fighters = state.rules.attacker, state.rules.defender
    striker, target = state.striker, 1 - state.striker
    left = state.after(throw).resistances[target]
    return Blow(striker, total, fighters[striker].power + total, fighters[target].defence, left)
