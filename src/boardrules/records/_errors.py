"""Why a record cannot be read or written."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from boardrules.core._errors import BoardRulesError


class RecordError(BoardRulesError):
    """A record that cannot be loaded, or that could not be loaded if it were saved.

    If a move was illegal, the `IllegalMove` is its `__cause__`.

    Attributes:
        reason: What is wrong.
        place: Where, such as `"rules.width"`, `"move 12"` or `"line 3, column 9"`. Empty if the
            fault is in the record as a whole.
        file: The file that was being loaded, if any.

    Examples:
        >>> from boardrules.records import Record
        >>> Record.loads('{"version": 1, "game": "six", "rules": {"width": "6"}, "moves": []}')
        Traceback (most recent call last):
        boardrules.records.RecordError: rules.width: expected a whole number, got "6"
    """

    __module__ = "boardrules.records"

    def __init__(self, reason: str, place: str = "", file: str | None = None):
        super().__init__(reason, place, file)
        self.reason = reason
        self.place = place
        self.file = file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.reason) if part)


def under(step: str, error: BaseException) -> RecordError:
    """Place an error one step deeper. A game's own code may have raised anything."""
    if not isinstance(error, RecordError):
        ours = isinstance(error, BoardRulesError)
        # The validators of attrs pass the field and the value as further arguments.
        text = error.args[0] if error.args and not ours else error
        error = RecordError(str(text) if ours else f"{type(error).__name__}: {text}")
    joint = "." if step and error.place and not error.place.startswith("[") else ""
    return RecordError(error.reason, step + joint + error.place)


@contextmanager
def at(step: str) -> Iterator[None]:
    """Turn whatever goes wrong inside into a `RecordError` at this place."""
    try:
        yield
    except Exception as error:
        raise under(step, error) from error.__cause__ if isinstance(error, RecordError) else error
