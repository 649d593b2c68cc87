"""A plan, read from a file and written to one: a row for each cell, a column for each field."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from boardrules import FieldError
from boardrules.authoring import brief
from boardrules.games.conect_go._decks._csv._headings import is_id
from boardrules.games.conect_go._decks._csv._numbers import whole_number
from boardrules.games.conect_go._decks._csv._sheet import Row, Sheet, column_letter, read_sheet
from boardrules.games.conect_go._decks._csv._words import (
    TICKS,
    TRUTH_WORDS,
    guard,
    is_summary,
    reads_as_note,
    unguard,
)
from boardrules.games.conect_go._decks._csv._write import write_sheet
from boardrules.games.conect_go._decks._deck import Deck, attribute_place
from boardrules.games.conect_go._decks._entry import COORDINATES, ENCOUNTERS, STAKES, PlanEntry
from boardrules.games.conect_go._decks._names import hint, key
from boardrules.games.conect_go._decks._plan import Plan, misfits

_FIELDS = tuple(attrs.fields_dict(PlanEntry))
_NAMES = ("card", "attribute")
_FLAGS = ("diagonal", "shown", "contestable", "remote")
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_NOT_APPLICABLE = ("-", "--", "?", "n/a", "na", "nan")
_WORDS: Mapping[str, Mapping[str, object]] = {
    **dict.fromkeys(_FLAGS, TRUTH_WORDS),
    "encounter": {word: word for word in ENCOUNTERS},
    # Rule 20 numbers the kinds from 1, which leaves 0 for none.
    "stake": {word: stake for kind, stake in enumerate(STAKES) for word in (stake, str(kind))},
}


def read_plan(
    path: str | os.PathLike[str],
    deck: Deck | None,
    size: int | None,
    delimiter: str | None,
    encoding: str | None,
) -> Plan:
    """Do the work of `Plan.read_csv`."""
    sheet = read_sheet(path, encoding, delimiter, _looks_like_plan)
    header = _find_header(sheet)
    places = _find_columns(sheet, header)
    entries, rows = [], dict[str, Row]()
    for row in _entry_rows(sheet, header, places):
        entry = _entry(sheet, row, places)
        if (first := rows.setdefault(entry.cell, row)) is not row:
            raise sheet.error(
                f"{entry.cell} is given twice, first on line {first.line}", row, "cell"
            )
        if entry != PlanEntry(entry.cell):
            entries.append(entry)
    _check_crosses(sheet, rows.values(), places)
    for entry, field, cause in misfits(entries, deck, size):
        raise sheet.error(cause, rows[entry.cell], field)
    sheet.warn()
    return Plan(entries if deck is None else (_as_spelled(entry, deck) for entry in entries))


def write_plan(plan: Plan, path: str | os.PathLike[str], size: int | None, delimiter: str) -> None:
    """Do the work of `Plan.write_csv`."""
    blank = {cell: PlanEntry(cell) for cell, at in COORDINATES.items() if max(at) < (size or 0)}
    entries = blank | {entry.cell: entry for entry in plan.entries}
    rows = ([_written(entry, field) for field in _FIELDS] for entry in entries.values())
    write_sheet(path, [_FIELDS, *rows], delimiter)


def _written(entry: PlanEntry, field: str) -> str:
    value = getattr(entry, field)
    if value is attrs.fields_dict(PlanEntry)[field].default:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return guard(value) if field in _NAMES else str(value)


def _looks_like_plan(cells: Sequence[str]) -> bool:
    return any(key(cell) in COORDINATES or key(cell) == "cell" for cell in cells)


def _find_header(sheet: Sheet) -> Row:
    """Return the first row with the most headings of a plan, if no entry is above it."""
    header = max(sheet.rows[:500], key=lambda row: sum(_field(c) in _FIELDS for c in row.cells))
    fields = list(map(_field, header.cells))
    cause = f"the entries need a row of headings above them, from: {', '.join(_FIELDS)}"
    if not set(fields) & set(_FIELDS):
        raise sheet.error(cause, header)
    place = fields.index("cell") if "cell" in fields else 0
    for row in sheet.rows[: sheet.rows.index(header) + 1]:
        if len(row.filled) > 1 and key(row.at(place)) in COORDINATES:
            raise sheet.error(cause, row)
    return header


def _field(heading: str) -> str:
    """Read a heading without what only explains it, as in `Shown?` or `Difficulty (1-10)`."""
    return key(heading).partition("(")[0].rstrip(" ?:") or key(heading)


def _find_columns(sheet: Sheet, header: Row) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, heading in enumerate(header.cells):
        field = _field(heading)
        numbers_rows = is_id(heading) and not any(known in field for known in _FIELDS)
        if not field or field in _NOTES or numbers_rows:
            continue
        if field not in _FIELDS:
            cause = f"a plan has no such column{hint(heading, (*_FIELDS, 'notes'))}"
            raise sheet.error(cause, header, heading)
        if places.setdefault(field, place) != place:
            raise sheet.error("two columns have this heading", header, heading)
    if "cell" not in places:
        raise sheet.error("a plan needs a column headed 'cell'", header)
    return places


def _entry_rows(sheet: Sheet, header: Row, places: Mapping[str, int]) -> Iterator[Row]:
    for row in sheet.rows:
        if row.line <= header.line or row.repeats(header):
            continue
        if _is_note(row, places):
            sheet.leave_out(row, "a note")
            continue
        sheet.check_width(header, row)
        for place, text in enumerate(row.cells):
            numbers_rows = place < min(places.values()) and text.isdigit()
            if text and not header.at(place) and not numbers_rows:
                cause = f"{brief(text)} has no heading. If it is a note, head its column 'notes'"
                raise sheet.error(cause, row, column_letter(place))
        yield row


def _is_note(row: Row, places: Mapping[str, int]) -> bool:
    first, *rest = row.filled
    if key(row.at(places["cell"])) in COORDINATES:
        return False
    said = "".join(row.at(place) for place in places.values())
    if first.startswith(("#", "//")) or is_summary(first) or not any(map(str.isalnum, said)):
        return True
    if re.fullmatch(r"\w ?\d+", first):
        return False  # A mistyped cell.
    return not rest and (reads_as_note(first) or (row.after_gap and " " in first))


def _entry(sheet: Sheet, row: Row, places: Mapping[str, int]) -> PlanEntry:
    try:
        fixed: dict[str, Any] = {
            field: _value(field, row.at(place))
            for field, place in places.items()
            if not _is_blank(field, row.at(place))
        }
        return PlanEntry(**fixed)
    except FieldError as error:
        raise sheet.error(str(error), row, error.field) from None


def _is_blank(field: str, text: str) -> bool:
    if field == "cell" or not text:
        return field != "cell"
    # Where it could as well mean "no" as "roll it", it is refused.
    doubtful = field == "stake" or (field in ("diagonal", "shown") and key(text).startswith("-"))
    return key(text) in _NOT_APPLICABLE and not doubtful


def _check_crosses(sheet: Sheet, rows: Iterable[Row], places: Mapping[str, int]) -> None:
    """Refuse an x among ticks. Alone it marks a box, but beside them it is likely to mean no."""
    flags = [(key(row.at(places[f])), row, f) for row in rows for f in _FLAGS if f in places]
    if any(text in TICKS for text, _, _ in flags):
        for text, row, field in flags:
            if text == "x":
                cause = "in a plan with ticks, 'x' could mean yes or no. Write one of those words"
                raise sheet.error(cause, row, field)


def _value(field: str, text: str) -> object:
    """Read a cell as a field of `PlanEntry`, which checks whatever is passed on."""
    if field == "cell" or field in _NAMES:
        return unguard(text)
    whole = whole_number(text)
    if field not in _WORDS:
        return text if whole is None else whole
    words, word = _WORDS[field], key(unguard(text)).rstrip(".") if whole is None else str(whole)
    if word not in words:
        choices = ("yes", "no") if words is TRUTH_WORDS else filter(str.isalpha, words)
        raise FieldError(field, f"{', '.join(choices)} or blank", text)
    return words[word]


def _as_spelled(entry: PlanEntry, deck: Deck) -> PlanEntry:
    """Spell an entry's card and attribute as the deck does."""
    return attrs.evolve(
        entry,
        card=entry.card and deck.card(entry.card).name,
        attribute=entry.attribute and deck.attributes[attribute_place(deck, entry.attribute)],
    )
