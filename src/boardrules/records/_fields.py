"""The fields of an attrs class, a dataclass or a named tuple, in one form for cattrs."""

from __future__ import annotations

import dataclasses
import difflib
import functools
import inspect
import sys
import typing
from collections import ChainMap, abc
from fractions import Fraction
from typing import Any

import attrs

from boardrules import topology
from boardrules.records._errors import RecordError, at
from boardrules.records._json import show

# Annotations often name these through an import under `if TYPE_CHECKING`.
_LIKELY_NAMES = ChainMap({"Fraction": Fraction}, vars(topology), vars(abc), vars(typing))


def has_fields(kind: object) -> bool:
    """Tell whether a type is a class that is saved field by field."""
    kind = typing.get_origin(kind) or kind
    if not isinstance(kind, type):
        return False
    named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return named_tuple or attrs.has(kind) or dataclasses.is_dataclass(kind)


@functools.lru_cache(maxsize=256)
def fields(kind: type) -> tuple[attrs.Attribute[Any], ...]:
    """List what the constructor takes. `name` is the attribute, and `alias` the argument."""
    declared = {field.alias: field for field in attrs.fields(kind)} if attrs.has(kind) else {}
    made = {}
    for argument, parameter in inspect.signature(kind).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise RecordError(f"the constructor of {kind.__name__} must name its arguments")
        field = declared.get(argument)
        name = field.name if field else argument
        with at(argument):
            hint = _annotation(kind, name, field.type if field and field.type else Any)
        # cattrs leaves a missing argument to the constructor, so any default marks it optional.
        default = attrs.NOTHING if parameter.default is parameter.empty else None
        made[name] = attrs.field(type=hint, default=default, alias=argument, kw_only=True)
    return tuple(attrs.fields(attrs.make_class("Fields", made)))


def check_keys(
    given: abc.Collection[str], names: abc.Sequence[str], *, required: abc.Sequence[str]
) -> None:
    """Refuse an object that has an unknown field, or lacks one that has no default."""
    for key in given:
        if key not in names:
            close = difflib.get_close_matches(key[:100].lower(), names, n=1)
            hint = f"did you mean {show(close[0])}?" if close else "is it from a later release?"
            raise RecordError(f"there is no field {show(key)}; {hint}")
    for name in required:
        if name not in given:
            raise RecordError(f"the field {show(name)} is missing")


def _annotation(kind: type, name: str, otherwise: Any) -> Any:
    """Resolve one annotation, so that those of fields that are not saved can do no harm."""
    for owner in kind.__mro__:
        annotations = inspect.get_annotations(owner)
        if name in annotations:
            module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
            nested = {key: value for key, value in vars(owner).items() if isinstance(value, type)}
            names = ChainMap(module, nested, {owner.__name__: owner}, _LIKELY_NAMES)
            holder = type("Holder", (), {"__annotations__": {name: annotations[name]}})
            return typing.get_type_hints(holder, {}, dict(names))[name]
    return otherwise
