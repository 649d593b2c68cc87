"""A codec for each type, which reads its JSON, writes it and gives its schema."""

import enum
import functools
import itertools
import math
import re
from collections import abc
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, TypeVar, get_args

from boardrules.authoring import CellList
from boardrules.core._checks import as_int
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.records import _classes, _json
from boardrules.records._classes import MISSING, Schema, arguments, members, origin_of
from boardrules.records._json import TYPES, Limits, RecordError, at, exactly, under, wrong
from boardrules.topology import CellSet, Graph, Hex, HexGrid, Square, SquareGrid

T = TypeVar("T")

TAG = "$type"
_DIGITS = f"[0-9]{{1,{_json.MAX_DIGITS}}}"
_FRACTION = re.compile(rf"^-?{_DIGITS}(\.{_DIGITS}|/(?=0*[1-9]){_DIGITS})?$")
_FIRST_WORD = re.compile(r"(?:\w+Error: )?(?:Length of |each of (?:the )?)?['`]?(\w+)((?:\.\w+)*)")


class Codec:
    """The JSON of one annotation. This base is the codec of a type that JSON cannot hold."""

    ORIGINS: tuple[object, ...] = ()

    def __init__(self, kind: Any, codecs: "Codecs") -> None:
        self.kind, self.origin, self.codecs = kind, origin_of(kind), codecs

    def fits(self) -> bool:
        """Tell, from the annotation alone, whether this is the codec for it."""
        return self.origin in self.ORIGINS

    def takes(self, value: object) -> bool:
        """Tell whether it writes a value of another class than the annotation's own."""
        return False

    def read(self, data: object) -> Any:
        """Build a value from parsed JSON, or raise `RecordError`. Nothing is coerced."""
        raise self._unsupported()

    def write(self, value: Any) -> Any:
        """Return what `read` reads as this value, or raise `RecordError`."""
        raise self._unsupported()

    def schema(self) -> Schema:
        """Describe what `read` accepts, as a JSON Schema."""
        raise self._unsupported()

    def _unsupported(self) -> RecordError:
        return RecordError(
            f"a record cannot hold a {getattr(self.kind, '__name__', self.kind)}; use numbers, "
            "text, enums, fractions, tuples, frozensets, cells, grids, graphs, CellSet, or attrs "
            "classes or dataclasses of those"
        )


class Scalar(Codec):
    """A number, text, a bool or `None`."""

    ORIGINS = (bool, int, float, str, type(None))

    def read(self, data: object) -> Any:
        return exactly(self.kind, data)

    def write(self, value: Any) -> Any:
        if self.kind is float and not math.isfinite(value):
            raise wrong("a finite number", value)
        return None if value is None else self.read(self.kind(value))

    def schema(self) -> Schema:
        return {"type": TYPES[self.kind][0]}


class Ratio(Codec):
    """A `Fraction`: text, which keeps it exact, or a whole number."""

    ORIGINS = (Fraction,)

    def read(self, data: object) -> Any:
        if isinstance(data, str) and _FRACTION.fullmatch(data):
            return Fraction(data)
        with suppress(RecordError):
            return Fraction(exactly(int, data))
        raise wrong('a fraction such as "1/3" or "0.5"', data)

    def write(self, value: Any) -> Any:
        return str(value)

    def schema(self) -> Schema:
        return {"type": ["string", "integer"], "pattern": _FRACTION.pattern}


class Choice(Codec):
    """A `Literal`, or an enum, whose members are written by name."""

    def fits(self) -> bool:
        return self.origin is Literal or isinstance(self.kind, enum.EnumType)

    def read(self, data: object) -> Any:
        if self.origin is not Literal:
            return choose(data, self.kind.__members__.items())
        options = get_args(self.kind)
        return choose(data, ((self.codecs.write(each, type(each)), each) for each in options))

    def write(self, value: Any) -> Any:
        return value.name

    def schema(self) -> Schema:
        return self.codecs.choices(get_args(self.kind) or self.kind)


class Unannotated(Codec):
    """A field whose type is not known. It holds scalars, and tuples of them."""

    def fits(self) -> bool:
        return self.kind in (Any, object) or isinstance(self.kind, TypeVar)

    def read(self, data: object) -> Any:
        if type(data) is dict or type(data) not in TYPES:
            raise wrong("a plain value, as the field has no annotation that says more", data)
        return self.codecs.read(data, tuple if type(data) is list else type(data))

    def schema(self) -> Schema:
        return {"not": {"type": "object"}, "items": self.codecs.schema(Any)}


