import runpy
from pathlib import Path

from tests.support import run_python

USER_CODE = Path(__file__).with_name("user_code.py")


def test_user_code_has_real_types_and_can_be_generic_over_grids(tmp_path):
    (tmp_path / USER_CODE.name).write_bytes(USER_CODE.read_bytes())
    options = "--strict", "--disallow-any-expr", "--follow-imports=silent"
    assert "Success" in run_python("-m", "mypy", *options, USER_CODE.name, cwd=tmp_path)


def test_the_user_code_runs():
    names = runpy.run_path(str(USER_CODE))
    assert len(names["hops"](names["hexes"], names["hexes"].cell("c3"))) == 6
