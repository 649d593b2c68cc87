"""A deck of cards that share their attributes (rules 2, 3 and 15)."""

import os
import warnings
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Literal

import attrs

from boardrules import BoardRulesError, FieldError, tables
from boardrules.authoring import brief, check_type
from boardrules.games.conect_go._decks import norse
from boardrules.games.conect_go._decks.cards import (
    MAX_ATTRIBUTES,
    MAX_CARDS,
    MIN_ATTRIBUTES,
    ROLES,
    Card,
    Names,
    check_name,
    check_series,
    key,
    sized,
    tidy_cards,
    usual_combat,
)
from boardrules.games.conect_go.encounters import Fighter


def _attributes(attributes: Iterable[str]) -> tuple[str, ...]:
    expected = f"a sequence of {MIN_ATTRIBUTES} to {MAX_ATTRIBUTES} names"
    names = check_series("attributes", attributes, expected, MIN_ATTRIBUTES, MAX_ATTRIBUTES)
    return Names("attribute", (check_name("each attribute", name) for name in names)).listed


def _cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    series = check_series("cards", cards, f"a sequence of 1 to {MAX_CARDS:,} cards", 1, MAX_CARDS)
    return tuple(check_type("each card", card, Card, "a Card") for card in series)


def _combat(combat: Iterable[str]) -> tuple[str, ...]:
    expected = "three different attributes, for power, body and agility"
    series = check_series("combat", combat, expected, most=len(ROLES))
    names = tuple(check_name("combat", name) for name in series)
    if len(set(map(key, names))) != len(ROLES):
        raise FieldError("combat", expected, names)
    return names


