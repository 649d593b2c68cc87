"""A short `repr` for values with many options."""

from __future__ import annotations

import attrs


def repr_of_changes(value: attrs.AttrsInstance, name: str | None = None) -> str:
    """Write the call that rebuilds an `attrs` value, without the fields that have their default.

    Args:
        value: The value. Call this from its `__repr__`.
        name: How to write its class, such as `"six.Rules"`. By default, and for a subclass that
            inherits the `__repr__`, it is the class's own name.

    Examples:
        >>> import attrs
        >>> @attrs.frozen(repr=False)
        ... class Nim:
        ...     heap: int = 21
        ...     most: int = 3
        ...     __repr__ = repr_of_changes
        >>> Nim(most=4)
        Nim(most=4)
    """
    kind = type(value)
    changed = (
        f"{field.alias}={getattr(value, field.name)!r}"
        for field in attrs.fields(kind)
        if field.init and getattr(value, field.name) != _default(field.default, value)
    )
    return f"{name if name and '__repr__' in vars(kind) else kind.__name__}({', '.join(changed)})"


def _default(default: object, value: object) -> object:
    factory = getattr(default, "factory", None)
    if factory is None:
        return default
    return factory(value) if getattr(default, "takes_self", False) else factory()
