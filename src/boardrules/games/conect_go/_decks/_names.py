"""The names of cards, suits and attributes: how they are kept, compared and looked up."""

from __future__ import annotations

import heapq
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice, pairwise
from typing import TypeVar

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief
from boardrules.tables import normalize

T = TypeVar("T")

MAX_NAME = 200
_MAX_TYPED = 50 * MAX_NAME  # Before spaces are removed and accents composed.


def key(name: str) -> str:
    """Return what is left of a name without letter case, spacing and typography."""
    return normalize(name, fold=True)


def check_name(field: str, value: object, *, optional: bool = False) -> str:
    """Return `value` normalized, if it can serve as a name. Only an `optional` one may be empty."""
    if isinstance(value, str) and len(value) <= _MAX_TYPED:
        name = normalize(value)
        if (name or optional) and len(name) <= MAX_NAME and _can_be_shown(name):
            return name
    length = f"up to {MAX_NAME}" if optional else f"1 to {MAX_NAME}"
    raise FieldError(field, f"text of {length} characters, without control characters", value)


def _can_be_shown(name: str) -> bool:
    return name.isprintable() or not any(
        unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" for char in name
    )


def check_series(
    field: str, value: Iterable[T], expected: str, *, most: int | None = None
) -> tuple[T, ...]:
    """Return `value` as a tuple, if it is an ordered series, not too long and not one string."""
    if isinstance(value, str | bytes | Set | Mapping) or not isinstance(value, Iterable):
        raise FieldError(field, expected, value)
    series = tuple(value if most is None else islice(value, most + 1))
    if most is not None and len(series) > most:
        raise FieldError(field, expected, series)
    return series


def index_names(kind: str, names: Iterable[str]) -> dict[str, int]:
    """Map the key of each name to its place, and refuse a name that comes twice."""
    series = list(names)
    places: dict[str, int] = {}
    for place, name in enumerate(series):
        if (first := places.setdefault(key(name), place)) != place:
            both = " and ".join(map(brief, dict.fromkeys([series[first], name])))
            raise BoardRulesError(f"two {kind}s have the same name: {both}")
    return places


def numbered(names: Sequence[str]) -> list[str]:
    """Number the later cards of one name, since moves and plans pick a card by its name."""
    taken, seen, unique = set(map(key, names)), set(), []
    numbers = Counter[str]()  # By what is left of a name, which several long names may share.
    for name in names:
        new, stem = name, name[: MAX_NAME - 8].rstrip()
        while key(name) in seen and key(new) in taken:
            numbers[key(stem)] += 1
            new = f"{stem} ({numbers[key(stem)] + 1})"
        seen.add(key(name))
        taken.add(key(new))
        unique.append(new)
    return unique


def spelled_alike(suits: Sequence[str]) -> list[str]:
    """Spell each suit in the way that is most common."""
    spelling = {key(suit): suit for suit, _ in reversed(Counter(suits).most_common())}
    return [spelling[key(suit)] for suit in suits]


def hint(name: str, names: Iterable[str]) -> str:
    """End a message about an unknown name with the one that was likely meant, or with a list."""
    import difflib  # Only a mistake needs it.

    known, wanted = {key(known): known for known in names}, key(name[:MAX_NAME])
    # difflib takes more than quadratic time in a name, so it sees only the nearest few.
    pairs = set(pairwise(f" {wanted} "))
    near = heapq.nsmallest(20, known, key=lambda k: len(pairs ^ set(pairwise(f" {k} "))))
    close = difflib.get_close_matches(wanted, near, n=1, cutoff=0.7)
    if close:
        return f"; did you mean {brief(known[close[0]])}?"
    return f"; choose from {', '.join(map(brief, known.values()))}" if 0 < len(known) <= 15 else ""
