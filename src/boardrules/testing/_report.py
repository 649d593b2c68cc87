"""Telling the user what broke and where, with Python that shows it again."""

import ast
import enum
import inspect
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate, groupby, pairwise
from textwrap import indent
from types import FunctionType
from typing import Any

import attrs
from hypothesis.strategies import builds

from boardrules import Rules
from boardrules.core._errors import brief
from boardrules.core._fields import fields_of
from boardrules.core._protocol import offers
from boardrules.testing._checker import MAX_STATES, Checker, Fault
from boardrules.testing._laws._probe import Budget, importable

_MOVES_TO_SHOW = 40
_MOVES_TO_PASTE = 5000


@attrs.define(slots=False, repr=False)
class LawBroken(AssertionError):
    """A game broke a law of the protocol, or one of the caller's invariants.

    An exception behind it, from the game or from an invariant, is its `__cause__`.

    Attributes:
        law: The name of the law or the invariant.
        rules: The smallest rules found that break it.
        moves: The notations of the shortest game found that leads to the fault. For a step
            invariant, the last of them is the step.
        detail: What is wrong, in a sentence.
        position: The state after those moves, as `str` draws it.
        code: Python that shows the fault again. If the invariant is a lambda that uses local
            variables, or that has no source file, the code only reaches the position.
    """

    law: str
    rules: Rules[Any]
    moves: tuple[str, ...]
    detail: str = ""
    position: str = ""
    code: str = ""

    def __str__(self) -> str:
        moves = " ".join(self.moves[:_MOVES_TO_SHOW]) or "none"
        if len(self.moves) > _MOVES_TO_SHOW:
            moves += f" and {len(self.moves) - _MOVES_TO_SHOW:,} more"
        parts = (
            f"{self.law}: {self.detail}",
            f"Rules: {self.rules!r}\nMoves: {moves}",
            self.position,
            self.code and f"To see it again:\n\n{indent(self.code, '    ')}",
        )
        return "\n\n".join(filter(None, parts))


class LawWarning(UserWarning):
    """A game can be played, but breaks a law that some tool relies on.

    Its message is that of the `LawBroken` which `strict=True` would raise.
    """


LawBroken.__module__ = LawWarning.__module__ = "boardrules.testing"


def report(fault: Fault) -> LawBroken:
    """Write a fault up."""
    moves, position = _retrace(fault)
    code = _code(fault, moves)
    broken = LawBroken(fault.law, fault.checker.rules, moves, fault.detail, position, code)
    broken.__cause__ = fault.cause
    return broken


def _retrace(fault: Fault) -> tuple[tuple[str, ...], str]:
    """Return the notations and the diagram. Nothing that a broken game does may stop this."""
    if fault.path is None:
        return (), ""
    moves = []
    for before, path in pairwise(fault.path.prefixes()):
        try:
            moves.append(str(before.state.format_move(path.move)))
        except Exception:
            moves.append(brief(path.move))
    state = fault.path.state
    if fault.law == "immutability":  # The state at the end of the path has been changed.
        with suppress(Exception):
            state = fault.checker.rules.start()
            for move in fault.path.moves():
                state = state.after(move)
    try:
        return tuple(moves), str(state)
    except Exception as error:
        return tuple(moves), f"(str(state) raised {type(error).__name__}: {error})"


def _code(fault: Fault, moves: tuple[str, ...]) -> str:
    rules, options = fault.checker.rules, fault.checker.options
    source, kinds = _source_of(rules), list(_classes_in(rules))
    lines = [f"rules = {source}"]
    imports = set(_imports(source, kinds, {one.__name__: one for one in filter(importable, kinds)}))
    text = json.dumps(" ".join(moves), ensure_ascii=False)
    arguments, short = _arguments(fault, imports), len(moves) <= _MOVES_TO_PASTE
    if arguments is not None and short and _shows_again(fault, moves):
        imports.add("from boardrules.testing import check_moves")
        return _program(imports, *lines, f"check_moves(rules, {text}{arguments})")
    if fault.path is not None and short:
        imports.add("from boardrules import replay")
        lines.append(f"state = replay(rules.start(), {text})")
    if arguments is None:
        lines.append(f"# {fault.law} fails here. Name the function to get code that calls it.")
    else:
        imports.add("from boardrules.testing import check_game")
        limits = f"max_moves={options.max_moves}, max_states={options.max_states}"
        lines.append(f"check_game(rules{arguments}, {limits}, seed={options.seed})")
    return _program(imports, *lines)


def _program(imports: set[str], *lines: str) -> str:
    """Put the imports first, sorted, with one line for each module."""
    parts = groupby((line.rsplit(" ", 1) for line in sorted(imports)), lambda part: part[0])
    merged = (f"{head} {', '.join(name for _, name in group)}" for head, group in parts)
    return "\n".join([*merged, "", *lines])


