"""What the headings of a deck's columns mean."""

from __future__ import annotations

import re

from boardrules.games.conect_go._tables._csv._words import is_summary, unguard
from boardrules.games.conect_go._tables._names import key

ROLES = ("power", "body", "agility")
NAME_HEADINGS = ("name", "card name", "names", "nombre", "nome", "nom", "naam")
SUIT_HEADINGS = ("suit", "suits", "palo", "seme")

_TAG = re.compile(r"(.+) \[(power|body|agility|attribute)\]", re.IGNORECASE | re.ASCII)
_ID = re.compile(r"#|n[or]\.?|n\.?[º°]|unnamed: \d+|(.*[ _.-])?(uu)?id|id[ _].*")
_PERHAPS_ID = re.compile(
    r"n|(.*[ _.-])?(#|n[or]\.?|num\.?|number|n[úu]mero|index|idx|code|ref|sku|serial|row|rank|pos)"
)


def split_tag(cell: str) -> tuple[str, str]:
    """Split a heading such as `skill [body]` into its name and its tag, which may be empty."""
    text = unguard(cell)
    tagged = _TAG.fullmatch(text)
    return (tagged[1], tagged[2].lower()) if tagged else (text, "")


def with_tag(attribute: str, role: str | None) -> str:
    """Write the heading that reads back as this attribute, in this role."""
    misleads = (
        key(attribute) in NAME_HEADINGS + SUIT_HEADINGS
        or is_id(attribute)
        or may_be_id(attribute)
        or is_summary(attribute)
        or _TAG.fullmatch(attribute)
    )
    return f"{attribute} [{role or 'attribute'}]" if role or misleads else attribute


def is_id(heading: str) -> bool:
    """Tell whether a heading is that of row numbers or ids, such as `#`, `card_id` or `cardId`."""
    return bool(_ID.fullmatch(key(heading)) or re.search(r"[a-z]I[Dd]$", heading))


def may_be_id(heading: str) -> bool:
    """Tell whether a heading often means ids, and sometimes a measure: `rank`, `Mach number`."""
    return _PERHAPS_ID.fullmatch(key(heading)) is not None
