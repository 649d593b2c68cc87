"""What annotations say: the fields of a class, the members of a union, the items of a tuple."""

from __future__ import annotations

import dataclasses
import difflib
import functools
import inspect
import re
import sys
import types
import typing
from collections import ChainMap, abc
from fractions import Fraction
from typing import Any, Final, NamedTuple, Union, get_args, get_origin

import attrs

import boardrules
from boardrules import topology
from boardrules.records._errors import under
from boardrules.records._json import RecordError, show

# Annotations often name these through an import under `if TYPE_CHECKING`.
_LIKELY_NAMES = ChainMap(
    {"Fraction": Fraction}, vars(boardrules), vars(topology), vars(abc), vars(typing)
)

if sys.version_info >= (3, 14):
    from annotationlib import Format

    # Annotations are evaluated on demand. With this format, a name that is missing is no error.
    _signature = functools.partial(inspect.signature, annotation_format=Format.FORWARDREF)
    _annotations = functools.partial(inspect.get_annotations, format=Format.FORWARDREF)
else:
    _signature, _annotations = inspect.signature, inspect.get_annotations

_FIRST_WORD = re.compile(r"(?:\w+Error: )?(?:Length of |each of (?:the )?)?['`]?(\w+)((?:\.\w+)*)")
_SEQUENCES = (tuple, abc.Sequence, abc.Collection, abc.Iterable)
_SETS = (frozenset, abc.Set)


class Field(NamedTuple):
    """One argument of a constructor, with the attribute that keeps it."""

    argument: str
    attribute: str
    default: object
    owner: Any

    @property
    def required(self) -> bool:
        """Whether it has no default."""
        return self.default is inspect.Parameter.empty

    @property
    def kind(self) -> Any:
        """Its annotation. It is resolved on demand, so a field that is not saved needs none."""
        origin = get_origin(self.owner)
        hint = _annotation(origin or self.owner, self.attribute)
        # In `Hidden[Card]`, a field of the type `tuple[T, ...]` holds cards.
        given = dict(zip(getattr(origin, "__parameters__", ()), get_args(self.owner), strict=False))
        if given and get_origin(hint) and (variables := hint.__parameters__):
            return hint[tuple(given.get(variable, variable) for variable in variables)]
        return given.get(hint, hint) if isinstance(hint, typing.TypeVar) else hint


def has_fields(kind: object) -> bool:
    """Tell whether a type is a class that is saved field by field."""
    kind = get_origin(kind) or kind
    if not isinstance(kind, type):
        return False
    named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return named_tuple or attrs.has(kind) or dataclasses.is_dataclass(kind)


def fields(kind: Any) -> tuple[Field, ...]:
    """List what the constructor of an attrs class, a dataclass or a named tuple takes."""
    if origin := get_origin(kind):
        return tuple(field._replace(owner=kind) for field in _fields(origin))
    return _fields(kind)


@functools.lru_cache(maxsize=256)
def _fields(kind: type) -> tuple[Field, ...]:
    attributes = (
        {field.alias: field.name for field in attrs.fields(kind)} if attrs.has(kind) else {}
    )
    found = []
    for name, parameter in _signature(kind).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise RecordError(f"the constructor of {kind.__name__} must name its arguments")
        found.append(Field(name, attributes.get(name, name), parameter.default, kind))
    return tuple(found)


def build(kind: type, arguments: dict[str, object]) -> Any:
    """Call a constructor. If it refuses, the place is the field that its message begins with."""
    try:
        return kind(**arguments)
    except Exception as error:
        places = {field.attribute: field.argument for field in fields(kind)}
        places |= {name: name for name in places.values()}
        word = _FIRST_WORD.match(under("", error).reason)
        place = places[word[1]] + word[2] if word and word[1] in places else ""
        raise under(place, error) from None


def members(kind: Any) -> tuple[Any, ...]:
    """List the types that a union, an alias, a `NewType` or a base of boards stands for."""
    if get_origin(kind) in (Union, types.UnionType, Final):
        return tuple(member for part in get_args(kind) for member in members(part))
    if (origin := get_origin(kind) or kind) in (topology.Grid, topology.Board):
        grids = topology.SquareGrid, topology.HexGrid
        return grids if origin is topology.Grid else (*grids, topology.Graph)
    for link in ("__supertype__", "__value__"):
        if hasattr(kind, link):
            return members(getattr(kind, link))
    return (Any,) if isinstance(kind, typing.TypeVar) else (kind,)


def container(kind: Any) -> type[tuple[Any, ...] | frozenset[Any]] | None:
    """Return the immutable class for an annotation that is a collection."""
    origin = get_origin(kind) or kind
    return tuple if origin in _SEQUENCES else frozenset if origin in _SETS else None


def item_kinds(kind: Any, length: int) -> tuple[Any, ...]:
    """Give the type of each item of a collection. A tuple of fixed length ignores `length`."""
    arguments = get_args(kind)
    if get_origin(kind) is tuple and ... not in arguments:
        return arguments
    return (arguments[0] if arguments else Any,) * length


def check_keys(
    given: abc.Collection[str], names: abc.Collection[str], *, required: abc.Iterable[str]
) -> None:
    """Refuse an object that has an unknown field, or lacks one that has no default."""
    for key in given:
        if key not in names:
            close = difflib.get_close_matches(key[:100].lower(), names, n=1, cutoff=0.7)
            hint = f"did you mean {show(close[0])}?" if close else "is it from a later release?"
            raise RecordError(f"there is no field {show(key)}; {hint}")
    for name in required:
        if name not in given:
            raise RecordError(f"the field {show(name)} is missing")


@functools.lru_cache(maxsize=1024)
def _annotation(kind: type, name: str) -> Any:
    declared = attrs.fields_dict(kind).get(name) if attrs.has(kind) else None
    otherwise = declared.type if declared and declared.type else Any
    owner = next((base for base in kind.__mro__ if name in _annotations(base)), kind)
    written = _annotations(owner).get(name, otherwise)
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    nested = {key: value for key, value in vars(owner).items() if isinstance(value, type)}
    names = ChainMap(module, nested, {owner.__name__: owner}, _LIKELY_NAMES)
    holder = type("Holder", (), {"__annotations__": {name: written}})
    return typing.get_type_hints(holder, {}, dict(names))[name]
