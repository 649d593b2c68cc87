"""What a plan says of one cell: as it is written, and as it becomes known (rules 6 to 8)."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, get_args

import attrs

from boardrules import FieldError
from boardrules.authoring import brief, check_whole, flag, instance, one_of, repr_of_changes, whole
from boardrules.games.conect_go._decks.cards import check_name, key
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go.encounters._dice import Die

if TYPE_CHECKING:
    from boardrules.games.conect_go._moves import Roll


EncounterName: TypeAlias = Literal["combat", "challenge"]
StakeName: TypeAlias = Literal["none", "card", "cell", "capture", "swap", "difficulty", "turn"]
ENCOUNTERS: tuple[EncounterName, ...] = get_args(EncounterName)
STAKES: tuple[StakeName, ...] = get_args(StakeName)

Condition: TypeAlias = Literal[
    "diagonal", "shown", "encounter", "attribute", "difficulty", "stake", "amount"
]
CONDITIONS: Final[tuple[Condition, ...]] = get_args(Condition)
VALUE_TYPES: Final[dict[Condition, type]] = dict(
    zip(CONDITIONS, (bool, bool, str, str, int, str, int), strict=True)
)

MIN_SIZE, MAX_SIZE = 3, 26


#: The field's cells, named as the board does. Decks and plans load no board and no topology.
COORDINATES = {
    f"{chr(ord('a') + x)}{y + 1}": (x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE)
}


_yes_or_no = one_of(True, False, None)
_an_encounter = one_of(*ENCOUNTERS, None)
_a_difficulty = whole(1, 10, optional=True)
_a_stake = one_of(*STAKES, None)
_an_amount = whole(1, 3, optional=True)


def _cell(cell: str) -> str:
    if isinstance(cell, str) and (name := cell.strip().lower()) in COORDINATES:
        return name
    raise FieldError("cell", "the name of a field cell, from a1 to z26", cell)


def _card(name: str | None) -> str | None:
    return None if name is None else check_name("card", name)


def _attribute(name: str | None) -> str | None:
    return None if name is None else check_name("attribute", name)


@attrs.frozen(repr=False)
class PlanEntry:
    """What a plan fixes for one field cell. Whatever is `None` is rolled (rule 7).

    Attributes:
        cell: The cell's name, such as `"c4"`.
        card: The name of its occupant.
        diagonal: Whether it may be attacked diagonally.
        shown: Whether the attacker sees the occupant in time to withdraw.
        encounter: Whether it is won by a `"combat"` or by a `"challenge"`.
        attribute: The name of the attribute that a challenge here compares.
        difficulty: The difficulty of a challenge here, 1 to 10.
        stake: The kind of its prize and penalty (rule 20), or `"none"`.
        amount: The size of a `"difficulty"` stake, 1 to 3.
        contestable: Whether it may be attacked while a rival owns it.
        remote: Whether it may be attacked from anywhere.

    Examples:
        >>> PlanEntry("C4", encounter="challenge", attribute="magic")
        PlanEntry(cell='c4', encounter='challenge', attribute='magic')
    """

    cell: str = attrs.field(converter=_cell)
    card: str | None = attrs.field(default=None, kw_only=True, converter=_card)
    diagonal: bool | None = attrs.field(default=None, kw_only=True, validator=_yes_or_no)
    shown: bool | None = attrs.field(default=None, kw_only=True, validator=_yes_or_no)
    encounter: EncounterName | None = attrs.field(
        default=None, kw_only=True, validator=_an_encounter
    )
    attribute: str | None = attrs.field(default=None, kw_only=True, converter=_attribute)
    difficulty: int | None = attrs.field(default=None, kw_only=True, validator=_a_difficulty)
    stake: StakeName | None = attrs.field(default=None, kw_only=True, validator=_a_stake)
    amount: int | None = attrs.field(default=None, kw_only=True, validator=_an_amount)
    contestable: bool = attrs.field(default=False, kw_only=True, validator=flag)
    remote: bool = attrs.field(default=False, kw_only=True, validator=flag)

    def __attrs_post_init__(self) -> None:
        for field, value in ("attribute", self.attribute), ("difficulty", self.difficulty):
            if value is not None and self.encounter == "combat":
                raise FieldError(field, "left out when the encounter is a combat", value)
        if self.amount is not None and self.stake not in (None, "difficulty"):
            raise FieldError("amount", f"left out when the stake is {self.stake!r}", self.amount)

    def _spelled(self, deck: Deck) -> "PlanEntry":
        """Spell the card and the attribute as a deck does."""
        card = self.card and deck._card_names.spelled(self.card)
        attribute = self.attribute and deck._attribute_names.spelled(self.attribute)
        return attrs.evolve(self, card=card, attribute=attribute)

    def _conditions(self) -> "Conditions":
        """Rule 8: return the conditions that the entry fixes."""
        return Conditions(**{name: getattr(self, name) for name in attrs.fields_dict(Conditions)})

    def __repr__(self) -> str:
        return repr_of_changes(self, "PlanEntry")


def check_size(size: int) -> int:
    """Return the side of a field as a plain `int`, or raise `FieldError`."""
    return check_whole("size", size, MIN_SIZE, MAX_SIZE)


def misfits(
    entries: Iterable[PlanEntry], deck: Deck | None, size: int | None
) -> Iterator[tuple[str, str, str]]:
    """Yield the cell, the field and the cause wherever an entry does not fit a deck or a size."""
    named: Counter[str] = Counter()
    for entry in entries:
        cell = entry.cell
        if size is not None and max(COORDINATES[cell]) >= size:
            corner = next(name for name, at in COORDINATES.items() if min(at) == size - 1)
            yield cell, "cell", f"the field has no cell {cell}: it runs from a1 to {corner}"
        if deck is None:
            continue
        if entry.attribute and key(entry.attribute) not in deck._attribute_names.places:
            yield cell, "attribute", deck._attribute_names.unknown(entry.attribute)
        if entry.card and key(entry.card) not in deck._card_names.places:
            yield cell, "card", deck._card_names.unknown(entry.card)
        elif entry.card and size is not None:
            named[name := deck._card_names.spelled(entry.card)] += 1
            if named[name] > (held := copies_in_stock(deck, size)):
                cause = f"{brief(name)} is named {named[name]} times, but the stock holds {held}"
                yield cell, "card", cause


def copies_in_stock(deck: Deck, size: int) -> int:
    """Count the fewest whole decks that hold more cards than the board has cells (rule 3)."""
    return size * (size + 4) // len(deck.cards) + 1


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Conditions:
    """What is known of a field cell's entry in the plan. `None` is unknown, or does not apply.

    Attributes:
        diagonal: Whether it may be attacked diagonally.
        shown: Whether its occupant is turned up in time to withdraw.
        encounter: Whether it is won by a `"combat"` or by a `"challenge"`.
        attribute: What a challenge there compares.
        difficulty: The difficulty of a challenge there, 1 to 10.
        stake: The kind of its prize and penalty (rule 20), or `"none"`.
        amount: The size of a `"difficulty"` stake, 1 to 3.
        contestable: Whether it may be attacked while a rival owns it. Never secret.
        remote: Whether it may be attacked from anywhere. Never secret.

    Examples:
        >>> print(Conditions(diagonal=False, shown=True, encounter="combat", stake="turn"))
        no diagonals, shown, combat, turn stake
    """

    diagonal: bool | None = attrs.field(default=None, validator=_yes_or_no)
    shown: bool | None = attrs.field(default=None, validator=_yes_or_no)
    encounter: EncounterName | None = attrs.field(default=None, validator=_an_encounter)
    attribute: str | None = attrs.field(
        default=None, validator=attrs.validators.optional(instance(str, "an attribute's name"))
    )
    difficulty: int | None = attrs.field(default=None, validator=_a_difficulty)
    stake: StakeName | None = attrs.field(default=None, validator=_a_stake)
    amount: int | None = attrs.field(default=None, validator=_an_amount)
    contestable: bool = attrs.field(default=False, validator=flag)
    remote: bool = attrs.field(default=False, validator=flag)

    def _applies(self, condition: Condition) -> bool:
        """Tell whether the cell has a condition, or may yet turn out to have it."""
        if condition in ("attribute", "difficulty"):
            return self.encounter != "combat"
        return condition != "amount" or self.stake in (None, "difficulty")

    @functools.lru_cache(maxsize=4096)  # noqa: B019
    def _unrolled(self) -> Condition | None:
        """Rule 7: return the condition that is rolled next, or `None` if all are settled."""
        missing = (name for name in CONDITIONS if getattr(self, name) is None)
        return next(filter(self._applies, missing), None)

    # The cache also lets all states share their equal conditions.
    @functools.lru_cache(maxsize=4096)  # noqa: B019
    def _with(self, condition: Condition, value: bool | int | str) -> "Conditions":
        """Settle one condition, and drop the written ones that then do not apply."""
        changes: dict[str, Any] = {condition: value}
        known = attrs.evolve(self, **changes)
        changes = {name: None for name in CONDITIONS if not known._applies(name)}
        return attrs.evolve(known, **changes)

    def _settled(
        self, dice: "Mapping[Condition, Die[Roll]]"
    ) -> "tuple[Conditions, Condition | None]":
        """Make the next rolls while they are certain. Return the result, and the next real roll."""
        known = self
        while (condition := known._unrolled()) and len(rolls := dice[condition].moves) == 1:
            known = known._with(condition, rolls[0].value)
        return known, condition

    def _with_certainties(self, dice: "Mapping[Condition, Die[Roll]]") -> "Conditions":
        """Rule 28: add every condition that the plan table makes certain."""
        known = self
        for condition, die in dice.items():
            if len(die.moves) == 1 and getattr(known, condition) is None:
                known = known._with(condition, die.moves[0].value)
        return known

    def __repr__(self) -> str:
        return repr_of_changes(self, "Conditions")

    def __str__(self) -> str:
        phrases = (
            (self.contestable, "contestable"),
            (self.remote, "remote"),
            (self.diagonal is not None, "diagonals" if self.diagonal else "no diagonals"),
            (self.shown is not None, "shown" if self.shown else "not shown"),
            (self.encounter, self.encounter),
            (self.attribute, self.attribute),
            (self.difficulty, f"difficulty {self.difficulty}"),
            (self.stake, "no stake" if self.stake == "none" else f"{self.stake} stake"),
            (self.amount, f"amount {self.amount}"),
        )
        return ", ".join(str(phrase) for known, phrase in phrases if known) or "not yet known"


UNKNOWN: Final = Conditions()
