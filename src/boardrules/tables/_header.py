"""Which row holds the headings."""

from __future__ import annotations

from statistics import median_high

from boardrules.tables._cells import Cell, Row
from boardrules.tables._table import Table


def find_header(table: Table, line: int | None) -> Row | None:
    """Return the row on that line, none for line 0, or else the fullest row above the numbers."""
    if not (rows := table.rows):
        raise table.error("the file is empty" if table._sheet is None else "the sheet is empty")
    if line is not None:
        given = next((row for row in rows if row.line == line), None)
        if line and given is None:
            raise table.error(f"header_line is {line}, but no row starts on that line")
        return given
    counts = [sum(cell.is_number for cell in row.cells) for row in rows[:500]]
    if not any(counts):
        return max(rows[:10], key=lambda row: len(row.filled))
    usual = median_high(filter(None, counts))
    start = next(place for place, count in enumerate(counts) if 2 * count >= usual)
    needed = max(2, counts[start])
    while start and _lacks_numbers(rows[start - 1], rows[start]):
        start -= 1
    first, below = rows[start], rows[start + 1 : start + 10]
    used = {p for row in rows[start : start + 50] for p, cell in enumerate(row.cells) if cell}

    def cover(row: Row) -> int:
        return sum(1 for place in used if row.at(place))

    if above := [row for row in rows[:start] if cover(row) >= needed]:
        return max(above, key=lambda row: (cover(row), _heads_names(row)))
    if _heads_names(first):
        return first
    for row in below:  # Numbers above the header are part of a title.
        words = not any(map(_is_value, row.cells))
        if words and cover(row) > cover(first):
            return row
        if len(row.filled) == len(used):
            break
    if _is_years(first) and not (below and _is_years(below[0])):
        return first
    if start and cover(rows[start - 1]) * 2 > len(used):
        return rows[start - 1]  # It lacks some heading, and the columns will tell which.
    raise table.error(
        "this row holds numbers, and no row above it has a heading for each. Pass header_line=0 "
        f"if the table has no headings, or header_line={first.line} if this row holds them",
        first,
    )


def _lacks_numbers(row: Row, below: Row) -> bool:
    """Tell a row such as `Otter,?,n/a,8`, which is data although it has few numbers."""
    values = [cell for place, cell in enumerate(row.cells) if _is_value(below.at(place))]
    named = not (_heads_names(row) or all(map(_is_value, row.filled)))
    return named and len(values) > 1 and all(map(_is_value, values))


def _is_value(cell: Cell) -> bool:
    return cell.is_number or (cell != "" and cell.meaning == "missing")


def _heads_names(row: Row) -> bool:
    return any(cell.meaning == "name" for cell in row.cells)


def _is_years(row: Row) -> bool:
    years = [cell.whole or 0 for cell in row.cells if cell.is_number]
    return all(1800 <= year <= 2100 for year in years) and 0 < len(set(years)) == len(years)
