"""A table that is being read."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import product, zip_longest
from typing import Literal

import attrs

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import brief
from boardrules.tables._cells import Cell, Row, RowTest
from boardrules.tables._errors import TableError
from boardrules.tables._layout import Totals, is_note
from boardrules.tables._normalize import normalize
from boardrules.tables._numbers import amounts, check_units
from boardrules.topology import cell_name


@attrs.define(eq=False, repr=False)
class Table:
    """A table that is being read. Get one from `open_table`.

    Attributes:
        header: The row of headings. Without headings it holds 1, 2, 3 and so on, on line 0.
        rows: The rows below it, less empty rows and repeats of the header. You may narrow them.
        labels: What messages call each column: its heading, or else its letter.

    Examples:
        >>> from boardrules.tables import open_table, write_table
        >>> write_table("units.csv", [["Unit", "Cost"], ["Archer", 3], ["Knight", 80]])
        >>> with open_table("units.csv") as table:
        ...     table.drop_notes()
        ...     print(table.error("too much", table.rows[1], table.column("cost")))
        units.csv, line 3, column 'Cost': too much
    """

    _file: str
    _sheet: str | None
    _delimiter: str | None
    _is_row: RowTest
    #: About the encoding or a formula. It may be the cause of any fault, so an error tells it too.
    _doubt: str | None
    rows: list[Row]
    header: Row = attrs.field(init=False)
    labels: list[str] = attrs.field(init=False, factory=list)
    _remarks: list[str] = attrs.field(init=False, factory=list)

    def use_header(self, header: Row | None) -> None:
        """Take one of the rows as the header, and keep those below it. `None` means no headings."""
        width = max(len(row.cells) for row in self.rows)
        if header is None:
            widths = Counter(row._width for row in self.rows if self._is_row(row.cells))
            usual = max(widths, key=lambda each: (widths[each], each), default=width)
            self.header = Row(0, tuple(Cell(str(n + 1)) for n in range(width)), usual, False)
        else:
            self.header, keys = header, [cell.key for cell in header.cells]
            below = (row for row in self.rows if row.line > header.line)
            self.rows = [
                r for r in below if r.at(0).key != keys[0] or [c.key for c in r.cells] != keys
            ]
        self.labels = [str(self.header.at(n)) or cell_name(n, 0)[:-1].upper() for n in range(width)]

    def column(self, heading: str | int) -> int:
        """Return the place, from 0, of the column with this heading, in any case, or this place."""
        if not isinstance(heading, str):
            return check_whole("column", heading, 0, len(self.labels) - 1)
        key = normalize(heading, fold=True)
        found = [n for n, label in enumerate(self.labels) if normalize(label, fold=True) == key]
        if len(found) != 1:
            cause = f"{len(found) or 'no'} columns are headed {brief(heading)}"
            raise self.error(f"{cause}, in {brief(self.labels)}", self.header)
        return found[0]

    def error(self, cause: str, row: Row | None = None, column: int | None = None) -> TableError:
        """Make the error for a fault at a place, for you to raise."""
        if self._doubt:
            cause = f"{cause}{'' if cause.endswith('?') else '.'} Note that {self._doubt}"
        line = (row.line or None) if row else None
        label = None if column is None else self.labels[column]
        return TableError(self._file, cause, line, label, sheet=self._sheet)

    def remark(self, text: str, row: Row | None = None) -> None:
        """Add to the one `TableWarning` that is given at the end, about a row if there is one."""
        self._remarks.append(f"line {row.line}, {brief(row.filled[0])}, {text}" if row else text)

    def drop_notes(self, *, keep: Callable[[Row], bool] | None = None, noun: str = "data") -> None:
        """Leave out totals, averages and notes, with a remark. Rows that pass `keep` stay.

        `noun` is what the remarks call one of your rows, such as `"a unit"`.

        Raises:
            TableError: If a row is too long, so that its cells may be under the wrong headings.
        """
        rows, totals, in_footer = self.rows, Totals(self.header), False
        last = next((row.line for row in reversed(rows) if self._is_row(row.cells)), 0)
        for row, below in zip_longest(rows, rows[1:]):
            in_footer = in_footer or (0 < last < row.line and row.after_gap)
            kept = keep is not None and keep(row)
            if not kept and totals.take(row, below):
                self.remark(f"is left out as a total (if it is {noun}, put ' before its name)", row)
            elif not (kept or self._is_row(row.cells)) and is_note(row, in_footer=in_footer):
                self.remark("is left out as a note", row)
            else:
                labelled = kept and row.at(0).meaning == "total"
                if labelled or (row.line == last and totals.sums_up_all(row)):
                    self.remark(f"is kept as {noun}, but may be a total", row)
                totals.data.append(row)
        self.rows = totals.data
        self._check_widths()

    def _check_widths(self) -> None:
        width = self.header._width
        split = f", or, if a cell on this line holds a {self._delimiter!r}, put it in double quotes"
        long = [row for row in self.rows if row._width > width]
        fault = "has no heading. Give it one" if self.header.line else "is past the end. Remove it"
        for row in long:
            if len(row.cells) > width:
                raise self.error(f"{brief(row.cells[-1])} {fault}{split}", row, len(row.cells) - 1)
        # A delimiter in a cell may also have pushed a number into a last column of text.
        last = max(len(row.cells) for row in (self.header, *self.rows)) - 1
        usual = [row.at(last) for row in self.rows if row._width <= width]
        if len(usual) >= len(long) and not any(cell.is_number for cell in usual):
            for row in long:
                if row.at(last).is_number:
                    fault = "seems out of place, in a line with too many cells. Remove the last"
                    raise self.error(f"{brief(row.at(last))} {fault}{split}", row, last)

    def numbers(
        self,
        *columns: str | int,
        decimal: Literal[".", ","] | None = None,
        order_only: bool = False,
        advice: str = "",
    ) -> list[list[Decimal | None]]:
        """Read some columns as numbers, with `None` for a missing one. Units are dropped.

        Args:
            columns: Their headings or places.
            decimal: The decimal mark, for numbers such as `1,200` that have two readings. By
                default it is the one that their column shows, or else the other columns.
            order_only: Whether two readings are harmless if both put a column in the same order.
            advice: Ends the sentence that says how to correct a column, as in `", or pass skip="`.

        Raises:
            TableError: For text, mixed units, or a number that has two readings.
        """
        check_choice("decimal", decimal, (".", ",", None))
        places = [self.column(each) for each in columns]
        for row, place in product(self.rows, places):
            if not (row.at(place).is_number or row.at(place).meaning == "missing"):
                if row is self.rows[0] and not any(cell.is_number for cell in row.cells):
                    advice += f". If these are the headings, pass header_line={row.line}"
                raise self._fault(place, row.at(place), f"is not a number. Correct it{advice}")
        table = [[row.at(place) for row in self.rows] for place in places]
        numbers = [{c: c._number for c in dict.fromkeys(cells) if c._number} for cells in table]
        marks = {n.mark for column in numbers for n in column.values() if n.mark}
        usual = marks.pop() if len(marks) == 1 else None if marks or self._delimiter != "," else "."
        read = []
        for place, cells, found in zip(places, table, numbers, strict=True):
            check_units(found, advice, fault := partial(self._fault, place))
            values = amounts(found, decimal, usual, order_only, fault)
            read.append([values.get(cell) for cell in cells])
        return read

    def _fault(self, place: int, cell: Cell, cause: str) -> TableError:
        row = next(row for row in self.rows if row.at(place) == cell)
        return self.error(f"{brief(cell)} {cause}", row, place)

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows)} rows: {brief(self.labels)}>"
