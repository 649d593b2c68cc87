"""The examples in the README, the manual and the docstrings run, and print what they show."""

import doctest
import importlib
import json
import re
import sys
import tomllib
import types

import pytest

from tests.support import MODULES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)[^\n]*\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PARSERS = {"json": json.loads, "toml": tomllib.loads}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_doctest(test):
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)


def with_examples(name):
    return [
        test
        for test in doctest.DocTestFinder().find(importlib.import_module(name))
        if test.examples
    ]


@pytest.mark.parametrize("name", list(filter(with_examples, MODULES)))
def test_docstring_examples_run(name):
    for test in with_examples(name):
        run_doctest(test)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_runs_from_top_to_bottom(page, monkeypatch):
    """`python` blocks run, `pycon` blocks are doctests, and a block's test functions are called."""
    module = types.ModuleType("page")  # A real module, so that the page's classes can be pickled.
    monkeypatch.setitem(sys.modules, module.__name__, module)
    names, text = vars(module), page.read_text(encoding="utf-8")
    for block in FENCE.finditer(text):
        language, source = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if language == "python":
            known = set(names)
            exec(compile("\n" * line + source, str(page), "exec"), names)
            for name in [name for name in names if name.startswith("test_") and name not in known]:
                names[name]()
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), line)
            test.globs = names
            run_doctest(test)
        elif language in PARSERS:
            assert PARSERS[language](source)
        else:
            assert language in {"sh", "text", "csv"}, f"{page}:{line}"
