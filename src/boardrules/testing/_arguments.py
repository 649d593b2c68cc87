"""Checks on the arguments that the kit's functions share."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

import attrs

from boardrules.core._checks import check_choice
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.testing._laws import SKIPPABLE

T = TypeVar("T")
Invariants: TypeAlias = tuple[tuple[str, Callable[..., object]], ...]


@attrs.frozen
class Options:
    """What the caller asks of a game."""

    invariants: Invariants = ()
    step_invariants: Invariants = ()
    skip: tuple[str, ...] = ()
    strict: bool = False
    max_moves: int | None = None
    local_classes: list[type] = attrs.field(factory=list, eq=False)


def check_rules(field: str, value: T) -> T:
    """Return `value` if it is a rules value, and not a class, a state or anything else."""
    if isinstance(value, type):
        raise FieldError(field, f"a rules value, such as {value.__name__}(), not a class", value)
    if not callable(getattr(value, "start", None)) or not hasattr(value, "players"):
        raise FieldError(field, "a rules value, which has `players` and `start()`", value)
    return value


def check_options(
    invariants: object, steps: object, skip: Iterable[str], strict: object, max_moves: int | None
) -> Options:
    """Check the arguments of `check_game` or `check_moves`."""
    if isinstance(skip, str) or not isinstance(skip, Iterable):
        raise FieldError("skip", "a list of names of laws", skip)
    return Options(
        _named("invariants", invariants, ("state",)),
        _named("step_invariants", steps, ("before", "move", "after")),
        tuple(check_choice("a law to skip", law, SKIPPABLE) for law in skip),
        check_choice("strict", strict, (True, False)),
        max_moves,
    )


def signature(function: Callable[..., object], **options: Any) -> inspect.Signature:
    """Return a signature without evaluating its annotations, whose names may not exist."""
    if sys.version_info >= (3, 14):
        import annotationlib

        options["annotation_format"] = annotationlib.Format.FORWARDREF
    return inspect.signature(function, **options)


def _named(field: str, functions: object, parameters: tuple[str, ...]) -> Invariants:
    named = None
    if isinstance(functions, Mapping):
        named = tuple((str(name), function) for name, function in functions.items())
    elif isinstance(functions, Iterable):
        named = tuple((_name_of(one, f"{field}[{at}]"), one) for at, one in enumerate(functions))
    if named is None or not all(callable(function) for _, function in named):
        raise FieldError(field, "a list of functions, or a mapping from names to them", functions)
    for name, function in named:
        if not _takes(function, parameters):
            raise BoardRulesError(
                f"{field} are functions of ({', '.join(parameters)}), "
                f"but {name} takes {signature(function)}"
            )
    return named


def _takes(function: Callable[..., object], parameters: tuple[str, ...]) -> bool:
    try:
        # A decorator may supply arguments, so only the outermost signature counts.
        signature(function, follow_wrapped=False).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # A built-in function may not tell.
        pass
    return True


def _name_of(function: object, otherwise: str) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise
