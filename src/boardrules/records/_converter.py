"""Rules as plain data and back, by their annotations: a cattrs converter that never coerces."""

from __future__ import annotations

import enum
import functools
import types
from collections import abc
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn_from_attrs

from boardrules.records import _scalars
from boardrules.records._errors import RecordError, at, under
from boardrules.records._fields import check_keys, fields, has_fields
from boardrules.records._json import lay_out, show
from boardrules.records._scalars import misfit, read_choice, read_list, read_object
from boardrules.topology import Hex, HexGrid, Square, SquareGrid

Reader: TypeAlias = Callable[[Any, Any], Any]

_TAG = "$type"
_SEQUENCES = (tuple, abc.Sequence, abc.Collection, abc.Iterable)
_SETS = (frozenset, abc.Set)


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
    if isinstance(value, SquareGrid | HexGrid):
        return unstructure(_describe_grid(value))
    if has_fields(type(value)):
        data = {_TAG: type(value).__name__} if len(_classes_in(kind)) > 1 else {}
        return data | _unstructure_fields(value)
    if isinstance(value, tuple | abc.Set):
        return _unstructure_items(value, kind)
    raise _unsupported(type(value))


def _unstructure_fields(value: object) -> dict[str, object]:
    data = {}
    for field in fields(type(value)):
        with at(field.alias):
            data[field.alias] = unstructure(getattr(value, field.name), field.type)
    return data


def _unstructure_items(items: abc.Collection[object], kind: Any) -> list[object]:
    kind = next((part for part in _members(kind) if _is_collection(part)), tuple)
    data = []
    for index, (item, item_kind) in enumerate(zip(items, _kinds(kind, len(items)), strict=False)):
        with at(f"[{index}]"):
            data.append(unstructure(item, item_kind))
    # A set's own order changes from one process to the next.
    return sorted(data, key=_set_order) if isinstance(items, abc.Set) else data


def _set_order(item: object) -> tuple[float, str]:
    return (item, "") if isinstance(item, int | float) else (0, lay_out(item))


def _unsupported(kind: Any) -> RecordError:
    return RecordError(
        f"a record cannot hold a {getattr(kind, '__name__', kind)}; use numbers, text, enums, "
        "fractions, tuples, frozensets, grids, or attrs classes or dataclasses of those"
    )


@functools.cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()
    plain: dict[Any, Callable[[object], object]] = {
        int: _scalars.read_int,
        bool: _scalars.read_bool,
        str: _scalars.read_text,
        float: _scalars.read_float,
        Fraction: _scalars.read_fraction,
        type(None): _scalars.read_none,
        object: _scalars.read_unannotated,
        Any: _scalars.read_unannotated,
        SquareGrid: lambda data: structure(data, _Squares).build(),
        HexGrid: lambda data: structure(data, _Hexes).build(),
    }

    def reader(kind: Any) -> Reader:
        if kind in plain:
            return lambda data, _: plain[kind](data)
        if has_fields(kind):
            return _class_reader(get_origin(kind) or kind, converter)
        return _read_compound

    # cattrs looks a hook up by class before it asks a factory, so both ways must lead here.
    converter.register_structure_hook_factory(lambda kind: True, reader)
    for kind in (int, bool, str, float, Fraction):
        converter.register_structure_hook(kind, reader(kind))
    converter.register_structure_hook(enum.Enum, _read_compound)
    return converter


def _read_compound(data: object, kind: Any) -> object:
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return read_choice(data, kind.__members__.items())
    if get_origin(kind) is Literal:
        return read_choice(data, ((unstructure(choice), choice) for choice in get_args(kind)))
    if _is_collection(kind):
        return _read_items(read_list(data), kind)
    if _members(kind) != (kind,):
        return _read_union(data, kind)
    raise _unsupported(kind)


def _class_reader(kind: type, converter: cattrs.Converter) -> Reader:
    # Each field's hook is found when it is needed, so that a class may contain itself.
    late = cattrs.override(struct_hook=structure)
    listed = [field.evolve(name=field.alias) for field in fields(kind)]
    names = [field.name for field in listed]
    required = [field.name for field in listed if field.default is attrs.NOTHING]
    overrides: dict[str, Any] = dict.fromkeys(names, late)
    build: Reader = make_dict_structure_fn_from_attrs(listed, kind, converter, **overrides)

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
    kinds = _kinds(kind, len(data))
    if len(kinds) != len(data):
        raise misfit(f"a list of {len(kinds)}", data)
    items: list[object] = []
    try:
        for item, item_kind in zip(data, kinds, strict=True):
            items.append(structure(item, item_kind))
    except RecordError as error:
        raise under(f"[{len(items)}]", error) from None
    return frozenset(items) if (get_origin(kind) or kind) in _SETS else tuple(items)


def _read_union(data: object, kind: Any) -> object:
    if isinstance(data, dict) and _TAG in data and _classes_in(kind):
        tags = ((member.__name__, member) for member in _classes_in(kind))
        with at(_TAG):
            member = read_choice(data[_TAG], tags)
        return structure({key: item for key, item in data.items() if key != _TAG}, member)
    errors = []
    for member in _members(kind):
        try:
            return structure(data, member)
        except RecordError as error:
            errors.append(error)
    got = f", got {show(data)}"
    # A member of the right shape knows more than those that refused the value outright.
    for fault in errors:
        if fault.place or not fault.reason.endswith(got):
            raise fault
    wanted = (fault.reason.removeprefix("expected ").removesuffix(got) for fault in errors)
    raise misfit(" or ".join(dict.fromkeys(wanted)), data)


def _members(kind: Any) -> tuple[Any, ...]:
    """List the types that a union, an alias or a `NewType` stands for. Others stand alone."""
    if get_origin(kind) in (Union, types.UnionType):
        return tuple(member for part in get_args(kind) for member in _members(part))
    for link in ("__supertype__", "__value__"):
        if hasattr(kind, link):
            return _members(getattr(kind, link))
    return (kind,)


def _classes_in(kind: Any) -> list[Any]:
    return [member for member in _members(kind) if has_fields(member)]


def _is_collection(kind: Any) -> bool:
    return (get_origin(kind) or kind) in _SEQUENCES + _SETS


def _kinds(kind: Any, length: int) -> tuple[Any, ...]:
    """Give the type of each item of a collection."""
    arguments = get_args(kind)
    if get_origin(kind) is tuple and ... not in arguments:
        return arguments
    return (arguments[0] if arguments else Any,) * length


@attrs.frozen
class _Squares:
    diagonals: bool
    cells: tuple[tuple[str, int, int], ...]

    def build(self) -> SquareGrid:
        names = {Square(x, y): name for name, x, y in self.cells}
        return SquareGrid.from_cells(names, diagonals=self.diagonals).renamed(names)


@attrs.frozen
class _Hexes:
    top: Literal["flat", "pointy"]
    cells: tuple[tuple[str, int, int], ...]

    def build(self) -> HexGrid:
        names = {Hex(q, r): name for name, q, r in self.cells}
        return HexGrid.from_cells(names, top=self.top).renamed(names)


def _describe_grid(grid: SquareGrid | HexGrid) -> _Squares | _Hexes:
    if isinstance(grid, SquareGrid):
        return _Squares(grid.diagonals, tuple((grid.name(at), at.x, at.y) for at in grid))
    return _Hexes(grid.top, tuple((grid.name(at), at.q, at.r) for at in grid))
