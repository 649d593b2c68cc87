"""Whether a plan suits a deck and a field."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from boardrules import BoardRulesError
from boardrules.authoring import brief, check_whole
from boardrules.games.conect_go._decks._deck import Deck, attribute_place
from boardrules.games.conect_go._decks._entry import COORDINATES, MAX_SIZE, MIN_SIZE, PlanEntry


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
                attribute_place(deck, entry.attribute)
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
