"""The public names, with their members, arguments and defaults, are those that were promised."""

import ast
import enum
import importlib
import inspect
import textwrap

import attrs

from tests.support import PUBLIC_MODULES, ROOT

PLAIN = bool, int, float, str, type(None), enum.Enum


def signature(name, value):
    """Show a callable's parameters and their kinds, with each default that is a plain value."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return name
    bare = [
        each.replace(annotation=each.empty, default=shown(each.default))
        for each in parameters
        if each.name != "self"
    ]
    return f"{name}{inspect.Signature(bare)}".replace("Ellipsis", "...")


def shown(default):
    plain = isinstance(default, PLAIN) and default is not attrs.NOTHING
    return default if plain or default is inspect.Parameter.empty or default == () else ...


def members(kind):
    """Yield what a class defines, annotates, sets on instances or shows only to type checkers."""
    yield from vars(kind)
    yield from inspect.get_annotations(kind)
    # An error's `__module__` is where users import it from, so its source is not found there.
    written = vars(kind).get("__init__") if issubclass(kind, Exception) else kind
    source = inspect.getsource(written) if written else ""
    for node in ast.walk(ast.parse(textwrap.dedent(source))):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), body=body):
                yield from (each.name for each in body if isinstance(each, ast.FunctionDef))


def describe(name, value):
    if not inspect.isclass(value):
        yield signature(name, value) if inspect.isfunction(value) else name
        return
    ours = [kind for kind in value.__mro__ if kind.__module__.startswith("boardrules")]
    built = any("__init__" in vars(kind) for kind in ours) and not name.endswith(("State", "Game"))
    built = built and not getattr(value, "_is_protocol", False)
    if attrs.has(value):  # One with a private field in its constructor is made by the library.
        built = built and not any(f.init and f.name[0] == "_" for f in attrs.fields(value))
    yield signature(name, value) if built else name
    theirs = {
        n for kind in value.__mro__ if kind not in ours for n in inspect.get_annotations(kind)
    }
    listed = {member for kind in ours for member in members(kind) if member[0] != "_"}
    for member in sorted(listed - theirs):  # What PettingZoo's base class declares is its promise.
        found = getattr(value, member, None)
        yield (
            signature(f"{name}.{member}", found) if inspect.isroutine(found) else f"{name}.{member}"
        )


def public_api():
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in sorted(module.__all__):
            value = getattr(module, name)
            if name == "Move":  # An alias, of what is described under its own name.
                value = None
            yield from describe(f"{module.__name__}.{name}", value)


def test_the_public_api_is_the_one_that_was_promised():
    """After adding to it on purpose: `python -m tests.test_public_api > tests/public_api.txt`."""
    promised = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8").splitlines()
    assert list(public_api()) == promised


if __name__ == "__main__":
    print(*public_api(), sep="\n")
