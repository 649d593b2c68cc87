"""A deck, read from a file and written to one."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import attrs

from boardrules import FieldError
from boardrules.authoring import brief, check_type, flag, one_of, whole
from boardrules.games.conect_go._decks._card import Card
from boardrules.games.conect_go._decks._csv._deck_columns import Column, Table
from boardrules.games.conect_go._decks._csv._deck_rows import (
    card_rows,
    find_header,
    looks_like_card,
)
from boardrules.games.conect_go._decks._csv._deck_values import ValueReader, usual_mark
from boardrules.games.conect_go._decks._csv._headings import is_copies, saved_headings
from boardrules.games.conect_go._decks._csv._numbers import number
from boardrules.games.conect_go._decks._csv._sheet import Row, Sheet, read_sheet
from boardrules.games.conect_go._decks._csv._words import guard, unguard
from boardrules.games.conect_go._decks._csv._write import write_sheet
from boardrules.games.conect_go._decks._deck import (
    MAX_ATTRIBUTES,
    MAX_CARDS,
    MIN_ATTRIBUTES,
    ROLES,
    Deck,
    usual_combat,
)
from boardrules.games.conect_go._decks._errors import TableError
from boardrules.games.conect_go._decks._names import MAX_NAME, check_name, check_series, key


@attrs.frozen(kw_only=True)
class DeckOptions:
    """The arguments of `Deck.read_csv`, which documents them."""

    name: str | None
    suit: str | None
    attributes: Sequence[str] | None
    scale: bool = attrs.field(validator=flag)
    lower_is_better: Iterable[str]
    missing: str = attrs.field(validator=one_of("error", "lowest"))
    combat: Sequence[str] | None
    header_line: int | None = attrs.field(validator=whole(1, optional=True))
    decimal: str | None = attrs.field(validator=one_of(".", ",", None))
    delimiter: str | None
    encoding: str | None


def read_deck(path: str | os.PathLike[str], options: DeckOptions) -> Deck:
    """Do the work of `Deck.read_csv`."""
    sheet = read_sheet(path, options.encoding, options.delimiter, looks_like_card)
    header = find_header(sheet, options.header_line)
    rows = card_rows(sheet, header)
    if len(rows) > MAX_CARDS:
        raise sheet.error(f"the file is over the limit of {MAX_CARDS:,} cards", rows[MAX_CARDS])
    table = Table.of(sheet, header, rows)
    name, suit, columns = _choose_columns(table, options)
    _check_attributes(table, columns)
    table.check_alignment(rows)
    reverse = _lower_is_better(table, columns, options.lower_is_better)
    combat = _combat(table, columns) if options.combat is None else options.combat

    rows = list(_rows_with_a_card(sheet, rows, name, columns))
    if not rows:
        raise sheet.error("there are no cards below these headings", header)
    if len(rows) < len(name.cells):
        columns = [attrs.evolve(c, cells=tuple(row.at(c.place) for row in rows)) for c in columns]
    reader = ValueReader(
        sheet=sheet,
        rows=rows,
        scale=options.scale,
        blank_is_lowest=options.missing == "lowest",
        given_mark=options.decimal,
        usual_mark=usual_mark(columns, sheet.delimiter),
    )
    values = _values(reader, columns, reverse)
    names, suits = _unique_names(sheet, rows, name), _suits(sheet, rows, suit)
    cards = [
        Card(title, own, suit=group) for title, own, group in zip(names, values, suits, strict=True)
    ]
    deck = Deck([column.heading for column in columns], cards, combat=combat)
    sheet.warn()
    return deck


def write_deck(deck: Deck, path: str | os.PathLike[str], delimiter: str) -> None:
    """Do the work of `Deck.write_csv`."""
    rows: list[list[str | int]] = [
        [guard(card.name), guard(card.suit), *card.values] for card in deck.cards
    ]
    write_sheet(path, [saved_headings(deck.attributes, deck.combat), *rows], delimiter)


def _named(table: Table, argument: str, headings: Iterable[str]) -> list[Column]:
    series = check_series(argument, headings, "a list of headings")
    return [table.named(argument, check_type(argument, h, str, "text")) for h in series]


def _choose_columns(
    table: Table, options: DeckOptions
) -> tuple[Column, Column | None, list[Column]]:
    names = [] if options.name is None else _named(table, "name", [options.name])
    suits = [] if options.suit is None else _named(table, "suit", [options.suit])
    given = [] if options.attributes is None else _named(table, "attributes", options.attributes)
    suit = suits[0] if suits else table.suit(names + given)
    name = names[0] if names else table.name([suit, *given] if suit else given)
    if options.attributes is None:
        return name, suit, table.attributes(name, suit, scale=options.scale)
    return name, suit, given


def _check_attributes(table: Table, columns: Sequence[Column]) -> None:
    sheet, seen = table.sheet, set()
    for column in columns:
        if not column.heading:
            cause = "the column has no heading. Give it one, or leave it out with attributes="
            raise sheet.error(cause, table.header, column.label)
        _check_text(sheet, table.header, column, "the heading", column.heading)
        if key(column.heading) in seen:
            raise sheet.error("two attributes have this heading", table.header, column.label)
        seen.add(key(column.heading))
    if not MIN_ATTRIBUTES <= len(columns) <= MAX_ATTRIBUTES:
        raise sheet.error(
            f"a deck needs {MIN_ATTRIBUTES} to {MAX_ATTRIBUTES} columns of numbers, and this has "
            f"{len(columns)}: {brief([column.heading for column in columns])}. "
            "Choose them with attributes=",
            table.header,
        )


def _lower_is_better(table: Table, columns: Sequence[Column], headings: Iterable[str]) -> set[int]:
    # Order does not matter here, so a set will do.
    listed = list(headings) if isinstance(headings, set | frozenset) else headings
    named = _named(table, "lower_is_better", listed)
    for column in named:
        if column not in columns:
            cause = "lower_is_better= names this column, but it is not among the attributes"
            raise table.sheet.error(cause, table.header, column.label)
    return {column.place for column in named}


def _combat(table: Table, columns: Sequence[Column]) -> Sequence[str]:
    tagged = [column for role in ROLES for column in columns if column.tag == role]
    if tagged and tuple(column.tag for column in tagged) != ROLES:
        cause = "tag one attribute each with [power], [body] and [agility], or pass combat="
        raise table.sheet.error(cause, table.header, tagged[0].label)
    if tagged:
        return [column.heading for column in tagged]
    combat = usual_combat([column.heading for column in columns])
    for role, heading in zip(ROLES, combat, strict=True):
        if is_copies(heading) or key(heading) in set(ROLES) - {role}:
            table.sheet.remark(f"column {brief(heading)} serves as {role} (combat= chooses them)")
    return combat


def _rows_with_a_card(
    sheet: Sheet, rows: Sequence[Row], name: Column, columns: Sequence[Column]
) -> Iterator[Row]:
    """Leave out rows with neither a name nor a value, such as a row of units."""
    for row in rows:
        valued = any(number(row.at(column.place)) for column in columns)
        if row.at(name.place):
            if not valued:
                sheet.remark(f"line {row.line}, {brief(row.at(name.place))}, has no values")
            yield row
        elif valued:
            cause = "the card has no name. Give it one, or choose another column with name="
            raise sheet.error(cause, row, name.label)
        else:
            sheet.leave_out(row, "a note")


def _values(
    reader: ValueReader, columns: Sequence[Column], reverse: set[int]
) -> Iterator[tuple[int, ...]]:
    """Read each card's values. Of several faults, report the one nearest the top."""
    read, faults = [], []
    for column in columns:
        try:
            read.append(reader.read(column, lower_is_better=column.place in reverse))
        except TableError as fault:
            faults.append(fault)
    if faults:
        raise min(faults, key=lambda fault: fault.line or 0)
    return zip(*read, strict=True)


