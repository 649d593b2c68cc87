"""What reading a deck or a plan from a file has to say."""

from __future__ import annotations

from boardrules import BoardRulesError
from boardrules.authoring import brief


class TableError(BoardRulesError):
    """A file that cannot be read as a deck or a plan, or not in just one way.

    Attributes:
        file: Its path.
        cause: What is wrong, and what would settle it.
        line: The line at fault, from 1, if there is one.
        column: The heading of the column at fault, if there is one. A column without a heading
            goes by its letter in a spreadsheet.

    Examples:
        >>> print(TableError("beasts.csv", "77 is too high", 3, "bite"))
        beasts.csv, line 3, column 'bite': 77 is too high
    """

    def __init__(self, file: str, cause: str, line: int | None = None, column: str | None = None):
        super().__init__(file, cause, line, column)
        self.file = file
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        line = "" if self.line is None else f", line {self.line}"
        column = "" if self.column is None else f", column {brief(self.column)}"
        return f"{self.file}{line}{column}: {self.cause}"


class TableWarning(UserWarning):
    """A file was read, but something in it was left out or renamed. The message says what."""


# A traceback should name them as their user imports them.
TableError.__module__ = TableWarning.__module__ = "boardrules.games.conect_go"
