"""Which rows of a table are its headings, its data, and its totals and notes."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice
from statistics import median_high
from typing import TYPE_CHECKING

from boardrules.tables._cells import EMPTY, MENTIONS_TOTAL, NOTE, STATISTIC, Cell, Row

if TYPE_CHECKING:
    from boardrules.tables._table import Table


def find_header(table: "Table", line: int | None) -> Row | None:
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


def is_note(row: Row, *, in_footer: bool) -> bool:
    """Tell whether a row that does not look like data is a note, and not data with faults."""
    first, *rest = row.filled
    if not any(char.isalnum() for cell in row.cells for char in cell):
        return True
    if any(cell.meaning == "missing" for cell in rest):
        return False
    if numbers := sum(cell.is_number for cell in rest):
        return numbers == 1 and (first.endswith(":") or first.startswith("# "))
    return in_footer or row._width == 1 or NOTE.match(first.key[:200]) is not None


class Totals:
    """Goes down a table, and keeps its data apart from the rows that sum it up."""

    def __init__(self, header: Row) -> None:
        self.data: list[Row] = []
        self._names = {place for place, cell in enumerate(header.cells) if cell.meaning == "name"}
        self._last: int | None = None  # How many rows of data came before the last total.
        self._running: defaultdict[tuple[int, str], list[float]] = defaultdict(lambda: [0.0])

    def take(self, row: Row, below: Row | None) -> bool:
        """Tell whether the next row is a total, by its label or by its sums, and note it if so."""
        labels = self._labels(row)
        label = next(labels, EMPTY)
        among_totals = self._last == len(self.data) or (
            row.after_gap and below is not None and _is_statistic(next(self._labels(below), EMPTY))
        )
        named = label.meaning == "total" or (among_totals and _is_statistic(label))
        hinted = label.meaning in ("total", "missing") or (
            label == label._raw and MENTIONS_TOTAL.search(label.key) is not None
        )
        found = (named and not any(labels)) or (
            hinted and any(self._adds_up(row, start, 0.51) for start in {0, self._last or 0})
        )
        if found:
            self._last = len(self.data)
        return found

    def sums_up_all(self, row: Row) -> bool:
        """Tell whether a row may be a total under any label. Numbers to 10 add up by chance."""
        label = next(self._labels(row), EMPTY)
        large = any(cell.is_number and cell.whole not in range(1, 11) for cell in row.cells)
        return large and label == label._raw and len(self.data) > 2 and self._adds_up(row, 0, 1)

    def _labels(self, row: Row) -> Iterator[Cell]:
        """Yield a row's words, and its name even if that is a number."""
        for place, cell in enumerate(row.cells):
            if cell and (place in self._names or not (cell.is_number or cell.meaning == "missing")):
                yield cell

    def _adds_up(self, row: Row, start: int, share: float) -> bool:
        """Tell whether this share of a row's numbers sum or average the data from `start` on."""
        count = len(self.data) - start
        places = [place for place, cell in enumerate(row.cells) if cell.is_number]
        spare = len(places) - max(2, math.ceil(share * len(places)))

        def fits(divisor: int) -> bool:
            misses = (p for p in places if not any(matches(p, m, divisor) for m in ".,"))
            return len(list(islice(misses, spare + 1))) <= spare

        def matches(place: int, mark: str, divisor: int) -> bool:
            running = self._running[place, mark]  # The sum of the first n rows, for each n so far.
            amounts = (_amount(new.at(place), mark) for new in self.data[len(running) - 1 :])
            running[-1:] = accumulate(amounts, initial=running[-1])
            given, exact = _amount(row.at(place), mark), (running[-1] - running[start]) / divisor
            return given != 0 and (
                given == round(exact, 1) or abs(given - exact) <= abs(exact) / 1000
            )

        return count > 1 and spare >= 0 and (fits(1) or fits(count))


def _is_statistic(label: Cell) -> bool:
    return label == label._raw and STATISTIC.fullmatch(label.key) is not None


def _amount(cell: Cell, mark: str) -> float:
    return float(cell._number.value(mark) or 0) if cell._number else 0.0
