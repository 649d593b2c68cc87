"""A quicker way to make the frozen values that a game makes at every move."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

C = TypeVar("C", bound=type[attrs.AttrsInstance])


def unchecked_constructor(cls: C) -> C:
    """Return a stand-in for calling a frozen, slotted `attrs` class with all its fields in order.

    It runs no converter and no validator. A frozen `__init__` has to go round its own guard with
    a call for each field, which is a quarter of the cost of a move. Here a subclass that has no
    guard assigns the fields, and the instance then takes the real class.
    """
    names = [field.name for field in attrs.fields(cls)]
    body = "".join(f"    self.{name} = {name}\n" for name in names)
    members: dict[str, Any] = {}
    source = f"def __init__(self, {', '.join(names)}):\n{body}    self.__class__ = cls"
    exec(compile(source, f"<constructor of {cls.__name__}>", "exec"), {"cls": cls}, members)
    members |= {
        "__slots__": (),
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    metaclass: Any = type(cls)
    draft: C = metaclass(f"Draft{cls.__name__}", (cls,), members)
    return draft
