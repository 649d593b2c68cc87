import runpy

from tests.support import ROOT


def test_the_manuals_pictures_are_those_that_the_library_draws_today():
    pictures = runpy.run_path(str(ROOT / "docs" / "make_pictures.py"))["pictures"]()
    files = {name: ROOT / "docs" / "img" / name for name in pictures}
    stale = [name for name, file in files.items() if file.read_text("ascii") != pictures[name]]
    assert not stale, "run `python docs/make_pictures.py`"
