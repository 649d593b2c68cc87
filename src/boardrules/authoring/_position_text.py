"""A position on one line: `key=value` fields with spaces between them, in any order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from boardrules.core._errors import BoardRulesError, FieldError, PositionError, brief

MAX_LENGTH = 200_000


def format_fields(fields: Mapping[str, Iterable[object] | int]) -> str:
    """Write each field that has any values, with commas between those.

    A field's values are a list, or one word or number.

    Raises:
        FieldError: For a value that would not read back, since it has a space or a comma.

    Examples:
        >>> format_fields({"x": ["a1", "b2"], "o": [], "turn": "o", "passes": 0})
        'x=a1,b2 turn=o passes=0'
    """
    written = []
    for key, given in fields.items():
        many = isinstance(given, Iterable) and not isinstance(given, str)
        values = list(map(str, given)) if many else [str(given)]  # type: ignore[arg-type]
        for value in values:
            if "," in value or value.split() != [value]:
                raise FieldError(f"each value of {key}=", "one word with no comma", value)
        if values:
            written.append(f"{key}={','.join(values)}")
    return " ".join(written)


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
        self._keys = {key.lower(): key for key in keys}
        self._values: dict[str, str] = {}
        for word in text.lstrip("\ufeff").lower().split():
            key, equals, value = word.partition("=")
            if not equals or key not in self._keys:
                known = ", ".join(f"{key}=" for key in keys)
                raise PositionError(
                    f"{brief(word)} is not a field of a position; the fields are {known}"
                )
            if key in self._values:
                raise PositionError(f"{key}= is given twice")
            self._values[key] = value

    def names(self, key: str) -> list[str]:
        """Return the values of a field, or none if it is left out."""
        return [name for name in (self._value(key) or "").split(",") if name]

    def choice(self, key: str, choices: Sequence[str]) -> int | None:
        """Return the place of a field's value among `choices`, or `None` if it is left out."""
        value, lowered = self._value(key), [choice.lower() for choice in choices]
        if value is not None and value not in lowered:
            raise PositionError(f"{key}= must be {' or '.join(choices)}, got {brief(value)}")
        return None if value is None else lowered.index(value)

    def number(self, key: str) -> int | None:
        """Return a field's whole number, or `None` if it is left out."""
        value = self._value(key)
        try:
            return None if value is None else int(value)
        except ValueError:
            raise PositionError(f"{key}= must be a whole number, got {brief(value)}") from None

    def _value(self, key: str) -> str | None:
        if key.lower() not in self._keys:
            raise FieldError("key", f"one of the keys: {', '.join(self._keys.values())}", key)
        return self._values.get(key.lower())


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
