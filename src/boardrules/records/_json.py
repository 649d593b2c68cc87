"""JSON text: read within limits and without guessing, and laid out for people and for `diff`."""

from __future__ import annotations

import itertools
import json
import math
import re
from collections import Counter

import attrs

from boardrules.core._errors import FieldError
from boardrules.records._errors import RecordError
from boardrules.records._limits import MAX_DEPTH, MAX_DIGITS, MAX_VALUES, NO_LIMITS, Limits

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_SHOWN = 40


@attrs.frozen(repr=False)
class Unusable:
    """A value that no field accepts. It is reported later, when its place is known."""

    description: str

    def __repr__(self) -> str:
        return self.description


def parse(data: str | bytes, limits: Limits = NO_LIMITS) -> object:
    """Read JSON in any of the encodings of Unicode, with or without a byte order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise FieldError("text", "a str or bytes; Record.load takes a path", data)
    limits.check_size(data)
    text = (data if isinstance(data, str) else _decode(data)).lstrip("\ufeff")
    if not text.strip():
        raise RecordError("the record is empty")
    _check_shape(text)
    limits.check_time()
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_constant=Unusable,
            parse_float=_float,
            parse_int=_int,
        )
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


_inline = json.JSONEncoder(ensure_ascii=False).encode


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
        raise RecordError(f"a record holds at most {MAX_VALUES:,} values, and this has more")
    changes = (1 if bracket[0] in "[{" else -1 for bracket in _BRACKET.finditer(bare))
    # The parser stops where the outermost bracket closes, so nothing after that matters.
    depths = itertools.takewhile(lambda depth: depth > 0, itertools.accumulate(changes))
    if any(depth > MAX_DEPTH for depth in depths):
        raise RecordError(f"a record nests at most {MAX_DEPTH} deep, and this nests deeper")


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
