"""The phases of a turn: what a state can be waiting for, each with only what it needs.

They are tuples, which are quick to make, so whoever compares two must also compare their types.
"""

from typing import TYPE_CHECKING, Final, Literal, NamedTuple, TypeAlias

from boardrules import CHANCE, Chance, Outcome

if TYPE_CHECKING:
    from boardrules.games.conect_go._land import Land
    from boardrules.games.conect_go._moves import Action
    from boardrules.games.conect_go._plans.conditions import Condition, Conditions
    from boardrules.games.conect_go.encounters import ChallengeState, CombatState


class Turn(NamedTuple):
    """Whose turn it is, and what carries over from turn to turn."""

    player: int
    played: int
    passed: int
    """A bit for each player who has passed since the last turn that was not a pass."""
    missing: int
    """A bit for each player who must miss their next turn."""
    handicaps: tuple[int, ...]
    """By player: what is added to the difficulty of their next challenge."""


class Dealing(NamedTuple):
    """Rule 4: chance draws the next base card."""

    turn: Turn
    dealt: int
    mover: Chance = CHANCE


class Acting(NamedTuple):
    """Rule 9: the player attacks, passes or relocates."""

    turn: Turn
    mover: int


class Rolling(NamedTuple):
    """Rule 7: chance rolls the next condition of the attacked cell."""

    turn: Turn
    origin: int
    target: int
    known: "Conditions"
    """What is settled so far. Copying the land for each roll would cost more than the roll."""
    condition: "Condition"
    mover: Chance = CHANCE


class TurningUp(NamedTuple):
    """Rule 12: chance draws the occupant."""

    turn: Turn
    origin: int
    target: int
    mover: Chance = CHANCE


class Deciding(NamedTuple):
    """Rule 12: the player has been shown the occupant, and fights or withdraws."""

    turn: Turn
    origin: int
    target: int
    mover: int


class Fighting(NamedTuple):
    """Rule 19: chance settles the encounter, at once or by its next throw."""

    turn: Turn
    origin: int
    target: int
    encounter: "CombatState | ChallengeState"
    mover: Chance = CHANCE


class Drawing(NamedTuple):
    """Rule 20: chance draws the card of a prize."""

    turn: Turn
    mover: Chance = CHANCE


class Capturing(NamedTuple):
    """Rule 30: chance draws the card of the cell that the player has just taken."""

    turn: Turn
    picked: int
    mover: Chance = CHANCE


class Choosing(NamedTuple):
    """Rule 20: a player chooses one of `cells`."""

    turn: Turn
    mover: int
    action: "Action"
    cells: int
    card: int | None = None
    """The card to place. It leaves the pile when it is placed."""
    picked: int | None = None
    """The first cell of a swap."""


class Over(NamedTuple):
    """Rule 25: the game has ended."""

    turn: Turn
    outcome: Outcome
    resigned: int | None
    mover: None = None


Attacking: TypeAlias = Rolling | TurningUp | Deciding | Fighting
Phase: TypeAlias = Dealing | Acting | Attacking | Drawing | Capturing | Choosing | Over
Step: TypeAlias = tuple["Land", Phase]
"""Where a move leads."""

PhaseName: TypeAlias = Literal[
    "deal", "turn", "roll", "turn_up", "decide", "encounter", "draw",
    "place", "discard", "claim", "abandon", "capture", "swap", "over",
]  # fmt: skip
_NAMES: Final[dict[type[Phase], PhaseName]] = {
    Dealing: "deal", Acting: "turn", Rolling: "roll", TurningUp: "turn_up", Deciding: "decide",
    Fighting: "encounter", Drawing: "draw", Capturing: "turn_up", Over: "over",
}  # fmt: skip


def name(phase: Phase) -> PhaseName:
    """Return a phase's public name."""
    return phase.action if isinstance(phase, Choosing) else _NAMES[type(phase)]
