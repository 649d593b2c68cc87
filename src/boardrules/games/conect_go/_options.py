"""The options of Conect-Go, and their checks."""

from __future__ import annotations

from typing import Literal

import attrs

from boardrules import FieldError
from boardrules.authoring import check_whole, flag, instance, one_of, whole
from boardrules.games.conect_go._decks import Deck, Plan
from boardrules.games.conect_go._decks._entry import MAX_SIZE, MIN_SIZE
from boardrules.games.conect_go._plan_table import PlanTable
from boardrules.games.conect_go.encounters import Dice
from boardrules.games.conect_go.encounters._combat import MAX_MULTIPLIER


class _Anchor:
    """A slot that keeps the tables of a rules value alive. It is not compared, shown or pickled."""

    __slots__ = ("_tables",)


@attrs.frozen(kw_only=True, repr=False)
class Options(_Anchor):
    """The fields of `Rules`, which describes them. The code of the rules needs only these."""

    players: int = attrs.field(default=2, validator=whole(2, 4))
    size: int = attrs.field(default=10, validator=whole(MIN_SIZE, MAX_SIZE))
    base_cards: int | None = None
    deck: Deck = attrs.field(factory=Deck.norse, validator=instance(Deck, "a Deck"))
    plan: Plan = attrs.field(default=Plan(), validator=instance(Plan, "a Plan"))
    plan_table: PlanTable = attrs.field(
        default=PlanTable(), validator=instance(PlanTable, "a PlanTable")
    )
    resistance_multiplier: int = attrs.field(default=5, validator=whole(1, MAX_MULTIPLIER))
    resistance_from: Literal["agility", "body"] = attrs.field(
        default="agility", validator=one_of("agility", "body")
    )
    quick_encounters: bool = attrs.field(default=True, validator=flag)
    end_when_surrounded: Literal["any", "all"] = attrs.field(
        default="any", validator=one_of("any", "all")
    )
    end_when_passed: Literal["all", "any"] = attrs.field(
        default="all", validator=one_of("all", "any")
    )
    turn_limit: int | None = attrs.field(default=1000, validator=whole(1, optional=True))
    bridges: bool = attrs.field(default=True, validator=flag)
    enclosure: bool = attrs.field(default=True, validator=flag)
    open_plan: bool = attrs.field(default=False, validator=flag)
    surrounded_per: Literal["player", "territory"] = attrs.field(
        default="player", validator=one_of("player", "territory")
    )
    capture_prize: Literal["rival", "unowned"] = attrs.field(
        default="rival", validator=one_of("rival", "unowned")
    )
    dice: Dice = attrs.field(default=Dice(2, 6), validator=instance(Dice, "a Dice(count, sides)"))

    def __attrs_post_init__(self) -> None:
        if self.base_cards is not None:
            count = check_whole("base_cards", self.base_cards, 1, self.size)
            object.__setattr__(self, "base_cards", count)
        weights, count = self.plan_table.attribute_weights, len(self.deck.attributes)
        if weights is not None and len(weights) != count:
            expected = f"{count} weights, one for each of the deck's attributes"
            raise FieldError("plan_table.attribute_weights", expected, weights)
        self.plan.check(self.deck, self.size)
