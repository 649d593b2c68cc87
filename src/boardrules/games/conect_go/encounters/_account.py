"""An encounter fought to its end, and told blow by blow."""

from random import Random

import attrs

from boardrules import FieldError, Outcome
from boardrules.authoring import check_whole
from boardrules.games.conect_go.encounters._challenge import Challenge, ChallengeState
from boardrules.games.conect_go.encounters._combat import Combat, CombatState
from boardrules.games.conect_go.encounters._dice import Throw
from boardrules.games.conect_go.encounters._state import Blow


@attrs.frozen
class Account:
    """What happened in an encounter, from `fight`. Printed, it tells the story.

    Attributes:
        rules: The combat or the challenge.
        blows: Each throw in order. There are none under rule 17.
        outcome: Who won and why. The winner is 0 for the attacker and 1 for the defender.
        start: The state before the first of the blows.
    """

    rules: Combat | Challenge
    blows: tuple[Blow, ...]
    outcome: Outcome
    start: CombatState | ChallengeState = attrs.field(kw_only=True, repr=False)

    @start.default
    def _unharmed(self) -> CombatState | ChallengeState:
        return self.rules.start()

    @property
    def moves(self) -> tuple[Throw, ...]:
        """The throws as moves, for `boardrules.replay` from `start`, or for a record."""
        return tuple(Throw(blow.throw) for blow in self.blows)

    def __str__(self) -> str:
        state = self.start
        lines = [state._table(), state._odds_sentence()]
        for number, blow in enumerate(self.blows, 1):
            lines.append(f"{number:>{len(str(len(self.blows)))}}. {blow}")
            state = state.after(Throw(blow.throw))
        return "\n".join([*lines, f"{state._status().capitalize()}."])


def fight(rules: Combat | Challenge | CombatState | ChallengeState, seed: int | Random) -> Account:
    """Throw the dice until a combat or a challenge is over.

    Args:
        rules: The encounter, or a state of one to go on from, such as with a wounded fighter.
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
    start = rules.start() if isinstance(rules, Combat | Challenge) else rules
    if not isinstance(start, CombatState | ChallengeState):
        raise FieldError("rules", "a Combat or a Challenge, or a state of one", rules)
    from random import Random  # Slow to import, and nothing else in the game needs it.

    try:
        rng = seed if isinstance(seed, Random) else Random(check_whole("seed", seed))
    except FieldError:
        raise FieldError("seed", "a whole number or a random.Random", seed) from None
    state, blows = start, []
    while (outcome := state.outcome) is None:
        throw = state.sample_chance(rng)
        blows.append(state._blow(throw))
        state = state.after(throw)
    return Account(start.rules, tuple(blows), outcome, start=start)
