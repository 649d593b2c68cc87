"""A position on one line: `key=value` fields with spaces between them, in any order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from boardrules.core._errors import BoardRulesError, PositionError, brief

MAX_LENGTH = 200_000


def format_fields(fields: Mapping[str, Iterable[object]]) -> str:
    """Write each field that has any values, with commas between those.

    Examples:
        >>> format_fields({"x": ["a1", "b2"], "o": [], "turn": ["o"]})
        'x=a1,b2 turn=o'
    """
    joined = {key: ",".join(map(str, values)) for key, values in fields.items()}
    return " ".join(f"{key}={value}" for key, value in joined.items() if value)


class PositionFields:
    """The fields of a position's text. Letter case and extra spaces between fields do no harm.

    Args:
        text: What `format_fields` wrote, of at most 200,000 characters. It is read in lower case.
        keys: The fields that it may have.

    Raises:
        PositionError: From any method, with the field that is at fault.

    Examples:
        >>> fields = PositionFields("x=a1,b2 turn=O", keys=["x", "o", "turn"])
        >>> fields.names("x"), fields.names("o"), fields.choice("turn", ["x", "o"])
        (['a1', 'b2'], [], 1)
    """

    def __init__(self, text: object, keys: Sequence[str]) -> None:
        if not isinstance(text, str) or not text.strip():
            raise PositionError(f"a position is a line of text, got {brief(text)}")
        if len(text) > MAX_LENGTH:
            raise PositionError(f"a position has at most {MAX_LENGTH:,} characters")
        self._values: dict[str, str] = {}
        for word in text.lstrip("\ufeff").lower().split():
            key, equals, value = word.partition("=")
            if not equals or key not in keys:
                known = ", ".join(f"{key}=" for key in keys)
                raise PositionError(f"{brief(word)} is no field of a position; they are {known}")
            if key in self._values:
                raise PositionError(f"{key}= is given twice")
            self._values[key] = value

    def names(self, key: str) -> list[str]:
        """Return the values of a field, or none if it is left out."""
        return [name for name in self._values.get(key, "").split(",") if name]

    def choice(self, key: str, choices: Sequence[str]) -> int | None:
        """Return the place of a field's value among `choices`, or `None` if it is left out."""
        value = self._values.get(key)
        if value is not None and value not in choices:
            raise PositionError(f"{key}= must be {' or '.join(choices)}, got {brief(value)}")
        return None if value is None else choices.index(value)

    def number(self, key: str) -> int | None:
        """Return a field's whole number, or `None` if it is left out."""
        value = self._values.get(key)
        try:
            return None if value is None else int(value)
        except ValueError:
            raise PositionError(f"{key}= must be a whole number, got {brief(value)}") from None


@contextmanager
def part_of_position(part: str) -> Iterator[None]:
    """Turn an error about one part of a position into a `PositionError` that names the part.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> with part_of_position("x"):
        ...     SquareGrid(3, 3).cell_set("z9")
        Traceback (most recent call last):
        boardrules.PositionError: x: no cell is named 'z9': the first name is a1 and the last c3
    """
    try:
        yield
    except BoardRulesError as error:
        raise PositionError(f"{part}: {error}") from None
