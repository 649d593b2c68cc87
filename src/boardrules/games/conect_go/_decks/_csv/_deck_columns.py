"""Which columns of a sheet are the name, the suit and the attributes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

import attrs

from boardrules.authoring import brief
from boardrules.games.conect_go._decks._card import HIGHEST, LOWEST
from boardrules.games.conect_go._decks._csv._headings import (
    NAME_HEADINGS,
    SUIT_HEADINGS,
    is_description,
    is_id,
    may_be_id,
    split_tag,
)
from boardrules.games.conect_go._decks._csv._numbers import Number, number, whole_number
from boardrules.games.conect_go._decks._csv._sheet import Row, Sheet, column_letter
from boardrules.games.conect_go._decks._csv._words import TRUTH_WORDS, is_missing, is_summary
from boardrules.games.conect_go._decks._deck import MIN_ATTRIBUTES
from boardrules.games.conect_go._decks._names import hint, key

_TITLES = ("title", "model", "card")  # Many such names are numbers: a 911, a 500.
_CARD = ("card", "carta", "carte", "karte")
_PROSE = 40  # Text that is longer than this, on average, describes and does not name.
_PADDED = re.compile(r"0[0-9]{2,}")
_CODE = re.compile(r"[0-9]{1,2} ?([a-z])")
_FILE_OR_LINK = re.compile(r"://|\.(png|jpe?g|gif|svg|webp|bmp|tiff?|psd|pdf)$", re.IGNORECASE)


@attrs.frozen(eq=False)
class Column:
    """A column: where it is, how it is headed, and its cell in each row of cards."""

    place: int
    heading: str
    tag: str
    cells: tuple[str, ...]

    @property
    def label(self) -> str:
        """What messages call it."""
        return self.heading or column_letter(self.place)

    @cached_property
    def present(self) -> Counter[str]:
        """How often it holds each text that is not a blank or the like."""
        return Counter({text: n for text, n in Counter(self.cells).items() if not is_missing(text)})

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The reading of each text that is a number."""
        return {text: found for text in self.present if (found := number(text))}

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of it is numbers. The rest are then faults, to be reported."""
        numbers = sum(self.present[text] for text in self.numbers)
        return 0 < self.present.total() <= 2 * numbers and not self._is_codes()

    def _is_codes(self) -> bool:
        """Tell the 1A, 1B, 2A that number a pack of trumps from amounts with units."""
        codes = [_CODE.fullmatch(text.lower()) for text in self.numbers]
        return all(codes) and {code[1] for code in codes if code} >= {"a", "b"}


@attrs.frozen
class Table:
    """The part of a sheet that holds cards."""

    sheet: Sheet
    header: Row
    columns: tuple[Column, ...]

    @classmethod
    def of(cls, sheet: Sheet, header: Row, rows: Sequence[Row]) -> Table:
        """Turn rows into columns, without those that are wholly empty."""
        across = zip_longest(header.cells, *(row.cells for row in rows), fillvalue="")
        columns = (
            Column(place, *split_tag(header.at(place)), cells[1:])
            for place, cells in enumerate(across)
            if any(cells)
        )
        return cls(sheet, header, tuple(columns))

    def named(self, argument: str, heading: str) -> Column:
        """Return the one column with the heading that an argument gives."""
        found = [column for column in self.columns if key(column.label) == key(heading)]
        if len(found) == 1:
            return found[0]
        labels = [column.label for column in self.columns]
        fault = "two columns have it" if found else f"no column has it{hint(heading, labels)}"
        raise self.sheet.error(
            f"{argument}= gives the heading {brief(heading)}, but {fault}", self.header
        )

    def suit(self, taken: Sequence[Column]) -> Column | None:
        """Find the column that is headed as the suit."""
        return _headed(SUIT_HEADINGS, self._free(taken))

    def name(self, taken: Sequence[Column]) -> Column:
        """Find the column that is headed as the name, or else the text that tells cards apart."""
        free = self._free(taken)
        if headed := _headed(NAME_HEADINGS, free):
            return headed
        texts = [column for column in free if _is_text(column)]
        if not texts:
            cause = "no column of text names the cards. Add one, or choose a column with name="
            raise self.sheet.error(cause, self.header)
        wordy = [c for c in texts if key(c.heading) in _TITLES or _could_be_names(c)]
        wordy = wordy[:1] + [column for column in wordy[1:] if not is_description(column.heading)]
        texts = [column for column in wordy if 2 * len(column.present) > len(column.cells)] or texts
        most = max(len(column.present) for column in texts)
        best = [column for column in texts if len(column.present) >= 0.9 * most]
        if key(texts[0].heading) in _CARD:  # Here a name that comes twice is two copies of a card.
            best.insert(0, texts[0])
        return max(best, key=lambda c: ("name" in key(c.heading), not _is_partly_numbers(c)))

    def attributes(self, name: Column, suit: Column | None, *, scale: bool) -> list[Column]:
        """Find the columns of numbers, less row numbers and ids."""
        others = [c for c in self.columns if c not in (name, suit) and (c.tag or any(c.cells))]
        others = [column for column in others if column.tag or not is_id(column.heading)]
        found = [column for column in others if column.tag or column.is_numeric]
        for column in others:
            if column not in found and _is_partly_numbers(column):
                self._leave_out(column, "text, since most of it is not plain numbers")
        for column in [column for column in found if not column.tag]:
            spare = len(found) > MIN_ATTRIBUTES
            if self._is_numbering(column, column.place < name.place, spare):
                found.remove(column)
            elif spare and not scale and is_summary(column.heading):
                self._leave_out(column, "a total")
                found.remove(column)
        return found

    def _is_numbering(self, column: Column, leads: bool, spare: bool) -> bool:
        wholes = {text: n for text in column.numbers if (n := whole_number(text)) is not None}
        if not wholes.keys() >= set(column.cells):
            return False
        ids = list(map(wholes.__getitem__, column.cells))
        counting = list(range(min(ids) != 0, len(ids) + (min(ids) != 0)))
        counts = ids == counting
        if not column.heading:
            return leads or counts
        unlike_values = leads or not set(ids) <= set(range(LOWEST, HIGHEST + 1))
        if not unlike_values or len(set(ids)) < 0.75 * len(ids):
            return False
        if may_be_id(column.heading):
            if not counts:
                self._leave_out(column, "ids")
            return True
        # Row numbers still, after some rows were deleted or the table was sorted.
        disturbed = column is self.columns[0] and (
            sorted(ids) == counting or (ids[0] <= 1 and ids == sorted(ids))
        )
        padded = leads and any(map(_PADDED.fullmatch, wholes))
        if spare and (padded or (len(ids) > 2 and (counts or disturbed))):
            self._leave_out(column, "row numbers")
            return True
        return False

    def check_alignment(self, rows: Sequence[Row]) -> None:
        """Refuse a row that is too long, if that has pushed a number into a last column of text."""
        last = self.columns[-1]
        long = [row for row in rows if row.width > self.header.width]
        usual = [row.at(last.place) for row in rows if row.width <= self.header.width]
        if len(usual) >= len(long) and all(not number(cell) for cell in usual):
            for row in long:
                if number(cell := row.at(last.place)):
                    fault = f"{brief(cell)} seems out of place, in a line with too many cells"
                    raise self.sheet.overflow(f"{fault}. Remove the last", row, last.label)

    def _leave_out(self, column: Column, why: str) -> None:
        self.sheet.remark(
            f"column {brief(column.label)} is left out as {why} (attributes= chooses the columns)"
        )

    def _free(self, taken: Sequence[Column]) -> list[Column]:
        return [column for column in self.columns if not column.tag and column not in taken]


def _headed(headings: Sequence[str], columns: Sequence[Column]) -> Column | None:
    return next((c for heading in headings for c in columns if key(c.heading) == heading), None)


def _is_text(column: Column) -> bool:
    if key(column.heading) in _TITLES and len(column.numbers) < len(column.present):
        return True
    return not (column.is_numeric or all(key(text) in TRUTH_WORDS for text in column.present))


def _could_be_names(column: Column) -> bool:
    """Rule out codes, dates, links and descriptions, which tell cards apart just as well."""
    text = "".join(column.present)
    return (
        not (is_id(column.heading) or may_be_id(column.heading))
        and len(text) <= _PROSE * len(column.present)
        and sum(map(str.isalpha, text)) >= sum(map(str.isdigit, text))
        and not any(map(_FILE_OR_LINK.search, column.present))
    )


def _is_partly_numbers(column: Column) -> bool:
    """Tell whether its owner may think of a column of text as numbers: `5'11"`, `about 40`."""
    with_digits = sum(n for text, n in column.present.items() if any(map(str.isdigit, text)))
    return 2 * with_digits >= column.present.total() or bool(column.numbers)