class Items(Codec):
    """A tuple or a frozenset, as a list. A set is sorted, since its order differs by process."""

    ORIGINS = _classes.SEQUENCES + _classes.SETS

    def takes(self, value: object) -> bool:
        return isinstance(value, abc.Collection) and not isinstance(value, str | abc.Mapping)

    def read(self, data: object) -> Any:
        self.codecs.limits.check_time()
        listed, fixed = _json.list_within(_json.MAX_ITEMS, data), self._fixed()
        if fixed is not None and len(fixed) != len(listed):
            raise wrong(f"a list of {len(fixed)}", data)
        items = tuple(map(self.codecs.read, listed, self._kinds(), itertools.count()))
        return frozenset(items) if self.origin in _classes.SETS else items

    def write(self, value: Any) -> Any:
        data = list(map(self.codecs.write, value, self._kinds(), itertools.count()))
        return sorted(data, key=_set_order) if isinstance(value, abc.Set) else data

    def schema(self) -> Schema:
        if fixed := self._fixed():
            items = list(map(self.codecs.schema, fixed))
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
        unique = {"uniqueItems": True} if self.origin in _classes.SETS else {}
        return {"type": "array", "items": self.codecs.schema(next(self._kinds())), **unique}

    def _fixed(self) -> tuple[Any, ...] | None:
        """Return the type of each item, for a tuple whose length is fixed."""
        parts = get_args(self.kind)
        return parts if self.origin is tuple and parts and ... not in parts else None

    def _kinds(self) -> abc.Iterator[Any]:
        first, *_ = get_args(self.kind) or (Any,)
        return itertools.chain(self._fixed() or (), itertools.repeat(first))


class Instance(Codec):
    """An attrs class, a dataclass or a named tuple, as an object of its constructor's arguments."""

    def fits(self) -> bool:
        return _classes.has_fields(self.kind)

    def read(self, data: object, usual: abc.Mapping[str, object] | None = None) -> Any:
        """Build a value. A missing argument takes its `usual` value, or else its default."""
        self.codecs.limits.check_time()
        known, given = arguments(self.kind), dict(usual or {})
        required = (name for name in known if known[name].required and name not in given)
        for name, item in _json.object_with(data, known, required).items():
            given[name] = self.codecs.read(item, self.kind_of(name), name)
        try:
            return self.origin(**given)
        except Exception as error:  # The class's own checks may raise anything.
            raise self._at_its_field(error) from error

    def write(self, value: Any, without: abc.Container[str] = ()) -> Any:
        """Write the arguments. A default that JSON cannot hold, such as infinity, is left out."""
        data = {}
        for name, argument in arguments(self.kind).items():
            if (part := argument.of(value)) is MISSING:
                raise RecordError(f"a {self.origin.__name__} does not keep its argument {name}")
            try:
                if name not in without:
                    data[name] = self.codecs.write(part, self.kind_of(name), name)
            except RecordError:
                if part != argument.default:
                    raise
        return data

    def schema(self, without: abc.Container[str] = ()) -> Schema:
        """Describe the arguments, less any that JSON cannot hold."""
        known = {name: each for name, each in arguments(self.kind).items() if name not in without}
        options, words = {}, _classes.descriptions(self.origin)
        for name, argument in known.items():
            with suppress(RecordError):
                kind, validator = self.kind_of(name), getattr(argument.declared, "validator", None)
                option = _classes.narrowed(self.codecs.schema(kind), validator, self.codecs.choices)
                options[name] = option | ({"description": words[name]} if name in words else {})
                options[name]["default"] = self.codecs.write(argument.default, kind)
        schema: Schema = {"type": "object", "additionalProperties": False, "properties": options}
        if required := [name for name in known if known[name].required]:
            schema["required"] = required
        if (settings := _classes.file_settings(self.origin)) is not None:
            others = arguments(self.origin.read).keys() - settings
            schema["x-file"] = Instance(self.origin.read, self.codecs).schema(without=others)
        return schema

    def kind_of(self, name: str) -> Any:
        """Return the annotation of an argument."""
        return _classes.annotation(self.kind, name)

    def _at_its_field(self, error: Exception) -> RecordError:
        """Place a constructor's refusal at the field that its message begins with."""
        names = {argument.attribute: name for name, argument in arguments(self.kind).items()}
        names |= {name: name for name in names.values()}
        word = _FIRST_WORD.match(under(error).reason)
        if not (word and word[1] in names):
            return under(error)
        placed = under(error, names[word[1]], *word[2].split(".")[1:])
        if isinstance(error, FieldError) and error.field == word[1] + word[2]:
            placed.expected = error.expected
        return placed


