"""What a class says of itself: its constructor's arguments, their types and limits, its words."""

from __future__ import annotations

import enum
import functools
import inspect
import math
import re
import sys
import types
import typing
from collections import ChainMap, abc
from contextlib import suppress
from fractions import Fraction
from typing import Any, Final, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin

import boardrules
from boardrules import topology
from boardrules.core._checks import OneOf, Whole
from boardrules.core._fields import Field, fields_of
from boardrules.records._json import RecordError

Schema: TypeAlias = dict[str, Any]
Choices: TypeAlias = abc.Callable[[abc.Iterable[object]], Schema]

MISSING = inspect.Parameter.empty
SEQUENCES = (tuple, abc.Sequence, abc.Collection, abc.Iterable)
SETS = (frozenset, abc.Set)

# Annotations often name these through an import under `if TYPE_CHECKING`.
_LIKELY_NAMES = ChainMap(
    {"Fraction": Fraction}, vars(boardrules), vars(topology), vars(abc), vars(typing)
)
_signature, _annotations = inspect.signature, inspect.get_annotations
if sys.version_info >= (3, 14):
    from annotationlib import Format

    # Annotations are evaluated on demand. With this format, a name that is missing is not an error.
    _signature = functools.partial(inspect.signature, annotation_format=Format.FORWARDREF)
    _annotations = functools.partial(inspect.get_annotations, format=Format.FORWARDREF)

_SECTION = re.compile(r"^([A-Z][a-z]+(?: [A-Za-z]+)?):\n((?:[ \t]+.*\n?|\n)*)", re.MULTILINE)
_ENTRY = re.compile(r"^ {1,4}(\w+)(?: \(.*?\))?: (.*(?:\n {5,}.*)*)", re.MULTILINE)
_BOUNDS = {">=": "minimum", "<=": "maximum", ">": "exclusiveMinimum", "<": "exclusiveMaximum"}
_ANCHORS = {"fullmatch": "^(?:{})$", "match": "^(?:{})", "search": "{}"}
_MOST_LISTED = 1000


class Argument(NamedTuple):
    """One argument of a class's constructor, with the field that keeps it."""

    owner: Any
    parameter: inspect.Parameter
    field: Field | None

    @property
    def attribute(self) -> str:
        """The name under which a value keeps it."""
        return self.field.name if self.field else self.parameter.name

    @property
    def required(self) -> bool:
        """Whether it must be given."""
        return self.parameter.default is MISSING

    @property
    def is_memory(self) -> bool:
        """Whether, in a house rule, it is something remembered and not an option."""
        return self.attribute.startswith("_") or bool(self.field and self.field.is_memory)

    @property
    def default(self) -> object:
        """Its default, or `MISSING` if it has none or that depends on other fields."""
        declared: Any = self.field and self.field.declared
        default = getattr(declared, "default", None)
        factory = getattr(default, "factory", getattr(declared, "default_factory", None))
        if not callable(factory):
            return self.parameter.default
        return MISSING if getattr(default, "takes_self", False) else factory()

    @property
    def kind(self) -> Any:
        """Its annotation. It is resolved on demand, so a field that is not saved needs none."""
        origin = origin_of(self.owner)
        hint = _field_annotation(origin, self.attribute)
        # In `Hidden[Card]`, a field of the type `tuple[T, ...]` holds cards.
        given = dict(zip(getattr(origin, "__parameters__", ()), get_args(self.owner), strict=False))
        if given and get_origin(hint) and (variables := hint.__parameters__):
            return hint[tuple(given.get(variable, variable) for variable in variables)]
        return given.get(hint, hint) if isinstance(hint, typing.TypeVar) else hint

    @property
    def validator(self) -> object:
        """Its validator, if it is a field of an attrs class that has one."""
        return getattr(self.field and self.field.declared, "validator", None)

    def of(self, value: object) -> object:
        """Return what a value keeps of it, or `MISSING` if the value does not keep it."""
        return getattr(value, self.attribute, MISSING)


def origin_of(kind: Any) -> Any:
    """Return `Hidden` for `Hidden[Card]`, and any plain class itself."""
    return get_origin(kind) or kind


def has_fields(kind: object) -> bool:
    """Tell whether a type is an attrs class, a dataclass or a named tuple."""
    if not isinstance(kind := origin_of(kind), type):
        return False
    return fields_of(kind) is not None or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


def arguments(kind: Any) -> abc.Mapping[str, Argument]:
    """List what a constructor takes, by name. Of two names for one field, the first is kept."""
    return _arguments(kind)


@functools.lru_cache(maxsize=256)
def _arguments(kind: Any) -> abc.Mapping[str, Argument]:
    origin, found = origin_of(kind), dict[str, Argument]()
    fields = {field.alias: field for field in fields_of(origin) or ()}
    for name, parameter in _signature(origin).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise RecordError(f"the constructor of {origin.__name__} must name its arguments")
        if all(name != earlier.attribute for earlier in found.values()):
            found[name] = Argument(kind, parameter, fields.get(name))
    return found


def members(kind: Any) -> tuple[Any, ...]:
    """List the types that a union, an alias, a `NewType` or a base of boards stands for."""
    if (origin := origin_of(kind)) in (Union, types.UnionType, Final):
        return tuple(member for part in get_args(kind) for member in members(part))
    if origin in (topology.Grid, topology.Board):
        grids = topology.SquareGrid, topology.HexGrid
        return grids if origin is topology.Grid else (*grids, topology.Graph)
    for link in ("__supertype__", "__value__"):
        if hasattr(kind, link):
            return members(getattr(kind, link))
    return (kind,)


