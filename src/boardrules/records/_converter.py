"""Values as plain data and back, by their annotations. Nothing is coerced."""

from __future__ import annotations

import enum
import itertools
from collections import abc
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

from boardrules.core._checks import as_int
from boardrules.core._errors import BoardRulesError
from boardrules.records import _scalars
from boardrules.records._errors import at, under
from boardrules.records._fields import (
    Field,
    build,
    check_keys,
    container,
    fields,
    has_fields,
    item_kinds,
    members,
)
from boardrules.records._grids import STAND_INS, stand_in
from boardrules.records._json import RecordError, lay_out, show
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


class Converter:
    """Writes values as plain data, and reads them within some limits."""

    def __init__(self, limits: Limits = NO_LIMITS) -> None:
        self.limits = limits

    def write(self, value: Any, kind: Any = Any) -> object:
        """Write a value. Its own type says how, and `kind` says where a tag is needed."""
        if isinstance(value, enum.Enum):
            return value.name
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Fraction):
            return str(value)
        if type(value) in STAND_INS:
            return self.write(stand_in(value))
        if has_fields(type(value)):
            classes, own = _classes_in(kind), type(value)
            data = {TAG: own.__name__} if len(classes) > 1 else {}
            generic = next((each for each in classes if get_origin(each) is own), own)
            return data | self.write_fields(value, fields(generic))
        if isinstance(value, tuple | abc.Set):
            return self.write_items(value, kind)
        if (number := as_int(value)) is not None:
            return number
        raise _unsupported(type(value))

    def write_fields(self, value: object, chosen: Iterable[Field]) -> dict[str, object]:
        """Write some fields of a value, under the names that its constructor takes."""
        data = {}
        for field in chosen:
            with at(field.argument):
                data[field.argument] = self.write(getattr(value, field.attribute), field.kind)
        return data

    def write_items(self, items: abc.Collection[object], kind: Any) -> list[object]:
        """Write a collection. A set is sorted, as its own order changes between processes."""
        kind = next(filter(container, members(kind)), tuple)
        kinds = itertools.chain(item_kinds(kind, len(items)), itertools.repeat(Any))
        data = []
        for index, (item, item_kind) in enumerate(zip(items, kinds, strict=False)):
            with at(f"[{index}]"):
                data.append(self.write(item, item_kind))
        return sorted(data, key=_set_order) if isinstance(items, abc.Set) else data

    def read(self, data: object, kind: Any) -> Any:
        """Build a value of this type from parsed JSON, or raise `RecordError`."""
        if kind in _PLAIN:
            return _PLAIN[kind](data)
        self.limits.check_time()
        origin = get_origin(kind) or kind
        if origin in STAND_INS:
            return self.read(data, STAND_INS[origin]).build()
        if has_fields(origin):
            return self.read_fields(read_object(data), kind)
        if isinstance(kind, type) and issubclass(kind, enum.Enum):
            return read_choice(data, kind.__members__.items())
        if origin is Literal:
            return read_choice(data, ((self.write(choice), choice) for choice in get_args(kind)))
        if container(kind):
            return self._read_items(read_list(data), kind)
        if members(kind) != (kind,):
            return self._read_union(data, kind)
        raise _unsupported(kind)

    def read_fields(self, data: dict[str, object], kind: Any, /, **arguments: object) -> Any:
        """Build an instance. A missing field takes its value in `arguments`, or its default."""
        known = {field.argument: field for field in fields(kind)}
        required = (name for name in known if known[name].required and name not in arguments)
        check_keys(data, known, required=required)
        for name, value in data.items():
            try:
                arguments[name] = self.read(value, known[name].kind)
            except Exception as error:
                raise under(name, error) from None
        return build(get_origin(kind) or kind, arguments)

    def _read_items(self, data: list[object], kind: Any) -> object:
        if len(data) > MAX_ITEMS:
            raise RecordError(f"a list in the rules holds at most {MAX_ITEMS:,}, not {len(data):,}")
        kinds = item_kinds(kind, len(data))
        if len(kinds) != len(data):
            raise wrong_value(f"a list of {len(kinds)}", data)
        items: list[object] = []
        try:
            for item, item_kind in zip(data, kinds, strict=True):
                items.append(self.read(item, item_kind))
        except Exception as error:
            raise under(f"[{len(items)}]", error) from None
        return frozenset(items) if container(kind) is frozenset else tuple(items)

    def _read_union(self, data: object, kind: Any) -> object:
        if isinstance(data, dict) and TAG in data and _classes_in(kind):
            with at(TAG):
                member = read_choice(data[TAG], ((m.__name__, m) for m in _classes_in(kind)))
            return self.read(untagged(data), member)
        errors = []
        # The type that the data already has comes first, so that `float | int` keeps 6 whole.
        for member in sorted(members(kind), key=lambda member: member is not type(data)):
            try:
                return self.read(data, member)
            except BoardRulesError as error:
                errors.append(under("", error))
        got = f", got {show(data)}"
        # A member of the right shape has a better message than those that refused the whole value.
        for fault in sorted(errors, key=lambda fault: not fault.place):
            if fault.place or not fault.reason.endswith(got):
                raise fault
        wanted = (fault.reason.removeprefix("expected ").removesuffix(got) for fault in errors)
        raise wrong_value(" or ".join(dict.fromkeys(wanted)), data)


unstructure = Converter().write
structure = Converter().read


def untagged(data: dict[str, object]) -> dict[str, object]:
    """Return the fields of an object, without the name of its class."""
    return {key: item for key, item in data.items() if key != TAG}


def _set_order(item: object) -> tuple[float, str]:
    return (item, "") if isinstance(item, int | float) else (0, lay_out(item))


def _unsupported(kind: Any) -> RecordError:
    return RecordError(
        f"a record cannot hold a {getattr(kind, '__name__', kind)}; use numbers, text, enums, "
        "fractions, tuples, frozensets, cells, grids, graphs, CellSet, or attrs classes or "
        "dataclasses of those"
    )


def _classes_in(kind: Any) -> list[Any]:
    return [member for member in members(kind) if has_fields(member)]
