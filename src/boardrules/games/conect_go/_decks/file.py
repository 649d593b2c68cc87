"""A deck, read from a table."""

import os
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal

from boardrules import FieldError
from boardrules.authoring import brief, check_choice
from boardrules.games.conect_go._decks import cards
from boardrules.games.conect_go._decks import columns as headings
from boardrules.games.conect_go._decks.cards import MAX_ATTRIBUTES, MAX_CARDS, MIN_ATTRIBUTES, ROLES
from boardrules.games.conect_go._decks.columns import Column, Columns
from boardrules.games.conect_go.encounters._dice import HIGHEST, LOWEST, SCALE
from boardrules.tables import Cell, Row, Table, open_table

if TYPE_CHECKING:
    from boardrules.games.conect_go._decks.deck import Deck


def read_deck(
    make: "type[Deck]",
    path: str | os.PathLike[str],
    *,
    name: str | None,
    suit: str | None,
    attributes: Sequence[str] | None,
    scale: bool,
    lower_is_better: Iterable[str],
    missing: str,
    combat: Sequence[str] | None,
    decimal: Literal[".", ","] | None,
    **source: Any,
) -> "Deck":
    """Do the work of `Deck.read`, which documents the arguments. The last go to `open_table`."""
    check_choice("scale", scale, (True, False))
    check_choice("missing", missing, ("error", "lowest"))
    with open_table(path, is_row=_looks_like_card, stacklevel=4, **source) as table:
        _keep_cards(table)
        found = Columns(_not_empty(table))
        names = [] if name is None else found.named("name", [name])
        suits = [] if suit is None else found.named("suit", [suit])
        columns = [] if attributes is None else found.named("attributes", attributes)
        suited = suits[0] if suits else found.suit(names + columns)
        named = names[0] if names else found.name([suited, *columns] if suited else columns)
        if attributes is None:
            columns = found.attributes(named, suited, scale=scale)
        _check_attributes(table, columns)
        reverse = _lower_is_better(found, columns, lower_is_better)
        combat = _combat(table, columns) if combat is None else combat

        table.rows = list(_rows_with_a_card(table, named, columns))
        places, advice = [c.place for c in columns], ", or leave the column out with attributes="
        amounts = _not_empty(table).numbers(
            *places, decimal=decimal, order_only=scale, advice=advice
        )
        _check_values(table, places, amounts, scale=scale, blanks=missing == "lowest")
        values = (_values(a, scale, c in reverse) for a, c in zip(amounts, columns, strict=True))
        groups = _texts(table, suited, "the suit") if suited else [""] * len(table.rows)
        if not all(column.tag for column in columns):
            _doubt_texts(table, named, suited)
        titles = _texts(table, named, "the name")
        tidied = cards.tidy_cards(titles, zip(*values, strict=True), groups)
        for row, title, card in zip(table.rows, titles, tidied, strict=True):
            if card.name != title:
                table.remark(f"line {row.line} repeats a name, so its card is {brief(card.name)}")
        return make([column.heading for column in columns], tidied, combat=combat)


def _looks_like_card(cells: Sequence[Cell]) -> bool:
    numbers = (cell for cell in cells if cell.is_number)
    return all(next(numbers, None) for _ in range(MIN_ATTRIBUTES))


def _keep_cards(table: Table) -> None:
    """Drop totals and notes. A saved card stays one, whatever words a later release learns."""
    header = table.header.cells
    if not any(cell.is_number for row in table.rows[:500] for cell in row.cells):
        raise table.error(
            "found no cards, as no cell holds just a number. A deck needs a row of headings, then "
            f"a row for each card with its name and {MIN_ATTRIBUTES} or more numbers, such as 7 "
            "and not 7/10. If it has them, pass delimiter="
        )

    def is_saved_card(row: Row) -> bool:
        return bool(row.at(0)) and all(cell.whole in SCALE for cell in row.cells[2:] or [Cell()])

    saved = header[:2] == ("name", "suit") and all(headings.split_tag(h)[1] for h in header[2:])
    table.drop_notes(keep=is_saved_card if saved else None, noun="a card")
    if table.rows[MAX_CARDS:]:
        cause = f"the table is over the limit of {MAX_CARDS:,} cards"
        raise table.error(cause, table.rows[MAX_CARDS])


def _not_empty(table: Table) -> Table:
    if not table.rows:
        raise table.error("there are no cards below these headings", table.header)
    return table


def _check_attributes(table: Table, columns: Sequence[Column]) -> None:
    seen = set()
    for column in columns:
        if not column.heading:
            cause = "the column has no heading. Give it one, or leave it out with attributes="
            raise table.error(cause, table.header, column.place)
        _checked(table, table.header, column, "the heading", column.heading)
        if cards.key(column.heading) in seen:
            raise table.error("two attributes have this heading", table.header, column.place)
        seen.add(cards.key(column.heading))
    if not MIN_ATTRIBUTES <= len(columns) <= MAX_ATTRIBUTES:
        raise table.error(
            f"a deck needs {MIN_ATTRIBUTES} to {MAX_ATTRIBUTES} columns of numbers, and this has "
            f"{len(columns)}: {brief([column.heading for column in columns])}. "
            "Choose them with attributes=",
            table.header,
        )