@functools.lru_cache(maxsize=1024)
def _field_annotation(kind: type, name: str) -> Any:
    declared = (field.declared.type for field in fields_of(kind) or () if field.name == name)
    owner = next((base for base in kind.__mro__ if name in _annotations(base)), kind)
    nested = {key: value for key, value in vars(owner).items() if isinstance(value, type)}
    written = _annotations(owner).get(name, next(declared, None) or Any)
    return _resolved(written, owner.__module__, {owner.__name__: owner, **nested})


def _resolved(annotation: object, module: str, more: dict[str, Any]) -> Any:
    names = ChainMap(getattr(sys.modules.get(module), "__dict__", {}), more, _LIKELY_NAMES)
    holder = type("Holder", (), {"__annotations__": {"it": annotation}})
    return typing.get_type_hints(holder, {}, dict(names))["it"]


def file_settings(kind: Any) -> dict[str, tuple[Any, object]] | None:
    """List the plain keywords of a class method `read(path)`, with annotations and defaults.

    Return `None` for a class whose values are not read from files.
    """
    if not inspect.ismethod(reader := getattr(kind, "read", None)):
        return None
    found = {}
    for name, parameter in _signature(reader).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY:
            with suppress(NameError):  # It names a class that only type checkers import.
                annotation = _resolved(parameter.annotation, reader.__module__, {})
                if _is_plain(annotation):
                    found[name] = annotation, parameter.default
    return found


def _is_plain(annotation: Any) -> bool:
    return all(
        origin_of(kind) in (bool, int, float, str, type(None), Literal)
        or (origin_of(kind) in SEQUENCES + SETS and all(map(_is_plain, get_args(kind)[:1])))
        for kind in members(annotation)
    )


def narrowed(schema: Schema, validator: Any, choices: Choices) -> Schema:
    """Add to a schema what one of our validators, or one of attrs, allows.

    The classes of attrs' validators are private, so they are told by name. `choices` gives the
    schema of some values. A validator that is a plain function adds nothing.
    """
    match type(validator).__name__:
        case "_AndValidator":
            for part in validator._validators:
                schema = narrowed(schema, part, choices)
            return schema
        case "_OptionalValidator":
            schema = narrowed(schema, validator.validator, choices)
            lacks_null = None not in schema.get("enum", [None])
            return schema | {"enum": [*schema["enum"], None]} if lacks_null else schema
        case "_DeepIterable":
            if items := schema.get("items"):
                schema = schema | {"items": narrowed(items, validator.member_validator, choices)}
            return narrowed(schema, validator.iterable_validator, choices)
    limits = _keywords(validator, schema, choices)
    if "type" in schema:  # The annotation decides it.
        limits.pop("type", None)
    if any(key != "enum" and key in schema for key in limits):
        return schema | {"allOf": [*schema.get("allOf", ()), limits]}
    return schema | limits


def _keywords(validator: Any, schema: Schema, choices: Choices) -> Schema:
    if isinstance(validator, Whole):
        kind = ["integer", "null"] if validator.optional else "integer"
        limits = {"type": kind, "minimum": validator.low, "maximum": validator.high}
        return {key: value for key, value in limits.items() if value is not None}
    if isinstance(validator, OneOf):
        return choices(validator.choices)
    length = "Length" if "string" in schema.get("type", ()) else "Items"
    match type(validator).__name__:
        case "_InValidator" if isinstance(validator.options, range):
            return _steps(validator.options, choices)
        case "_InValidator" if isinstance(validator.options, tuple | abc.Set | enum.EnumType):
            return choices(validator.options)
        case "_NumberValidator" if isinstance(bound := validator.bound, int | float):
            return {_BOUNDS[validator.compare_op]: bound} if abs(bound) < math.inf else {}
        case "_MinLengthValidator":
            return {f"min{length}": validator.min_length}
        case "_MaxLengthValidator":
            return {f"max{length}": validator.max_length}
        case "_MatchesReValidator" if validator.pattern.flags == re.UNICODE:
            anchors = _ANCHORS[validator.match_func.__name__]
            return {"pattern": anchors.format(validator.pattern.pattern)}
    return {}


def _steps(allowed: range, choices: Choices) -> Schema:
    step = abs(allowed.step)
    if not allowed or (step > 1 and not allowed[_MOST_LISTED:]):
        return choices(allowed)
    low, high = sorted((allowed[0], allowed[-1]))
    every = {"multipleOf": step} if step > 1 and low % step == 0 else {}
    return {"type": "integer", "minimum": low, "maximum": high, **every}


def summary(subject: object) -> str:
    """Return a docstring's paragraphs before its first section or example, each on one line."""
    text = _SECTION.split(_docstring(subject))[0].split(">>>")[0]
    return "\n\n".join(" ".join(part.split()) for part in text.split("\n\n") if part.strip())


def descriptions(subject: object) -> dict[str, str]:
    """Return what a docstring's sections Attributes and Args say of each name."""
    return {
        name: " ".join(text.split())
        for title, body in _SECTION.findall(_docstring(subject))
        if title in ("Attributes", "Args")
        for name, text in _ENTRY.findall(body)
    }


def _docstring(subject: object) -> str:
    text = subject.__doc__ or ""
    # A dataclass or a named tuple that has no docstring is given its signature for one.
    return "" if text.startswith(f"{getattr(subject, '__name__', '')}(") else inspect.cleandoc(text)
