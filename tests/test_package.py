"""The package as its users get it: its wheel, its imports, its types and its public names."""

import importlib
import inspect
import json
import shutil
import sys
import zipfile

import attr
import attrs
import pytest

from tests.support import PUBLIC_MODULES, ROOT, run_python

LOADED = """if True:
    import importlib, json, sys
    before = set(sys.modules)
    importlib.import_module(sys.argv[1])
    print(json.dumps(sorted(set(sys.modules) - before)))
"""


@pytest.mark.parametrize("game", ["six", "tortuga", "conect_go"])
def test_importing_a_game_loads_only_attrs_and_no_other_game_or_tool(game):
    loaded = json.loads(run_python("-c", LOADED, f"boardrules.games.{game}"))
    standard = sys.stdlib_module_names
    assert {name.split(".")[0] for name in loaded} - standard == {"attr", "attrs", "boardrules"}
    ours = [name.split(".") for name in loaded if name.startswith("boardrules.")]
    assert {parts[1] for parts in ours} == {"core", "topology", "games"}
    assert {parts[2] for parts in ours if parts[1] == "games" and parts[2:]} == {game}


def test_the_tour_runs_from_a_wheel_with_nothing_but_attrs(tmp_path):
    run_python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "boardrules/py.typed" in wheel.namelist()
        wheel.extractall(tmp_path)
    for package in attr, attrs:
        shutil.copytree(package.__path__[0], tmp_path / package.__name__)
    shutil.copy(ROOT / "examples" / "tour.py", tmp_path)
    printed = run_python("-S", "tour.py", cwd=tmp_path)  # With no site-packages.
    assert printed.count("Outcome(winner=") == 3
    assert all(f"(rule {game}." in printed for game in ("six", "tortuga", "conect_go"))


def test_a_users_type_checker_sees_real_types_and_catches_mistakes(tmp_path):
    shutil.copy(ROOT / "tests" / "typing_example.py", tmp_path)
    shutil.copy(ROOT / "tests" / "records" / "test_typing.py", tmp_path)
    shutil.copy(ROOT / "examples" / "hex_game.py", tmp_path)
    assert "in 3 source files" in run_python("-m", "mypy", "--strict", ".", cwd=tmp_path)


def signature(name, value):
    """Show the names and kinds of a callable's parameters, and which of them may be left out."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return name
    bare = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in parameters
        if each.name != "self"
    ]
    return f"{name}{inspect.Signature(bare)}".replace("Ellipsis", "...")


def describe(name, value):
    if not inspect.isclass(value):
        yield signature(name, value) if inspect.isfunction(value) else name
        return
    constructed = attrs.has(value) and not name.endswith("State")
    constructed = constructed and not any(field.name[0] == "_" for field in attrs.fields(value))
    yield (
        signature(name, value)
        if constructed or name.endswith(("SquareGrid", "CellSet", "Record"))
        else name
    )
    ours = [kind for kind in value.__mro__ if kind.__module__.startswith("boardrules")]
    for member in sorted({member for kind in ours for member in vars(kind) if member[0] != "_"}):
        found = getattr(value, member)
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
    """After adding to it on purpose: `python -m tests.test_package > tests/public_api.txt`."""
    promised = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8").splitlines()
    assert list(public_api()) == promised


if __name__ == "__main__":
    print(*public_api(), sep="\n")
