"""A quicker way to make the frozen values that a game makes at every move."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import attrs

P = ParamSpec("P")
T = TypeVar("T", bound=attrs.AttrsInstance)


def unchecked_constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """Return a stand-in for calling a frozen, slotted `attrs` class with all its fields in order.

    It runs no converter and no validator. A frozen `__init__` has to go round its own guard with
    a call for each field, which is a quarter of the cost of a move. Here the fields are assigned
    to an instance of a subclass that has no guard, which then takes the real class.
    """
    real: Any = cls
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type(real)(f"Draft{real.__name__}", (real,), plain | {"__slots__": ()})
    names = [field.name for field in attrs.fields(real)]
    lines = [
        f"def new({', '.join(names)}):",
        "self = draft()",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = real",
        "return self",
    ]
    scope = {"draft": draft, "real": real}
    exec(compile("\n    ".join(lines), f"<constructor of {real.__name__}>", "exec"), scope)
    constructor: Callable[P, T] = scope["new"]
    return constructor