@attrs.frozen(cache_hash=True, repr=False)
class Deck:
    """Cards that share three or more attributes.

    Attributes:
        attributes: Their names, 3 to 200 of them.
        cards: 1 to 20,000 cards, each with one value for each attribute. No two have the same
            name, whatever the letter case, and a suit is always spelled the same.
        combat: The attributes that serve as power, body and agility (rule 15). By default those
            with just these three names, or else the first three.

    Examples:
        >>> deck = Deck(
        ...     ["bite", "bulk", "speed"], [Card("Otter", [4, 2, 8]), Card("Boar", [8, 9, 3])]
        ... )
        >>> deck
        <Deck of 2 cards: bite, bulk, speed>
        >>> deck.fighter(deck.card("boar"))
        Fighter(power=8, body=9, agility=3)
    """

    attributes: tuple[str, ...] = attrs.field(
        converter=_attributes, validator=sized(MIN_ATTRIBUTES, MAX_ATTRIBUTES)
    )
    cards: tuple[Card, ...] = attrs.field(converter=_cards, validator=sized(1, MAX_CARDS))
    combat: tuple[str, ...] = attrs.field(
        default=attrs.Factory(lambda deck: usual_combat(deck.attributes), takes_self=True),
        converter=_combat,
        validator=sized(len(ROLES), len(ROLES)),
        kw_only=True,
    )

    def __attrs_post_init__(self) -> None:
        Names("card", (card.name for card in self.cards))
        Names("suit", dict.fromkeys(card.suit for card in self.cards))
        for card in self.cards:
            self._check_fits(card)
        object.__setattr__(self, "combat", tuple(map(self._attribute_names.spelled, self.combat)))

    @classmethod
    def norse(cls) -> "Deck":
        """Return the standard deck: 144 cards in six suits, with seven attributes (rule 2).

        Examples:
            >>> Deck.norse().combat
            ('strength', 'skill', 'dexterity')
        """
        return _norse()

    @classmethod
    def combine(cls, *decks: "Deck", combat: Sequence[str] | None = None) -> "Deck":
        """Make one deck of several, on the attributes that they all have (rule 3).

        Attributes are matched by name, in any letter case, and keep the first deck's order. The
        cards keep their order and suits. A repeated name is numbered, as in `Heron (2)`.

        Args:
            decks: One or more decks.
            combat: The attributes for power, body and agility. By default those of the first deck
                whose three are all shared, or else as for a new deck.

        Raises:
            BoardRulesError: If they share fewer than three attributes.

        Warns:
            TableWarning: If a card is renamed, or a deck's cards now fight with other attributes.

        Examples:
            >>> river = Deck(["bite", "bulk", "speed", "swim"], [Card("Otter", [4, 2, 8, 9])])
            >>> forest = Deck(["bite", "bulk", "climb", "speed"], [Card("Lynx", [7, 4, 8, 9])])
            >>> Deck.combine(river, forest, combat=["bite", "bulk", "speed"]).cards
            (Card('Otter', (4, 2, 8)), Card('Lynx', (7, 4, 9)))
        """
        if not decks:
            raise FieldError("decks", "one or more decks", decks)
        return _combined([check_type("each deck", d, Deck, "a Deck") for d in decks], combat)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        sheet: str | None = None,
        name: str | None = None,
        suit: str | None = None,
        attributes: Sequence[str] | None = None,
        scale: bool = False,
        lower_is_better: Iterable[str] = (),
        missing: Literal["error", "lowest"] = "error",
        combat: Sequence[str] | None = None,
        header_line: int | None = None,
        decimal: Literal[".", ","] | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
    ) -> "Deck":
        r"""Read a table with a row for each card, from a CSV file or a workbook.

        Columns are named by their headings, in any letter case. Whatever is `None` is worked out
        from the file.

        Args:
            path: A file of at most 10 MB and 20,000 cards. Its content decides its format. An
                `.xlsx`, `.xls` or `.ods` workbook needs the `workbooks` extra.
            sheet: The name of a workbook's sheet. By default the only one that holds cards.
            name: The column of names. By default the one headed "name", or else the column of
                text that tells the cards apart.
            suit: The column of suits. By default the one headed "suit" or "deck", if there is one.
            attributes: The columns of values, in the order wanted. By default the columns of
                numbers, except row numbers and ids.
            scale: Whether to rank each column onto 1 to 10: the worst gets 1, the best 10, equal
                values stay equal and no order is reversed. If all are equal, they get 5. Otherwise
                each value must be a whole number from 1 to 10 already.
            lower_is_better: The columns in which a lower number should give a higher value.
                Without `scale`, 1 becomes 10, 2 becomes 9, and so on.
            missing: With `"lowest"`, a blank, `n/a` or the like has the value 1.
            combat: The attributes for power, body and agility. By default those whose headings
                end in `[power]`, `[body]` and `[agility]` or are just those words, or else the
                first three.
            header_line: The line that holds the headings, from 1. With 0 there are none, and the
                columns are called `"1"`, `"2"` and so on.
            decimal: The decimal mark, for numbers such as `1,200` that have two readings.
            delimiter: The character between cells, in a CSV file.
            encoding: Needed for a CSV file that is not in UTF-8, UTF-16 or Windows-1252.

        Raises:
            TableError: If the file is faulty or ambiguous. It names the line, the column, and the
                argument that would settle it.
            OSError: If the file cannot be opened.

        Warns:
            TableWarning: Once, for everything that is left out, renamed or doubtful. The reader
                leaves out totals, notes, rows of units, columns that may be ids, and text with some
                numbers in it. It numbers a repeated name, as in `Heron (2)`. It keeps, but warns
                of, a last row that sums the others without saying so, a column that counts 1, 2, 3
                within each suit, a name such as `#REF!`, and suits that are written once each, as
                merged cells are. It also warns if a combat attribute is a count such as `Qty`, or
                has the heading of another role. The original has Fuerza, Poder and Potencia for
                power, Constitución, Tamaño and Peso for body, and Agilidad, Destreza and Aptitud
                for agility. Their English names are known too.

        Examples:
            >>> from pathlib import Path
            >>> _ = Path("birds.csv").write_text(
            ...     "Bird;Span;Weight;Speed\nWren;15;0,01;32\nSwan;220;11,5;80\nSwift;45;0,04;110"
            ... )
            >>> Deck.read("birds.csv", scale=True).card("Swan")
            Card('Swan', (10, 10, 6))
        """
        return _read(**locals(), workbooks=True)

    @classmethod
    def read_csv(
        cls,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        suit: str | None = None,
        attributes: Sequence[str] | None = None,
        scale: bool = False,
        lower_is_better: Iterable[str] = (),
        missing: Literal["error", "lowest"] = "error",
        combat: Sequence[str] | None = None,
        header_line: int | None = None,
        decimal: Literal[".", ","] | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
    ) -> "Deck":
        """Read a CSV file as `read` does, and refuse a workbook.

        Examples:
            >>> Deck.norse().write_csv("norse.csv", delimiter=";")
            >>> Deck.read_csv("norse.csv")
            Deck.norse()
        """
        return _read(**locals(), workbooks=False)

    def write_csv(
        self, path: str | os.PathLike[str], *, delimiter: Literal[",", ";", "\t"] = ","
    ) -> None:
        """Write a file that `read` reads as an equal deck. It is replaced whole or not at all.

        A name that a spreadsheet would take for a formula, a number or a date gets an apostrophe
        in front, which reading removes.

        Args:
            path: Where to write.
            delimiter: Excel expects `";"` in countries that write decimal commas.

        Examples:
            >>> Deck.norse().write_csv("norse.csv")
            >>> Deck.read("norse.csv") == Deck.norse()
            True
        """
        # Each attribute is tagged, so that the reader guesses nothing.
        roles = dict(zip(self.combat, ROLES, strict=True))
        header = ["name", "suit", *(f"{a} [{roles.get(a, 'attribute')}]" for a in self.attributes)]
        rows: list[list[str | int]] = [[card.name, card.suit, *card.values] for card in self.cards]
        tables.write_table(path, [header, *rows], delimiter=delimiter)

    def card(self, name: str) -> Card:
        """Return the card of that name, in any letter case, or raise `BoardRulesError`."""
        return self.cards[self._card_names.place(check_type("name", name, str, "a card's name"))]

    def fighter(self, card: Card) -> Fighter:
        """Return what a card brings to a combat: its values in the three `combat` attributes."""
        self._check_fits(check_type("card", card, Card, "a Card, such as deck.card(name)"))
        power, body, agility = map(self.attributes.index, self.combat)
        return Fighter(card.values[power], card.values[body], card.values[agility])

    def _check_fits(self, card: Card) -> None:
        if len(card.values) != len(self.attributes):
            raise BoardRulesError(
                f"the card {brief(card.name)} has {len(card.values)} values, "
                f"but the deck has {len(self.attributes)} attributes"
            )

    @cached_property
    def _card_names(self) -> Names:
        return Names("card", (card.name for card in self.cards))

    @cached_property
    def _attribute_names(self) -> Names:
        return Names("attribute", self.attributes)

    def __repr__(self) -> str:
        if self.attributes[0] == "strength" and self == _norse():
            return "Deck.norse()"
        shown = ", ".join(self.attributes[:7]) + (", ..." if self.attributes[7:] else "")
        return f"<Deck of {len(self.cards)} card{'s' if self.cards[1:] else ''}: {shown}>"


