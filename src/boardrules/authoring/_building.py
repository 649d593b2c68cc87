"""Quicker ways to make the frozen values that a game makes at every move.

A frozen `__init__` has to go round its own guard with a call for each field. Here the fields are
assigned to an instance of a subclass that has no guard, which then takes the real class. As in
`attrs`, the code is generated from the names of the fields.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, Self, TypeVar, cast

import attrs

from boardrules.core._errors import FieldError
from boardrules.core._fields import Field, fields_of, is_attrs

P = ParamSpec("P")
T = TypeVar("T")

_KEEP = object()
_HASH_CACHE = "_attrs_cached_hash"
_INIT_HOOKS = ("__attrs_pre_init__", "__attrs_post_init__", "__post_init__")
_STANDARD = ("builtins", "abc", "typing")  # Their metaclasses and hooks keep no list of classes.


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
    values = {field.name: field.alias for field in _fields(cls)}
    return _generate(cls, "new", f"({', '.join(values.values())}):", values)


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
        for base in () if _is_draft(cls) else cls.__mro__[1:]:
            if "_own_evolve" in vars(base):
                _equip(base)  # It must now pass on the keywords of a subclass.

    def evolve(self, /, **changes: object) -> Self:
        """Return a copy with some fields changed, as `attrs.evolve` or `dataclasses.replace` does.

        It is several times as quick if the constructor only stores the fields: there is no
        converter, validator, hook or `__init__` of your own. A state should need none, since `play`
        checks the move. A type checker does not check the keywords.
        """
        cls: Any = type(self)
        if "_own_evolve" not in vars(cls):
            _equip(cls)
        copy: Self = cls._own_evolve(self, **changes)
        return copy


def _equip(cls: Any) -> None:
    """Give a class the quickest `_own_evolve` that is right for it."""
    fields = _fields(cls)
    if not _only_stores(cls, fields):
        import dataclasses  # It is slow to import.

        cls._own_evolve = attrs.evolve if is_attrs(cls) else dataclasses.replace
        return
    keywords = ["*"] * bool(fields) + [f"{field.alias}=__keep" for field in fields]
    given = [f"{field.alias}={field.alias}" for field in fields]
    # A subclass inherits this function, or calls it by `super()`, so it passes such a call on.
    # Taking further keywords costs a sixth of its time, so only a class with subclasses does.
    more = ["**__more"] * any(not _is_draft(subclass) for subclass in type.__subclasses__(cls))
    head = f"""({", ".join(["__old", "/", *keywords, *more])}):
    if {"__more or " if more else ""}__type(__old) is not __real:
        return __pass_on(__real, __old, __dict({", ".join(given + more)}))"""
    values = {f.name: f"__old.{f.name} if {f.alias} is __keep else {f.alias}" for f in fields}
    bases = map(vars, cls.__mro__[: cls.__mro__.index(Evolving)])
    overridden = any(base.get("evolve") not in (None, base.get("_own_evolve")) for base in bases)
    cls._own_evolve = _generate(cls, "evolve", head, values)
    if not overridden:
        cls.evolve = cls._own_evolve  # Later calls go straight to it.


def _pass_on(cls: Any, old: Any, arguments: dict[str, object]) -> object:
    if type(old) is cls:
        unknown = min(arguments.keys() - {field.alias for field in _fields(cls)})
        raise TypeError(f"{cls.__name__}.evolve() got an unexpected keyword argument {unknown!r}")
    changes = {name: value for name, value in arguments.items() if value is not _KEEP}
    return super(cls, old).evolve(**changes)


def _only_stores(cls: Any, fields: tuple[Field, ...]) -> bool:
    """Tell whether calling a class surely does nothing but store its arguments in its fields."""
    if not _is_generated(cls.__init__):
        return False
    code = cls.__init__.__code__
    arguments = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    return (
        sorted(arguments) == sorted(field.alias for field in fields)
        and not (is_attrs(cls) and any(f.converter or f.validator for f in attrs.fields(cls)))
        and not any(hasattr(cls, hook) for hook in _INIT_HOOKS)
        and (cls.__setattr__ is object.__setattr__ or _is_generated(cls.__setattr__))
        and cls.__new__ is object.__new__
        and type(cls).__call__ is type.__call__
    )


def _is_draft(cls: type) -> bool:
    return vars(cls).get("__init__") is object.__init__


def _is_generated(method: Any) -> bool:
    """Tell whether `attrs` or `dataclasses` wrote a method. If in doubt, it did not."""
    code = getattr(method, "__code__", None)
    return code is not None and (
        code.co_filename.startswith("<attrs generated")
        or code.co_qualname.startswith(("__create_fn__.", "_frozen_setattrs"))
    )


def _fields(cls: Any) -> tuple[Field, ...]:
    fields = fields_of(cls) if isinstance(cls, type) else None
    if fields is None:
        raise FieldError("cls", "an attrs class or a dataclass", cls)
    return fields


def _generate(cls: Any, name: str, head: str, values: dict[str, str]) -> Callable[..., Any]:
    """Write a function that ends by making an instance from an expression for each field."""
    hashes = (getattr(base.__hash__, "__code__", None) for base in cls.__mro__)
    if any(code and _HASH_CACHE in code.co_names for code in hashes):
        values = values | {_HASH_CACHE: "None"}
    scope = {"__real": cls, "__keep": _KEEP, "__pass_on": _pass_on}
    scope |= {"__type": type, "__dict": dict, "__object": object}  # A field may have such a name.
    watchers = {base for base in cls.__mro__ if "__init_subclass__" in vars(base)} - {Evolving}
    if all(kind.__module__ in _STANDARD for kind in (type(cls), *watchers)):
        hooks = {hook: getattr(object, hook) for hook in ("__init__", "__setattr__", "__delattr__")}
        scope["__draft"] = type(cls)(f"Draft{cls.__name__}", (cls,), hooks | {"__slots__": ()})
        stores = (f"__new.{field} = {value}" for field, value in values.items())
        body = ["__new = __draft()", *stores, "__new.__class__ = __real"]
    else:  # The class would notice a draft subclass.
        stores = (f"__object.__setattr__(__new, {key!r}, {value})" for key, value in values.items())
        body = ["__new = __object.__new__(__real)", *stores]
    source = "\n    ".join([f"def {name}{head}", *body, "return __new"])
    exec(compile(source, f"<{name} of {cls.__name__}>", "exec"), scope)
    scope[name].__qualname__ = f"{cls.__qualname__}.{name}"
    return cast(Callable[..., Any], scope[name])
