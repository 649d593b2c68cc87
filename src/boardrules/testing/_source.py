"""Writing Python that rebuilds a value, with the imports that it needs."""

from __future__ import annotations

import ast
import dataclasses
import enum
import linecache
import sys
from collections.abc import Iterator
from itertools import groupby
from types import FunctionType
from typing import Any

import attrs

from boardrules.testing._pickling import importable


def source_of(value: Any) -> str:
    """Return the `repr` of a value, or a call built from its fields if that is not Python."""
    if _names_in(repr(value)) is not None:
        return repr(value)
    name = type(value).__name__
    if isinstance(value, enum.Enum):
        return f"{name}.{value.name}"
    if type(value) is tuple:
        return f"({' '.join(f'{source_of(item)},' for item in value)})"
    if _has_position_text(value):
        return f"{source_of(value.rules)}.parse_position({value.format_position()!r})"
    fields = _fields(value)
    if fields is None:
        return repr(value)
    return f"{name}({', '.join(f'{key}={source_of(item)}' for key, item in fields.items())})"


def imports_for(value: object) -> set[str]:
    """Return the import statements that `source_of(value)` needs, as far as they can be known."""
    names = _names_in(source_of(value)) or set()
    statements = set()
    for kind in set(_classes_in(value)):
        if kind.__qualname__.partition(".")[0] in names:
            statements |= import_of(kind)
        path = kind.__module__.split(".")
        for depth, name in enumerate(path):  # A repr may name a class by its package.
            if name in names:
                parent = ".".join(path[:depth])
                statements.add(f"from {parent} import {name}" if parent else f"import {name}")
    # A repr may also call a function that is exported beside the class, as `amend` is.
    missing = names - {statement.rpartition(" ")[2] for statement in statements}
    for kind in _classes_in(value):
        package = kind.__module__.partition("._")[0]
        exported = missing.intersection(getattr(sys.modules.get(package), "__all__", ()))
        if package != "__main__":
            statements |= {f"from {package} import {name}" for name in exported}
            missing -= exported
    return statements


def function_source(function: object) -> tuple[str, set[str]] | None:
    """Return a function's name or a lambda's text, with the imports that it needs.

    A lambda that holds values of its own, in a closure or as defaults, cannot be written.
    """
    name = getattr(function, "__name__", "")
    if name.isidentifier():
        return name, import_of(function)
    if not isinstance(function, FunctionType):
        return None
    holds_values = function.__closure__ or function.__defaults__ or function.__kwdefaults__
    if holds_values or (text := _lambda_text(function)) is None:
        return None
    module = function.__module__
    names = (_names_in(text) or set()) & function.__globals__.keys()
    at_hand = module == "__main__" or module not in sys.modules
    return text, set() if at_hand else {f"from {module} import {name}" for name in names}


def _lambda_text(function: FunctionType) -> str | None:
    """Find a lambda in its file: the innermost one whose body spans all its instructions."""
    code = function.__code__
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename, function.__globals__)))
    except (SyntaxError, ValueError):
        return None
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if a and b and c and d]
    around = [
        node
        for node in ast.walk(tree)  # It goes breadth first, so inner ones come later.
        if isinstance(node, ast.Lambda)
        and node.lineno == code.co_firstlineno
        and all(
            (node.body.lineno, node.body.col_offset) <= first
            and last <= (node.body.end_lineno, node.body.end_col_offset)
            for first, last in spans
        )
    ]
    return ast.unparse(around[-1]) if spans and around else None


def merged(statements: set[str]) -> list[str]:
    """Sort import statements, with one line for each module."""
    lines = []
    for head, group in groupby(sorted(statements), lambda line: line.rpartition(" ")[0]):
        lines.append(f"{head} {', '.join(line.rpartition(' ')[2] for line in group)}")
    return lines


def import_of(thing: object) -> set[str]:
    """Return the import of a class or function from its shortest path, if it has one."""
    module = getattr(thing, "__module__", "builtins")
    if module in {"builtins", "__main__"} or not importable(thing):
        return set()
    name = getattr(thing, "__qualname__", "").partition(".")[0]
    path, wanted = module.split("."), getattr(sys.modules[module], name)
    homes = (".".join(path[:depth]) for depth in range(1, len(path) + 1))
    home = next(home for home in homes if getattr(sys.modules.get(home), name, None) is wanted)
    return {f"from {home} import {name}"}


def _names_in(text: str) -> set[str] | None:
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        return None
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _fields(value: object) -> dict[str, object] | None:
    if attrs.has(kind := type(value)):
        fields = (field for field in attrs.fields(kind) if field.init)
        pairs = ((field, getattr(value, field.name)) for field in fields)
        return {field.alias: item for field, item in pairs if item != field.default}
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
    return None


def _has_position_text(value: object) -> bool:
    return hasattr(value, "format_position") and hasattr(value, "rules")


def _classes_in(value: Any) -> Iterator[type]:
    if _has_position_text(value) and _names_in(repr(value)) is None:
        value = value.rules
    yield type(value)
    parts = value if isinstance(value, tuple | frozenset) else (_fields(value) or {}).values()
    for part in parts:
        yield from _classes_in(part)