def _read(cls: type[Deck], **arguments: Any) -> Deck:
    """Pass on all the arguments of `read` or `read_csv`. The reader loads only now."""
    from boardrules.games.conect_go._decks.file import read_deck

    return read_deck(Deck, **arguments)


def _combined(decks: Sequence[Deck], combat: Sequence[str] | None) -> Deck:
    """Do the work of `Deck.combine`."""
    if sum(len(deck.cards) for deck in decks) > MAX_CARDS:
        raise FieldError("decks", f"of {MAX_CARDS:,} cards at most in all", decks)
    shared = set.intersection(*(set(deck._attribute_names.places) for deck in decks))
    attributes = [name for name in decks[0].attributes if key(name) in shared]
    if len(attributes) < MIN_ATTRIBUTES:
        raise BoardRulesError(
            f"the decks must share {MIN_ATTRIBUTES} or more attributes by name, but share "
            f"{attributes or 'none'}: {', '.join(map(repr, decks[:10]))}"
        )
    old = [card for deck in decks for card in deck.cards]
    places = {deck: [*map(deck._attribute_names.place, attributes)] for deck in decks}
    values = ([card.values[n] for n in places[deck]] for deck in decks for card in deck.cards)
    new = tidy_cards([card.name for card in old], values, [card.suit for card in old])
    renamed = ((a.name, b.name) for a, b in zip(old, new, strict=True) if a.name != b.name)
    remarks = [f"{brief(was)} is repeated, and is now {brief(now)}" for was, now in renamed]
    if combat is None:
        kept = (deck.combat for deck in decks if shared.issuperset(map(key, deck.combat)))
        combat = next(kept, usual_combat(attributes))
        if any([*map(key, deck.combat)] != [*map(key, combat)] for deck in decks):
            change = f"all cards now fight with {', '.join(combat)} (choose others with combat=)"
            remarks.insert(0, change)
    combined = Deck(attributes, new, combat=combat)
    if remarks:
        more = f"; and {len(remarks) - 10:,} more" if remarks[10:] else ""
        warnings.warn("; ".join(remarks[:10]) + more, tables.TableWarning, stacklevel=3)
    return combined


@cache
def _norse() -> Deck:
    return Deck(norse.ATTRIBUTES, norse.cards(), combat=norse.COMBAT)
