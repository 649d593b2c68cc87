"""Cards, and how the names of cards, suits and attributes are kept, compared and written."""

import heapq
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, TypeVar

import attrs

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief, check_whole
from boardrules.games.conect_go.encounters._dice import HIGHEST, LOWEST, SCALE
from boardrules.tables import normalize

T = TypeVar("T")

ROLES = ("power", "body", "agility")
MAX_CARDS = 20_000
MIN_ATTRIBUTES, MAX_ATTRIBUTES = 3, 200
MAX_NAME = 200
_MAX_TYPED = 50 * MAX_NAME  # Before spaces are removed and accents composed.


def key(name: str) -> str:
    """Return a name in a form that ignores letter case, spacing and typography."""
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
    field: str, value: Iterable[T], expected: str, least: int = 0, most: int | None = None
) -> tuple[T, ...]:
    """Return `value` as a tuple, if it is an ordered series of such a length, and not a string."""
    if isinstance(value, str | bytes | Set | Mapping) or not isinstance(value, Iterable):
        raise FieldError(field, expected, value)
    series = tuple(value if most is None else islice(value, most + 1))
    if not least <= len(series) <= (most or len(series)):
        raise FieldError(field, expected, series)
    return series


def sized(least: int, most: int) -> Any:
    """Declare a length that a converter has checked, so that a JSON schema can state it."""
    return attrs.validators.and_(attrs.validators.min_len(least), attrs.validators.max_len(most))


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


class Names:
    """The names of a deck's cards, attributes or suits. It refuses a repeated name.

    In moves and positions a name is one *word*: `_` stands for a space, and `#2` or the like
    follows a word that is already taken.
    """

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind, self.listed = kind, tuple(names)
        #: The place of each name, by its `key`.
        self.places: dict[str, int] = {}
        for place, name in enumerate(self.listed):
            if (first := self.places.setdefault(key(name), place)) != place:
                both = " and ".join(map(brief, dict.fromkeys([self.listed[first], name])))
                raise BoardRulesError(f"two {kind}s have the same name: {both}")

    def unknown(self, name: str) -> str:
        """Say that a name is not among these, and which one was likely meant."""
        return f"the deck has no {self._kind} {brief(name)}{hint(name, self.listed)}"

    def place(self, name: str) -> int:
        """Return the place of a name, in any letter case, or raise `BoardRulesError`."""
        if (place := self.places.get(key(name))) is None:
            raise BoardRulesError(self.unknown(name))
        return place

    def spelled(self, name: str) -> str:
        """Spell a name as the deck does, or raise `BoardRulesError`."""
        return self.listed[self.place(name)]

    @cached_property
    def _spelling(self) -> tuple[dict[str, str], dict[str, str]]:
        """The word of each name, and the name of each folded word."""
        words, names = dict[str, str](), dict[str, str]()
        # Names without spaces go first, so that they are always written as they are.
        for number, name in sorted(enumerate(self.listed, 1), key=lambda pair: " " in pair[1]):
            word = name.replace(" ", "_")
            while _folded(word) in names:
                word += f"#{number}"
            words[name], names[_folded(word)] = word, name
        return words, names

    def word(self, name: str) -> str:
        """Write a name for a move."""
        return self._spelling[0].get(name) or "_".join(name.split())

    def from_word(self, word: str) -> str | None:
        """Return the name that a word stands for, if any. Spaces may stand for `_`."""
        if len(word) > 10 * MAX_NAME:  # Too long in any Unicode form, and slow to fold.
            return None
        return self._spelling[1].get(_folded("_".join(word.split())))

    def short(self, place: int) -> str:
        """Write a name for a position: as its word if that is short and plain, or else as `#3`."""
        word = self.word(name := self.listed[place])
        plain = re.fullmatch("[^#,][^,]{0,39}", word) and self.from_word(word.lower()) == name
        return word if plain else f"#{place + 1}"

    def from_short(self, word: str) -> str:
        """Return the name that `short` wrote, or raise `BoardRulesError`."""
        if re.fullmatch("#[0-9]{1,9}", word) and 1 <= int(word[1:]) <= len(self.listed):
            return self.listed[int(word[1:]) - 1]
        if (name := self.from_word(word)) is None:
            raise BoardRulesError(self.unknown(word))
        return name


def _folded(word: str) -> str:
    return key(word.upper())  # Upper case first: that of the dotless ı folds to another letter.


def usual_combat(attributes: Sequence[str]) -> Sequence[str]:
    """Rule 15: return the attributes that fight when none are chosen."""
    named = [name for role in ROLES for name in attributes if key(name) == role]
    return named if len(named) == len(ROLES) else attributes[: len(ROLES)]


def _name(name: str) -> str:
    return check_name("name", name)


def _suit(suit: str) -> str:
    return check_name("suit", suit, optional=True)


def _values(values: Iterable[int]) -> tuple[int, ...]:
    series = check_series("values", values, "a sequence of whole numbers")
    return tuple(check_whole("each value", value, LOWEST, HIGHEST) for value in series)


@attrs.frozen(repr=False)
class Card:
    """A card: a name, and a value for each attribute of its deck.

    Attributes:
        name: Up to 200 characters. Outer spaces are removed, and each inner run of spaces or line
            breaks becomes one space.
        values: Whole numbers from 1 to 10, in the order of the deck's attributes.
        suit: The themed group that it belongs to, if any. It has no effect on play.

    Examples:
        >>> Card("Boar", [8, 9, 3], suit="Forest")
        Card('Boar', (8, 9, 3), suit='Forest')
    """

    name: str = attrs.field(converter=_name, validator=attrs.validators.min_len(1))
    values: tuple[int, ...] = attrs.field(
        converter=_values, validator=attrs.validators.deep_iterable(attrs.validators.in_(SCALE))
    )
    suit: str = attrs.field(default="", converter=_suit, kw_only=True)

    def __repr__(self) -> str:
        suit = f", suit={self.suit!r}" if self.suit else ""
        return f"Card({self.name!r}, {self.values!r}{suit})"


def tidy_cards(
    names: Sequence[str], values: Iterable[Iterable[int]], suits: Sequence[str]
) -> list[Card]:
    """Make cards for one deck: number the names that repeat, and spell each suit in one way."""
    spelling = {key(suit): suit for suit, _ in reversed(Counter(suits).most_common())}
    parts = zip(numbered(names), values, suits, strict=True)
    return [Card(name, own, suit=spelling[key(suit)]) for name, own, suit in parts]
