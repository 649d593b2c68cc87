"""The JSON Schema of a class, from the annotations and validators that also read its JSON."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args, get_origin

import attrs

from boardrules.core._checks import OneOf, Whole
from boardrules.core._errors import BoardRulesError
from boardrules.records._converter import TAG, unstructure
from boardrules.records._fields import Field, container, fields, has_fields, members
from boardrules.records._grids import STAND_INS
from boardrules.ui import _docstrings, _files

Schema: TypeAlias = dict[str, Any]

_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_FRACTION = {"type": ["string", "integer"], "pattern": "^-?[0-9]+(/0*[1-9][0-9]*)?$"}
_BOUNDS = {">=": "minimum", "<=": "maximum", ">": "exclusiveMinimum", "<": "exclusiveMaximum"}
_LONGEST_TITLE = 40


class Writer:
    """Writes the parts of one schema.

    Attributes:
        definitions: The classes that contain themselves, for the schema's `$defs`.
    """

    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self._open: list[type] = []

    def of_class(self, kind: type, only: Sequence[Field] | None = None) -> Schema:
        """Describe a class that is written field by field, or `only` some of its fields."""
        name = kind.__name__
        if kind in self._open:
            self.definitions.setdefault(name, {})
            return {"$ref": f"#/$defs/{name}"}
        self._open.append(kind)
        listed, words = fields(kind) if only is None else only, _docstrings.entries(kind)
        schema: Schema = {"type": "object", "additionalProperties": False}
        schema["properties"] = {each.argument: self._of_field(kind, each, words) for each in listed}
        if required := [field.argument for field in listed if field.required]:
            schema["required"] = required
        if name in self.definitions:
            self.definitions[name] = dict(schema)
        self._open.pop()
        return schema

    def of_type(self, kind: Any) -> Schema:
        """Describe any annotation. One that says nothing allows anything."""
        origin, options = get_origin(kind) or kind, members(kind)
        if options != (kind,):
            return self._of_union(options)
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if kind is Fraction:
            return {**_FRACTION, "type": list(_FRACTION["type"])}
        if origin in STAND_INS or has_fields(origin):
            return self.of_class(STAND_INS.get(origin, origin)) | self._of_file(origin)
        if origin is Literal or (isinstance(kind, type) and issubclass(kind, enum.Enum)):
            return _choices(get_args(kind) or kind)
        if container(kind):
            parts = get_args(kind)
            if origin is tuple and parts and ... not in parts:
                items = list(map(self.of_type, parts))
                return {
                    "type": "array",
                    "prefixItems": items,
                    "items": False,
                    "minItems": len(parts),
                }
            return {"type": "array", "items": self.of_type(parts[0] if parts else Any)}
        return {}

    def _of_field(self, owner: type, field: Field, words: dict[str, str]) -> Schema:
        schema = self.of_type(field.kind)
        declared = attrs.fields_dict(owner).get(field.attribute) if attrs.has(owner) else None
        for validator in _each(declared and declared.validator):
            schema |= _limits(validator, schema)
        if field.argument in words:
            schema["description"] = words[field.argument]
        for default in _default(owner, field):
            with suppress(BoardRulesError):  # JSON cannot hold it, so it can only be left out.
                schema["default"] = unstructure(default, field.kind)
        return schema

    def _of_union(self, options: tuple[Any, ...]) -> Schema:
        parts = list(map(self.of_type, options))
        if sum(map(has_fields, options)) > 1:
            for option, part in zip(options, parts, strict=True):
                if has_fields(option) and "properties" in part:
                    part["properties"][TAG] = {"const": option.__name__}
        others = [part for part in parts if part != {"type": "null"}]
        if len(others) == len(parts) == 1:
            return parts[0]
        if len(others) != 1 or "type" not in others[0] or "properties" in others[0]:
            return {"anyOf": parts}
        # Forms take `X | None` more easily as one schema.
        (schema,) = others
        types = schema["type"]
        schema["type"] = [types, "null"] if isinstance(types, str) else [*types, "null"]
        return schema | ({"enum": [*schema["enum"], None]} if "enum" in schema else {})

    def _of_file(self, kind: type) -> Schema:
        """Say that a value can be read from a file, and with which settings."""
        reader = _files.reader_of(kind)
        if reader is None:
            return {}
        words = _docstrings.entries(reader)
        settings = {
            name: self.of_type(annotation)
            | {"default": unstructure(default), "description": words.get(name, "")}
            for name, (annotation, default) in _files.settings(reader).items()
        }
        return {"x-file": {"type": "object", "properties": settings}}


def heading(kind: type, name: str) -> Schema:
    """Give a class a title and a description. The title is its docstring's start, if short."""
    description = _docstrings.summary(kind)
    start = re.split(r"[,:.](?:\s|$)", description)[0]
    if not 0 < len(start) <= _LONGEST_TITLE:
        return {"title": in_words(name), "description": description}
    first, _, rest = description.partition("\n\n")
    is_only_a_name = rest and len(first) <= _LONGEST_TITLE
    return {"title": start, "description": rest if is_only_a_name else description}


