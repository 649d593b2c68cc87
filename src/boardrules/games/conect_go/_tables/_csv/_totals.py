"""Telling the rows of totals and averages from the cards above them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from boardrules.games.conect_go._tables._csv._headings import NAME_HEADINGS
from boardrules.games.conect_go._tables._csv._numbers import number
from boardrules.games.conect_go._tables._csv._sheet import Row
from boardrules.games.conect_go._tables._csv._words import is_missing, is_summary, mentions_total
from boardrules.games.conect_go._tables._names import key

# Max is a name too, so these count only straight after another total.
_MORE_SUMMARIES = ("min", "max", "minimum", "maximum", "count")


class Totals:
    """Goes down a table, and keeps its cards apart from the rows that sum them up."""

    def __init__(self, header: Row) -> None:
        self.cards: list[Row] = []
        self._names = {p for p, heading in enumerate(header.cells) if key(heading) in NAME_HEADINGS}
        self._last: int | None = None  # How many cards came before the last total.
        self._running: defaultdict[tuple[int, str], list[float]] = defaultdict(lambda: [0.0])

    def take(self, row: Row) -> bool:
        """Tell whether the next row is a total, by its label or by its sums, and note it if so."""
        found = bool(self.cards) and self._is_total(row)
        if found:
            self._last = len(self.cards)
        return found

    def _is_total(self, row: Row) -> bool:
        labels = self._labels(row)
        label = next(labels, "")
        follows = self._last == len(self.cards) and key(label) in _MORE_SUMMARIES
        if (follows or is_summary(label)) and not any(labels):
            return True
        if label and not (is_summary(label) or mentions_total(label)):
            return False
        return any(self._adds_up(row, start) for start in {0, self._last or 0})

    def _labels(self, row: Row) -> Iterator[str]:
        """Yield a row's words, and its name even if that is a number."""
        for place, cell in enumerate(row.cells):
            if cell and (place in self._names or not (number(cell) or is_missing(cell))):
                yield cell

    def _adds_up(self, row: Row, start: int) -> bool:
        """Tell whether a row sums the cards from `start` on, in two columns or more and in most."""
        if len(self.cards) - start < 2:
            return False
        places = [place for place, cell in enumerate(row.cells) if number(cell)]
        sums = sum(any(self._is_sum(row, start, place, m) for m in ".,") for place in places)
        return sums >= 2 and sums * 2 > len(places)

    def _is_sum(self, row: Row, start: int, place: int, mark: str) -> bool:
        running = self._running[place, mark]  # The sum of the first n cards, for each n so far.
        amounts = (_amount(card, place, mark) for card in self.cards[len(running) - 1 :])
        running[-1:] = accumulate(amounts, initial=running[-1])
        total = _amount(row, place, mark)
        return total != 0 and math.isclose(total, running[-1] - running[start], rel_tol=1e-3)


def _amount(row: Row, place: int, mark: str) -> float:
    found = number(row.at(place))
    return float(found.value(mark) or 0) if found else 0.0
