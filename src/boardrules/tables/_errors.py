"""The error and the warning for a table."""

from boardrules.core._errors import BoardRulesError, brief


class TableError(BoardRulesError):
    """A file that cannot be read as the table that is wanted, or not in just one way.

    Attributes:
        file: Its path.
        cause: What is wrong, and what would settle it.
        line: The line at fault, or in a workbook the row, from 1, if there is one.
        column: The heading of the column at fault, if there is one, or else its letter.
        sheet: The name of the sheet, in a workbook.

    Examples:
        >>> print(TableError("beasts.xls", "77 is too high", 3, "bite", sheet="River"))
        beasts.xls, sheet 'River', line 3, column 'bite': 77 is too high
    """

    def __init__(
        self,
        file: str,
        cause: str,
        line: int | None = None,
        column: str | None = None,
        *,
        sheet: str | None = None,
    ):
        super().__init__(file, cause, line, column)
        self.file, self.cause, self.line, self.column, self.sheet = file, cause, line, column, sheet

    def __str__(self) -> str:
        place = {"sheet": self.sheet, "line": self.line, "column": self.column}
        parts = (f", {kind} {brief(at)}" for kind, at in place.items() if at is not None)
        return f"{self.file}{''.join(parts)}: {self.cause}"


class TableWarning(UserWarning):
    """A file was read, but something in it was left out, renamed or doubtful."""


# A traceback should name them as their user imports them.
TableError.__module__ = TableWarning.__module__ = "boardrules.tables"
