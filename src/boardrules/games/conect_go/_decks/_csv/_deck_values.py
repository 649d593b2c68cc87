"""From a column of cells to a value from 1 to 10 for each card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

import attrs

from boardrules.authoring import brief
from boardrules.games.conect_go._decks._card import HIGHEST, LOWEST
from boardrules.games.conect_go._decks._csv._deck_columns import Column
from boardrules.games.conect_go._decks._csv._numbers import Number, number
from boardrules.games.conect_go._decks._csv._sheet import Row, Sheet
from boardrules.games.conect_go._decks._errors import TableError

_MIDDLE = (LOWEST + HIGHEST) // 2
_MARKS = {".": "a decimal point", ",": "a decimal comma"}


def usual_mark(columns: Sequence[Column], delimiter: str) -> str | None:
    """Return the decimal mark of a table, if its numbers or else its delimiter show one."""
    numbers = (found for column in columns for found in column.numbers.values())
    marks = {found.mark for found in numbers if found.mark}
    if not marks and delimiter == ",":
        return "."
    return marks.pop() if len(marks) == 1 else None


def _look_like_thousands(numbers: Mapping[str, Number], mark: str) -> bool:
    """Tell whether a column speaks against its table's decimal mark, as 1,200 beside 950 does."""
    with_mark = any(found.is_ambiguous and mark in text for text, found in numbers.items())
    wholes = (found.with_point for found in numbers.values() if not found.is_ambiguous)
    return with_mark and any(whole and whole.copy_abs() >= 100 for whole in wholes)


def ranked(values: Mapping[str, Decimal]) -> dict[str, int]:
    """Spread the distinct values evenly, in order, from 1 to 10. A lone value gets 5."""
    order = {value: rank for rank, value in enumerate(sorted(set(values.values())))}
    top, span = len(order) - 1, HIGHEST - LOWEST
    return {
        text: LOWEST + (2 * span * order[value] + top) // (2 * top) if top else _MIDDLE
        for text, value in values.items()
    }


@attrs.frozen(kw_only=True)
class ValueReader:
    """Reads the attribute columns of one table, under the caller's options.

    Each distinct text in a column is read once, so the mappings here go by text and not by row.
    """

    sheet: Sheet
    rows: Sequence[Row]
    scale: bool
    blank_is_lowest: bool
    given_mark: str | None
    usual_mark: str | None

    def read(self, column: Column, *, lower_is_better: bool) -> list[int]:
        """Return the column's value for each card."""
        amounts = self._amounts(column, self._numbers(column))
        if self.scale:
            sign = Decimal.copy_negate if lower_is_better else Decimal
            values = ranked({text: sign(amount) for text, amount in amounts.items()})
        else:
            values = {text: self._whole(column, text, amount) for text, amount in amounts.items()}
            if lower_is_better:
                values = {text: LOWEST + HIGHEST - value for text, value in values.items()}
        return [values.get(text, LOWEST) for text in column.cells]

    def _numbers(self, column: Column) -> dict[str, Number]:
        numbers = column.numbers
        for text in dict.fromkeys(column.cells):
            if text not in column.present:
                if not self.blank_is_lowest:
                    raise self._blank(column, text)
            elif text not in numbers:
                cause = "is not a number. Correct it, or leave the column out with attributes="
                if text == column.cells[0] and not any(map(number, self.rows[0].cells)):
                    cause += f". If these are the headings, pass header_line={self.rows[0].line}"
                raise self._error(column, text, cause)
        self._check_alike(column, {t: n.currency for t, n in numbers.items() if n.currency})
        # Nought is nought in any unit, and is often written without one.
        self._check_alike(
            column, {t: n.unit for t, n in numbers.items() if n.unit or n.with_point != 0}
        )
        return numbers

    def _check_alike(self, column: Column, units: Mapping[str, str]) -> None:
        if len(counts := Counter(units.values())) > 1:
            usual = counts.most_common(1)[0][0]
            model = next(text for text, unit in units.items() if unit == usual)
            odd = next(text for text, unit in units.items() if unit != usual)
            cause = (
                f"is not in the same unit as {brief(model)}. Use one unit for the whole column, "
                "or leave the column out with attributes="
            )
            raise self._error(column, odd, cause)

    def _amounts(self, column: Column, numbers: Mapping[str, Number]) -> dict[str, Decimal]:
        shown = Counter(found.mark for found in numbers.values() if found.mark)
        own = shown.most_common(1)[0][0] if shown else None
        if not any(found.is_ambiguous for found in numbers.values()):
            return self._under(own or ".", column, numbers)
        if mark := self.given_mark or own:
            return self._under(mark, column, numbers)
        if self.usual_mark and not _look_like_thousands(numbers, self.usual_mark):
            return self._under(self.usual_mark, column, numbers)
        point, comma = self._under(".", column, numbers), self._under(",", column, numbers)
        if self.scale and ranked(point) == ranked(comma):
            return point
        text = next(text for text in point if point[text] != comma[text])
        cause = (
            f"is {point[text]} with a decimal point and {comma[text]} with a decimal comma. "
            'Pass decimal="." or decimal=","'
        )
        raise self._error(column, text, cause)

    def _under(
        self, mark: str, column: Column, numbers: Mapping[str, Number]
    ) -> dict[str, Decimal]:
        amounts = {}
        for text, found in numbers.items():
            if (amount := found.value(mark)) is None:
                cause = f"is no number with {_MARKS[mark]}, by which the rest of its column is read"
                raise self._error(column, text, cause)
            amounts[text] = amount
        return amounts

    def _whole(self, column: Column, text: str, amount: Decimal) -> int:
        if LOWEST <= amount <= HIGHEST and amount == int(amount):
            return int(amount)
        cause = (
            f"is not a whole number from {LOWEST} to {HIGHEST}. Correct it, or pass scale=True to "
            f"rank every column onto {LOWEST} to {HIGHEST}"
        )
        raise self._error(column, text, cause)

    def _blank(self, column: Column, text: str) -> TableError:
        row = self.rows[column.cells.index(text)]
        fault = f"{brief(text)} is no value" if text else "the value is missing"
        cause = f'{fault}. Fill it in, or pass missing="lowest" to give it {LOWEST}'
        if len(row.filled) == 1:
            cause += ". If the line is a note, start it with #"
        return self.sheet.error(cause, row, column.label)

    def _error(self, column: Column, text: str, cause: str) -> TableError:
        row = self.rows[column.cells.index(text)]
        return self.sheet.error(f"{brief(text)} {cause}", row, column.label)
