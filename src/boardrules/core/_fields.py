"""The fields of a value, be its class an `attrs` class or a dataclass."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

import attrs

T = TypeVar("T")

MEMORY: Mapping[str, bool] = MappingProxyType({"boardrules.memory": True})
"""Marks a field as what a house rule remembers, so that forms and `vary` do not offer it.

Write `used: bool = attrs.field(default=False, metadata=MEMORY)`. A dataclass's field takes it too.
"""


class Field(NamedTuple):
    """One field of a class.

    Attributes:
        name: The name of the attribute.
        alias: The name of the constructor's argument.
        init: Whether the constructor takes it.
        eq: Whether `==` compares it.
        declared: The `attrs.Attribute` or `dataclasses.Field`, for its default and metadata.
    """

    name: str
    alias: str
    init: bool
    eq: bool
    declared: Any

    @property
    def is_memory(self) -> bool:
        """Whether it is marked with `MEMORY`, and so is not an option."""
        return bool(MEMORY.keys() <= self.declared.metadata.keys())


def is_attrs(kind: type) -> bool:
    """Tell whether `attrs` made this class. If it has both kinds of base, the nearer decides."""
    for base in kind.__mro__:
        if "__attrs_attrs__" in vars(base) or "__dataclass_fields__" in vars(base):
            return "__attrs_attrs__" in vars(base)
    return False


def fields_of(kind: type) -> tuple[Field, ...] | None:
    """Return the fields of an `attrs` class or a dataclass, or `None` for any other class."""
    if is_attrs(kind):
        return tuple(Field(f.name, f.alias, f.init, bool(f.eq), f) for f in attrs.fields(kind))
    if not hasattr(kind, "__dataclass_fields__"):
        return None
    import dataclasses  # It is slow to import, and whoever has a dataclass has loaded it.

    return tuple(Field(f.name, f.name, f.init, f.compare, f) for f in dataclasses.fields(kind))


def arguments_of(value: object) -> dict[str, Any] | None:
    """Return the keyword arguments that build a value again, or `None` if it has no fields."""
    fields = fields_of(type(value))
    return None if fields is None else {f.alias: getattr(value, f.name) for f in fields if f.init}


def evolved(value: T, /, **changes: object) -> T:
    """Build a value again through its constructor, with some arguments changed."""
    return type(value)(**(arguments_of(value) or {}) | changes)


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