class Union(Codec):
    """Any one of several types. Among several classes, `TAG` gives the name of the class."""

    def fits(self) -> bool:
        return members(self.kind) != (self.kind,)

    def read(self, data: object) -> Any:
        if isinstance(data, dict) and TAG in data and (classes := self._classes()):
            with at(TAG):
                member = choose(data[TAG], ((each.__name__, each) for each in classes))
            return self.codecs.read(untagged(data), member)
        errors = []
        # The type that the data already has comes first, so that `float | int` keeps 6 whole.
        for member in sorted(members(self.kind), key=lambda member: member is not type(data)):
            try:
                return self.codecs.read(data, member)
            except RecordError as error:
                errors.append(error)
        # A member of the right shape has a better message than those that refused the whole value.
        fault = min(errors, key=lambda error: (not error.path, error.expected is not None))
        if fault.path or fault.expected is None:
            raise fault
        raise wrong(" or ".join(dict.fromkeys(str(error.expected) for error in errors)), data)

    def write(self, value: Any) -> Any:
        codec = self.codecs.writer(value, members(self.kind))
        if isinstance(codec, Instance) and len(self._classes()) > 1:
            return {TAG: codec.origin.__name__, **codec.write(value)}
        return codec.write(value)

    def schema(self) -> Schema:
        parts, classes = [], self._classes()
        for member in members(self.kind):
            with suppress(RecordError):  # JSON cannot hold this member.
                parts.append(part := self.codecs[member].schema())
                if member in classes and len(classes) > 1:
                    part["properties"][TAG] = {"const": member.__name__}
        others = [part for part in parts if part != {"type": "null"}]
        if len(parts) < 2:
            return parts[0] if parts else super().schema()
        if len(others) > 1 or others[0].get("type", "object") == "object":
            return {"anyOf": parts}
        # Forms take `X | None` more easily as one schema.
        [schema], types = others, others[0]["type"]
        schema["type"] = [types, "null"] if isinstance(types, str) else [*types, "null"]
        return schema | ({"enum": [*schema["enum"], None]} if "enum" in schema else {})

    def _classes(self) -> list[Any]:
        return [each for each in members(self.kind) if isinstance(self.codecs[each], Instance)]


def _squares(diagonals: bool, cells: tuple[tuple[str, int, int], ...]) -> SquareGrid:
    names = {Square(x, y): name for name, x, y in cells}
    return SquareGrid.from_cells(names, diagonals=diagonals).renamed(names)


def _hexes(top: Literal["flat", "pointy"], cells: tuple[tuple[str, int, int], ...]) -> HexGrid:
    names = {Hex(q, r): name for name, q, r in cells}
    return HexGrid.from_cells(names, top=top).renamed(names)


def _graph(
    links: tuple[tuple[str, str], ...], places: tuple[tuple[str, float, float], ...] | None = None
) -> Graph:
    by_name = {name: (x, y) for name, x, y in places or ()}
    if len(by_name) < len(places or ()):
        raise FieldError("places", "given once for each point", places)
    return Graph(links, None if places is None else by_name)


def _subset(grid: SquareGrid | HexGrid | Graph, cells: tuple[str, ...]) -> CellSet[Any]:
    return grid.cell_set(cells)


class Geometry(Codec):
    """A board or a set of its cells, as the arguments of the function above that builds it.

    A set of cells of the game's own board is only their names.
    """

    BUILDERS: abc.Mapping[type, object] = {SquareGrid: _squares, HexGrid: _hexes, Graph: _graph}
    ORIGINS = (*BUILDERS, CellSet, CellList)

    def read(self, data: object) -> Any:
        if (
            self.origin not in self.BUILDERS
            and isinstance(data, str)
            and self.codecs.board is not None
        ):
            built = self.codecs.board.cell_set(data)
        else:
            built = Instance(self.BUILDERS.get(self.origin, _subset), self.codecs).read(data)
        return CellList(built) if self.origin is CellList else built

    def write(self, value: Any) -> Any:
        if self.origin not in self.BUILDERS and value.grid == self.codecs.board:
            return " ".join(map(value.grid.name, value))
        return {name: self.codecs.write(part) for name, part in self._parts(value).items()}

    def schema(self) -> Schema:
        return Instance(self.BUILDERS.get(self.origin, _subset), self.codecs).schema()

    def _parts(self, value: Any) -> dict[str, object]:
        if isinstance(value, SquareGrid):
            cells = tuple((value.name(cell), cell.x, cell.y) for cell in value)
            return {"diagonals": value.diagonals, "cells": cells}
        if isinstance(value, HexGrid):
            return {"top": value.top, "cells": tuple((value.name(c), c.q, c.r) for c in value)}
        if isinstance(value, Graph):
            places = tuple((name, *place) for name, place in (value.places or {}).items())
            links = tuple((a.name, b.name) for a, b in value.links)
            return {"links": links, "places": places or None}
        return {"grid": value.grid, "cells": tuple(map(value.grid.name, value))}


