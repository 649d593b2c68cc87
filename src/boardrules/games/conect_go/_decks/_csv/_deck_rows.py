"""Which row of a sheet is the header, and which rows are cards."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, zip_longest
from statistics import median_high

from boardrules.authoring import brief
from boardrules.games.conect_go._decks._csv._headings import NAME_HEADINGS, is_saved
from boardrules.games.conect_go._decks._csv._numbers import number, whole_number
from boardrules.games.conect_go._decks._csv._sheet import Row, Sheet
from boardrules.games.conect_go._decks._csv._totals import Totals
from boardrules.games.conect_go._decks._csv._words import (
    is_missing,
    reads_as_note,
)
from boardrules.games.conect_go._decks._deck import MIN_ATTRIBUTES
from boardrules.games.conect_go._decks._names import key


def looks_like_card(cells: Sequence[str]) -> bool:
    """Tell whether some cells hold enough numbers for a card."""
    return _numbers(cells, MIN_ATTRIBUTES) == MIN_ATTRIBUTES


def _numbers(cells: Sequence[str], enough: int | None = None) -> int:
    return len(list(islice(filter(number, cells), enough)))


def find_header(sheet: Sheet, line: int | None) -> Row:
    """Return the row on that line, or else the fullest row above the first one with numbers."""
    if line is not None:
        for row in sheet.rows:
            if row.line == line:
                return row
        raise sheet.error(f"header_line is {line}, but no row starts on that line")
    if is_saved(sheet.rows[0].cells):
        return sheet.rows[0]
    counts = [_numbers(row.cells) for row in sheet.rows[:500]]
    if not any(counts):
        raise sheet.error(
            "found no cards, as no cell holds just a number. A deck needs a row of headings, then "
            f"a row for each card with its name and {MIN_ATTRIBUTES} or more numbers, such as 7 "
            "and not 7/10. If it has them, pass delimiter="
        )
    usual = median_high(filter(None, counts))
    start = next(place for place, count in enumerate(counts) if 2 * count >= usual)
    first = sheet.rows[start]
    used = {p for row in sheet.rows[start : start + 50] for p, cell in enumerate(row.cells) if cell}

    def cover(row: Row) -> int:
        return sum(1 for place in used if row.at(place))

    above = [row for row in sheet.rows[:start] if cover(row) >= max(2, counts[start])]
    if above:
        return max(above, key=lambda row: (cover(row), _has_name_heading(row)))
    if _has_name_heading(first):
        return first
    for row in sheet.rows[start + 1 : start + 10]:  # Numbers above the header are part of a title.
        if cover(row) > cover(first) and not any(number(c) or is_missing(c) for c in row.filled):
            return row
        if len(row.filled) == len(used):
            break
    if _is_years(first):
        return first
    if start and cover(sheet.rows[start - 1]) * 2 > len(used):
        return sheet.rows[start - 1]  # It lacks some heading, and the columns will tell which.
    raise sheet.error(
        "this row holds numbers, and no row above it has a heading for each. Add the headings, "
        f"or pass header_line={first.line} if these are they",
        first,
    )


def _has_name_heading(row: Row) -> bool:
    return any(key(cell) in NAME_HEADINGS for cell in row.cells)


def _is_years(row: Row) -> bool:
    years = [whole_number(cell) or 0 for cell in row.cells if number(cell)]
    return all(1800 <= year <= 2100 for year in years) and len(set(years)) == len(years)


def card_rows(sheet: Sheet, header: Row) -> list[Row]:
    """Return the rows below the header, less repeated headers, notes and totals."""
    rows = [row for row in sheet.rows if row.line > header.line and not row.repeats(header)]
    last = next((row.line for row in reversed(rows) if looks_like_card(row.cells)), 0)
    totals, in_footer = Totals(header), False
    for row, below in zip_longest(rows, rows[1:]):
        in_footer = in_footer or (0 < last < row.line and row.after_gap)
        if totals.take(row, below):
            sheet.leave_out(row, "a total (if it is a card, put ' before its name)")
        elif _is_note(row, in_footer):
            sheet.leave_out(row, "a note")
        else:
            sheet.check_width(header, row)
            if totals.resembles_total(row, is_last=row.line == last):
                label = brief(row.filled[0])
                sheet.remark(f"line {row.line}, {label}, is kept as a card, but may be a total")
            totals.cards.append(row)
    if not totals.cards:
        raise sheet.error("there are no cards below these headings", header)
    return totals.cards


def _is_note(row: Row, in_footer: bool) -> bool:
    if looks_like_card(row.cells):
        return False
    first, *rest = row.filled
    if not any(char.isalnum() for cell in row.cells for char in cell):
        return True
    if any(map(is_missing, rest)):
        return False
    numbers = _numbers(rest)
    if numbers:
        return numbers == 1 and (first.endswith(":") or first.startswith("# "))
    return in_footer or row.width == 1 or reads_as_note(first)
