"""The variants that property tests draw: small and short games first."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final

from boardrules.games.conect_go._decks.cards import Card
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._plans.conditions import ENCOUNTERS, STAKES, PlanEntry
from boardrules.games.conect_go._plans.plan import Plan, PlanTable
from boardrules.games.conect_go.encounters import Dice
from boardrules.topology import cell_name

if TYPE_CHECKING:
    from boardrules.protocols import Pick


_NAMES: Final = ("Ant", "Bog Troll", "a,b=(1)", "<Ñu>")
_ATTRIBUTES: Final = ("power", "body", "agility", "good luck")
_SCALE: Final = range(1, 11)
_ODDS: Final = (Fraction(1, 2), Fraction(1), Fraction(0), Fraction(1, 3))
_MAYBE: Final = (None, True, False)


def draw_options(pick: Pick) -> dict[str, Any]:
    """Pick a value for each field of `Rules`."""
    size = pick("size", range(3, 7))
    deck = pick("deck", (_small_deck(pick), Deck.norse()))
    return {
        "players": pick("players", (2, 3, 4)),
        "size": size,
        "base_cards": pick("base_cards", (1, None, *range(2, size + 1))),
        "deck": deck,
        "plan": pick("plan", (_plan(pick, deck, size),)),
        "plan_table": pick("plan_table", (_plan_table(pick, deck), PlanTable())),
        "resistance_multiplier": pick("resistance_multiplier", (1, 2, 5)),
        "resistance_from": pick("resistance_from", ("agility", "body")),
        "quick_encounters": pick("quick_encounters", (True, False)),
        "end_when_surrounded": pick("end_when_surrounded", ("any", "all")),
        "end_when_passed": pick("end_when_passed", ("all", "any")),
        "turn_limit": pick("turn_limit", (12, 40, 1, 3, 1000, None)),
        "bridges": pick("bridges", (True, False)),
        "enclosure": pick("enclosure", (True, False)),
        "open_plan": pick("open_plan", (False, True)),
        "surrounded_per": pick("surrounded_per", ("player", "territory")),
        "capture_prize": pick("capture_prize", ("rival", "unowned")),
        "dice": Dice._draw(pick),
    }


def _small_deck(pick: Pick) -> Deck:
    attributes = _ATTRIBUTES[: pick("deck.attributes", (3, 4))]
    names = _NAMES[: pick("deck.cards", range(1, len(_NAMES) + 1))]
    cards = [Card(name, [pick("card.value", _SCALE) for _ in attributes]) for name in names]
    return Deck(attributes, cards, combat=pick("deck.combat", (attributes[:3], attributes[:-4:-1])))


def _plan(pick: Pick, deck: Deck, size: int) -> Plan:
    cells = [cell_name(x, y) for y in range(size) for x in range(size)]
    cards = [card.name for card in deck.cards]  # Once each, which any stock can afford.
    entries = []
    for _ in range(pick("plan.entries", (0, 1, 2, 5))):
        cell, card = pick("entry.cell", tuple(cells)), pick("entry.card", (None, *cards[:4]))
        cells.remove(cell)
        if card is not None:
            cards.remove(card)
        entries.append(_entry(pick, deck, cell, card))
    return Plan(entries)


def _entry(pick: Pick, deck: Deck, cell: str, card: str | None) -> PlanEntry:
    encounter = pick("entry.encounter", (None, *ENCOUNTERS))
    stake = pick("entry.stake", (None, *STAKES))
    challenge, has_amount = encounter != "combat", stake in (None, "difficulty")
    return PlanEntry(
        cell,
        card=card,
        diagonal=pick("entry.diagonal", _MAYBE),
        shown=pick("entry.shown", _MAYBE),
        encounter=encounter,
        attribute=pick("entry.attribute", (None, *deck.attributes)) if challenge else None,
        difficulty=pick("entry.difficulty", (None, *_SCALE)) if challenge else None,
        stake=stake,
        amount=pick("entry.amount", (None, 1, 2, 3)) if has_amount else None,
        contestable=pick("entry.contestable", (False, True)),
        remote=pick("entry.remote", (False, True)),
    )


def _plan_table(pick: Pick, deck: Deck) -> PlanTable:
    usual = PlanTable()

    def weights(field: str, count: int) -> tuple[int, ...] | None:
        """Pick `None` for the usual weights, or put them all on one value."""
        only = pick(f"plan_table.{field}", (None, *range(count)))
        return None if only is None else tuple(int(place == only) for place in range(count))

    return PlanTable(
        diagonal=pick("plan_table.diagonal", _ODDS),
        shown=pick("plan_table.shown", _ODDS),
        combat=pick("plan_table.combat", _ODDS),
        attribute_weights=weights("attribute_weights", len(deck.attributes)),
        difficulty_weights=weights("difficulty_weights", 10) or usual.difficulty_weights,
        stake=pick("plan_table.stake", (usual.stake, Fraction(1), Fraction(0))),
        stake_weights=weights("stake_weights", 6) or usual.stake_weights,
        amount_weights=weights("amount_weights", 3) or usual.amount_weights,
    )
