"""What a plan says of one cell: as it is written, and as it becomes known (rules 6 to 8)."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, get_args

import attrs

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief, check_whole, flag, instance, one_of, repr_of_changes, whole
from boardrules.games.conect_go._decks.cards import check_name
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
        encounter: How it is fought for.
        attribute: The name of the attribute that a challenge here compares.
        difficulty: That of a challenge here, 1 to 10.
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

    def _spelled(self, deck: Deck) -> PlanEntry:
        """Spell the card and the attribute as a deck does."""
        card = self.card and deck.card(self.card).name
        attribute = self.attribute and deck._attribute(self.attribute)
        return attrs.evolve(self, card=card, attribute=attribute)

    def _conditions(self) -> Conditions:
        """Rule 8: return the conditions that the entry fixes."""
        return Conditions(**{name: getattr(self, name) for name in attrs.fields_dict(Conditions)})

    def __repr__(self) -> str:
        return repr_of_changes(self, "PlanEntry")


def check_size(size: int) -> int:
    """Return the side of a field as a plain `int`, or raise `FieldError`."""
    return check_whole("size", size, MIN_SIZE, MAX_SIZE)


def misfits(
    entries: Iterable[PlanEntry], deck: Deck | None, size: int | None
) -> Iterator[tuple[PlanEntry, str, str]]:
    """Yield each entry that does not suit the deck or the size, the field at fault, and why."""
    named: Counter[str] = Counter()
    for entry in entries:
        if size is not None and max(COORDINATES[entry.cell]) >= size:
            corner = next(cell for cell, at in COORDINATES.items() if min(at) == size - 1)
            yield entry, "cell", f"the field has no cell {entry.cell}: it runs from a1 to {corner}"
        if deck is None:
            continue
        if entry.attribute is not None:
            try:
                deck._attribute(entry.attribute)
            except BoardRulesError as error:
                yield entry, "attribute", str(error)
        if entry.card is not None:
            try:
                name = deck.card(entry.card).name
            except BoardRulesError as error:
                yield entry, "card", str(error)
                continue
            named[name] += 1
            if size is not None and named[name] > (held := copies_in_stock(deck, size)):
                cause = f"{brief(name)} is named {named[name]} times, but the stock holds {held}"
                yield entry, "card", cause


def copies_in_stock(deck: Deck, size: int) -> int:
    """Count the fewest whole decks that hold more cards than the board has cells (rule 3)."""
    return size * (size + 4) // len(deck.cards) + 1


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Conditions:
    """What is known of a field cell's entry in the plan. `None` is unknown, or does not apply.

    Attributes:
        diagonal: Whether it may be attacked diagonally.
        shown: Whether its occupant is turned up in time to withdraw.
        encounter: `"combat"` or `"challenge"`.
        attribute: What a challenge there compares.
        difficulty: That of a challenge there, 1 to 10.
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
    def _with(self, condition: Condition, value: bool | int | str) -> Conditions:
        """Settle one condition, and drop the written ones that then do not apply."""
        changes: dict[str, Any] = {condition: value}
        known = attrs.evolve(self, **changes)
        changes = {name: None for name in CONDITIONS if not known._applies(name)}
        return attrs.evolve(known, **changes)

    def _settled(self, dice: Mapping[Condition, Die[Roll]]) -> tuple[Conditions, Condition | None]:
        """Make the next rolls while they are certain. Return the result, and the next real roll."""
        known = self
        while (condition := known._unrolled()) and len(rolls := dice[condition].moves) == 1:
            known = known._with(condition, rolls[0].value)
        return known, condition

    def _with_certainties(self, dice: Mapping[Condition, Die[Roll]]) -> Conditions:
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
