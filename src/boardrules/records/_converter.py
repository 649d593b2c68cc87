"""Values as plain data and back, by their annotations. Nothing is coerced."""

from __future__ import annotations

import enum
import itertools
from collections import abc
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

from boardrules.core._checks import as_int
from boardrules.core._errors import BoardRulesError
from boardrules.records import _scalars
from boardrules.records._errors import RecordError, at, under
from boardrules.records._fields import (
    build,
    check_keys,
    container,
    fields,
    has_fields,
    item_kinds,
    members,
)
from boardrules.records._grids import STAND_INS, stand_in
from boardrules.records._json import lay_out, show
from boardrules.records._limits import MAX_ITEMS, NO_LIMITS, Limits
from boardrules.records._scalars import read_choice, read_list, read_object, wrong_value

TAG = "$type"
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
        data = {TAG: type(value).__name__} if len(_classes_in(kind)) > 1 else {}
        return data | _unstructure_fields(value, type(value))
    if isinstance(value, tuple | abc.Set):
        return _unstructure_items(value, kind)
    if (number := as_int(value)) is not None:
        return number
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
        "fractions, tuples, frozensets, cells, grids, graphs, CellSet, or attrs classes or "
        "dataclasses of those"
    )


def structure(data: object, kind: Any, limits: Limits = NO_LIMITS) -> Any:
    """Build a value of this type from parsed JSON, or raise `RecordError`."""
    if kind in _PLAIN:
        return _PLAIN[kind](data)
    limits.check_time()
    origin = get_origin(kind) or kind
    if origin in STAND_INS:
        return structure(data, STAND_INS[origin], limits).build()
    if has_fields(origin):
        return _read_fields(read_object(data), origin, limits)
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return read_choice(data, kind.__members__.items())
    if origin is Literal:
        return read_choice(data, ((unstructure(choice), choice) for choice in get_args(kind)))
    if container(kind):
        return _read_items(read_list(data), kind, limits)
    if members(kind) != (kind,):
        return _read_union(data, kind, limits)
    raise _unsupported(kind)


def _read_fields(data: dict[str, object], kind: type, limits: Limits) -> object:
    """Leave a missing field to its default, so that a file outlives new options."""
    kinds = {field.argument: field.kind for field in fields(kind)}
    check_keys(data, kinds, required=[field.argument for field in fields(kind) if field.required])
    arguments = {}
    for name, value in data.items():
        try:
            arguments[name] = structure(value, kinds[name], limits)
        except Exception as error:
            raise under(name, error) from None
    return build(kind, arguments)


def _read_items(data: list[object], kind: Any, limits: Limits) -> object:
    if len(data) > MAX_ITEMS:
        raise RecordError(f"a list in the rules holds at most {MAX_ITEMS:,}, not {len(data):,}")
    kinds = item_kinds(kind, len(data))
    if len(kinds) != len(data):
        raise wrong_value(f"a list of {len(kinds)}", data)
    items: list[object] = []
    try:
        for item, item_kind in zip(data, kinds, strict=True):
            items.append(structure(item, item_kind, limits))
    except Exception as error:
        raise under(f"[{len(items)}]", error) from None
    return frozenset(items) if container(kind) is frozenset else tuple(items)


def _read_union(data: object, kind: Any, limits: Limits) -> object:
    if isinstance(data, dict) and TAG in data and _classes_in(kind):
        tags = ((member.__name__, member) for member in _classes_in(kind))
        with at(TAG):
            member = read_choice(data[TAG], tags)
        return structure({key: item for key, item in data.items() if key != TAG}, member, limits)
    errors = []
    for member in sorted(members(kind), key=lambda member: _rank(member, data)):
        try:
            return structure(data, member, limits)
        except BoardRulesError as error:
            errors.append(under("", error))
    got = f", got {show(data)}"
    # A member of the right shape knows more than those that refused the value outright.
    for fault in sorted(errors, key=lambda fault: not fault.place):
        if fault.place or not fault.reason.endswith(got):
            raise fault
    wanted = (fault.reason.removeprefix("expected ").removesuffix(got) for fault in errors)
    raise wrong_value(" or ".join(dict.fromkeys(wanted)), data)


def _rank(member: Any, data: object) -> bool:
    """Try first the member that the data already is, so that `float | int` keeps 6 whole."""
    return member is not type(data)


def _classes_in(kind: Any) -> list[Any]:
    return [member for member in members(kind) if has_fields(member)]
