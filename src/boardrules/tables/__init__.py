"""Reading a game's data from a spreadsheet as people keep it, and writing it safely.

Examples:
    >>> from boardrules.tables import open_table, write_table
    >>> write_table("units.csv", [["Unit", "Cost"], ["Archer", 3], ["Knight", 8]])
    >>> with open_table("units.csv") as table:
    ...     [row.at(table.column("unit")) for row in table.rows]
    ...     table.numbers("cost")
    ['Archer', 'Knight']
    [[Decimal('3'), Decimal('8')]]
"""

from typing import TYPE_CHECKING

from boardrules.tables._errors import TableError, TableWarning
from boardrules.tables._normalize import normalize

if TYPE_CHECKING:
    from boardrules.tables._cells import Cell, Row
    from boardrules.tables._csv import write_table
    from boardrules.tables._open import open_table
    from boardrules.tables._table import Table
else:
    # The reader loads when it is first wanted, so that a game that has one imports quickly.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from boardrules.tables import _cells, _csv, _open

        return (vars(_cells) | vars(_csv) | vars(_open))[name]

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Cell",
    "Row",
    "Table",
    "TableError",
    "TableWarning",
    "normalize",
    "open_table",
    "write_table",
]
