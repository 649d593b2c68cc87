"""JSON values that cannot be changed, and that `json.dumps` and `pickle` still take."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NoReturn, TypeAlias

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"


def _refuse(self: object, *arguments: object, **options: object) -> NoReturn:
    raise TypeError("these details are read-only")


class _Object(dict[str, Json]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Object, (dict(self),)


class _Array(list[Json]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Array, (list(self),)


NO_DETAILS: Mapping[str, Json] = _Object()


def read_only(value: object) -> Json:
    """Copy a JSON value, taking a tuple as a list. Raises `TypeError` for anything else."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, list | tuple):
        return _Array(map(read_only, value))
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return _Object({key: read_only(each) for key, each in value.items()})
    raise TypeError
