"""What the headings of a deck's columns mean."""

from __future__ import annotations

import re
from collections.abc import Sequence

from boardrules.games.conect_go._decks._csv._words import guard, unguard
from boardrules.games.conect_go._decks._deck import ROLES
from boardrules.games.conect_go._decks._names import key

NAME_HEADINGS = ("name", "card name", "names", "nombre", "nome", "nom", "naam")
SUIT_HEADINGS = ("suit", "suits", "palo", "seme")

_TAG = re.compile(r"(.+) \[(power|body|agility|attribute)\]", re.IGNORECASE | re.ASCII)
_ID = re.compile(r"#|n[or]\.?|n\.?[º°]|unnamed: \d+|(.*[ _.-])?(uu)?id|id[ _].*")
_PERHAPS_ID = re.compile(
    r"n|(.*[ _.-])?(#|n[or]\.?|num\.?|number|n[úu]mero|index|idx|code|ref|sku|serial|row|rank|pos"
    r"|order|pok[eé]dex)"
)
_DESCRIPTION = re.compile(
    r"(.* )?(desc(r.*)?|beschr.*|notes?|notas?|comments?|text|texto|testo|flavou?r|quote|effect)"
)
_COPIES = re.compile(r"qty\.?|quantity|copies|count|cantidad|copias|quantit[àé]|anzahl")


def split_tag(cell: str) -> tuple[str, str]:
    """Split a heading such as `skill [body]` into its name and its tag, which may be empty."""
    text = unguard(cell)
    tagged = _TAG.fullmatch(text)
    return (tagged[1], tagged[2].lower()) if tagged else (text, "")


def saved_headings(attributes: Sequence[str], combat: Sequence[str]) -> list[str]:
    """Head a saved deck. Every attribute is tagged, so that no release has to guess at one."""
    roles = dict(zip(combat, ROLES, strict=True))
    tagged = (guard(f"{name} [{roles.get(name, 'attribute')}]") for name in attributes)
    return ["name", "suit", *tagged]


def is_saved(headings: Sequence[str]) -> bool:
    """Tell whether these are the headings of a saved deck."""
    tags = [split_tag(heading)[1] for heading in headings[2:]]
    return tuple(headings[:2]) == ("name", "suit") and bool(tags) and all(tags)


def is_id(heading: str) -> bool:
    """Tell whether a heading is that of row numbers or ids, such as `#`, `card_id` or `cardId`."""
    return bool(_ID.fullmatch(key(heading)) or re.search(r"[a-z]I[Dd]$", heading))


def may_be_id(heading: str) -> bool:
    """Tell whether a heading often means ids, and sometimes a measure: `rank`, `Mach number`."""
    return _PERHAPS_ID.fullmatch(key(heading)) is not None


def is_description(heading: str) -> bool:
    """Tell whether a heading is that of words about a card, such as `Notes` or `Flavour text`."""
    return _DESCRIPTION.fullmatch(key(heading)) is not None


def is_copies(heading: str) -> bool:
    """Tell whether a heading is that of how many there are of a card."""
    return _COPIES.fullmatch(key(heading)) is not None
