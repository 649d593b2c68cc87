"""What the headings of a deck's columns mean. The patterns are for folded text."""

from __future__ import annotations

import re

from boardrules.games.conect_go._decks._names import key

SUIT = re.compile(r"suits?|palo|seme")
DECK = re.compile(r"deck|barajas?( tem[áa]ticas?)?|mazo|mazzo|baralho")
TITLE = re.compile(r"title|model|card")  # Many such names are numbers: a 911, a 500.
CARD = re.compile(r"card|carta|carte|karte")
DESCRIPTION = re.compile(
    r"(.* )?(desc(r.*)?|beschr.*|notes?|notas?|comments?|text|texto|testo|flavou?r|quote|effect)"
)
COPIES = re.compile(r"qty\.?|quantity|copies|count|cantidad|copias|quantit[àé]|anzahl")

_ID = re.compile(r"#|n[or]\.?|n\.?[º°]|unnamed: \d+|(.*[ _.-])?(uu)?id|id[ _].*")
_NUMBER = (
    r"n[or]\.?|n\.?[º°]|№|nro\.?|n[úu]m\.?|number|n[úu]m[ée]r[ou]?|nummer|num[aă]ra?|číslo"
    r"|(sor)?szám|αριθμ[όο]σ|номер|[番编編][号號]|번호"
)
_OF_CARD = (
    r"card|carta|carte|kart(en?|y)?|карты|kaart|set|serie[sn]?|collector|catalog(ue)?|quartett?"
)
#: A card's number, which measures nothing.
NUMBER = re.compile(
    rf"(({_OF_CARD})[ _.-]?)?(#|{_NUMBER})( ((de( la)?|di|da|della) )?({_OF_CARD}))?"
    r"|[íi]nd(ex|ice)|c[óo]digo|codice|serial"
)
#: Often ids, and sometimes a measure: `rank`, `Mach number`.
PERHAPS_ID = re.compile(
    rf"n|{NUMBER.pattern}"
    rf"|(.*[ _.-])?(#|{_NUMBER}|index|idx|code|ref|sku|serial|row|rank|pos|order|pok[eé]dex)"
)
#: The attributes that the original lists for each role in a combat, and their English.
ROLES = {
    role: re.compile(rf"({words})( ?\(.*\))?")
    for role, words in {
        "power": "fuerza|poder|potencia|power|strength",
        "body": "constituci[óo]n|tama[ñn]o|peso|body|constitution|size|weight",
        "agility": "agilidad|destreza|aptitud|agility|dexterity|aptitude",
    }.items()
}
_TAG = re.compile(r"(.+) \[(power|body|agility|attribute)\]", re.IGNORECASE | re.ASCII)


def split_tag(heading: str) -> tuple[str, str]:
    """Split a heading such as `skill [body]` into its name and its tag, which may be empty."""
    tagged = _TAG.fullmatch(heading)
    return (tagged[1], tagged[2].lower()) if tagged else (str(heading), "")


def is_id(heading: str) -> bool:
    """Tell whether a heading is that of row numbers or ids, such as `#`, `card_id` or `cardId`."""
    return bool(_ID.fullmatch(key(heading)) or re.search(r"[a-z]I[Dd]$", heading))
