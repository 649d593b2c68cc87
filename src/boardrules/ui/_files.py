"""Options that a player loads from a file: those whose class has a class method `read(path)`."""

from __future__ import annotations

import inspect
import re
import sys
import tempfile
import threading
import typing
import warnings
from collections import abc
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.records._converter import structure
from boardrules.records._errors import at
from boardrules.records._fields import check_keys, container, fields, has_fields, members

_WARNINGS = threading.Lock()  # Catching warnings changes the whole process.


def reader_of(kind: object) -> Callable[..., object] | None:
    """Return the method that reads a class's values from files."""
    reader = getattr(kind, "read", None)
    return reader if isinstance(kind, type) and inspect.ismethod(reader) else None


def settings(reader: Callable[..., object]) -> dict[str, tuple[Any, object]]:
    """List a reader's keywords that take plain values, each with its annotation and default."""
    names = vars(abc) | vars(typing) | vars(sys.modules[reader.__module__])
    found = {}
    for name, parameter in inspect.signature(reader).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY:
            holder = type("Holder", (), {"__annotations__": {name: parameter.annotation}})
            try:
                annotation = typing.get_type_hints(holder, names)[name]
            except NameError:  # It names a class that is imported only for type checkers.
                continue
            if _is_plain(annotation):
                found[name] = annotation, parameter.default
    return found


def read(
    game: type, option: list[str], name: str, data: bytes, given: Mapping[str, object]
) -> tuple[object, list[str]]:
    """Read a file's content as the value of an option, and return it with the reader's warnings."""
    kind: Any = game
    for step in option:
        kinds = {field.argument: field.kind for field in fields(kind)} if has_fields(kind) else {}
        kind = kinds.get(step) if isinstance(step, str) else None
    reader = reader_of(kind)
    if reader is None:
        raise FieldError("option", "the path of an option that is read from a file", option)
    known, keywords = settings(reader), {}
    check_keys(given, list(known), required=())
    for key, value in given.items():
        with at(key):
            keywords[key] = structure(value, known[key][0])
    shown = re.sub(r"[^\w .()-]", "_", name)[-60:].strip(". ") or "file"
    with tempfile.TemporaryDirectory() as folder, _WARNINGS:
        path = Path(folder, f"upload-{shown}")
        path.write_bytes(data)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                result = reader(path, **keywords)
            except (ValueError, ImportError) as error:
                raise BoardRulesError(_renamed(error, path, shown)) from None
    return result, [_renamed(each.message, path, shown) for each in caught]


def _renamed(message: object, path: Path, name: str) -> str:
    return str(message).replace(str(path), name).replace(path.name, name)


def _is_plain(annotation: Any) -> bool:
    return all(
        kind in (bool, int, float, str, type(None))
        or get_origin(kind) is Literal
        or (container(kind) is not None and all(map(_is_plain, get_args(kind)[:1])))
        for kind in members(annotation)
    )
