"""A short `repr` for values with many options."""

from __future__ import annotations

import attrs


def repr_of_changes(value: attrs.AttrsInstance, name: str) -> str:
    """Write the call that rebuilds `value`, leaving out the fields that have their default."""
    changed = (
        f"{field.alias}={getattr(value, field.name)!r}"
        for field in attrs.fields(type(value))
        if field.init and getattr(value, field.name) != _default(field.default)
    )
    return f"{name}({', '.join(changed)})"


def _default(default: object) -> object:
    factory = getattr(default, "factory", None)
    return default if factory is None else factory()
