"""The package as its users get it: its wheel, its imports, its types and its public names."""

import json
import shutil
import sys
import zipfile

import attr
import attrs
import pytest

from tests.support import ROOT, run_python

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
    assert {parts[1] for parts in ours} <= {"core", "protocols", "topology", "authoring", "games"}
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


@pytest.fixture
def user_code(tmp_path):
    """Each `type: ignore` in these files is a mistake that a checker must catch."""
    games = (ROOT / "examples" / "games").glob("*.py")
    paths = [ROOT / "tests" / name for name in ("typing_example.py", "topology/user_code.py")]
    paths += [path for path in games if not path.name.startswith("test_")]
    for path in paths:
        shutil.copy(path, tmp_path)
    return len(paths)


@pytest.mark.slow
def test_mypy_sees_real_types_and_catches_mistakes(tmp_path, user_code):
    shutil.copy(ROOT / "tests" / "records" / "test_typing.py", tmp_path)
    shutil.copy(ROOT / "tests" / "house" / "test_typing.py", tmp_path / "house_typing.py")
    shutil.copy(ROOT / "examples" / "house_rules.py", tmp_path)
    assert f"in {user_code + 3} source files" in run_python(
        "-m", "mypy", "--strict", ".", cwd=tmp_path
    )


@pytest.mark.slow
def test_pyright_sees_real_types_and_catches_mistakes(tmp_path, user_code, monkeypatch):
    monkeypatch.setenv("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")  # Or it looks for a newer release.
    settings = {"typeCheckingMode": "standard", "reportUnnecessaryTypeIgnoreComment": True}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    printed = run_python(
        "-m", "pyright", "--outputjson", "--pythonpath", sys.executable, cwd=tmp_path
    )
    summary = json.loads(printed)["summary"]
    assert (summary["filesAnalyzed"], summary["errorCount"]) == (user_code, 0)
