"""The names of cards, suits and attributes: how they are kept, compared and looked up."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief

T = TypeVar("T")

MAX_NAME = 200
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
PLAIN_FORMS = _FULL_WIDTH | str.maketrans("‘’“”−–—", "''\"\"---")
"""For `str.translate`: typographic and full-width characters, as they are on a keyboard."""


def tidy(text: str) -> str:
    """Make one line of text, with single spaces, so that what looks equal is equal."""
    if text.isascii():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(text.translate(_INVISIBLE).split()))


def key(name: str) -> str:
    """Return what is left of a name without letter case, spacing and typography."""
    folded = tidy(name).casefold()
    return folded if folded.isascii() else folded.translate(PLAIN_FORMS)


def check_name(field: str, value: object, *, optional: bool = False) -> str:
    """Return `value` tidied, if it can serve as a name. Only an `optional` one may be empty."""
    if isinstance(value, str):
        name = tidy(value)
        if (name or optional) and len(name) <= MAX_NAME and _can_be_shown(name):
            return name
    length = f"up to {MAX_NAME}" if optional else f"1 to {MAX_NAME}"
    raise FieldError(field, f"text of {length} characters, without control characters", value)


def _can_be_shown(name: str) -> bool:
    return name.isprintable() or not any(
        unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" for char in name
    )


def check_series(field: str, value: Iterable[T], expected: str) -> tuple[T, ...]:
    """Return `value` as a tuple, if it is a series in a definite order and not one string."""
    if isinstance(value, str | bytes | Set | Mapping) or not isinstance(value, Iterable):
        raise FieldError(field, expected, value)
    return tuple(value)


def index_names(kind: str, names: Iterable[str]) -> dict[str, int]:
    """Map the key of each name to its place, and refuse a name that comes twice."""
    series = list(names)
    places: dict[str, int] = {}
    for place, name in enumerate(series):
        if (first := places.setdefault(key(name), place)) != place:
            both = (
                brief(name)
                if name == series[first]
                else f"{brief(series[first])} and {brief(name)}"
            )
            raise BoardRulesError(f"two {kind}s have the same name: {both}")
    return places


def hint(name: str, names: Iterable[str]) -> str:
    """End a message about an unknown name with the one that was likely meant, or with a list."""
    import difflib  # Only a mistake needs it.

    known = {key(known): known for known in names}
    close = difflib.get_close_matches(key(name)[:MAX_NAME], known, n=1, cutoff=0.7)
    if close:
        return f"; did you mean {brief(known[close[0]])}?"
    return f"; choose from {', '.join(map(brief, known.values()))}" if 0 < len(known) <= 15 else ""
