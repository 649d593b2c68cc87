"""Making text that looks equal compare equal."""

import re
import unicodedata

UNSEEN = "\u2060"  # The word joiner. It can mark text, since `normalize` removes it.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
PLAIN_FORMS = _FULL_WIDTH | str.maketrans("‘’“”−–—", "''\"\"---")
"""For `str.translate`: typographic and full-width characters, as they are on a keyboard."""


def normalize(text: str, *, fold: bool = False) -> str:
    """Return text as a cell holds it: on one line, with single spaces and composed accents.

    With `fold`, letter case and typographic quotes and dashes go too, for comparing names.

    Examples:
        >>> normalize(" O’Hara  of Ñu "), normalize(" O’Hara  of Ñu ", fold=True)
        ('O’Hara of Ñu', "o'hara of ñu")
    """
    if text.isascii():
        return " ".join((text.lower() if fold else text).split())
    text = " ".join(text.translate(_INVISIBLE).split())
    # Composing takes quadratic time in a run of accents, and no language has 32 in a row.
    if not re.search(r"[^\w\0-\x7f]{32}", text):
        text = unicodedata.normalize("NFC", text)
    return text.casefold().translate(PLAIN_FORMS) if fold else text
