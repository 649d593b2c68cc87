"""Which row holds the headings."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median_high

from boardrules.tables._cells import Row


def find_header(rows: Sequence[Row]) -> tuple[Row, bool]:
    """Return the fullest row above the numbers and `True`, or their first row and `False`."""
    counts = [sum(cell.is_number for cell in row.cells) for row in rows[:500]]
    if not any(counts):
        return max(rows[:10], key=lambda row: len(row.filled)), True
    usual = median_high(filter(None, counts))
    start = next(place for place, count in enumerate(counts) if 2 * count >= usual)
    first, below = rows[start], rows[start + 1 : start + 10]
    used = {p for row in rows[start : start + 50] for p, cell in enumerate(row.cells) if cell}

    def cover(row: Row) -> int:
        return sum(1 for place in used if row.at(place))

    if above := [row for row in rows[:start] if cover(row) >= max(2, counts[start])]:
        return max(above, key=lambda row: (cover(row), _heads_names(row))), True
    if _heads_names(first):
        return first, True
    for row in below:  # Numbers above the header are part of a title.
        words = not any(cell.is_number or cell.meaning == "missing" for cell in row.filled)
        if words and cover(row) > cover(first):
            return row, True
        if len(row.filled) == len(used):
            break
    if _is_years(first) and not (below and _is_years(below[0])):
        return first, True
    if start and cover(rows[start - 1]) * 2 > len(used):
        return rows[start - 1], True  # It lacks some heading, and the columns will tell which.
    return first, False


def _heads_names(row: Row) -> bool:
    return any(cell.meaning == "name" for cell in row.cells)


def _is_years(row: Row) -> bool:
    years = [cell.whole or 0 for cell in row.cells if cell.is_number]
    return all(1800 <= year <= 2100 for year in years) and len(set(years)) == len(years)