def _arguments(fault: Fault, imports: set[str]) -> str | None:
    """Write the arguments that the fault needs, or `None` if its invariant cannot be written."""
    options = fault.checker.options
    text = f", skip={list(options.skip)}" if options.skip else ""
    text += ", strict=True" if fault.is_for_tools else ""
    for keyword in ("invariants", "step_invariants") if fault.test == "invariants" else ():
        if function := dict(getattr(options, keyword)).get(fault.law):
            if (source := _function_source(function, imports)) is None:
                return None
            unnamed = fault.law == source or fault.law.startswith(f"{keyword}[")
            listed = f"[{source}]" if unnamed else f"{{{fault.law!r}: {source}}}"
            return f", {keyword}={listed}{text}"
    return text


def _shows_again(fault: Fault, moves: tuple[str, ...]) -> bool:
    """Say whether `check_moves` would find this fault."""
    with suppress(Exception):
        if fault.test is not None:
            options = attrs.evolve(fault.checker.options, seed=0)
            checker = Checker(fault.checker.rules, options, Budget(MAX_STATES))
            return checker.along(" ".join(moves).split())[0].is_like(fault)
    return False


def _source_of(value: Any) -> str:
    """Return the `repr` of a value, or a call built from its fields if that is not Python."""
    if _names_in(repr(value)) is not None:
        return repr(value)
    name = type(value).__name__
    if isinstance(value, enum.Enum):
        return f"{name}.{value.name}"
    if type(value) is tuple:
        return f"({' '.join(f'{_source_of(item)},' for item in value)})"
    if offers(value, "format_position") and hasattr(value, "rules"):
        return f"{_source_of(value.rules)}.parse_position({value.format_position()!r})"
    if (fields := _fields(value)) is None:
        return repr(value)
    return f"{name}({', '.join(f'{key}={_source_of(item)}' for key, item in fields.items())})"


def _imports(source: str, things: Iterable[object], meant: Mapping[str, object]) -> Iterator[str]:
    """Import each name in some Python from the shortest path to a module of one of these things.

    A `repr` may name a class, its package, or a function beside it, such as `amend`. Where a name
    is in `meant`, only that very object will do.
    """
    paths = (str(getattr(thing, "__module__", "")).split(".") for thing in things)
    homes = [home for path in paths for home in accumulate(path, "{}.{}".format)]
    modules = {home: vars(sys.modules[home]) for home in homes if home in sys.modules}
    for name in _names_in(source) or ():
        found = {home: members[name] for home, members in modules.items() if name in members}
        home = next((home for home, one in found.items() if one is meant.get(name, one)), None)
        if home not in (None, "builtins", "__main__"):
            yield f"from {home} import {name}"
        elif home is None and name in modules:
            yield f"import {name}"


def _function_source(function: object, imports: set[str]) -> str | None:
    """Return a function's name or a lambda's text, and add the imports that it needs.

    A lambda that holds values of its own, in a closure or as defaults, cannot be written.
    """
    if name := name_of(function, ""):
        imports.update(_imports(name, [function], {name: function}))
        return name
    if not isinstance(function, FunctionType):
        return None
    # Hypothesis finds a lambda in its file, and shows it in the `repr` of a strategy.
    text = repr(builds(function)).removeprefix("builds(").removesuffix(")")
    holds_values = function.__closure__ or function.__defaults__ or function.__kwdefaults__
    if holds_values or _names_in(text) is None:
        return None
    imports.update(_imports(text, [function], function.__globals__))
    return text


def _names_in(text: str) -> set[str] | None:
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        return None
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _fields(value: object) -> dict[str, object] | None:
    """Return the arguments that build a value again, but for those that have their default."""
    if (fields := fields_of(type(value))) is None:
        return None
    pairs = ((field, getattr(value, field.name)) for field in fields if field.init)
    return {field.alias: item for field, item in pairs if item != field.declared.default}


def _classes_in(value: Any) -> Iterator[type]:
    yield type(value)
    parts = value if isinstance(value, tuple | frozenset) else (_fields(value) or {}).values()
    for part in parts:
        yield from _classes_in(part)


def name_of(function: object, otherwise: str) -> str:
    """Return the name of a function, unless it has none, as a lambda does not."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise


def signature(function: Callable[..., object], **options: Any) -> inspect.Signature:
    """Return a signature without evaluating its annotations, whose names may not exist."""
    if sys.version_info >= (3, 14):
        import annotationlib

        options["annotation_format"] = annotationlib.Format.FORWARDREF
    return inspect.signature(function, **options)
