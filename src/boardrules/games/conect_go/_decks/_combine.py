"""One deck made of several (rule 3)."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief
from boardrules.games.conect_go._decks._card import MAX_CARDS, MIN_ATTRIBUTES, Card, usual_combat
from boardrules.games.conect_go._decks._names import key, numbered, spelled_alike
from boardrules.tables import TableWarning

if TYPE_CHECKING:
    from boardrules.games.conect_go._decks._deck import Deck


def combine(make: type[Deck], decks: Sequence[Deck], combat: Sequence[str] | None) -> Deck:
    """Do the work of `Deck.combine`."""
    if sum(len(deck.cards) for deck in decks) > MAX_CARDS:
        raise FieldError("decks", f"of {MAX_CARDS:,} cards at most in all", decks)
    shared = set.intersection(*(set(deck._attribute_places) for deck in decks))
    attributes = [name for name in decks[0].attributes if key(name) in shared]
    if len(attributes) < MIN_ATTRIBUTES:
        raise BoardRulesError(
            f"the decks must share {MIN_ATTRIBUTES} or more attributes by name, but share "
            f"{attributes or 'none'}: {', '.join(map(repr, decks[:10]))}"
        )
    old = [card for deck in decks for card in deck.cards]
    places = [[deck._attribute_places[key(name)] for name in attributes] for deck in decks]
    values = [
        [card.values[place] for place in own]
        for deck, own in zip(decks, places, strict=True)
        for card in deck.cards
    ]
    names, suits = numbered([c.name for c in old]), spelled_alike([c.suit for c in old])
    remarks = [
        f"{brief(card.name)} comes again, and is now {brief(name)}"
        for card, name in zip(old, names, strict=True)
        if name != card.name
    ]
    if combat is None:
        kept = (deck.combat for deck in decks if shared.issuperset(map(key, deck.combat)))
        combat = next(kept, usual_combat(attributes))
        if any([*map(key, deck.combat)] != [*map(key, combat)] for deck in decks):
            remarks.insert(0, f"all cards now fight with {', '.join(combat)} (combat= chooses)")
    cards = (Card(n, v, suit=s) for n, v, s in zip(names, values, suits, strict=True))
    combined = make(attributes, cards, combat=combat)
    if remarks:
        more = f"; and {len(remarks) - 10:,} more" if remarks[10:] else ""
        warnings.warn("; ".join(remarks[:10]) + more, TableWarning, stacklevel=3)
    return combined
