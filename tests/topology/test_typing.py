import runpy
import subprocess
import sys
from pathlib import Path

USER_CODE = Path(__file__).with_name("user_code.py")


def test_user_code_has_real_types_and_can_be_generic_over_grids(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", "--disallow-any-expr"]
    (tmp_path / USER_CODE.name).write_bytes(USER_CODE.read_bytes())
    result = subprocess.run(
        [*command, "--follow-imports=silent", USER_CODE.name],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_user_code_runs():
    names = runpy.run_path(str(USER_CODE))
    assert len(names["hops"](names["hexes"], names["hexes"].cell("c3"))) == 6
