"""A state as text that depends on its value alone, and not on the order of its sets."""

import functools
import inspect
from collections.abc import Mapping
from typing import Any

from boardrules.core._fields import fields_of
from boardrules.core._games import is_state


def diagram(state: Any) -> str:
    """Return the game's own diagram, or else a description. A state may wrap the game's own."""
    inner = state
    while wrapped := _states_in(inner):
        inner = wrapped[0]
    return str(state) if _has_diagram(inner) else describe(state)


def describe(value: Any) -> str:
    """Write a value much as `repr` does, with sets and mappings sorted, and without the rules.

    A class that writes its own `repr` is not taken apart, since its fields may be large tables,
    unless it wraps a state, as house rules and matches do.
    """
    if isinstance(value, tuple | list):
        label = type(value).__name__ if hasattr(value, "_fields") else ""
        return f"{label}({', '.join(map(describe, value))})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(describe, value)))}}}"
    if isinstance(value, Mapping):
        pairs = (f"{describe(key)}: {describe(item)}" for key, item in value.items())
        return f"{{{', '.join(sorted(pairs))}}}"
    kind: Any = type(value)
    if _has_own_repr(kind) and not _states_in(value):
        return f"{value!r}\n{value}" if _has_diagram(value) else repr(value)
    parts = _compared_parts(value)
    shown = (f"{name}={describe(part)}" for name, part in parts.items() if name != "rules")
    return f"{kind.__name__}({', '.join(shown)})"


def _has_diagram(value: Any) -> bool:
    kind: Any = type(value)
    return is_state(value) and kind.__str__ is not object.__str__


def _states_in(value: object) -> list[object]:
    return list(filter(is_state, _compared_parts(value).values())) if is_state(value) else []


@functools.lru_cache(maxsize=256)
def _has_own_repr(kind: Any) -> bool:
    """The code that attrs and dataclasses generate has no file, and `object` shows an address."""
    code = getattr(inspect.unwrap(kind.__repr__), "__code__", None)
    generated = code is not None and code.co_filename.startswith(("<attrs", "<string>"))
    return not generated and kind.__repr__ is not object.__repr__


def _compared_parts(value: Any) -> dict[str, object]:
    kind: Any = type(value)
    if (fields := fields_of(kind)) is not None:
        return {field.name: getattr(value, field.name) for field in fields if field.eq}
    if kind.__eq__ is object.__eq__ and not is_state(value):
        return {}  # It is not a value, so it is the same in all states.
    state = value.__getstate__()  # A dict, or one for `__dict__` and one for `__slots__`.
    dicts = state if isinstance(state, tuple) else (state,)
    return dict(sorted(pair for each in dicts if isinstance(each, dict) for pair in each.items()))
