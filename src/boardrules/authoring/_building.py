"""Quicker ways to make the frozen values that a game makes at every move.

A frozen `__init__` has to go round its own guard with a call for each field. Here the fields are
assigned to an instance of a subclass that has no guard, which then takes the real class. As in
`attrs`, the code is generated from the names of the fields.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, Self, TypeVar, final

import attrs

from boardrules.core._errors import FieldError

P = ParamSpec("P")
T = TypeVar("T")

_KEEP = object()
_HASH_CACHE = "_attrs_cached_hash"


def unchecked_constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """Return a quicker stand-in for a frozen `attrs` class or dataclass, which takes all fields.

    It has no defaults, and runs no converter, validator or post-init hook. It makes a state in
    about half the time that the class does.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Heap:
        ...     size: int
        ...     to_move: int
        >>> new_heap = unchecked_constructor(Heap)
        >>> new_heap(21, 0) == Heap(21, 0)
        True
    """
    fields = _fields(cls)
    return _generate(cls, "new", fields.values(), fields)


class Evolving:
    """A base that gives a frozen `attrs` class or dataclass a quick `evolve` method.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Heap(Evolving):
        ...     size: int
        ...     to_move: int
        >>> Heap(21, 0).evolve(size=18)
        Heap(size=18, to_move=0)
    """

    __slots__ = ()

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        setattr(cls, "evolve", Evolving.evolve)  # noqa: B010 - Never a parent's generated one.

    @final
    def evolve(self, /, **changes: object) -> Self:
        """Return a copy with some fields changed, as `attrs.evolve` does.

        It is several times as quick if no field has a converter or a validator, and the class
        has no post-init hook. A state should need none: `play` checks the move instead. A type
        checker does not check the keywords, as mypy does those of `attrs.evolve`.
        """
        quick = _evolver(type(self))
        setattr(type(self), "evolve", quick)  # noqa: B010 - Later calls go straight to it.
        copy: Self = quick(self, **changes)
        return copy


def _evolver(cls: Any) -> Callable[..., Any]:
    fields = _fields(cls)
    if attrs.has(cls):
        plain = all(f.init and not (f.converter or f.validator) for f in attrs.fields(cls))
        if not plain or hasattr(cls, "__attrs_post_init__"):
            return attrs.evolve
    else:
        import dataclasses  # Whoever has a dataclass has loaded it already.

        if not all(f.init for f in dataclasses.fields(cls)) or hasattr(cls, "__post_init__"):
            return dataclasses.replace
    parameters = ["__old", "/", *["*"][: len(fields)], *(f"{x}=__keep" for x in fields.values())]
    values = {name: f"__old.{name} if {new} is __keep else {new}" for name, new in fields.items()}
    return _generate(cls, "evolve", parameters, values)


def _fields(cls: Any) -> dict[str, str]:
    """Map the name of each field to the name of its argument."""
    if attrs.has(cls):
        return {field.name: field.alias for field in attrs.fields(cls)}
    import dataclasses

    if not dataclasses.is_dataclass(cls):
        raise FieldError("cls", "an attrs class or a dataclass", cls)
    return {field.name: field.name for field in dataclasses.fields(cls)}


def _generate(
    cls: Any, name: str, parameters: Iterable[str], values: dict[str, str]
) -> Callable[..., Any]:
    unguarded = {hook: getattr(object, hook) for hook in ("__init__", "__setattr__", "__delattr__")}
    draft = type(cls)(f"Draft{cls.__name__}", (cls,), unguarded | {"__slots__": ()})
    if _HASH_CACHE in getattr(getattr(cls.__hash__, "__code__", None), "co_names", ()):
        values = values | {_HASH_CACHE: "None"}
    lines = [
        f"def {name}({', '.join(parameters)}):",
        "__new = __draft()",
        *(f"__new.{field} = {value}" for field, value in values.items()),
        "__new.__class__ = __real",
        "return __new",
    ]
    scope = {"__draft": draft, "__real": cls, "__keep": _KEEP}
    exec(compile("\n    ".join(lines), f"<{name} of {cls.__name__}>", "exec"), scope)
    function: Callable[..., Any] = scope[name]
    function.__qualname__ = f"{cls.__qualname__}.{name}"
    return function