class Codecs:
    """The codecs for one job, by annotation.

    Attributes:
        limits: What reading may cost.
        board: The game's board, once that is known.
        definitions: The `$defs` that the schemas so far refer to: the types that hold themselves.
    """

    KINDS: tuple[Any, ...] = (Scalar, Union, Ratio, Choice, Unannotated, Items, Geometry, Instance)
    board: Any = None

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.definitions: dict[str, Schema] = {}
        self._made: dict[Any, Codec] = {}
        self._open: list[Any] = []
        self._recursive: dict[Any, str] = {}

    def __getitem__(self, kind: Any) -> Codec:
        if (codec := self._made.get(kind)) is None:
            codec = self._made[kind] = _codec_class(self.KINDS, kind)(kind, self)
        return codec

    def read(self, data: object, kind: Any, *steps: str | int) -> Any:
        """Read a value of some type. `steps` are the keys and indexes that lead to it."""
        try:
            return self[kind].read(data)
        except BoardRulesError as error:
            raise under(error, *steps)  # noqa: B904  It has its cause.

    def write(self, value: object, kind: Any = Any, *steps: str | int) -> Any:
        """Write a value. One that is not of the type `kind` is written as its own type says."""
        codec = self[kind]
        if codec.origin is not type(value) and type(codec) is not Union:
            codec = self.writer(value, [kind])
        try:
            return codec.write(value)
        except BoardRulesError as error:
            raise under(error, *steps)  # noqa: B904

    def writer(self, value: object, kinds: abc.Sequence[Any]) -> Codec:
        """Find the codec for a value: that of one of `kinds` if it can be, or else its own."""
        codecs = [self[kind] for kind in kinds]
        exact = [codec for codec in codecs if codec.origin is type(value)]
        able = exact or [codec for codec in codecs if codec.takes(value)]
        codec = able[0] if able else self[type(value)]
        if type(codec) is not Codec:
            return codec
        # It may be of a subclass, or one of NumPy's numbers.
        bases = (base for base in (str, float, tuple, abc.Set) if isinstance(value, base))
        return self[next(bases, type(value) if as_int(value) is None else int)]

    def schema(self, kind: Any) -> Schema:
        """Describe a type. Where it holds itself, that is a reference into `definitions`."""
        if kind in self._open:
            name = self._recursive.setdefault(kind, f"type{len(self._recursive) + 1}")
            return {"$ref": f"#/$defs/{name}"}
        self._open.append(kind)
        try:
            schema = self[kind].schema()
        finally:
            self._open.pop()
        if kind in self._recursive:
            self.definitions[self._recursive[kind]] = dict(schema)
        return schema

    def choices(self, values: abc.Iterable[object]) -> Schema:
        """Describe one of some values, less any that JSON cannot hold."""
        listed = []
        for value in values:
            with suppress(RecordError):
                listed.append(self.write(value))
        if isinstance(values, abc.Set):
            listed.sort(key=_set_order)
        types = {TYPES[type(each)][0] for each in listed}
        if types == {"boolean"} and len(listed) == 2:
            return {"type": "boolean"}
        return {"enum": listed} | ({"type": types.pop()} if len(types) == 1 else {})


@functools.lru_cache(maxsize=1024)
def _codec_class(candidates: tuple[type[Codec], ...], kind: Any) -> type[Codec]:
    return next((each for each in candidates if each(kind, Codecs()).fits()), Codec)


def choose(data: object, choices: abc.Iterable[tuple[object, T]]) -> T:
    """Read one of a few values, each given with the way that it is written. 1 is not `true`."""
    spellings = []
    for written, choice in choices:
        if data == written and (type(data) is bool) == (type(written) is bool):
            return choice
        spellings.append(written)
    raise wrong(" or ".join(map(_json.show, spellings)), data)


def untagged(data: dict[str, object]) -> dict[str, object]:
    """Return the fields of an object, without the name of its class."""
    return {key: item for key, item in data.items() if key != TAG}


def _set_order(item: object) -> tuple[float, str]:
    return (item, "") if isinstance(item, int | float) else (0, _json.lay_out(item))