def in_words(name: str) -> str:
    """Turn a name such as `MoveLimit`, `six-match` or `kuhn_poker:Rules` into words."""
    last = re.split("[.:]", name.removesuffix(":Rules"))[-1]
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", last).strip().capitalize()


def variants(kind: type) -> dict[str, object]:
    """Find the class methods that take nothing and return rules, with the options that they set."""
    found = {}
    for name, member in vars(kind).items():
        if isinstance(member, classmethod) and not name.startswith("_"):
            signature = inspect.signature(getattr(kind, name))
            returned = str(signature.return_annotation).rpartition(".")[2].strip("'\"")
            if not signature.parameters and returned in ("Self", kind.__name__):
                with suppress(BoardRulesError):
                    found[name] = unstructure(getattr(kind, name)())
    return found


def _choices(values: Iterable[object]) -> Schema:
    choices = [unstructure(value) for value in values]
    types = sorted({_PLAIN.get(type(choice), "") for choice in choices})
    if types == ["boolean"] and len(choices) == 2:
        return {"type": "boolean"}
    return {"enum": choices} | ({"type": types[0]} if len(types) == 1 and types[0] else {})


def _each(validator: Any) -> Iterator[Any]:
    """Unpack the validators that attrs has combined."""
    if type(validator).__name__ == "_AndValidator":
        for part in validator._validators:
            yield from _each(part)
    elif validator is not None:
        yield validator


def _limits(validator: Any, known: Schema) -> Schema:
    """Read a range or a choice from one of our validators, or from one of attrs."""
    if isinstance(validator, Whole):
        kind = known.get("type", ["integer", "null"] if validator.optional else "integer")
        limits = {"type": kind, "minimum": validator.low, "maximum": validator.high}
        return {key: value for key, value in limits.items() if value is not None}
    choices = (
        validator.choices if isinstance(validator, OneOf) else getattr(validator, "options", 0)
    )
    if isinstance(choices, range) and choices and choices.step == 1:
        return {"minimum": choices[0], "maximum": choices[-1]}
    if isinstance(choices, tuple | list):
        return _choices(choices)
    keyword = _BOUNDS.get(getattr(validator, "compare_op", ""))
    return {keyword: validator.bound} if keyword and type(validator.bound) in (int, float) else {}


def _default(owner: type, field: Field) -> Iterator[object]:
    """Yield a field's default, unless it has none or it depends on other fields."""
    if field.required:
        return
    if attrs.has(owner) and (declared := attrs.fields_dict(owner).get(field.attribute)):
        default: Any = declared.default
        if type(default) is not attrs.Factory:
            yield default
        elif not default.takes_self:
            yield default.factory()
        return
    made = getattr(owner, "__dataclass_fields__", {}).get(field.attribute)
    if made and made.default_factory is not dataclasses.MISSING:
        yield made.default_factory()
    else:
        yield inspect.signature(owner).parameters[field.argument].default
