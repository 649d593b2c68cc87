"""A state as text that depends on its value alone, and not on the order of its sets."""

from __future__ import annotations

import dataclasses
import functools
import inspect
from collections.abc import Mapping
from typing import Any

import attrs

from boardrules.house import AmendedState


def describe(value: Any) -> str:
    """Write a value much as `repr` does, with sets and mappings sorted, and without the rules.

    A class that writes its own `repr` is not taken apart, since its fields may be large tables.
    """
    if isinstance(value, tuple | list):
        label = type(value).__name__ if hasattr(value, "_fields") else ""
        return f"{label}({', '.join(map(describe, value))})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(describe, value)))}}}"
    if isinstance(value, Mapping):
        pairs = (f"{describe(key)}: {describe(item)}" for key, item in value.items())
        return f"{{{', '.join(sorted(pairs))}}}"
    if isinstance(value, AmendedState):
        return f"{describe(value.base)} under {describe(value.house_rules)}, seats {value.seats}"
    kind: Any = type(value)
    if _has_own_repr(kind):
        has_diagram = hasattr(value, "legal_moves") and kind.__str__ is not object.__str__
        return f"{value!r}\n{value}" if has_diagram else repr(value)
    parts = _compared_parts(value)
    shown = (f"{name}={describe(part)}" for name, part in parts.items() if name != "rules")
    return f"{kind.__name__}({', '.join(shown)})"


@functools.lru_cache(maxsize=256)
def _has_own_repr(kind: Any) -> bool:
    """The code that attrs and dataclasses generate has no file, and `object` shows an address."""
    code = getattr(inspect.unwrap(kind.__repr__), "__code__", None)
    generated = code is not None and code.co_filename.startswith(("<attrs", "<string>"))
    return not generated and kind.__repr__ is not object.__repr__


def _compared_parts(value: Any) -> dict[str, object]:
    kind: Any = type(value)
    if attrs.has(kind):
        return {field.name: getattr(value, field.name) for field in attrs.fields(kind) if field.eq}
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}
    if kind.__eq__ is object.__eq__ and not hasattr(
        value, "legal_moves"
    ):  # It is no value, so it is the same in all states.
        return {}
    state = value.__getstate__()  # A dict, or one for `__dict__` and one for `__slots__`.
    dicts = state if isinstance(state, tuple) else (state,)
    return dict(sorted(pair for each in dicts if isinstance(each, dict) for pair in each.items()))