def _unique_names(sheet: Sheet, rows: Sequence[Row], column: Column) -> Iterator[str]:
    """Number the later cards of one name, since moves and plans pick a card by its name."""
    names = [_text(sheet, row, column, "the name") for row in rows]
    taken = set(map(key, names))
    counts: dict[str, int] = {}
    for row, name in zip(rows, names, strict=True):
        unique, repeated = name, key(name) in counts
        counts.setdefault(key(name), 1)
        while repeated and key(unique) in taken:
            counts[key(name)] += 1
            unique = f"{name[: MAX_NAME - 8]} ({counts[key(name)]})"
        if repeated:
            taken.add(key(unique))
            sheet.remark(f"line {row.line} repeats a name, so its card is {brief(unique)}")
        yield unique


def _suits(sheet: Sheet, rows: Sequence[Row], column: Column | None) -> list[str]:
    """Spell each suit in the way that the table most often does."""
    suits = [_text(sheet, row, column, "the suit") if column else "" for row in rows]
    spelling = {key(suit): suit for suit, _ in reversed(Counter(suits).most_common())}
    return [spelling[key(suit)] for suit in suits]


def _text(sheet: Sheet, row: Row, column: Column, what: str) -> str:
    cell = row.at(column.place)
    return cell and _check_text(sheet, row, column, what, unguard(cell))


def _check_text(sheet: Sheet, row: Row, column: Column, what: str, text: str) -> str:
    try:
        return check_name(what, text)
    except FieldError as error:
        raise sheet.error(str(error), row, column.label) from None
