"""JSON text, read within limits and laid out for people, and the errors that say where it fails."""

import difflib
import itertools
import json
import math
import re
import sys
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypedDict, TypeVar

import attrs

from boardrules.core._checks import check_time_limit, check_whole
from boardrules.core._errors import BoardRulesError, FieldError, brief

T = TypeVar("T")

MAX_SIZE = 32 * 2**20
MAX_MOVES = 1_000_000
MAX_ITEMS = 100_000
MAX_HOUSE_RULES = 100
MAX_VALUES = 5_000_000
MAX_DEPTH = 32
MAX_DIGITS = 1000

TYPES: dict[Any, tuple[str, str]] = {
    bool: ("boolean", "true or false"),
    int: ("integer", "a whole number"),
    float: ("number", "a number"),
    str: ("string", "text"),
    type(None): ("null", "null"),
    list: ("array", "a list"),
    dict: ("object", "an object"),
}
"""The types of JSON, each with its name in a schema and in a message."""

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SHOWN = 40


class RecordError(BoardRulesError):
    """A record that cannot be loaded, or that could not be loaded if it were saved.

    Options that `ui.rules_from_json` refuses raise it too. If a move was illegal, the
    `IllegalMove` is its `__cause__`.

    Attributes:
        reason: What is wrong.
        place: Where, such as `"rules.width"`, `"move 12"` or `"line 3, column 9"`. Empty if the
            fault is in the record as a whole.
        file: The file that was being loaded, if any.
        path: The keys and indexes that lead to the value at fault, such as `("rules", "width")`.
        expected: What that value may be, in words, or `None` if only `reason` says it.

    Examples:
        >>> from boardrules.records import Record
        >>> Record.loads('{"version": 1, "game": "six", "rules": {"width": "6"}, "moves": []}')
        Traceback (most recent call last):
        boardrules.records.RecordError: rules.width: expected a whole number, got "6"
    """

    __module__ = "boardrules.records"

    path: tuple[str | int, ...] = ()
    expected: str | None = None

    def __init__(self, reason: str, place: str = "", file: str | None = None):
        super().__init__(reason, place, file)
        self.reason, self.place, self.file = reason, place, file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.reason) if part)


def wrong(expected: str, data: object) -> RecordError:
    """Make the error for a value of the wrong kind."""
    error = RecordError(f"expected {expected}, got {show(data)}")
    error.expected = expected
    return error


def under(error: Exception, *steps: str | int) -> RecordError:
    """Make a `RecordError` of any error, and put it at the end of some keys and indexes."""
    if not isinstance(error, RecordError):
        # The validators of attrs pass the field and the value as further arguments.
        foreign = f"{type(error).__name__}: {error.args[0] if error.args else error}"
        reason = str(error) if isinstance(error, BoardRulesError) else foreign
        cause, error = error, RecordError(reason)
        error.__cause__ = cause
    error.path = (*steps, *error.path)
    error.place = "".join(map(_spell_step, error.path)).removeprefix(".")
    return error


def _spell_step(step: str | int) -> str:
    is_name = isinstance(step, str) and step.removeprefix("$").isidentifier()
    return f".{step}" if is_name else f"[{show(step)}]"


@contextmanager
def at(*steps: str | int, catch: type[Exception] = BoardRulesError) -> Iterator[None]:
    """Give a place to a refusal. Around a game's own code, which may raise anything, catch more."""
    try:
        yield
    except catch as error:
        raise under(error, *steps)  # noqa: B904  It has its cause.


class LoadLimits(TypedDict, total=False):
    """The limits that `Record.loads` takes."""

    max_size: int | None
    max_moves: int | None
    time_limit: float | None


class Limits:
    """What one load may cost: the format's own limits, or a caller's lower ones.

    Its time runs from when it is made. What comes `from_client` must hold nothing that could
    make the game fail: a position that it has not checked, or a house rule of another game.
    """

    def __init__(
        self,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
        *,
        from_client: bool = False,
    ) -> None:
        self.size = _lowered(MAX_SIZE, "max_size", max_size)
        self.moves = _lowered(MAX_MOVES, "max_moves", max_moves)
        self.from_client = from_client
        self._seconds, self._began = check_time_limit(time_limit), time.monotonic()

    def check_size(self, data: str | bytes | bytearray) -> None:
        """Refuse a text that is too large. A caller's limit counts a `str` as UTF-8."""
        size = len(data)
        if isinstance(data, str) and size <= self.size < MAX_SIZE:
            size = len(data.encode(errors="replace"))
        if size > self.size:
            most = f"{self.size:,} bytes" if self.size < MAX_SIZE else f"{MAX_SIZE // 2**20} MiB"
            raise RecordError(f"the text may be at most {most}, and this is larger")

    def check_time(self) -> None:
        """Stop a load whose time is up."""
        if time.monotonic() - self._began > self._seconds:
            raise RecordError(f"loading took longer than the time limit of {self._seconds} s")


def _lowered(most: int, name: str, given: int | None) -> int:
    return most if given is None else min(most, check_whole(name, given, 0))


