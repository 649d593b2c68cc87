"""Noticing that what reads as Windows-1252 was saved in another code page.

Nearly any bytes decode as Windows-1252, and a file does not say what it was saved in. So we go by
whether the result is spelt as a western language could be.
"""

from __future__ import annotations

import re

from boardrules.authoring import brief

#: What Cyrillic, Asian or Polish text, Mac or DOS accents, and stretches of UTF-8 turn into. No
#: western language spells so.
GARBLED = re.compile(
    r"[À-ÿ]{5}|[ˆƒ˜]|[a-z][ŽŒŠŸ¤]|[‡‰‚¤][a-z]|[a-z][–—][a-z]\b|[ÃÂ][¡-¿]|â€"
    r"|[A-Za-z][„”³¹¿¡¢][a-z]|¯[a-z]|œæ"
)

# Each language's letters beyond ASCII.
_WESTERN = {
    "Catalan": "àçèéíïòóúü",
    "Danish and Norwegian": "åæéèêòóôø",
    "Dutch": "áèéêëíïóöúü",
    "Estonian, Finnish and Swedish": "åäéõöšüž",
    "French": "àâæçèéêëîïôœùûüÿ",
    "Gaelic": "àáèéìíòóùú",
    "German": "äéößü",
    "Icelandic, Faroese and Old Norse": "áæðéíóöøœúýþ",
    "Italian": "àèéìíîòóùú",
    "Portuguese": "àáâãçéêíóôõúü",
    "Spanish": "áéíñóúü",
}
_OTHERS = {
    "Czech": ("cp1250", "áčďéěíňóřšťúůýž"),
    "Slovak": ("cp1250", "áäčďéíľňóôšťúýž"),  # Less the rare ŕ, which is Catalan's common à.
    "Polish": ("cp1250", "ąćęłńóśźż"),
    "Hungarian": ("cp1250", "áéíóöőúüű"),
    "Croatian or Slovene": ("cp1250", "čćđšž"),
    "Romanian": ("cp1250", "ăâîşţ"),
    "Turkish": ("cp1254", "âçğıîöşûüİ"),
    "Lithuanian": ("cp1257", "ąčęėįšūųž"),
    "Latvian": ("cp1257", "āčēģīķļņšūž"),
}
# Western letters where western words hardly have them. Behind these hide č, ě, ů, ř, ő, ş, ı, ğ, ē.
_MISPLACED = re.compile(
    r"è(?:[ak]|o[vk])|[ìù][a-z]|ø[íá]|õ\b|\wþ|[a-z]º[a-z]|\wý\b|\bð|ç[b-df-hj-lnp-tv-z]",
    re.IGNORECASE,
)
# The £ of prices and the ³ of cm³ are Ł and ł elsewhere. They count only inside a word.
_SIGN = re.compile(rb"[\xa0-\xbf](?![a-z\x9c\x9f\xb3\xb9\xbf\xe0-\xff]{2})(?!(?<=[a-z].)[a-z])")
_WORD = re.compile(r"[^\0-@|]+")  # Up to a space, a digit or a delimiter.
# The share of a text's accented letters that are its own language's. The rest are in loan words.
_NATIVE = 0.85


def doubt(text: str) -> str | None:
    """Say so if lines that were read as Windows-1252 make more sense in another code page."""
    data = text.encode("cp1252")
    accented = _SIGN.sub(b"", data).translate(None, bytes(range(128)))
    if not accented:
        return None
    western = max(_share(accented, "cp1252", alphabet) for alphabet in _WESTERN.values())
    shares = {language: _share(accented, *spelling) for language, spelling in _OTHERS.items()}
    best = max(shares.values())
    if best < max(_NATIVE, western) or (best == western and not _MISPLACED.search(text)):
        return None
    likely = dict.fromkeys(_OTHERS[name][0] for name, share in shares.items() if share == best)
    readings = {encoding: data.decode(encoding, "replace") for encoding in likely}
    for word in _WORD.finditer(text):
        spellings = {name: other[word.start() : word.end()] for name, other in readings.items()}
        offers = [
            f"encoding={encoding!r} for {brief(spelling)}, "
            for encoding, spelling in spellings.items()
            if spelling != word[0]
        ]
        if offers:
            line = text.count("\n", 0, word.start()) + 1
            return (
                f"line {line} is read as Windows-1252, which gives {brief(word[0])} (pass "
                f"{''.join(offers)}or encoding='cp1252' if that is right)"
            )
    return None


def _share(accented: bytes, encoding: str, alphabet: str) -> float:
    """Return how many of some bytes, as a share, are letters of an alphabet in either case."""
    letters = (alphabet + alphabet.upper()).encode(encoding, "ignore")
    return 1 - len(accented.translate(None, letters)) / len(accented)
