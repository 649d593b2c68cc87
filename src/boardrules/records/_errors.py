"""Why a record cannot be read or written."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from boardrules.core._errors import BoardRulesError
from boardrules.records._json import RecordError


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
