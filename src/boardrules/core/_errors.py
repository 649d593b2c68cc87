"""Why input was refused, as sentences and as data."""

import math
import reprlib
from collections.abc import Mapping
from typing import NoReturn, TypeAlias

import attrs

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60


def brief(value: object) -> str:
    """Show any value in a message: short, and safe from a `__repr__` that raises.

    Examples:
        >>> brief(list(range(100)))
        '[0, 1, 2, 3, 4, 5, ...]'
    """
    try:
        return _BRIEF.repr(value)
    except Exception:
        return f"a value of type {type(value).__name__}"


# A violation's details cannot be changed, and `json.dumps` and `pickle` must still take them.


def _refuse(self: object, *arguments: object, **options: object) -> NoReturn:
    raise TypeError("these details are read-only")


class _Object(dict[str, Json]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Object, (dict(self),)


class _Array(list[Json]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Array, (list(self),)


NO_DETAILS: Mapping[str, Json] = _Object()


def _read_only(value: object) -> Json:
    """Copy a JSON value, taking a tuple as a list. Raises `TypeError` for anything else."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, list | tuple):
        return _Array(map(_read_only, value))
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return _Object({key: _read_only(each) for key, each in value.items()})
    raise TypeError


def _details(details: Mapping[str, object]) -> Mapping[str, Json]:
    if details is NO_DETAILS:
        return NO_DETAILS
    try:
        copy = _read_only(details)
    except TypeError:
        copy = None
    if not isinstance(copy, dict):
        raise FieldError("details", "a mapping from names to JSON values", details)
    return copy


@attrs.frozen
class Violation:
    """Why a move is illegal.

    Attributes:
        code: A stable name for the cause, for programs to branch on.
        rule: The rule's number in the manual, such as `"six.4"`. `None` only in a game that
            does not number its rules.
        message: A sentence for the player. Its wording may change between releases.
        details: The values in the message, as read-only JSON values, so that a program can
            translate it or mark a cell. Cells are given by name. It takes no part in `==`.

    Examples:
        >>> violation = Violation("occupied", "six.4", "a1 is taken", details={"cell": "a1"})
        >>> print(violation)
        a1 is taken (rule six.4)
        >>> violation.details
        {'cell': 'a1'}
    """

    code: str
    rule: str | None
    message: str
    details: Mapping[str, Json] = attrs.field(
        default=NO_DETAILS, converter=_details, kw_only=True, eq=False, repr=False
    )

    def __str__(self) -> str:
        return self.message if self.rule is None else f"{self.message} (rule {self.rule})"


class BoardRulesError(ValueError):
    """The base of every error that bad input can cause."""


class IllegalMove(BoardRulesError):
    """A move that the rules refuse.

    Attributes:
        violation: The cause.
        number: The place of the move in a replayed list, from 1. `None` for a single move.
        move: The move in that place, as it was given.
    """

    def __init__(self, violation: Violation, number: int | None = None, move: object = None):
        super().__init__(violation, number, move)
        self.violation = violation
        self.number = number
        self.move = move

    def __str__(self) -> str:
        if self.number is None:
            return str(self.violation)
        return f"move {self.number}, {brief(self.move)}: {self.violation}"


class NotationError(IllegalMove):
    """Text that cannot be read as a move."""


class PositionError(BoardRulesError):
    """A position that cannot be read, or that the rules could never lead to."""


class FieldError(BoardRulesError):
    """A field or an argument with a value that it cannot have.

    Attributes:
        field: Its name.
        expected: What it may be, in words.
        value: What it was.

    Examples:
        >>> from boardrules.games import six
        >>> six.Rules(width=0)
        Traceback (most recent call last):
        boardrules.FieldError: width must be a whole number from 1 to 100, got 0
    """

    def __init__(self, field: str, expected: str, value: object):
        super().__init__(field, expected, value)
        self.field = field
        self.expected = expected
        self.value = value

    def __str__(self) -> str:
        return f"{self.field} must be {self.expected}, got {brief(self.value)}"


# A traceback should name an error as its user imports it.
for _error in (BoardRulesError, IllegalMove, NotationError, PositionError, FieldError):
    _error.__module__ = "boardrules"
