"""Telling the rows of totals and averages from the cards around them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice

from boardrules.games.conect_go._decks._card import HIGHEST, LOWEST
from boardrules.games.conect_go._decks._csv._headings import NAME_HEADINGS, is_saved
from boardrules.games.conect_go._decks._csv._numbers import number
from boardrules.games.conect_go._decks._csv._sheet import Row
from boardrules.games.conect_go._decks._csv._words import (
    is_missing,
    is_statistic,
    is_summary,
    mentions_total,
)
from boardrules.games.conect_go._decks._names import key

_VALUES = frozenset(map(str, range(LOWEST, HIGHEST + 1)))


class Totals:
    """Goes down a table, and keeps its cards apart from the rows that sum them up."""

    def __init__(self, header: Row) -> None:
        self.cards: list[Row] = []
        self._names = {p for p, heading in enumerate(header.cells) if key(heading) in NAME_HEADINGS}
        self._is_saved = is_saved(header.cells)
        self._last: int | None = None  # How many cards came before the last total.
        self._running: defaultdict[tuple[int, str], list[float]] = defaultdict(lambda: [0.0])

    def take(self, row: Row, below: Row | None) -> bool:
        """Tell whether the next row is a total, by its label or by its sums, and note it if so."""
        if self._is_saved and row.at(0) and _VALUES.issuperset(row.cells[2:]):
            return False  # A saved card stays one, whatever words a later release learns.
        found = self._is_total(row, below)
        if found:
            self._last = len(self.cards)
        return found

    def resembles_total(self, row: Row, *, is_last: bool) -> bool:
        """Tell whether a row that stays a card may be a total after all, under whatever label."""
        if self._is_saved:
            return is_summary(row.at(0))
        raw = is_last and any(number(cell) and cell not in _VALUES for cell in row.cells)
        doubtful = raw and not next(self._labels(row), "").startswith("'")
        return doubtful and len(self.cards) > 2 and self._adds_up(row, 0, share=1)

    def _is_total(self, row: Row, below: Row | None) -> bool:
        labels = self._labels(row)
        label = next(labels, "")
        among_totals = self._last == len(self.cards) or (
            row.after_gap and below is not None and is_statistic(next(self._labels(below), ""))
        )
        if (is_statistic(label) if among_totals else is_summary(label)) and not any(labels):
            return True
        if label and not (is_summary(label) or mentions_total(label)):
            return False
        return any(self._adds_up(row, start, share=0.51) for start in {0, self._last or 0})

    def _labels(self, row: Row) -> Iterator[str]:
        """Yield a row's words, and its name even if that is a number."""
        for place, cell in enumerate(row.cells):
            if cell and (place in self._names or not (number(cell) or is_missing(cell))):
                yield cell

    def _adds_up(self, row: Row, start: int, *, share: float) -> bool:
        """Tell whether this share of a row's numbers sum or average the cards from `start` on."""
        count = len(self.cards) - start
        if count < 2:
            return False
        places = [place for place, cell in enumerate(row.cells) if number(cell)]
        spare = len(places) - max(2, math.ceil(share * len(places)))

        def fits(divisor: int) -> bool:
            misses = (
                place
                for place in places
                if not any(self._fits(row, start, place, mark, divisor) for mark in ".,")
            )
            return len(list(islice(misses, spare + 1))) <= spare

        return spare >= 0 and (fits(1) or fits(count))

    def _fits(self, row: Row, start: int, place: int, mark: str, divisor: int) -> bool:
        running = self._running[place, mark]  # The sum of the first n cards, for each n so far.
        amounts = (_amount(card, place, mark) for card in self.cards[len(running) - 1 :])
        running[-1:] = accumulate(amounts, initial=running[-1])
        given, exact = _amount(row, place, mark), (running[-1] - running[start]) / divisor
        return given != 0 and (given == round(exact, 1) or math.isclose(given, exact, rel_tol=1e-3))


def _amount(row: Row, place: int, mark: str) -> float:
    found = number(row.at(place))
    return float(found.value(mark) or 0) if found else 0.0
