"""Inspecting a class: its constructor's arguments, their types and limits, and its docstring."""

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
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar, Union, get_args, get_origin

import boardrules
from boardrules import topology
from boardrules.core._checks import OneOf, Whole
from boardrules.core._fields import fields_of
from boardrules.records._json import RecordError, at

Schema: TypeAlias = dict[str, Any]
Choices: TypeAlias = abc.Callable[[abc.Iterable[object]], Schema]

F = TypeVar("F")

_cached: abc.Callable[[F], F] = functools.lru_cache(maxsize=1024)  # type: ignore[assignment]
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
_STARRED = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD


class Argument(NamedTuple):
    """One argument of a constructor or a function.

    Attributes:
        attribute: The name under which a value keeps it.
        declared: The `attrs.Attribute` or `dataclasses.Field` that it fills, if any.
        is_memory: Whether, in a house rule, it is something remembered and not an option.
    """

    parameter: inspect.Parameter
    attribute: str
    declared: Any
    is_memory: bool

    @property
    def required(self) -> bool:
        """Whether it must be given."""
        return self.parameter.default is MISSING

    @property
    def default(self) -> object:
        """Its default, or `MISSING` if it has none or that depends on other fields."""
        default = getattr(self.declared, "default", None)
        factory = getattr(default, "factory", getattr(self.declared, "default_factory", None))
        if not callable(factory):
            return self.parameter.default
        return MISSING if getattr(default, "takes_self", False) else factory()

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


@_cached
def arguments(kind: Any) -> abc.Mapping[str, Argument]:
    """List what a constructor or a function takes. Of two names for a field, the first is kept."""
    origin, found = origin_of(kind), dict[str, Argument]()
    listed = fields_of(origin) if isinstance(origin, type) else None
    fields = {field.alias: field for field in listed or ()}
    for name, parameter in _signature(origin).parameters.items():
        if isinstance(origin, type) and parameter.kind in _STARRED:
            raise RecordError(f"the constructor of {origin.__name__} must name its arguments")
        if all(name != earlier.attribute for earlier in found.values()):
            field = fields.get(name)
            attribute, declared = (field.name, field.declared) if field else (name, None)
            is_memory = attribute.startswith("_") or bool(field and field.is_memory)
            found[name] = Argument(parameter, attribute, declared, is_memory)
    return found


@_cached
def annotation(kind: Any, name: str) -> Any:
    """Return the type of an argument. It is resolved on demand, so one not saved needs none."""
    argument, owner = arguments(kind)[name], origin_of(kind)
    written, local = argument.parameter.annotation, {}
    if isinstance(owner, type):
        bases = (base for base in owner.__mro__ if argument.attribute in _annotations(base))
        owner, otherwise = next(bases, owner), getattr(argument.declared, "type", None) or Any
        written = _annotations(owner).get(argument.attribute, otherwise)
        nested = {key: value for key, value in vars(owner).items() if isinstance(value, type)}
        local = {owner.__name__: owner, **nested}
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    holder = type("Holder", (), {"__annotations__": {name: written}})
    with at(name, catch=Exception):  # An annotation is code, which may name anything.
        hint = typing.get_type_hints(holder, {}, dict(ChainMap(module, local, _LIKELY_NAMES)))[name]
    if hint is Any and isinstance(whole := getattr(argument.declared, "validator", None), Whole):
        return int | None if whole.optional else int
    # In `Hidden[Card]`, a field of the type `tuple[T, ...]` holds cards.
    given = dict(zip(getattr(get_origin(kind), "__parameters__", ()), get_args(kind), strict=False))
    if given and get_origin(hint) and (variables := hint.__parameters__):
        return hint[tuple(given.get(variable, variable) for variable in variables)]
    return given.get(hint, hint) if isinstance(hint, TypeVar) else hint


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


def file_settings(kind: Any) -> list[str] | None:
    """List the keywords of a class method `read(path)` that take plain values.

    Return `None` for a class whose values are not read from files.
    """
    if not inspect.ismethod(reader := getattr(kind, "read", None)):
        return None
    found = []
    for name, argument in arguments(reader).items():
        with suppress(RecordError):  # It names a class that only type checkers import.
            is_keyword = argument.parameter.kind is inspect.Parameter.KEYWORD_ONLY
            found += [name] if is_keyword and _is_plain(annotation(reader, name)) else []
    return found


def _is_plain(hint: Any) -> bool:
    return all(
        origin_of(kind) in (bool, int, float, str, type(None), Literal)
        or (origin_of(kind) in SEQUENCES + SETS and all(map(_is_plain, get_args(kind)[:1])))
        for kind in members(hint)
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
        limits = {"minimum": validator.low, "maximum": validator.high}
        return {key: value for key, value in limits.items() if value is not None}
    if isinstance(validator, OneOf):
        return choices(validator.choices)
    length = "Length" if "string" in schema.get("type", ()) else "Items"
    match type(validator).__name__:
        case "_InValidator" if isinstance(validator.options, range):
            return _steps(validator.options, schema, choices)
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


def _steps(allowed: range, schema: Schema, choices: Choices) -> Schema:
    step = abs(allowed.step)
    if not allowed or (step > 1 and not allowed[_MOST_LISTED:]):
        return choices(allowed)
    low, high = sorted((allowed[0], allowed[-1]))
    needs_step = step > 1 or "integer" not in schema.get("type", ())
    every = {"multipleOf": step} if needs_step and low % step == 0 else {}
    return {"minimum": low, "maximum": high, **every}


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


def in_words(name: str) -> str:
    """Turn a name such as `MoveLimit`, `six-match` or `kuhn_poker:Rules` into words."""
    last = re.split("[.:]", name.removesuffix(":Rules"))[-1]
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", last).strip().capitalize()


def _docstring(subject: object) -> str:
    text = subject.__doc__ or ""
    # A dataclass or a named tuple that has no docstring is given its signature for one.
    return "" if text.startswith(f"{getattr(subject, '__name__', '')}(") else inspect.cleandoc(text)
