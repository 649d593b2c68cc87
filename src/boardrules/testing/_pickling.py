"""A round trip through `pickle` that also works for classes defined inside a function."""

from __future__ import annotations

import io
import pickle
import sys
from functools import reduce
from typing import TypeVar

T = TypeVar("T")


def importable(thing: object) -> bool:
    """Say whether a class or a function can be found again by its module and name."""
    module = sys.modules.get(getattr(thing, "__module__", ""))
    names = getattr(thing, "__qualname__", "").split(".")
    return reduce(lambda owner, name: getattr(owner, name, None), names, module) is thing


def round_trip(value: T, local_classes: list[type]) -> T:
    """Pickle a value and load it. Classes with no importable name go by `local_classes` instead."""
    copy: T
    try:
        copy = pickle.loads(pickle.dumps(value))
    except (pickle.PicklingError, AttributeError):
        file = io.BytesIO()
        _Pickler(file, local_classes).dump(value)
        copy = _Unpickler(io.BytesIO(file.getvalue()), local_classes).load()
    return copy


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, classes: list[type]) -> None:
        super().__init__(file)
        self._classes = classes

    def persistent_id(self, obj: object) -> int | None:
        if not isinstance(obj, type) or importable(obj):
            return None
        if obj not in self._classes:
            self._classes.append(obj)
        return self._classes.index(obj)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, classes: list[type]) -> None:
        super().__init__(file)
        self._classes = classes

    def persistent_load(self, pid: int) -> type:
        return self._classes[pid]