def _lower_is_better(found: Columns, columns: list[Column], given: Iterable[str]) -> list[Column]:
    listed = list(given) if isinstance(given, set | frozenset) else given  # Order does not matter.
    named = found.named("lower_is_better", listed)
    for column in named:
        if column not in columns:
            cause = "this column is given with lower_is_better= but is not among the attributes"
            raise found.table.error(cause, found.table.header, column.place)
    return named


def _combat(table: Table, columns: Sequence[Column]) -> Sequence[str]:
    if tagged := [column for role in ROLES for column in columns if column.tag == role]:
        if tuple(column.tag for column in tagged) != ROLES:
            cause = "tag one attribute each with [power], [body] and [agility], or pass combat="
            raise table.error(cause, table.header, tagged[0].place)
        return [column.heading for column in tagged]
    combat = cards.usual_combat([column.heading for column in columns])
    for role, heading in zip(ROLES, combat, strict=True):
        other_roles = [words for other, words in headings.ROLE_WORDS.items() if other != role]
        unfit = headings.COPIES, headings.NUMBER, *other_roles
        if any(words.fullmatch(cards.key(heading)) for words in unfit):
            table.remark(f"column {brief(heading)} serves as {role} (choose another with combat=)")
    return combat


def _rows_with_a_card(table: Table, name: Column, columns: Sequence[Column]) -> Iterator[Row]:
    """Leave out rows with neither a name nor a value, such as a row of units."""
    for row in table.rows:
        valued = any(row.at(column.place).is_number for column in columns)
        if row.at(name.place):
            if not valued:
                table.remark("has no values", row)
            yield row
        elif valued:
            cause = "the card has no name. Give it one, or choose another column with name="
            raise table.error(cause, row, name.place)
        else:
            table.remark("is left out as a note", row)


def _check_values(
    table: Table, places: list[int], amounts: list[list[Decimal | None]], scale: bool, blanks: bool
) -> None:
    allowed = frozenset(map(Decimal, SCALE))
    for row, own in zip(table.rows, zip(*amounts, strict=True), strict=True):
        for place, amount in zip(places, own, strict=True):
            cell = row.at(place)
            if amount is None and not blanks:
                fault = f"{brief(cell)} is not a number" if cell else "the value is missing"
                note = ". If the line is a note, start it with #" if len(row.filled) == 1 else ""
                cure = f'Fill it in, or pass missing="lowest" to give it {LOWEST}{note}'
                raise table.error(f"{fault}. {cure}", row, place)
            if not (scale or amount is None or amount in allowed):
                span = f"{LOWEST} to {HIGHEST}"
                fault = f"{brief(cell)} is not a whole number from {span}"
                cure = f"Correct it, or pass scale=True to rank every column onto {span}"
                raise table.error(f"{fault}. {cure}", row, place)


def _values(amounts: list[Decimal | None], scale: bool, lower_is_better: bool) -> list[int]:
    """With `scale`, spread the distinct amounts evenly, in order, from 1 to 10. A lone one is 5."""
    order = sorted({a for a in amounts if a is not None}, reverse=lower_is_better)
    top, span = len(order) - 1, HIGHEST - LOWEST
    value: dict[Decimal | None, int] = {None: LOWEST}
    for rank, amount in enumerate(order):
        if scale:
            value[amount] = LOWEST + ((2 * span * rank + top) // (2 * top) if top else span // 2)
        else:
            value[amount] = LOWEST + HIGHEST - int(amount) if lower_is_better else int(amount)
    return [value[amount] for amount in amounts]


def _doubt_texts(table: Table, name: Column, suit: Column | None) -> None:
    """Remark on names and suits that a spreadsheet has lost."""
    for row in table.rows:
        for cell in row.at(name.place), row.at(suit.place) if suit else Cell():
            if cell.startswith("#") and cell.meaning == "missing":
                table.remark(f"line {row.line} keeps the error value {brief(cell)} as text")
    suits = [row.at(suit.place) for row in table.rows] if suit else []
    filled = list(filter(None, suits))
    if 1 < len(set(filled)) == len(filled) < len(suits) and suits[0]:
        doubt = "has no suit: a merged cell gives its value to its first row only"
        table.remark(doubt, table.rows[suits.index(Cell())])


def _texts(table: Table, column: Column, what: str) -> list[str]:
    return [_checked(table, row, column, what, row.at(column.place)) for row in table.rows]


def _checked(table: Table, row: Row, column: Column, what: str, text: str) -> str:
    try:
        return cards.check_name(what, text) if text else ""
    except FieldError as error:
        raise table.error(str(error), row, column.place) from None
