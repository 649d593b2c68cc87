"""Rules as plain data and back, by their annotations: a cattrs converter that never coerces."""

from __future__ import annotations

import enum
import functools
import itertools
from collections import abc
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn_from_attrs

from boardrules.core._errors import BoardRulesError
from boardrules.records import _scalars
from boardrules.records._errors import RecordError, at, under
from boardrules.records._fields import (
    check_keys,
    container,
    fields,
    has_fields,
    item_kinds,
    members,
)
from boardrules.records._grids import STAND_INS, stand_in
from boardrules.records._json import lay_out, show
from boardrules.records._scalars import misfit, read_choice, read_list, read_object

Reader: TypeAlias = Callable[[Any, Any], Any]

MAX_ITEMS = 100_000

_TAG = "$type"
_PLAIN: dict[Any, Callable[[object], object]] = {
    int: _scalars.read_int,
    bool: _scalars.read_bool,
    str: _scalars.read_text,
    float: _scalars.read_float,
    Fraction: _scalars.read_fraction,
    type(None): _scalars.read_none,
    object: _scalars.read_unannotated,
    Any: _scalars.read_unannotated,
}


def structure(data: object, kind: Any) -> Any:
    """Build a value of this type from parsed JSON, or raise `RecordError`."""
    return _converter().structure(data, kind)


def unstructure(value: Any, kind: Any = Any) -> object:
    """Write a value as plain data. Its own type says how; `kind` says where a tag is needed."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Fraction):
        return str(value)
    if type(value) in STAND_INS:
        return unstructure(stand_in(value))
    if has_fields(type(value)):
        data = {_TAG: type(value).__name__} if len(_classes_in(kind)) > 1 else {}
        return data | _unstructure_fields(value, type(value))
    if isinstance(value, tuple | abc.Set):
        return _unstructure_items(value, kind)
    raise _unsupported(type(value))


def _unstructure_fields(value: object, kind: type) -> dict[str, object]:
    data = {}
    for field in fields(kind):
        with at(field.argument):
            data[field.argument] = unstructure(getattr(value, field.attribute), field.kind)
    return data


def _unstructure_items(items: abc.Collection[object], kind: Any) -> list[object]:
    kind = next(filter(container, members(kind)), tuple)
    kinds = itertools.chain(item_kinds(kind, len(items)), itertools.repeat(Any))
    data = []
    for index, (item, item_kind) in enumerate(zip(items, kinds, strict=False)):
        with at(f"[{index}]"):
            data.append(unstructure(item, item_kind))
    # A set's own order changes from one process to the next.
    return sorted(data, key=_set_order) if isinstance(items, abc.Set) else data


def _set_order(item: object) -> tuple[float, str]:
    return (item, "") if isinstance(item, int | float) else (0, lay_out(item))


def _unsupported(kind: Any) -> RecordError:
    return RecordError(
        f"a record cannot hold a {getattr(kind, '__name__', kind)}; use numbers, text, enums, "
        "fractions, tuples, frozensets, SquareGrid, HexGrid, CellSet, or attrs classes or "
        "dataclasses of those"
    )


@functools.cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()

    def reader(kind: Any) -> Reader:
        origin = get_origin(kind) or kind
        if kind in _PLAIN:
            return _read_plain
        if origin in STAND_INS:
            return lambda data, _: structure(data, STAND_INS[origin]).build()
        return _class_reader(origin, converter) if has_fields(kind) else _read_compound

    # cattrs has lenient hooks for these classes and their subclasses, which outrank a factory.
    for lenient in (int, str, float, bytes, enum.Enum):
        converter.register_structure_hook(lenient, _read_plain)
    converter.register_structure_hook_factory(lambda kind: True, reader)
    return converter


def _read_plain(data: object, kind: Any) -> object:
    return _PLAIN[kind](data) if kind in _PLAIN else _read_compound(data, kind)


def _read_compound(data: object, kind: Any) -> object:
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return read_choice(data, kind.__members__.items())
    if get_origin(kind) is Literal:
        return read_choice(data, ((unstructure(choice), choice) for choice in get_args(kind)))
    if container(kind):
        return _read_items(read_list(data), kind)
    if members(kind) != (kind,):
        return _read_union(data, kind)
    raise _unsupported(kind)


def _class_reader(kind: type, converter: cattrs.Converter) -> Reader:
    names = [field.argument for field in fields(kind)]
    required = [field.argument for field in fields(kind) if field.required]
    # cattrs takes attrs fields. It leaves a missing one to the constructor, so any default will do.
    declared = {
        field.argument: attrs.field(type=field.kind, default=None, alias=field.argument)
        for field in fields(kind)
    }
    # Each field's hook is found when it is needed, so that a class may contain itself.
    late: dict[str, Any] = dict.fromkeys(names, cattrs.override(struct_hook=structure))
    listed = list(attrs.fields(attrs.make_class("Fields", declared)))
    build: Reader = make_dict_structure_fn_from_attrs(listed, kind, converter, **late)

    def read(data: object, _: object) -> object:
        given = read_object(data)
        check_keys(given, names, required=required)
        try:
            return build(given, kind)
        except cattrs.ClassValidationError as group:
            in_fields, in_constructor = group.group_exceptions()
            if in_fields:
                error, note = in_fields[0]
                raise under(note.name, error) from None
            raise under("", in_constructor[0]) from None

    return read


def _read_items(data: list[object], kind: Any) -> object:
    if len(data) > MAX_ITEMS:
        raise RecordError(f"a list in the rules holds at most {MAX_ITEMS:,}, not {len(data):,}")
    kinds = item_kinds(kind, len(data))
    if len(kinds) != len(data):
        raise misfit(f"a list of {len(kinds)}", data)
    items: list[object] = []
    try:
        for item, item_kind in zip(data, kinds, strict=True):
            items.append(structure(item, item_kind))
    except BoardRulesError as error:
        raise under(f"[{len(items)}]", error) from None
    return frozenset(items) if container(kind) is frozenset else tuple(items)


def _read_union(data: object, kind: Any) -> object:
    if isinstance(data, dict) and _TAG in data and _classes_in(kind):
        tags = ((member.__name__, member) for member in _classes_in(kind))
        with at(_TAG):
            member = read_choice(data[_TAG], tags)
        return structure({key: item for key, item in data.items() if key != _TAG}, member)
    errors = []
    for member in sorted(members(kind), key=lambda member: _rank(member, data)):
        try:
            return structure(data, member)
        except BoardRulesError as error:
            errors.append(under("", error))
    got = f", got {show(data)}"
    # A member of the right shape knows more than those that refused the value outright.
    for fault in errors:
        if fault.place or not fault.reason.endswith(got):
            raise fault
    wanted = (fault.reason.removeprefix("expected ").removesuffix(got) for fault in errors)
    raise misfit(" or ".join(dict.fromkeys(wanted)), data)


def _rank(member: Any, data: object) -> bool:
    """Try first the member that the data already is, so that `float | int` keeps 6 whole."""
    return member is not type(data)


def _classes_in(kind: Any) -> list[Any]:
    return [member for member in members(kind) if has_fields(member)]
