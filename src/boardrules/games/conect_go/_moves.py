"""The moves of the players, and those of chance."""

from __future__ import annotations

from typing import Final, Literal, TypeAlias, get_args

import attrs

from boardrules import FieldError
from boardrules.authoring import check_whole, flag, instance, one_of
from boardrules.games.conect_go.encounters import Throw
from boardrules.topology import Square

Action: TypeAlias = Literal["place", "discard", "claim", "abandon", "capture", "swap"]
ACTIONS: Final[tuple[Action, ...]] = get_args(Action)

Condition: TypeAlias = Literal[
    "diagonal", "shown", "encounter", "attribute", "difficulty", "stake", "amount"
]
CONDITIONS: Final[tuple[Condition, ...]] = get_args(Condition)
VALUE_TYPES: Final[dict[Condition, type]] = dict(
    zip(CONDITIONS, (bool, bool, str, str, int, str, int), strict=True)
)

_a_cell = instance(Square, "a Square, such as state.grid.cell(name)")


@attrs.frozen
class Attack:
    """An attack by one of the player's cards (rule 10). It is written `south3-c1`.

    Attributes:
        origin: The cell of the attacking card.
        target: The field cell that it attacks.
    """

    origin: Square = attrs.field(validator=_a_cell)
    target: Square = attrs.field(validator=_a_cell)


@attrs.frozen
class Relocate:
    """A card's move over a bridge to the far row (rule 23). It is written `c5>north3`.

    Attributes:
        origin: The field cell that the card leaves.
        target: A vacant cell of the player's far row.
    """

    origin: Square = attrs.field(validator=_a_cell)
    target: Square = attrs.field(validator=_a_cell)


@attrs.frozen
class Pass:
    """A turn in which the player does nothing (rule 9). It is written `pass`."""


@attrs.frozen
class Fight:
    """The choice to go on against a shown card (rule 12). It is written `fight`."""


@attrs.frozen
class Withdraw:
    """The choice to leave a shown card alone (rule 12). It is written `withdraw`."""


@attrs.frozen
class Choose:
    """The choice of a cell for a prize or a penalty (rule 20). It is written `claim:c4`.

    Attributes:
        action: What is done there: `"place"` the card just drawn, `"discard"` a base card,
            `"claim"` an empty cell, `"abandon"` a cell so that it is dead, `"capture"` a cell
            with its card, or pick one of two cards to `"swap"`.
        cell: Where.
    """

    action: Action = attrs.field(validator=one_of(*ACTIONS))
    cell: Square = attrs.field(validator=_a_cell)


@attrs.frozen
class Draw:
    """Chance draws a card from the stock (rule 3). It is written `draw:Odin`.

    Attributes:
        card: The card's name, as the deck spells it.
    """

    card: str = attrs.field(validator=instance(str, "a card's name"))


@attrs.frozen
class Roll:
    """Chance settles one condition of the attacked cell (rule 7). It is written `shown:yes`.

    Attributes:
        condition: The name of a field of `Conditions`, from `"diagonal"` to `"amount"`.
        value: That field's value.
    """

    condition: Condition = attrs.field(validator=one_of(*CONDITIONS))
    value: bool | int | str

    def __attrs_post_init__(self) -> None:
        kind = VALUE_TYPES[self.condition]
        if kind is int:
            object.__setattr__(self, "value", check_whole("value", self.value))
        elif type(self.value) is not kind:
            raise FieldError("value", f"of type {kind.__name__} for {self.condition}", self.value)


@attrs.frozen
class Result:
    """Chance settles a whole encounter at once (rule 19). It is written `won` or `lost`.

    Attributes:
        won: Whether the attacker wins.
    """

    won: bool = attrs.field(validator=flag)


Move: TypeAlias = (
    Attack | Relocate | Pass | Fight | Withdraw | Choose | Draw | Roll | Result | Throw
)
"""Any move of Conect-Go, whether a player's or chance's."""

PASS: Final = Pass()
FIGHT: Final = Fight()
WITHDRAW: Final = Withdraw()
WON: Final = Result(True)
LOST: Final = Result(False)
