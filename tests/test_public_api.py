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
            case ast.If(test=test, body=body) if ast.unparse(test).startswith("TYPE_CHECKING"):
                yield from (each.name for each in body if isinstance(each, ast.FunctionDef))


def describe(name, value):
    if not inspect.isclass(value):
        yield signature(name, value) if inspect.isfunction(value) else name
        return
    ours = [kind for kind in value.__mro__ if kind.__module__.startswith("boardrules")]
    built = any("__init__" in vars(kind) for kind in ours) and not name.endswith(("State", "Game"))
    built = built and not getattr(value, "_is_protocol", False)
    if attrs.has(value):  # One with a private field in its constructor is made by the library.
        built = built and not any(
            f.init and not f.kw_only and f.name[0] == "_" for f in attrs.fields(value)
        )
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


PINNED = ROOT / "tests" / "public_api.txt"


def parts(line):
    """Split a line into its name, its positional parameters and its keyword-only ones."""
    name, bracket, rest = line.partition("(")
    if not bracket:
        return name, None, set()
    arguments = ast.parse(f"def f({rest}: ...".replace("=CHANCE", "=...")).body[0].args
    keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    named = {(each.arg, default and ast.unparse(default)) for each, default in keywords}
    arguments.kwonlyargs, arguments.kw_defaults = [], []
    return name, ast.unparse(arguments).split(", "), named


def keeps(now, promised):
    """Tell whether a signature is the promised one, but for new keyword options and defaults."""
    (_, positional, named), (_, old_positional, old_named) = parts(now), parts(promised)
    if old_positional is None or positional is None:
        return old_positional is None
    optional = all(default is not None for _, default in named - old_named)
    same = len(positional) == len(old_positional) and all(
        old in (new, new.partition("=")[0])
        for new, old in zip(positional, old_positional, strict=True)
    )
    return same and named >= old_named and optional


def test_only_a_new_keyword_option_or_a_new_default_keeps_a_signature():
    assert keeps("f(a, *, b=1, c=None)", "f(a, *, b=1)")
    assert keeps("f(a, *, b=1)", "f(a)")
    assert keeps("f(a=None)", "f(a)")
    assert not keeps("f(a)", "f(a=None)")
    broken = ["f(a, *, b=2)", "f(a)", "f(z, *, b=1)", "f(a, *, b=1, c)", "f"]
    assert not any(keeps(now, "f(a, *, b=1)") for now in broken)


def test_everything_that_was_promised_is_still_there():
    current = {parts(line)[0]: line for line in public_api()}
    promised = PINNED.read_text(encoding="utf-8").splitlines()
    assert [line for line in promised if parts(line)[0] not in current] == []
    assert [line for line in promised if not keeps(current[parts(line)[0]], line)] == []


def test_everything_that_is_public_has_been_promised():
    """After adding to it on purpose, `python -m tests.test_public_api` adds the lines."""
    promised = PINNED.read_text(encoding="utf-8").splitlines()
    assert [line for line in public_api() if line not in promised] == []


if __name__ == "__main__":
    lines = PINNED.read_text(encoding="utf-8").splitlines()
    lines += [line for line in public_api() if line not in lines]
    PINNED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