def exactly(kind: type[T], data: Any) -> T:
    """Return parsed JSON as one of its `TYPES`. `"6"` and `true` are not numbers.

    JSON has one kind of number, and its tools differ in whether they write 6 or 6.0.
    """
    if kind is int and type(data) is float and data.is_integer():
        data = int(data)
    elif kind is float and type(data) is int and abs(data) <= sys.float_info.max:
        data = float(data)
    if type(data) is not kind:
        raise wrong(TYPES[kind][1], data)
    if isinstance(data, str) and _SURROGATE.search(data):
        raise RecordError(f"{show(data)} holds half of a surrogate pair, which is not a character")
    return data


def list_within(most: int, data: object) -> list[Any]:
    """Return a list that is not too long."""
    if len(items := exactly(list, data)) > most:
        raise RecordError(f"a record holds at most {most:,}, and this has {len(items):,}")
    return items


def object_with(data: object, keys: Collection[str], required: Iterable[str]) -> dict[str, Any]:
    """Return an object that has only known keys, and all the required ones."""
    given = exactly(dict, data)
    for key in given:
        if key not in keys:
            close = difflib.get_close_matches(str(key)[:100].lower(), keys, n=1, cutoff=0.7)
            hint = f"did you mean {show(close[0])}?" if close else "is it from a later release?"
            raise RecordError(f"there is no field {show(key)}; {hint}")
    for key in required:
        if key not in given:
            raise RecordError(f"the field {show(key)} is missing")
    return given


@attrs.frozen(repr=False)
class Unusable:
    """A value that no field accepts. It is reported later, when its place is known."""

    description: str

    def __repr__(self) -> str:
        return self.description


def parse(data: str | bytes, limits: Limits | None = None) -> object:
    """Read JSON in any of the encodings of Unicode, with or without a byte order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise FieldError("text", "a str or bytes; Record.load takes a path", data)
    limits = limits or Limits()
    limits.check_size(data)
    text = (data if isinstance(data, str) else _decode(data)).lstrip("\ufeff")
    if not text.strip():
        raise RecordError("the text is empty")
    _check_shape(text)
    limits.check_time()
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"not valid JSON: {_syntax_fault(error)}", place) from None


def show(value: object) -> str:
    """Name a parsed value in a message, as its writer would know it."""
    if isinstance(value, Unusable):
        return value.description
    if isinstance(value, list | dict):
        return f"a list of {len(value)}" if isinstance(value, list) else "an object"
    text = _inline(value[: _SHOWN + 1] if isinstance(value, str) else value)
    text = text.encode("utf-8", "backslashreplace").decode()
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "..."


def lay_out(value: object, indent: str = "", *, listed: bool = False) -> str:
    """Write a line for each field, and for each item of a list of objects or of a `listed` one."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        brackets = "{}"
        lines = [
            f"{_inline(key)}: {lay_out(item, inner, listed=not indent)}"
            for key, item in value.items()
        ]
    elif isinstance(value, list) and any(listed or isinstance(v, dict | list) for v in value):
        brackets = "[]"
        lines = [_inline(item) for item in value]
    else:
        return _inline(value)
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{brackets[1]}"


_inline = json.JSONEncoder(ensure_ascii=False, default=brief).encode


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the text stops too soon"
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "the last item has a comma after it"
    fault = error.msg.removesuffix(" at")
    return f"{fault[0].lower()}{fault[1:]} at {show(rest[: 2 * _SHOWN].splitlines()[0])}"


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data).removesuffix("-sig")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        reason = f"this is not {encoding.upper()} text; save the file as UTF-8"
        raise RecordError(reason, f"line {line}") from None


def _check_shape(text: str) -> None:
    """Refuse what would exhaust the parser's stack or memory, before it starts."""
    bare, strings = _STRING.subn("", text, count=MAX_VALUES)
    if strings == MAX_VALUES or sum(map(bare.count, ",[{")) > MAX_VALUES:
        raise RecordError(f"the text may hold at most {MAX_VALUES:,} values, and this has more")
    changes = (1 if bracket[0] in "[{" else -1 for bracket in _BRACKET.finditer(bare))
    # The parser stops where the outermost bracket closes, so nothing after that matters.
    depths = itertools.takewhile(lambda depth: depth > 0, itertools.accumulate(changes))
    if any(depth > MAX_DEPTH for depth in depths):
        raise RecordError(f"the text may nest at most {MAX_DEPTH} deep, and this nests deeper")


def _object(pairs: list[tuple[str, object]]) -> object:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
    return Unusable(f"an object that gives {show(key)} more than once")


def _int(text: str) -> object:
    too_long = len(text) > MAX_DIGITS
    return Unusable(f"a number of over {MAX_DIGITS:,} digits") if too_long else int(text)


def _float(text: str) -> object:
    return float(text) if math.isfinite(float(text)) else Unusable("a number too large to hold")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_constant=Unusable, parse_float=_float, parse_int=_int
)
